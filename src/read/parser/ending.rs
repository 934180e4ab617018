//! Where a game ends, with a terminator or without one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Parser;
use crate::model::message::Problem;
use crate::model::{
    Code, Features, Form, Kind, KnownTag, Safety, Score, Span, Tag, Token, excerpt,
};
use crate::read::boundary::{has_blank_line, starts_game};
use crate::read::{glyph, score, space, tag, title, word};

impl Parser<'_> {
    /// Whether a batch may be cut here, which the reader must then agree with.
    pub(super) fn is_at_cut(&self) -> bool {
        !self.is_empty()
            && space::line_head(self.text, self.at)
                .is_some_and(|head| starts_game(self.text.as_bytes(), head))
    }

    pub(super) fn tag_starts_next_game(&self, tag: Tag, is_repeat: bool) -> bool {
        let follows_title = self.parsed.tags.is_empty() && !self.is_empty();
        let is_apart = || has_blank_line(self.gap().as_bytes());
        let is_another_files =
            || self.gap().is_empty() && &self.text[tag.name.range()] == "Event" || is_apart();
        self.in_movetext
            || follows_title
            || self.is_at_cut()
            || self.unclosed_tag.is_some() && (is_repeat || is_another_files())
            || is_repeat && (is_apart() || self.previous().is_some() || self.next_tag_repeats(tag))
    }

    pub(super) fn word_starts_next_game(&self, kind: Kind) -> bool {
        let starts_paragraph =
            || self.in_movetext && self.depth == 0 && has_blank_line(self.gap().as_bytes());
        kind == Kind::Number { value: 1, ellipsis: false } && self.numbering_restarts()
            || self.is_bare() && kind.is_readable_move() && starts_paragraph()
    }

    /// Two repeated names in a row are the next game's tags, blank line or not.
    fn next_tag_repeats(&self, tag: Tag) -> bool {
        let at = space::skip(self.text, tag.span.end as usize);
        // A batch may end at a blank line, so nothing behind one may count.
        let is_adjacent = !has_blank_line(&self.text.as_bytes()[tag.span.end as usize..at]);
        // What follows a tag that is cut off may belong to yet another game.
        let is_whole = self.text[tag.span.range()].ends_with(']');
        let next = (is_adjacent && is_whole && self.text[at..].starts_with('['))
            .then(|| tag::parse(self.text, at))
            .flatten();
        next.is_some_and(|(next, _)| {
            self.text[next.name.range()] != self.text[tag.name.range()]
                && self.names.earlier(self.text.as_bytes(), self.parsed, next).is_some()
        })
    }

    pub(super) fn asterisk(&mut self) {
        let is_glued = self.gap().is_empty();
        let next = space::skip(self.text, self.at + 1);
        match self.previous() {
            _ if self.game_may_end_at(self.at + 1) => self.result(Score::Open, self.at + 1),
            Some(Kind::Open) if is_glued => self.push(Kind::Again, self.at + 1),
            Some(kind) if is_glued && kind.is_move() && !self.is_first_move(next) => {
                self.push(glyph::ONLY_MOVE, self.at + 1)
            }
            _ => self.result(Score::Open, self.at + 1),
        }
    }

    /// Whether `1.` and a move stand at `at`.
    fn is_first_move(&self, at: usize) -> bool {
        let (kind, length) = word::read(&self.text[at..], None);
        kind == Kind::Number { value: 1, ellipsis: false }
            && word::is_move(&self.text[space::skip(self.text, at + length)..])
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
        if score != Score::Open && self.gap_start == self.at && self.follows_move() {
            let span = Span::new(self.at, end);
            self.findings.add(span, Problem::GluedResult);
            self.findings.edit(Code::MissingResult, Safety::Safe, span.part(0..0), " ");
        }
        self.push(Kind::Result(score), end);
        self.parsed.terminator = self.parsed.tokens.last().copied();
    }

    fn follows_move(&self) -> bool {
        self.previous().is_some_and(Kind::is_readable_move)
    }

    /// Whether this `1.` starts another game, after one that has no terminator.
    fn numbering_restarts(&self) -> bool {
        let mut recent = self.parsed.tokens.iter().rev().take(16).map(|token| token.kind);
        if self.depth > 0 || !self.in_movetext || !space::has_line_break(self.gap()) {
            return false;
        }
        let is_apart = has_blank_line(self.gap().as_bytes());
        let is_under_way = |kind: Kind| {
            matches!(kind, Kind::Number { value: 2.., .. })
                || is_apart && kind.is_readable_move() && self.is_first_move(self.at)
        };
        (self.parsed.tags.is_empty() || is_apart) && recent.any(is_under_way)
    }

    /// Whether nothing but a blank line or a result can show where this game ends.
    #[inline]
    pub(super) fn is_bare(&self) -> bool {
        self.parsed.tags.is_empty() && !self.has_number
    }

    /// What follows a terminator stays with its game up to a blank line: comments, words on the
    /// same line, and moves that cannot be the start of another game.
    pub(super) fn trailer(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        if rest.starts_with('[') || has_blank_line(self.gap().as_bytes()) || self.is_at_cut() {
            return Break(());
        }
        if rest.starts_with(['{', ';']) {
            self.comment();
            return Continue(());
        }
        let (kind, length) = word::read(rest, None);
        let is_play = match kind {
            Kind::Number { value: 1, .. } if rest[..length].ends_with(['.', ')']) => {
                return Break(());
            }
            Kind::Number { .. } => {
                word::is_move(&self.text[space::skip(self.text, self.at + length)..])
            }
            Kind::Chess(text) => !matches!(text.form, Form::FilesOnly | Form::Null),
            _ => kind.is_readable_move(),
        };
        let is_result = matches!(kind, Kind::Result(_)) || rest.starts_with('*');
        let end = title::prose_end(self.text, self.at);
        if is_play && self.is_bare() {
            return Break(());
        } else if is_play && self.leftovers.is_none() {
            self.leftovers = Some(Span::new(self.at, end));
        } else if space::has_line_break(self.gap()) && !is_result && self.leftovers.is_none() {
            return Break(());
        }
        match word::dots(rest) {
            1 => self.push(Kind::Filler, self.at + 1),
            _ => self.push(Kind::Stray, end),
        }
        Continue(())
    }

    pub(super) fn finish(&mut self) {
        self.parsed.is_game = self.in_movetext || !self.parsed.tags.is_empty();
        self.parsed.is_bare = self.is_bare();
        if !self.suspect_comments.is_empty() {
            self.check_suspect_comments();
        }
        if self.findings.has(Code::Limit) {
            self.parsed.is_cut_short |= self.depth > 0;
        } else if self.depth > 0 && !self.parsed.is_cut_short {
            self.findings.add(self.outermost_open, Problem::UnclosedVariation);
            self.parsed.is_cut_short = true;
        }
        self.check_last_tag();
        if self.parsed.terminator.is_none() && self.depth == 0 {
            self.claim_final_score();
        }
        if self.has_bare_number {
            self.demote_idle_numbers();
        }
        self.demote_glyph_without_move();
        if self.has_line_comment {
            self.check_line_comments();
        }
        if let Some(span) = self.leftovers {
            self.findings.add(span, Problem::MovesAfterResult);
            self.parsed.is_cut_short = true;
        }
        if let ([], [only @ Token { kind: Kind::Result(_), .. }]) =
            (&self.parsed.tags[..], &self.parsed.tokens[..])
        {
            self.findings.add(only.span, Problem::LoneResult);
        }
        if self.parsed.features.has(Features::STRAY) {
            self.report_stray_text();
        }
    }

    fn report_stray_text(&mut self) {
        let cut_tag = self.unclosed_tag.filter(|_| self.parsed.is_cut_short);
        let explained = self.leftovers.or(cut_tag).map_or(u32::MAX, |span| span.start);
        let strays = self.parsed.tokens.iter().filter(|token| token.kind == Kind::Stray);
        for token in strays.take_while(|token| token.span.end <= explained) {
            let text = excerpt(&self.text[token.span.range()]);
            let problem = if self.parsed.is_game {
                Problem::TextInGame { text }
            } else {
                Problem::TextBetweenGames { text }
            };
            self.findings.add(token.span, problem);
        }
    }

    /// Digits with no dot and no move behind them are a page number, or what is left of a move.
    fn demote_idle_numbers(&mut self) {
        let mut move_follows = false;
        for token in self.parsed.tokens.iter_mut().rev() {
            let is_bare = || self.text.as_bytes()[token.span.end as usize - 1].is_ascii_digit();
            match token.kind {
                Kind::Number { .. } if !move_follows && is_bare() => {
                    token.kind = Kind::Stray;
                    self.parsed.features |= Features::STRAY;
                }
                Kind::Comment | Kind::LineComment | Kind::Filler => {}
                kind => move_follows = kind.is_move(),
            }
        }
    }

    /// In `6. $5 *` the glyph stands where the last move was. Earlier, the next move shows the gap.
    fn demote_glyph_without_move(&mut self) {
        let tokens = &mut self.parsed.tokens;
        let is_play =
            |token: &Token| token.kind.is_move() || matches!(token.kind, Kind::Number { .. });
        if let Some(last) = tokens.iter().rposition(is_play)
            && let [
                Token { kind: Kind::Number { .. }, .. },
                Token { kind: kind @ Kind::Glyph(_), .. },
                ..,
            ] = &mut tokens[last..]
        {
            *kind = Kind::Stray;
            self.parsed.features |= Features::STRAY;
        }
    }

    /// Scores such as `4-6` and `0-0` read as moves, and `Ничья` as prose, until they turn out
    /// to end the game.
    fn claim_final_score(&mut self) {
        let (text, is_draughts) = (self.text, self.is_draughts());
        let tagged =
            self.parsed.known_tag(KnownTag::Result).map(|tag| text[tag.value.range()].trim());
        let is_word = |token: &&mut Token| !token.kind.is_comment();
        let mut words = self.parsed.tokens.iter_mut().rev().filter(is_word);
        let Some(last) = words.next().filter(|_| self.parsed.is_game) else { return };
        let written = &text[last.span.range()];
        let is_castling =
            matches!(last.kind, Kind::Chess(chess) if chess.form == Form::CastleShort);
        let is_score = tagged == Some(written) || is_draughts && is_castling;
        last.kind = match (score::tag_value(written).filter(|_| is_score), last.kind) {
            (Some(score), _) => Kind::Result(score),
            (None, Kind::Stray) if let Some(outcome) = score::in_words(written) => {
                Kind::ResultInWords(outcome)
            }
            _ => return,
        };
        self.parsed.terminator = Some(*last);
        // ChessBase writes the score of an unplayed game twice.
        if let (Some(twin), None) = (words.next(), words.next())
            && &text[twin.span.range()] == written
        {
            twin.kind = Kind::Filler;
        }
    }
}
