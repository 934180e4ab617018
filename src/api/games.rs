use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;

use super::{Finding, Game};
use crate::input::{Input, SourceOptions, Sources};
use crate::model::{Language, Variant};
use crate::pipeline::{Feed, Job, Outlet, Part, Record, Sequencer, Settings, Worker};
use crate::replay::Overrides;

/// Replaces guesses. Start from `Options::default()`, which guesses everything.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Read every game as this variant, whatever its tags say.
    pub variant: Option<Variant>,
    /// Read piece letters in this language.
    pub language: Option<Language>,
}

/// Why some input gave no game. Reading goes on where it can.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read to its end.
    #[error(transparent)]
    Io(io::Error),
    /// An error outside any game, as in a file that is not PGN or PDN at all.
    #[error("{0}")]
    NoGame(Finding),
}

/// Reads and replays games one after another, on the calling thread and in bounded memory.
///
/// Compression, encoding, language and variant are recognised from the content. A game with
/// errors is still a [`Game`], with `valid` set to false.
pub struct Games {
    feed: Feed,
    worker: Box<Worker>,
    sequencer: Sequencer,
    ready: VecDeque<Result<Game, Error>>,
    between_games: Vec<Finding>,
}

struct Summarise;

impl Job for Summarise {
    type Output = Vec<Game>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Vec<Game>>) {
        out.extend(record.game.is_game.then(|| Game::of(record)));
    }
}

impl Games {
    /// Reads a file. A failure to open it is the first item.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Self {
        Self::new(
            Sources::new(&[Input::File(path.as_ref().to_owned())], SourceOptions::default()),
            options,
        )
    }

    /// Reads a stream. Wrap owned text or bytes in a [`std::io::Cursor`].
    pub fn from_reader(reader: impl Read + Send + 'static, options: &Options) -> Self {
        Self::new(
            Sources::from_reader("input", Box::new(reader), SourceOptions::default()),
            options,
        )
    }

    fn new(sources: Sources, options: &Options) -> Self {
        let overrides = Overrides { variant: options.variant, language: options.language };
        Self {
            feed: Feed::new(sources, overrides, Settings::default().batch_bytes),
            worker: Box::new(Worker::new()),
            sequencer: Sequencer::default(),
            ready: VecDeque::new(),
            between_games: Vec::new(),
        }
    }

    /// Takes the warnings so far about text that belongs to no game, such as a title.
    pub fn take_findings_between_games(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.between_games)
    }

    fn accept(&mut self, part: Part<Vec<Game>>) {
        let part = self.sequencer.number(part);
        let mut reports = part.reports.iter().peekable();
        for game in part.output.into_iter().map(Some).chain([None]) {
            let next_line = game.as_ref().map_or(u64::MAX, |game| game.line);
            while let Some(report) =
                reports.next_if(|report| report.game.is_none() && report.line <= Some(next_line))
            {
                match report.finding.code.is_error() {
                    true => self.ready.push_back(Err(Error::NoGame(Finding::of(report)))),
                    false => self.between_games.push(Finding::of(report)),
                }
            }
            let Some(mut game) = game else { break };
            game.number += part.first_game.unwrap_or(1);
            let own =
                std::iter::from_fn(|| reports.next_if(|report| report.game == Some(game.number)));
            game.findings = own.map(Finding::of).collect();
            self.ready.push_back(Ok(game));
        }
    }
}

impl Iterator for Games {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let task = match self.feed.next()? {
                Ok(task) => task,
                Err(failure) => {
                    return Some(Err(Error::Io(io::Error::new(
                        failure.cause.kind(),
                        failure.to_string(),
                    ))));
                }
            };
            let mut parts = Vec::new();
            let last = self
                .worker
                .process(&Summarise, &Settings::default(), &task, None, |part| parts.push(part));
            parts.into_iter().chain([last]).for_each(|part| self.accept(part));
        }
        self.ready.pop_front()
    }
}

impl std::fmt::Debug for Games {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Games").finish_non_exhaustive()
    }
}
