//! What is to be read, and how.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use scoresheet::{Condition, Event, Input, Options, Player, Unit};

use crate::error::{self, named, value_error};
use crate::feed::Feed;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
pub enum Source {
    Paths(Vec<PathBuf>),
    /// With whether reading it has begun.
    File(Arc<(Py<PyAny>, AtomicBool)>),
    Bytes(Arc<[u8]>),
}

/// What the reading threads leave for the Python thread.
#[derive(Default)]
pub struct Mailbox {
    warnings: Mutex<Vec<String>>,
}

impl Mailbox {
    pub fn give_warnings(&self, py: Python<'_>) -> PyResult<()> {
        let warnings = std::mem::take(&mut *lock(&self.warnings));
        warnings.iter().try_for_each(|text| error::warn(py, text))
    }
}

impl Source {
    pub fn new(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = source.py();
        if source.is_instance_of::<PyBytes>() {
            return Err(PyTypeError::new_err(
                "expected a path or a binary file; parse() takes bytes",
            ));
        }
        if source.hasattr("read")? && !source.hasattr("__fspath__")? {
            if !source.call_method1("read", (0,))?.is_instance_of::<PyBytes>() {
                return Err(PyTypeError::new_err("the file must be opened in binary mode"));
            }
            return Ok(Self::File(Arc::new((source.clone().unbind(), false.into()))));
        }
        let paths: Vec<PathBuf> = match source.extract() {
            Ok(path) => vec![path],
            Err(_) => source.try_iter()?.map(|path| path?.extract()).collect::<PyResult<_>>()?,
        };
        // A library that takes Arrow would turn the exception into one of its own.
        for path in paths.iter().map(|path| path.as_os_str()).filter(|&path| path != "-") {
            py.import("os")?.call_method1("stat", (path,))?;
        }
        // No path at all would mean standard input.
        Ok(if paths.is_empty() { Self::Bytes(Arc::new([])) } else { Self::Paths(paths) })
    }

    /// An open file comes with what must feed it.
    pub fn open(
        &self,
        py: Python<'_>,
        options: &Options,
        mailbox: &Arc<Mailbox>,
    ) -> PyResult<(Input<'static>, Option<Feed>)> {
        let (mailbox, mut feed) = (mailbox.clone(), None);
        let input = match self {
            Self::Paths(paths) => Input::paths(paths, options),
            Self::Bytes(bytes) => Input::reader(Cursor::new(bytes.clone()), options),
            Self::File(file) if file.1.swap(true, Ordering::Relaxed) => {
                return Err(value_error("an open file can be read only once"));
            }
            Self::File(file) => {
                let (own, bytes) = Feed::new(file.0.clone_ref(py));
                feed = Some(own);
                Input::reader(bytes, options)
            }
        };
        let input = input.observe(move |event| {
            if let Event::Line { text, is_error: false, .. } = event {
                lock(&mailbox.warnings).push(text.to_owned());
            }
        });
        Ok((input, feed))
    }
}

/// The keyword arguments that every reading function takes.
pub fn settings(
    keywords: Option<&Bound<'_, PyDict>>,
    unit: Unit,
) -> PyResult<(Options, Vec<Condition>)> {
    let (mut options, mut conditions, mut fields) = (Options::default(), Vec::new(), Vec::new());
    for (key, value) in keywords.into_iter().flatten() {
        let text = || value.extract::<String>();
        let key = key.extract::<String>()?;
        match key.as_str() {
            "where" | "define" | "player" | "variant" | "language" | "encoding" | "shard"
            | "threads"
                if value.is_none() => {}
            "where" => conditions.push(text()?),
            "define" => {
                let items = value.call_method0("items")?.try_iter()?;
                fields = items
                    .map(|item| item?.extract::<(String, String)>())
                    .collect::<PyResult<_>>()?;
            }
            "player" => {
                let mut player = Player::default();
                player.names = vec![text()?];
                options.definitions.set_player(&player);
                conditions.push("colour == 'white' or colour == 'black'".to_owned());
            }
            "variant" => options.variant = Some(named(&text()?)?),
            "language" => options.language = Some(named(&text()?)?),
            "encoding" => options.encoding = Some(named(&text()?)?),
            "classify" => options.classify = value.extract()?,
            "shard" => options.shard = Some(named(&text()?)?),
            "threads" => options.threads = Some(value.extract()?),
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{key}'"))),
        }
    }
    for (name, expression) in fields {
        options.definitions.define(&name, &expression).map_err(value_error)?;
    }
    let conditions: Result<_, _> =
        conditions.iter().map(|text| options.definitions.condition(text, unit)).collect();
    Ok((options, conditions.map_err(value_error)?))
}
