//! Comments, and the signs that one has swallowed part of its game.

use super::Parser;
use crate::input::line_end;
use crate::model::message::Problem;
use crate::model::{Features, Kind, KnownTag, Span, Token};
use crate::read::boundary::{starts_game, tag_name};
use crate::read::{comment, space, word};

impl Parser<'_> {
    pub(super) fn comment(&mut self) {
        if self.text.as_bytes()[self.at] == b';' {
            return self.line(Kind::LineComment);
        }
        let opening = Span::new(self.at, self.at + 1);
        match comment::end(self.text.as_bytes(), self.at) {
            comment::End::Closed(end) => {
                self.check_closed(opening, &self.text[self.at + 1..end - 1]);
                self.push(Kind::Comment, end);
            }
            comment::End::Unclosed(next) => {
                self.findings.add(opening, Problem::UnclosedComment);
                self.parsed.is_cut_short = true;
                self.in_movetext |= !self.parsed.tags.is_empty();
                self.push(Kind::Comment, self.at + self.text[self.at..next].trim_end().len());
            }
        }
    }

    pub(super) fn line(&mut self, kind: Kind) {
        self.has_line_comment = true;
        self.push(kind, line_end(self.text.as_bytes(), self.at));
    }

    /// In PDN a `%` opens a comment anywhere, but in PGN only at the start of a line.
    pub(super) fn percent_opens_comment(&self) -> bool {
        let is_lettered_draughts = matches!(self.previous(), Some(Kind::Chess(text)) if text.could_be_draughts())
            && !self.parsed.features.letters().need_a_language();
        self.previous() != Some(Kind::Stray) && (self.is_draughts() || is_lettered_draughts)
    }

    pub(super) fn is_draughts(&self) -> bool {
        let is_draughts_type = |value: &str| value.starts_with(['2', '3', '4', '9']);
        self.parsed.features.has(Features::DRAUGHTS_MOVE)
            || self
                .parsed
                .known_tag(KnownTag::GameType)
                .is_some_and(|tag| is_draughts_type(&self.text[tag.value.range()]))
    }

    /// A comment that has lost its `}` runs on to the end of a later one.
    fn check_closed(&mut self, opening: Span, inside: &str) {
        if let Some((swallowed, _)) = inside.rsplit_once('{')
            && swallowed.split('{').any(|part| self.holds_moves(part))
        {
            self.suspect_comments.push(self.parsed.tokens.len());
        } else if holds_game(inside) {
            self.findings.add(opening, Problem::GameInComment);
        }
    }

    /// A comment has swallowed no move if the numbers on both sides of it leave no gap.
    pub(super) fn check_suspect_comments(&mut self) {
        const REACH: usize = 64;
        let tokens = &self.parsed.tokens;
        let number = |token: &Token| match token.kind {
            Kind::Number { value, ellipsis } => Some(2 * u64::from(value) + u64::from(ellipsis)),
            _ => None,
        };
        let is_harmless = |&index: &usize| {
            let mut depth = 0;
            let own_line = tokens[..index].iter().rev().take(REACH).map_while(|token| {
                depth += i32::from(token.kind == Kind::Close) - i32::from(token.kind == Kind::Open);
                (depth >= 0).then_some((depth == 0).then_some(token))
            });
            let mut moves = 0;
            let mut nearest = |token: &Token| {
                moves += u64::from(token.kind.is_move());
                number(token)
            };
            let before = own_line.flatten().find_map(&mut nearest);
            let after =
                self.parsed.line_from(index + 1).take(REACH).find_map(|(_, token)| nearest(token));
            before.zip(after).is_some_and(|(before, after)| before + moves == after)
        };
        let harmful: Vec<_> = self
            .suspect_comments
            .iter()
            .filter(|index| !is_harmless(index))
            .map(|&index| tokens[index].span.part(0..1))
            .collect();
        self.parsed.is_cut_short |= !harmful.is_empty();
        harmful.into_iter().for_each(|opening| self.findings.add(opening, Problem::LostBrace));
    }

    /// Whether text in front of an inner `{` ends in a move, or has the game's next number.
    fn holds_moves(&self, part: &str) -> bool {
        let (due, mut last, mut has_next_number) = (last_number(&self.parsed.tokens), None, false);
        for kind in kinds(part) {
            has_next_number |= kind.is_readable_move()
                && matches!(last, Some(Kind::Number { value, .. }) if value.wrapping_sub(due) <= 1);
            if !matches!(kind, Kind::Glyph(_) | Kind::Filler | Kind::Result(_)) {
                last = Some(kind);
            }
        }
        has_next_number || last.is_some_and(Kind::is_readable_move)
    }

    /// People put `;` between moves, where the standard makes a comment of the rest of the line.
    pub(super) fn check_line_comments(&mut self) {
        let tokens = &self.parsed.tokens;
        let mut next_number = None;
        let mut is_last = true;
        for (index, token) in tokens.iter().enumerate().rev() {
            is_last &= !token.kind.is_move();
            if let Kind::Number { value, .. } = token.kind {
                next_number = Some(value);
            }
            if !matches!(token.kind, Kind::LineComment | Kind::Escape) {
                continue;
            }
            let (text, due) = (&self.text[token.span.range()], last_number(&tokens[..index]));
            let mut words = kinds(&text[1..]).filter(|&kind| kind != Kind::Filler);
            let goes_on = match words.next() {
                Some(Kind::Number { value, .. }) => {
                    value.wrapping_sub(due) <= 1
                        && words.next().is_some_and(Kind::is_readable_move)
                        && next_number.map_or(is_last, |next| next > value)
                }
                Some(first) if first.is_move() => {
                    let is_number = |kind| matches!(kind, Kind::Number { .. });
                    let is_lost = is_last || words.clone().any(is_number);
                    next_number.map_or(is_lost, |next| next > due.saturating_add(1))
                        && words.all(|kind| kind != Kind::Stray)
                }
                _ => false,
            };
            if goes_on && self.in_movetext {
                self.findings
                    .add(token.span, Problem::MovesInLineComment { sign: text[..1].to_owned() });
            }
        }
    }
}

/// Only the last few tokens are searched, which keeps the time linear.
fn last_number(tokens: &[Token]) -> u32 {
    let number = |token: &Token| match token.kind {
        Kind::Number { value, .. } => Some(value),
        _ => None,
    };
    tokens.iter().rev().take(32).find_map(number).unwrap_or(0)
}

/// What the words of a comment would be outside it. Brackets and separators count as filler.
fn kinds(text: &str) -> impl Iterator<Item = Kind> + Clone {
    let (mut at, mut previous) = (0, None);
    std::iter::from_fn(move || {
        at = space::skip(text, at);
        let (kind, length) = match text.as_bytes().get(at)? {
            b'(' | b')' | b';' | b',' | b'*' => (Kind::Filler, 1),
            _ => word::read(&text[at..], previous),
        };
        (at, previous) = (at + length, Some(kind));
        Some(kind)
    })
}

/// Whether a game seems to end inside the text, and the tags and moves of another to follow.
fn holds_game(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut lines = memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1);
    lines.any(|line| tag_name(&bytes[line..]).is_some() && starts_game(bytes, line))
        && lines.any(|line| bytes[line..].starts_with(b"1."))
}
