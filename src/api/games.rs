use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::{Error, Finding, Game, GamesJob, Options};
use crate::input::{InputPath, Sources};
use crate::model::Locale;
use crate::read::Reader;
use crate::run::Serial;

/// Reads and replays games one after another, on the calling thread and in bounded memory.
/// Iterating over an [`Input`](crate::Input) does the same on all cores.
///
/// Compression, encoding, language and variant are recognised from the content. A game with
/// errors is still a [`Game`], with `valid` set to false.
///
/// ```
/// use scoresheet::{Games, Options};
///
/// for game in Games::open("fixtures/russian.pgn", &Options::default()) {
///     assert!(game?.valid);
/// }
/// # Ok::<(), scoresheet::Error>(())
/// ```
pub struct Games {
    serial: Serial,
    job: GamesJob,
    locale: Locale,
    ready: VecDeque<Result<Game, Error>>,
    between_games: Vec<Finding>,
}

impl Games {
    /// Reads a file. A failure to open it is the first item.
    ///
    /// ```
    /// let games = scoresheet::Games::open("fixtures/draughts.pdn", &Default::default());
    /// assert!(games.flatten().all(|game| game.variant.unwrap().is_draughts()));
    /// ```
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Self {
        Self::new(
            Sources::new(&[InputPath::File(path.as_ref().to_owned())], options.for_sources()),
            options,
        )
    }

    /// Reads a stream. Wrap owned text or bytes in a [`std::io::Cursor`].
    ///
    /// ```
    /// let text = std::io::Cursor::new("1. e4 *\n\n".repeat(3));
    /// assert_eq!(scoresheet::Games::from_reader(text, &Default::default()).count(), 3);
    /// ```
    pub fn from_reader(reader: impl Read + Send + 'static, options: &Options) -> Self {
        Self::new(Sources::from_reader("input", Box::new(reader), options.for_sources()), options)
    }

    fn new(sources: Sources, options: &Options) -> Self {
        Self {
            serial: Serial::new(sources, options.settings(), Reader::new()),
            job: GamesJob::new(options),
            locale: options.messages,
            ready: VecDeque::new(),
            between_games: Vec::new(),
        }
    }

    /// Takes the warnings so far about text that belongs to no game, such as a title.
    ///
    /// ```
    /// let text = "Round one\n\n[Event \"?\"]\n\n1. e4 *\n";
    /// let mut games = scoresheet::Games::from_reader(text.as_bytes(), &Default::default());
    /// assert_eq!(games.by_ref().count(), 1);
    /// assert_eq!(games.take_findings_between_games()[0].line, 1);
    /// ```
    pub fn take_findings_between_games(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.between_games)
    }
}

impl Iterator for Games {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let parts = match self.serial.next_parts(&self.job)? {
                Ok(parts) => parts,
                Err(failure) => return Some(Err(Error::Io(failure.into()))),
            };
            for mut part in parts {
                self.ready.extend(self.job.take_items(&mut part));
                self.between_games.extend(
                    part.reports.iter().map(|report| Finding::from_report(report, self.locale)),
                );
            }
        }
        self.ready.pop_front()
    }
}

impl std::fmt::Debug for Games {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Games").finish_non_exhaustive()
    }
}
