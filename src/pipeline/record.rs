//! One record on its way through a job.

use std::ops::Range;

use super::Origin;
use crate::check::{CodeSet, Judge};
use crate::input::{Charset, Locator, OutputEncoding};
use crate::model::{Code, Finding, Findings, Game, Span};

/// Where a game starts in its input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub line: Option<u64>,
    pub offset: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Read,
    Identified,
    Judged,
}

pub struct Record<'a> {
    pub game: Game<'a>,
    pub findings: &'a mut Findings,
    /// Speaks of this game once `identify` or `rule` has been called.
    pub judge: &'a mut Judge,
    pub origin: &'a Origin,
    /// How many games come before it in its part.
    pub index: u32,
    /// The record as it was read, with the white space after it.
    pub text: &'a str,
    /// The same before decoding, but for UTF-16, which is UTF-8 here.
    pub bytes: &'a [u8],
    pub charset: Charset,
    /// If so, `game` and `text` hold only its start.
    pub is_oversized: bool,
    pub(super) offset: u64,
    pub(super) locator: &'a mut Locator,
    pub(super) codes: CodeSet,
    pub(super) stage: Stage,
}

impl Record<'_> {
    /// Finds the variant and the recorded result, without replaying.
    pub fn identify(&mut self) {
        if self.stage == Stage::Read {
            self.judge.identify(self.game, &self.origin.context, self.findings);
            self.stage = Stage::Identified;
        }
    }

    /// Replays and judges the game.
    pub fn rule(&mut self) {
        self.identify();
        if self.stage == Stage::Identified && !self.is_oversized {
            self.judge.rule(self.game, self.codes, self.findings);
        }
        self.stage = Stage::Judged;
    }

    /// Whether `text`, which is to be written for it, fits the encoding. If not, that is a finding.
    pub fn fits(&mut self, text: &str, encoding: OutputEncoding) -> bool {
        let Some(character) = encoding.misfit(text) else { return true };
        let (game, first) = (self.game, self.game.first_span());
        let rest = Span { start: first.start, end: game.span.end };
        let found =
            game.slice(rest).find(character).map(|at| rest.part(at..at + character.len_utf8()));
        let (name, number) = (encoding.name(), u32::from(character));
        let message = format!("{name} has no {character} (U+{number:04X}), so this is left out");
        self.findings.push(Finding::new(Code::Unwritable, found.unwrap_or(first), message));
        false
    }

    /// Its bytes in the input.
    pub fn source(&self) -> Range<u64> {
        self.offset..self.offset + self.charset.input_len(self.bytes)
    }

    pub(super) fn first_offset(&self) -> u64 {
        let lead =
            &self.game.text[self.game.span.start as usize..self.game.first_span().start as usize];
        self.offset
            + self.charset.input_len(&self.bytes[..self.charset.undecoded_len(lead, self.bytes)])
    }

    pub fn place(&mut self) -> Place {
        let (line, _) = self.locator.advance(self.game.text, self.game.first_span().start as usize);
        Place { line: self.origin.is_numbered.then_some(line), offset: self.first_offset() }
    }
}
