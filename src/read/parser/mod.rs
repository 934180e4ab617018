//! Splits one record into tags and tokens.

mod comments;
mod ending;
mod tags;

use std::ops::ControlFlow::{self, Break, Continue};

use super::cache::WordCache;
use super::header::SeenNames;
use super::{glyph, space, tag, title, word};
use crate::model::message::{Problem, TagFlaw};
use crate::model::{
    Code, Features, Findings, Kind, MAX_VARIATION_DEPTH, ParsedGame, Score, Span, Token,
};

/// The state of reading one record. A step breaks when what it sees belongs to the next.
pub struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// Where the white space in front of `at` began.
    gap_start: usize,
    cache: &'a mut WordCache,
    parsed: &'a mut ParsedGame,
    findings: &'a mut Findings,
    names: SeenNames,
    in_movetext: bool,
    depth: usize,
    outermost_open: Span,
    /// The last tag, if it lacks its end.
    unclosed_tag: Option<Span>,
    /// The first moves behind the terminator.
    leftovers: Option<Span>,
    has_number: bool,
    has_bare_number: bool,
    has_line_comment: bool,
    /// The tokens of comments that hold a `{` behind moves.
    suspect_comments: Vec<usize>,
}

impl Parser<'_> {
    /// Fills `parsed` with the record at `start`.
    pub fn read_into(
        text: &str,
        start: usize,
        cache: &mut WordCache,
        parsed: &mut ParsedGame,
        findings: &mut Findings,
    ) {
        let mut parser = Parser {
            text,
            at: start,
            gap_start: start,
            cache,
            parsed,
            findings,
            names: SeenNames::default(),
            in_movetext: false,
            depth: 0,
            outermost_open: Span::default(),
            unclosed_tag: None,
            leftovers: None,
            has_number: false,
            has_bare_number: false,
            has_line_comment: false,
            suspect_comments: Vec::new(),
        };
        let end = parser.read();
        parser.finish();
        parser.parsed.span = Span::new(start, end);
    }

    fn read(&mut self) -> usize {
        loop {
            if !self.in_movetext {
                self.plain_tags();
                self.first_number();
            }
            if self.in_movetext && self.parsed.terminator.is_none() {
                self.known_words();
            }
            let last_end = self.parsed.last_span().end as usize;
            self.gap_start = if self.is_empty() { self.at } else { last_end };
            self.at = space::skip(self.text, self.at);
            if self.at == self.text.len() {
                return self.at;
            }
            let step = if self.parsed.terminator.is_some() { self.trailer() } else { self.step() };
            if step.is_break() {
                return space::line_head(self.text, self.at).unwrap_or(self.at).max(self.gap_start);
            }
        }
    }

    /// The `1.` behind the tags and a blank line, which can be nothing else.
    #[inline]
    fn first_number(&mut self) {
        let gap = match self.text.as_bytes()[self.at..] {
            [b'\n', b'\n', b'1', b'.', b' ', ..] => 2,
            [b'\r', b'\n', b'\r', b'\n', b'1', b'.', b' ', ..] => 4,
            _ => return,
        };
        if self.parsed.tokens.is_empty()
            && !self.parsed.tags.is_empty()
            && self.unclosed_tag.is_none()
        {
            (self.at, self.has_number) = (self.at + gap, true);
            self.push(Kind::Number { value: 1, ellipsis: false }, self.at + 2);
        }
    }

    /// A standard result at the end of a line.
    #[inline]
    fn plain_result(&mut self) {
        let Some(around) = self.at.checked_sub(1).map(|blank| &self.text.as_bytes()[blank..])
        else {
            return;
        };
        let (score, length) = match around {
            [b' ', b'1', b'-', b'0', b'\n' | b'\r', ..] => (Score::First, 3),
            [b' ', b'0', b'-', b'1', b'\n' | b'\r', ..] => (Score::Second, 3),
            [b' ', b'1', b'/', b'2', b'-', b'1', b'/', b'2', b'\n' | b'\r', ..] => (Score::Draw, 7),
            _ => return,
        };
        if self.depth == 0 {
            self.push(Kind::Result(score), self.at + length);
            self.parsed.terminator = self.parsed.tokens.last().copied();
        }
    }

    #[inline]
    fn known_words(&mut self) {
        let bytes = self.text.as_bytes();
        // Within prose, words mean other things.
        if self.parsed.tokens.last().is_some_and(|last| last.kind == Kind::Stray) {
            return;
        } else if !self.is_bare() {
            self.at = self.cache.read_run(bytes, self.at, self.parsed);
            return self.plain_result();
        }
        // The cache passes over blank lines, and here one ends the game.
        let (end, read) = (space::paragraph_end(bytes, self.at, 1024), self.parsed.tokens.len());
        self.at = self.cache.read_run(&bytes[..end], self.at, self.parsed);
        let is_number = |token: &Token| matches!(token.kind, Kind::Number { .. });
        self.has_number = self.parsed.tokens[read..].iter().any(is_number);
    }

    fn is_empty(&self) -> bool {
        self.parsed.tags.is_empty() && self.parsed.tokens.is_empty()
    }

    fn gap(&self) -> &str {
        &self.text[self.gap_start..self.at]
    }

    fn previous(&self) -> Option<Kind> {
        let last = self.parsed.tokens.last()?;
        (last.span.end as usize == self.gap_start).then_some(last.kind)
    }

    fn step(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        match rest.as_bytes()[0] {
            b'[' => return self.bracket(),
            b'1' if self.is_at_cut() => return Break(()),
            b'{' | b';' => self.comment(),
            b'%' if space::line_head(self.text, self.at).is_some() => self.line(Kind::Escape),
            b'%' if self.percent_opens_comment() => self.line(Kind::LineComment),
            b'/' if rest.starts_with("/FEN") => self.set_up(),
            b'*' if !rest.starts_with("**") => self.asterisk(),
            _ if self.in_movetext => return self.movetext(),
            _ => return self.before_moves(),
        }
        Continue(())
    }

    fn before_moves(&mut self) -> ControlFlow<()> {
        if let Some(tag) = tag::unopened(self.text, self.at) {
            return self.tag(tag, Some(TagFlaw::Unopened));
        }
        let prose_end = match self.parsed.tags.is_empty() {
            true => title::end(self.text, self.at),
            false => self.remark_end(),
        };
        match prose_end {
            Some(end) => self.push(Kind::Stray, end),
            None => return self.movetext(),
        }
        Continue(())
    }

    fn movetext(&mut self) -> ControlFlow<()> {
        let rest = &self.text[self.at..];
        match rest.as_bytes()[0] {
            b')' if self.depth > 0 => {
                self.depth -= 1;
                self.push(Kind::Close, self.at + 1);
            }
            b'(' if rest.as_bytes().get(1).is_some_and(u8::is_ascii_digit) => self.open(),
            _ if self.extend_previous() => {}
            b'(' => match glyph::parse(rest) {
                Some((kind, length)) => self.push(kind, self.at + length),
                None => self.open(),
            },
            closer @ (b')' | b'}') => {
                let problem = if closer == b')' {
                    Problem::UnopenedVariation
                } else {
                    Problem::UnopenedComment
                };
                self.findings.add(Span::new(self.at, self.at + 1), problem);
                self.push(Kind::Filler, self.at + 1);
            }
            _ => return self.word(),
        }
        Continue(())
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
            self.findings.add(span, Problem::TooDeep { depth: MAX_VARIATION_DEPTH });
        }
        self.push(Kind::Open, self.at + 1);
    }

    /// Joins `8. ...` into one number, and `Kpd3 — d4` into one move.
    fn extend_previous(&mut self) -> bool {
        let rest = &self.text[self.at..];
        let Some((kind, last)) = self.previous().zip(self.parsed.tokens.last_mut()) else {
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
        self.parsed.features |= Features::from_kind(kind);
        self.at = end;
        true
    }

    fn word(&mut self) -> ControlFlow<()> {
        let previous = self
            .previous()
            .filter(|&kind| kind != Kind::Stray || !space::has_line_break(self.gap()));
        let (kind, length) = self.in_context(word::read(&self.text[self.at..], previous));
        let span = Span::new(self.at, self.at + length);
        match kind {
            Kind::Result(score) => self.result(score, span.end as usize),
            _ if self.word_starts_next_game(kind) => return Break(()),
            Kind::Number { .. } => {
                self.has_number = true;
                self.has_bare_number |= self.text.as_bytes()[self.at + length - 1].is_ascii_digit();
                self.push(kind, span.end as usize);
            }
            _ => self.push(kind, span.end as usize),
        }
        if word::is_context_free(kind, &self.text[span.range()]) {
            self.cache.remember(self.text.as_bytes(), Token { span, kind });
        }
        Continue(())
    }

    /// Corrects a word by what stands around it.
    fn in_context(&mut self, (kind, length): (Kind, usize)) -> (Kind, usize) {
        let (written, after) = self.text[self.at..].split_at(length);
        match kind {
            Kind::Number { .. } if self.depth > 0 && written.ends_with(')') => (kind, length - 1),
            Kind::Glyph(_) if glyph::letter(written).is_some() => {
                self.parsed.has_letter_glyph = true;
                (kind, length)
            }
            Kind::Glyph(None) if written.starts_with('?') => {
                self.parsed.has_query = true;
                (kind, length)
            }
            // In `!f3` the sign has taken the place of a piece letter.
            Kind::Glyph(_)
                if length == 1
                    && after.starts_with(char::is_lowercase)
                    && word::is_move(after)
                    && (!self.gap().is_empty() || !self.previous().is_some_and(Kind::is_move)) =>
            {
                (Kind::Unreadable, word::first_word(&self.text[self.at..]).len())
            }
            _ => (kind, length),
        }
    }

    fn push(&mut self, kind: Kind, end: usize) {
        let joins_prose = kind == Kind::Stray && self.previous() == Some(Kind::Stray);
        match self.parsed.tokens.last_mut() {
            Some(last) if joins_prose => last.span.end = end as u32,
            _ => self.parsed.tokens.push(Token { span: Span::new(self.at, end), kind }),
        }
        self.parsed.features |= Features::from_kind(kind);
        self.in_movetext |=
            !matches!(kind, Kind::Stray | Kind::Filler | Kind::Escape) && !kind.is_comment();
        self.at = end;
    }
}
