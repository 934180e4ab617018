//! Games, one after another.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use scoresheet::{Error, ParallelGames, Unit};

use crate::error;
use crate::game::Game;
use crate::source::{Mailbox, Source, lock, settings};

/// How long Ctrl-C may go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);
/// Less is read before more threads could start.
const SMALL_TEXT: usize = 1 << 18;

/// An iterator over games. After an exception for one input, it goes on with the next.
#[pyclass(frozen, module = "scoresheet")]
pub struct Reader {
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
    Reader::new(&Source::new(source)?, options)
}

/// Return the games of a text as a list. The options are those of `read`.
#[pyfunction]
#[pyo3(signature = (text, **options))]
pub fn parse(text: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Vec<Game>> {
    let bytes = match text.cast::<PyString>() {
        Ok(text) => text.to_str()?.as_bytes(),
        Err(_) => text.extract()?,
    };
    let reader = Reader::new(&Source::Bytes(bytes.into()), options)?;
    std::iter::from_fn(|| reader.__next__(text.py()).transpose()).collect()
}

impl Reader {
    fn new(source: &Source, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let ((mut options, conditions), mailbox) =
            (settings(keywords, Unit::Game)?, Arc::default());
        if matches!(source, Source::Bytes(bytes) if bytes.len() < SMALL_TEXT) {
            options.threads = Some(NonZeroUsize::MIN);
        }
        Ok(Self { games: source.open(&options, &mailbox)?.games_where(conditions).into(), mailbox })
    }

    /// None while it is still being read.
    fn poll(&self, py: Python<'_>) -> Option<Option<Result<scoresheet::Game, Error>>> {
        let next = |games: &mut ParallelGames, time| games.wait(time).then(|| games.next());
        let at_once =
            self.games.try_lock().ok().and_then(|mut games| next(&mut games, Duration::ZERO));
        at_once.or_else(|| py.detach(|| next(&mut lock(&self.games), PATIENCE)))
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
            match self.poll(py) {
                None => {}
                Some(None) => return self.mailbox.give_warnings(py).map(|()| None),
                Some(Some(Ok(game))) => return Ok(Some(Game::from(game))),
                Some(Some(Err(Error::Io(cause)))) => return Err(self.mailbox.explain(cause)),
                Some(Some(Err(between_games))) => error::warn(py, &between_games.to_string())?,
            }
        }
    }
}
