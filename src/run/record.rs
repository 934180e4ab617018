//! One record on its way through a job.

use std::ops::Range;

use super::{Origin, Settings};
use crate::check::Judge;
use crate::field::{Cost, Location, Subject};
use crate::input::{Charset, Locator, OutputEncoding};
use crate::mend;
use crate::model::message::Problem;
use crate::model::{Findings, Game, Omission, Span, Tally};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RecordProgress {
    Read,
    Identified,
    Judged,
}

pub struct Record<'a> {
    pub game: Game<'a>,
    pub findings: &'a mut Findings,
    /// Speaks of this game once `identify` or `replay` has been called.
    pub judge: &'a mut Judge,
    pub origin: &'a Origin,
    /// How many games come before it in its part.
    pub index: u32,
    /// The record as it was read, with the white space after it.
    pub text: &'a str,
    /// The same before decoding, but for UTF-16, which is UTF-8 here.
    pub bytes: &'a [u8],
    pub charset: Charset,
    /// The bytes that were decoded together, parted at its end.
    pub segment: (&'a [u8], &'a [u8]),
    /// If so, `game` and `text` hold only its start.
    pub is_oversized: bool,
    /// Whether the job's conditions keep the game from it.
    pub is_unselected: bool,
    /// That of its part.
    pub tally: &'a mut Tally,
    pub(super) offset: u64,
    pub(super) locator: &'a mut Locator,
    pub(super) settings: &'a Settings,
    pub(super) stage: RecordProgress,
}

impl Record<'_> {
    /// Finds the variant and the recorded result, without replaying.
    pub fn identify(&mut self) {
        if self.stage == RecordProgress::Read {
            self.judge.identify(self.game, &self.origin.context, self.findings);
            self.stage = RecordProgress::Identified;
        }
    }

    /// Replays and judges the game.
    pub fn replay(&mut self) {
        self.identify();
        if self.stage == RecordProgress::Identified && !self.is_oversized {
            self.judge.check(self.game, self.settings.codes, self.findings);
            if let Some(effort) = self.settings.mending.filter(|_| !self.judge.replay.is_complete) {
                mend::suggest(
                    self.game,
                    self.judge,
                    effort,
                    self.settings.comment_locale,
                    self.findings,
                );
            }
        }
        self.stage = RecordProgress::Judged;
    }

    /// The game, for fields that cost no more than `cost`.
    pub fn subject(&mut self, cost: Cost) -> Subject<'_> {
        match cost {
            Cost::Tags | Cost::Place => {}
            Cost::Variant => self.identify(),
            Cost::Replay => self.replay(),
        }
        let location = if cost == Cost::Place { self.location() } else { Location::default() };
        let (game, judge, file) = (self.game, &*self.judge, &self.origin.name);
        Subject {
            game,
            judge,
            findings: &self.findings.list,
            file,
            index: self.index,
            location,
            last_ply: usize::MAX,
        }
    }

    /// Whether `text`, which is to be written for it, fits the encoding. If not, that is a finding.
    pub fn fits(&mut self, text: &str, encoding: OutputEncoding) -> bool {
        let Some(character) = encoding.misfit(text) else { return true };
        let (game, first) = (self.game, self.game.first_span());
        let rest = Span { start: first.start, end: game.span.end };
        let found =
            game.slice(rest).find(character).map(|at| rest.part(at..at + character.len_utf8()));
        let number = format!("{:04X}", u32::from(character));
        let problem = Problem::Unencodable { encoding: encoding.name(), character, number };
        self.findings.add(found.unwrap_or(first), problem);
        false
    }

    /// Says why the job's output does not have this record, if it is a game.
    pub fn leave_out(&mut self, reason: Omission) {
        self.tally.leave_out(reason, self.game.is_game.into());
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

    pub fn location(&mut self) -> Location {
        let (line, _) = self.locator.advance(self.game.text, self.game.first_span().start as usize);
        Location { line: self.origin.is_numbered.then_some(line), offset: self.first_offset() }
    }
}
