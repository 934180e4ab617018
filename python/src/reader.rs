//! Games, one after another.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use scoresheet::{Condition, Error, Options, ParallelGames, Unit};

use crate::error;
use crate::feed::Feed;
use crate::game::Game;
use crate::source::{Mailbox, Source, lock, settings};

/// How long Ctrl-C may go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);
/// Less is read before more threads could start.
const SMALL_TEXT: usize = 1 << 18;

/// An iterator over games. After an exception for one input, it goes on with the next.
#[pyclass(frozen, module = "scoresheet")]
pub struct Reader {
    feed: Mutex<Option<Feed>>,
    /// The reading threads do not survive a fork.
    process: u32,
    games: Mutex<ParallelGames>,
    mailbox: Arc<Mailbox>,
}

/// Read games lazily from a path, several paths or a binary file, on all cores.
///
/// Folders, archives, ChessBase databases and the JSON of Lichess are read as the command reads
/// them. The options are where, define, player, variant, language, encoding, classify, shard and
/// threads. A game with errors raises nothing; see its `valid` and `findings`.
#[pyfunction]
#[pyo3(signature = (source, **options))]
pub fn read(source: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Reader> {
    Reader::new(source.py(), &Source::new(source)?, settings(options, Unit::Game)?)
}

/// Return the games of a text as a list. The options are those of `read`.
#[pyfunction]
#[pyo3(signature = (text, **options))]
pub fn parse(text: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<Game>> {
    let mut settings = settings(options, Unit::Game)?;
    let bytes = match text.cast::<PyString>() {
        Ok(text) => {
            settings.0.encoding = Some(error::named("utf-8")?);
            text.to_str()?.as_bytes()
        }
        Err(_) => text.extract()?,
    };
    let reader = Reader::new(text.py(), &Source::Bytes(bytes.into()), settings)?;
    std::iter::from_fn(|| reader.__next__(text.py()).transpose()).collect()
}

impl Reader {
    fn new(
        py: Python<'_>,
        source: &Source,
        (mut options, conditions): (Options, Vec<Condition>),
    ) -> PyResult<Self> {
        if matches!(source, Source::Bytes(bytes) if bytes.len() < SMALL_TEXT) {
            options.threads = Some(NonZeroUsize::MIN);
        }
        let mailbox = Arc::default();
        let (input, feed) = source.open(py, &options, &mailbox)?;
        let games = input.games_where(conditions).into();
        Ok(Self { feed: feed.into(), process: std::process::id(), games, mailbox })
    }

    /// None while it is still being read.
    fn poll(&self, py: Python<'_>) -> PyResult<Option<Option<Result<scoresheet::Game, Error>>>> {
        let next = |games: &mut ParallelGames, time| games.wait(time).then(|| games.next());
        let at_once =
            self.games.try_lock().ok().and_then(|mut games| next(&mut games, Duration::ZERO));
        if at_once.is_some() {
            return Ok(at_once);
        } else if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "a reader cannot be used after a fork; call read() in this process",
            ));
        } else if let Ok(mut feed) = self.feed.try_lock()
            && feed.as_mut().map_or(Ok(false), |feed| feed.top_up(py))?
        {
            return Ok(None);
        }
        Ok(py.detach(|| next(&mut lock(&self.games), PATIENCE)))
    }
}

#[pymethods]
impl Reader {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        loop {
            py.check_signals()?;
            self.mailbox.give_warnings(py)?;
            match self.poll(py)? {
                None => {}
                Some(None) => return self.mailbox.give_warnings(py).map(|()| None),
                Some(Some(Ok(game))) => return Ok(Some(Game::from(game))),
                Some(Some(Err(Error::Io(cause)))) => return Err(error::from_io(cause)),
                Some(Some(Err(between_games))) => error::warn(py, &between_games.to_string())?,
            }
        }
    }
}
