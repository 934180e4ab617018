//! Splits one record into tags and tokens.

mod ending;
mod tags;

use std::ops::ControlFlow::{self, Break, Continue};

use super::cache::WordCache;
use super::header::SeenNames;
use super::{comment, glyph, space, title, word};
use crate::input::boundary::starts_game;
use crate::input::line_end;
use crate::model::{
    Code, Features, Finding, Findings, Kind, MAX_VARIATION_DEPTH, Sheet, Span, Token,
};

/// The state of reading one record. A step breaks when what it sees belongs to the next.
pub struct Record<'a> {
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
    /// Fills `sheet` with the record at `start`.
    pub fn read_into(
        text: &str,
        start: usize,
        cache: &mut WordCache,
        sheet: &mut Sheet,
        findings: &mut Findings,
    ) {
        let mut record = Record {
            text,
            at: start,
            gap_start: start,
            cache,
            sheet,
            findings,
            names: SeenNames::default(),
            in_movetext: false,
            depth: 0,
            outermost_open: Span::default(),
        };
        let end = record.read();
        record.finish();
        record.sheet.span = Span::new(start, end);
    }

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
}
