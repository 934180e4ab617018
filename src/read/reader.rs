//! Splits text into records, and a record into tags and tokens.

use std::ops::ControlFlow::{self, Break, Continue};

use super::cache::WordCache;
use super::header::{self, SeenNames};
use super::{comment, glyph, score, space, tag, title, word};
use crate::input::boundary::{has_blank_line, starts_game};
use crate::input::line_end;
use crate::model::{
    Code, Features, Finding, Findings, Form, Game, Kind, KnownTag, MAX_VARIATION_DEPTH, Score,
    Sheet, Span, Tag, Token, excerpt,
};

pub struct Reader {
    cache: WordCache,
    sheet: Sheet,
}

impl Reader {
    /// For a whole input.
    pub fn new() -> Self {
        Self { cache: WordCache::with_entries(1 << 14), sheet: Sheet::default() }
    }

    /// For a game or a few, where a large cache would cost more than it saves.
    pub fn small() -> Self {
        Self { cache: WordCache::with_entries(1 << 6), sheet: Sheet::default() }
    }

    /// Reads the record at `start`. Its span says where the next one starts.
    pub fn read<'a>(
        &'a mut self,
        text: &'a str,
        start: usize,
        findings: &mut Findings,
    ) -> Game<'a> {
        self.sheet.clear();
        findings.clear();
        let mut record = Record {
            text,
            at: start,
            gap_start: start,
            cache: &mut self.cache,
            sheet: &mut self.sheet,
            findings,
            names: SeenNames::default(),
            in_movetext: false,
            depth: 0,
            outermost_open: Span::default(),
        };
        let end = record.read();
        record.finish();
        self.sheet.span = Span::new(start, end);
        Game { text, sheet: &self.sheet }
    }

    /// Calls `visit` with each record of `text` in turn, until it returns false.
    pub fn for_each(&mut self, text: &str, mut visit: impl FnMut(Game<'_>, &mut Findings) -> bool) {
        let (mut start, mut findings) = (0, Findings::default());
        while start < text.len() {
            let game = self.read(text, start, &mut findings);
            start = game.span.end as usize;
            if !visit(game, &mut findings) {
                break;
            }
        }
    }
}

/// The state of reading one record. A step breaks when what it sees belongs to the next.
struct Record<'a> {
    text: &'a str,
    at: usize,
    /// Where the white space in front of `at` began.
    gap_start: usize,
    cache: &'a mut WordCache,
    sheet: &'a mut Sheet,
    findings: &'a mut Findings,
    names: SeenNames,
    in_movetext: bool,
    depth: usize,
    outermost_open: Span,
}

