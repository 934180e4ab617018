//! Where a game ends, with a terminator or without one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Record;
use crate::input::boundary::{has_blank_line, starts_game};
use crate::model::{Code, Features, Finding, Form, Kind, KnownTag, Score, Token, excerpt};
use crate::read::{glyph, score, space, title, word};

impl Record<'_> {
    pub(super) fn asterisk(&mut self) {
        let is_glued = self.gap().is_empty() && self.previous().is_some_and(Kind::is_move);
        if is_glued && !self.game_may_end_at(self.at + 1) {
            self.push(glyph::ONLY_MOVE, self.at + 1);
        } else {
            self.result(Score::Open, self.at + 1);
        }
    }

    fn game_may_end_at(&self, end: usize) -> bool {
        let next = space::skip(self.text, end);
        let (bytes, head) = (self.text.as_bytes(), space::line_head(self.text, next));
        matches!(bytes.get(next), None | Some(b'['))
            || has_blank_line(&bytes[end..next]) && bytes[next] != b')'
            || head.is_some_and(|head| starts_game(bytes, head))
    }

    pub(super) fn result(&mut self, score: Score, end: usize) {
        if self.depth > 0 && !self.game_may_end_at(end) {
            return self.push(Kind::Stray, end);
        }
        self.push(Kind::Result(score), end);
        self.sheet.terminator = self.sheet.tokens.last().copied();
    }

    /// Whether this `1.` starts another game, after one that has no terminator.
    pub(super) fn numbering_restarts(&self) -> bool {
        let is_past_first = |token: &Token| matches!(token.kind, Kind::Number { value: 2.., .. });
        self.depth == 0
            && self.in_movetext
            && space::has_line_break(self.gap())
            && (self.sheet.tags.is_empty() || has_blank_line(self.gap().as_bytes()))
            && self.sheet.tokens.iter().rev().take(16).any(is_past_first)
    }

    /// What follows a terminator stays with its game up to a blank line: comments, and words
    /// on the same line.
    pub(super) fn trailer(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        let starts_next = || match word::read(rest, None) {
            (Kind::Number { .. }, length) => rest[..length].ends_with('.'),
            (kind, _) => matches!(kind, Kind::Chess(_) | Kind::Draughts(_)),
        };
        match rest.as_bytes()[0] {
            b'[' => return Break(()),
            _ if has_blank_line(self.gap().as_bytes()) => return Break(()),
            b'{' | b';' => self.comment(),
            _ if space::has_line_break(self.gap()) || starts_next() => return Break(()),
            b'.' if word::dots(rest) == 1 => self.push(Kind::Filler, self.at + 1),
            _ => self.push(Kind::Stray, title::prose_end(self.text, self.at)),
        }
        Continue(())
    }

    pub(super) fn finish(&mut self) {
        self.sheet.is_game = self.in_movetext || !self.sheet.tags.is_empty();
        if self.findings.has(Code::Limit) {
            self.sheet.is_cut_short |= self.depth > 0;
        } else if self.depth > 0 && !self.sheet.is_cut_short {
            self.findings.push(Finding::new(
                Code::Syntax,
                self.outermost_open,
                "this variation is never closed",
            ));
            self.sheet.is_cut_short = true;
        }
        if self.sheet.terminator.is_none() && self.depth == 0 {
            self.claim_final_score();
        }
        if self.sheet.features.has(Features::STRAY) {
            let place = if self.sheet.is_game { "outside a comment" } else { "between games" };
            for token in self.sheet.tokens.iter().filter(|token| token.kind == Kind::Stray) {
                let message =
                    format!("text {place}: \"{}\"", excerpt(&self.text[token.span.range()]));
                self.findings.push(Finding::new(Code::StrayText, token.span, message));
            }
        }
    }

    /// Scores such as `4-6` and `0-0` read as moves, until they turn out to end the game.
    fn claim_final_score(&mut self) {
        let text = self.text;
        let tagged =
            self.sheet.known_tag(KnownTag::Result).map(|tag| text[tag.value.range()].trim());
        let is_draughts = self.sheet.features.has(Features::DRAUGHTS_MOVE)
            || self
                .sheet
                .known_tag(KnownTag::GameType)
                .is_some_and(|tag| !text[tag.value.range()].starts_with('0'));
        let Some(last) = self.sheet.tokens.iter_mut().rfind(|token| !token.kind.is_comment())
        else {
            return;
        };
        let written = &text[last.span.range()];
        let is_castling =
            matches!(last.kind, Kind::Chess(chess) if chess.form == Form::CastleShort);
        if (tagged == Some(written) || is_draughts && is_castling)
            && let Some(score) = score::tag_value(written)
        {
            last.kind = Kind::Result(score);
            self.sheet.terminator = Some(*last);
        }
    }
}
