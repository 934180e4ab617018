//! Gives a program the games themselves, replayed on all cores.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::listener::Conclusion;
use super::run::Run;
use super::{Condition, Event, Input, Status, Summary};
use crate::api::{Error, Game, GamesJob};
use crate::model::Omission;

type Item = Result<Game, Error>;

/// The games of an [`Input`] in order, while other threads replay those that follow. An input that
/// cannot be read is an [`Error::Io`] in its place. Dropping it stops the threads.
///
/// ```
/// use scoresheet::{Input, Options};
///
/// let mut games = Input::paths(["fixtures/classics.pgn", "absent.pgn"], &Options::default()).into_iter();
/// assert!(games.by_ref().take(4).all(|game| game.unwrap().valid));
/// assert!(games.next().unwrap().is_err());
/// ```
#[derive(Debug)]
pub struct ParallelGames {
    batches: Receiver<Vec<Item>>,
    ready: std::vec::IntoIter<Item>,
    reader: Option<JoinHandle<()>>,
}

impl<'a> Input<'a> {
    /// Replays the games on all cores, and calls `visit` with each in order until it breaks. An
    /// input that cannot be read is in [`Summary::errors`].
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use scoresheet::{Input, Options};
    ///
    /// let mut plies = 0;
    /// Input::paths(["fixtures/classics.pgn"], &Options::default()).for_each(|game| {
    ///     plies += game.map_or(0, |game| game.moves.len());
    ///     Continue(())
    /// })?;
    /// assert!(plies > 100);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn for_each(
        self,
        mut visit: impl FnMut(Item) -> ControlFlow<()> + Send,
    ) -> io::Result<Summary> {
        self.for_each_batch(Vec::new(), |items| items.try_for_each(&mut visit))
    }

    /// The games that `visit` does not take count as not selected.
    fn for_each_batch(
        self,
        conditions: Vec<Condition>,
        mut visit: impl FnMut(&mut std::vec::IntoIter<Item>) -> ControlFlow<()> + Send,
    ) -> io::Result<Summary> {
        let job = GamesJob::new(&self.options);
        self.perform(|run: &mut Run<'a>| {
            run.select(conditions);
            let mut visited = 0;
            run.drive(&job, |part, listener| {
                if part.reports.iter().any(|report| report.finding.code.is_error()) {
                    listener.raise(Status::Findings);
                }
                let mut items = job.take_items(part).into_iter();
                let games = |items: &[Item]| items.iter().flatten().count() as u64;
                let (offered, flow) = (games(items.as_slice()), visit(&mut items));
                visited += offered - games(items.as_slice());
                part.tally.leave_out(Omission::NotSelected, games(items.as_slice()));
                Ok(flow)
            })?;
            Ok(Conclusion::new(visited, []).explaining(&[Omission::NotSelected]))
        })
    }
}

impl IntoIterator for Input<'static> {
    type Item = Item;
    type IntoIter = ParallelGames;

    fn into_iter(self) -> ParallelGames {
        self.games_where(Vec::new())
    }
}

impl Input<'static> {
    /// The games for which all the conditions hold. The others are not replayed unless a condition needs it.
    ///
    /// ```
    /// use scoresheet::{Condition, Input, Options};
    ///
    /// let input = Input::reader("1. e4 1-0\n\n1. d4 0-1".as_bytes(), &Options::default());
    /// let mut games = input.games_where(vec![Condition::equals("result", "black")?]);
    /// assert_eq!(games.next().unwrap()?.number, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn games_where(mut self, conditions: Vec<Condition>) -> ParallelGames {
        let (sender, batches) = sync_channel(1);
        let (mut observer, failures) = (self.observer, sender.clone());
        // A send fails only when the iterator is gone, and then nobody is left to tell.
        self.observer = Box::new(move |event| {
            if let Event::Failure { failure } = event {
                let _ = failures.send(vec![Err(Error::Io(failure.clone().into()))]);
            }
            observer(event);
        });
        let reader = thread::spawn(move || {
            let outcome = self.for_each_batch(conditions, |items| {
                sender.send(items.collect()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            if let Err(cause) = outcome {
                let _ = sender.send(vec![Err(Error::Io(cause))]);
            }
        });
        ParallelGames { batches, ready: Vec::new().into_iter(), reader: Some(reader) }
    }
}

impl ParallelGames {
    /// Waits no longer than `time`, and says whether `next` would now return at once.
    ///
    /// ```
    /// use scoresheet::{Input, Options};
    ///
    /// let mut games = Input::reader("1. e4 *".as_bytes(), &Options::default()).into_iter();
    /// while !games.wait(std::time::Duration::from_millis(50)) {}
    /// assert!(games.next().is_some());
    /// ```
    pub fn wait(&mut self, time: Duration) -> bool {
        let mut start = None;
        while self.ready.len() == 0 {
            let left = time.saturating_sub(start.get_or_insert_with(Instant::now).elapsed());
            match self.batches.recv_timeout(left) {
                Ok(batch) if batch.is_empty() && left.is_zero() => return false,
                Ok(batch) => self.ready = batch.into_iter(),
                Err(cause) => return cause == RecvTimeoutError::Disconnected,
            }
        }
        true
    }
}

impl Iterator for ParallelGames {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.len() == 0 {
            let Ok(batch) = self.batches.recv() else {
                // A panic in an observer must not pass for the end of the games.
                self.reader.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return None;
            };
            self.ready = batch.into_iter();
        }
        self.ready.next()
    }
}
