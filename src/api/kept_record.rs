//! What a [`Game`] keeps of its record, so that it can be asked more than its fields hold.

use std::fmt;
use std::sync::Arc;

use super::Game;
use crate::check::{Judge, Verdict};
use crate::field::{Location, Opening, Subject};
use crate::model::{self, CodeSet, Findings, Language};
use crate::read::Reader;
use crate::replay::Board;
use crate::run::{Origin, Record};

/// It plays no part in comparing games.
#[derive(Clone)]
pub struct KeptRecord {
    text: Arc<str>,
    pub origin: Option<Arc<Origin>>,
    is_oversized: bool,
    // These depend on the options and on the neighbouring games, so a second replay cannot give them.
    opening: Option<Opening>,
    verdict: Verdict,
    findings: Vec<model::Finding>,
}

impl KeptRecord {
    /// The record must have been replayed.
    pub fn from_record(record: &Record<'_>) -> Self {
        Self {
            text: record.text.into(),
            origin: None,
            is_oversized: record.is_oversized,
            opening: record.judge.opening.clone(),
            verdict: record.judge.verdict,
            findings: record.findings.list.clone(),
        }
    }
}

impl Game {
    /// Its record as it was read, in UTF-8.
    ///
    /// ```
    /// use scoresheet::{Games, Language, Options};
    ///
    /// let game = Games::from_reader("1.Кf3 *".as_bytes(), &Options::default()).next().unwrap()?;
    /// assert_eq!((game.text(), game.language()), ("1.Кf3 *", Some(Language::Russian)));
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The language in which its piece letters were read. Draughts has none.
    pub fn language(&self) -> Option<Language> {
        self.replayed(|subject| match subject.judge.replay.start {
            Some(Board::Chess(rules, _)) => Some(rules.language),
            _ => None,
        })
    }

    /// Replays the record again, which is cheaper than holding every game's replay.
    pub(super) fn replayed<T>(&self, ask: impl FnOnce(&Subject<'_>) -> T) -> T {
        let (source, mut reader) = (&self.source, Reader::small());
        let (mut judge, mut findings) = (Judge::default(), Findings::default());
        let game = reader.read(&source.text, 0, &mut findings);
        judge.identify(
            game,
            &source.origin.clone().unwrap_or_else(Origin::detached).context,
            &mut findings,
        );
        if !source.is_oversized {
            judge.check(game, CodeSet::default(), &mut findings);
        }
        (judge.opening, judge.verdict) = (source.opening.clone(), source.verdict);
        ask(&Subject {
            game,
            judge: &judge,
            findings: &source.findings,
            file: &self.file,
            index: 0,
            location: Location {
                line: Some(self.line).filter(|&line| line > 0),
                offset: self.offset,
            },
            last_ply: usize::MAX,
        })
    }
}

impl PartialEq for KeptRecord {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KeptRecord {}

impl fmt::Debug for KeptRecord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}