impl Record<'_> {
    fn read(&mut self) -> usize {
        loop {
            if !self.in_movetext {
                self.plain_tags();
            } else if self.sheet.terminator.is_none() {
                self.at = self.cache.read_run(self.text.as_bytes(), self.at, self.sheet);
            }
            let last_end = self.sheet.last_span().end as usize;
            self.gap_start = if self.is_empty() { self.at } else { last_end };
            self.at = space::skip(self.text, self.at);
            if self.at == self.text.len() {
                return self.at;
            }
            let step = if self.sheet.terminator.is_some() { self.trailer() } else { self.step() };
            if step.is_break() {
                return space::line_head(self.text, self.at).unwrap_or(self.at).max(self.gap_start);
            }
        }
    }

    fn is_empty(&self) -> bool {
        self.sheet.tags.is_empty() && self.sheet.tokens.is_empty()
    }

    fn gap(&self) -> &str {
        &self.text[self.gap_start..self.at]
    }

    fn previous(&self) -> Option<Kind> {
        let last = self.sheet.tokens.last()?;
        (last.span.end as usize == self.gap_start).then_some(last.kind)
    }

    /// Whether a batch may be cut here, which the reader must then agree with.
    fn is_at_cut(&self) -> bool {
        !self.is_empty()
            && space::line_head(self.text, self.at)
                .is_some_and(|head| starts_game(self.text.as_bytes(), head))
    }

    fn step(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        match rest.as_bytes()[0] {
            b'[' => return self.bracket(),
            b'1' if self.is_at_cut() => return Break(()),
            b'{' | b';' => self.comment(),
            b'%' if space::line_head(self.text, self.at).is_some() => self.line(Kind::Escape),
            b'/' if rest.starts_with("/FEN") => self.set_up(),
            b'*' if !rest.starts_with("**") => self.asterisk(),
            _ => match self.title_end() {
                Some(end) => self.push(Kind::Stray, end),
                None => return self.movetext(),
            },
        }
        Continue(())
    }

    fn title_end(&self) -> Option<usize> {
        let is_between_games = !self.in_movetext && self.sheet.tags.is_empty();
        is_between_games.then(|| title::end(self.text, self.at))?
    }

    fn movetext(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        match rest.as_bytes()[0] {
            b'(' => match glyph::parse(rest) {
                Some((kind, length)) => self.push(kind, self.at + length),
                None => self.open(),
            },
            b')' if self.depth > 0 => {
                self.depth -= 1;
                self.push(Kind::Close, self.at + 1);
            }
            closer @ (b')' | b'}') => {
                let opened = if closer == b')' { "variation" } else { "comment" };
                let message = format!("this `{}` closes no {opened}", char::from(closer));
                self.findings.push(Finding::new(
                    Code::Syntax,
                    Span::new(self.at, self.at + 1),
                    message,
                ));
                self.push(Kind::Filler, self.at + 1);
            }
            _ if self.extend_previous() => {}
            _ => return self.word(),
        }
        Continue(())
    }

    /// The usual tag section: well-formed tags with distinct names, each on its own line.
    #[inline(never)]
    fn plain_tags(&mut self) {
        let bytes = self.text.as_bytes();
        while self.sheet.tokens.is_empty() {
            let start = match bytes[self.at..] {
                [b'\n', b'[', ..] => self.at + 1,
                [b'\r', b'\n', b'[', ..] => self.at + 2,
                [b'[', ..] => self.at,
                _ => return,
            };
            let Some(tag) = tag::plain(bytes, start) else { return };
            if self.names.earlier(bytes, self.sheet, tag).is_some() {
                return;
            }
            self.names.add(bytes, self.sheet, tag);
            self.at = tag.span.end as usize;
        }
    }

    fn bracket(&mut self) -> ControlFlow<()> {
        // `[Diagram 3]` among the moves is a remark, but opens a game where one has ended.
        let is_tag = |flaw| {
            flaw != Some(tag::Flaw::Unquoted) || !self.in_movetext || self.opens_tag_section()
        };
        let Some((tag, flaw)) = tag::parse(self.text, self.at).filter(|&(_, flaw)| is_tag(flaw))
        else {
            let nearby = self.text.as_bytes()[self.at + 1..].iter().take(80);
            let close = nearby.take_while(|b| !b"[{}\n\r".contains(b)).position(|&b| b == b']');
            self.push(Kind::Stray, self.at + close.map_or(1, |close| close + 2));
            return Continue(());
        };
        let follows_title = self.sheet.tags.is_empty() && !self.is_empty();
        if self.in_movetext || follows_title || self.is_at_cut() {
            return Break(());
        }
        if let Some(earlier) = self.names.earlier(self.text.as_bytes(), self.sheet, tag) {
            if has_blank_line(self.gap().as_bytes())
                || self.previous().is_some()
                || self.next_tag_repeats(tag)
            {
                return Break(());
            }
            header::report_repeat(self.text, earlier, tag, self.findings);
        }
        if let Some(flaw) = flaw {
            header::report_flaw(self.text, tag, flaw, self.findings);
        }
        self.names.add(self.text.as_bytes(), self.sheet, tag);
        self.at = tag.span.end as usize;
        Continue(())
    }

    fn opens_tag_section(&self) -> bool {
        self.text[self.at..].starts_with("[Event ")
            && space::line_head(self.text, self.at).is_some()
    }

    /// Two repeated names in a row are the next game's tags, blank line or not.
    fn next_tag_repeats(&self, tag: Tag) -> bool {
        let at = space::skip(self.text, tag.span.end as usize);
        // A batch may end at a blank line, so nothing behind one may count.
        let is_adjacent = !has_blank_line(&self.text.as_bytes()[tag.span.end as usize..at]);
        let next = (is_adjacent && self.text[at..].starts_with('['))
            .then(|| tag::parse(self.text, at))
            .flatten();
        next.is_some_and(|(next, _)| {
            self.text[next.name.range()] != self.text[tag.name.range()]
                && self.names.earlier(self.text.as_bytes(), self.sheet, next).is_some()
        })
    }

    fn comment(&mut self) {
        if self.text.as_bytes()[self.at] == b';' {
            return self.line(Kind::LineComment);
        }
        match comment::end(self.text.as_bytes(), self.at) {
            comment::End::Closed(end) => self.push(Kind::Comment, end),
            comment::End::Unclosed(next) => {
                let opening = Span::new(self.at, self.at + 1);
                self.findings.push(Finding::new(
                    Code::Syntax,
                    opening,
                    "this comment is never closed",
                ));
                self.sheet.is_cut_short = true;
                self.in_movetext |= !self.sheet.tags.is_empty();
                self.push(Kind::Comment, self.at + self.text[self.at..next].trim_end().len());
            }
        }
    }

    fn line(&mut self, kind: Kind) {
        self.push(kind, line_end(self.text.as_bytes(), self.at));
    }

    fn set_up(&mut self) {
        let mut inside = self.text.as_bytes()[self.at + 1..].iter();
        let length = inside.position(|byte| b"/\n\r".contains(byte));
        match length
            .map(|length| self.at + 1 + length)
            .filter(|&end| self.text.as_bytes()[end] == b'/')
        {
            Some(slash) => self.push(Kind::SetUp, slash + 1),
            None => self.push(Kind::Unreadable, self.at + "/FEN".len()),
        }
    }

    fn open(&mut self) {
        let span = Span::new(self.at, self.at + 1);
        if self.depth == 0 {
            self.outermost_open = span;
        }
        self.depth += 1;
        if self.depth > MAX_VARIATION_DEPTH && !self.findings.has(Code::Limit) {
            let message = format!("variations are nested more than {MAX_VARIATION_DEPTH} deep");
            self.findings.push(Finding::new(Code::Limit, span, message));
        }
        self.push(Kind::Open, self.at + 1);
    }

    fn asterisk(&mut self) {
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

    fn result(&mut self, score: Score, end: usize) {
        if self.depth > 0 && !self.game_may_end_at(end) {
            return self.push(Kind::Stray, end);
        }
        self.push(Kind::Result(score), end);
        self.sheet.terminator = self.sheet.tokens.last().copied();
    }

    /// Joins `8. ...` into one number, and `Kpd3 — d4` into one move.
    fn extend_previous(&mut self) -> bool {
        let rest = &self.text[self.at..];
        let Some((kind, last)) = self.previous().zip(self.sheet.tokens.last_mut()) else {
            return false;
        };
        let start = last.span.start as usize;
        let extended = match kind {
            Kind::Number { value, ellipsis } if word::dots(rest) > 0 => {
                let had_dot = !self.text.as_bytes()[self.gap_start - 1].is_ascii_digit();
                let ellipsis = ellipsis || had_dot || word::dots(rest) > 1;
                Some((Kind::Number { value, ellipsis }, self.at + word::dots(rest)))
            }
            Kind::Chess(_) | Kind::Draughts(_) if word::may_continue_move(rest) => {
                word::spaced_move(&self.text[start..]).map(|(kind, length)| (kind, start + length))
            }
            _ => None,
        };
        let Some((kind, end)) = extended.filter(|&(_, end)| end > self.at) else { return false };
        *last = Token { span: Span::new(start, end), kind };
        self.sheet.features |= Features::of(kind);
        self.at = end;
        true
    }

    fn word(&mut self) -> ControlFlow<()> {
        let previous = self
            .previous()
            .filter(|&kind| kind != Kind::Stray || !space::has_line_break(self.gap()));
        let (kind, length) = word::read(&self.text[self.at..], previous);
        let span = Span::new(self.at, self.at + length);
        match kind {
            Kind::Result(score) => self.result(score, span.end as usize),
            Kind::Number { value: 1, ellipsis: false } if self.numbering_restarts() => {
                return Break(());
            }
            _ => self.push(kind, span.end as usize),
        }
        if word::is_context_free(kind, &self.text[span.range()]) {
            self.cache.remember(self.text.as_bytes(), Token { span, kind });
        }
        Continue(())
    }

    /// Whether this `1.` starts another game, after one that has no terminator.
    fn numbering_restarts(&self) -> bool {
        let is_past_first = |token: &Token| matches!(token.kind, Kind::Number { value: 2.., .. });
        self.depth == 0
            && self.in_movetext
            && space::has_line_break(self.gap())
            && (self.sheet.tags.is_empty() || has_blank_line(self.gap().as_bytes()))
            && self.sheet.tokens.iter().rev().take(16).any(is_past_first)
    }

    /// What follows a terminator stays with its game up to a blank line: comments, and words
    /// on the same line.
    fn trailer(&mut self) -> ControlFlow<()> {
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

    fn push(&mut self, kind: Kind, end: usize) {
        let joins_prose = kind == Kind::Stray && self.previous() == Some(Kind::Stray);
        match self.sheet.tokens.last_mut() {
            Some(last) if joins_prose => last.span.end = end as u32,
            _ => self.sheet.tokens.push(Token { span: Span::new(self.at, end), kind }),
        }
        self.sheet.features |= Features::of(kind);
        self.in_movetext |=
            !matches!(kind, Kind::Stray | Kind::Filler | Kind::Escape) && !kind.is_comment();
        self.at = end;
    }

    fn finish(&mut self) {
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
