//! The rows of `export` as a stream of Arrow batches.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::time::Duration;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Date32Array, Float64Array, Int64Array, RecordBatch,
    RecordBatchIterator, StringArray, TimestampMillisecondArray,
};
use arrow_schema::ffi::FFI_ArrowSchema;
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use scoresheet::{Batch, Condition, Export, Input, Options, Output, Unit, Value};

use crate::error::{from_io, value_error};
use crate::exit;
use crate::feed::Feed;
use crate::reader::PATIENCE;
use crate::source::{Mailbox, Source, settings};

/// Rows for pyarrow, polars, pandas or DuckDB, through Arrow's PyCapsule interface.
///
/// Nothing is read until one of them asks, and paths are read again for each that does.
#[pyclass(frozen, module = "scoresheet")]
pub struct Table {
    query: Arc<Query>,
    schema: SchemaRef,
}

struct Query {
    source: Source,
    options: Options,
    conditions: Vec<Condition>,
    unit: Unit,
    columns: Vec<String>,
    variations: bool,
}

/// Return a Table with a row for each game. The options are those of `read`.
///
/// The columns are fields or tags; `scoresheet fields` lists them.
#[pyfunction]
#[pyo3(signature = (source, *, columns = None, **options))]
pub fn games(
    source: &Bound<'_, PyAny>,
    columns: Option<Vec<String>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    Table::new(source, Unit::Game, columns, false, options)
}

/// Return a Table with a row for each move, and with `variations` for their moves too.
///
/// `where` may speak of the game and of the move. The other options are those of `read`.
#[pyfunction]
#[pyo3(signature = (source, *, columns = None, variations = false, **options))]
pub fn moves(
    source: &Bound<'_, PyAny>,
    columns: Option<Vec<String>>,
    variations: bool,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    Table::new(source, Unit::Ply, columns, variations, options)
}

impl Query {
    fn export(&self) -> Export {
        let mut export = Export::default();
        (export.unit, export.variations) = (self.unit, self.variations);
        (export.columns, export.conditions) = (self.columns.clone(), self.conditions.clone());
        export
    }

    /// A run without games gives the columns, and refuses a wrong one.
    fn schema(&self) -> PyResult<SchemaRef> {
        let (sender, batches) = channel();
        let output = Output::batches(move |batch| drop(sender.send(batch)));
        self.export().run(Input::reader(io::empty(), &self.options), output).map_err(from_io)?;
        Ok(to_arrow(&batches.recv().map_err(value_error)?).map_err(value_error)?.schema())
    }
}

impl Table {
    fn new(
        source: &Bound<'_, PyAny>,
        unit: Unit,
        columns: Option<Vec<String>>,
        variations: bool,
        keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let ((options, conditions), source) = (settings(keywords, unit)?, Source::new(source)?);
        let query = Query {
            source,
            options,
            conditions,
            unit,
            columns: columns.unwrap_or_default(),
            variations,
        };
        Ok(Self { schema: query.schema()?, query: query.into() })
    }
}

#[pymethods]
impl Table {
    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<String> {
        self.schema.fields().iter().map(|field| field.name().clone()).collect()
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        PyCapsule::new_with_value(
            py,
            FFI_ArrowSchema::try_from(&*self.schema).map_err(value_error)?,
            c"arrow_schema",
        )
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface leaves a cast to the one who asks.
        drop(requested_schema);
        let stream = Stream {
            query: self.query.clone(),
            mailbox: Arc::default(),
            feed: None,
            batches: None,
            has_ended: false,
        };
        let reader = RecordBatchIterator::new(stream, self.schema.clone());
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(reader)),
            c"arrow_array_stream",
        )
    }

    fn __repr__(&self) -> String {
        format!("<Table of {}>", self.columns().join(", "))
    }
}

/// None at the end.
type Message = io::Result<Option<RecordBatch>>;

struct Stream {
    query: Arc<Query>,
    mailbox: Arc<Mailbox>,
    feed: Option<Feed>,
    /// DuckDB opens a stream only to see its columns, so reading starts with the first batch.
    batches: Option<Receiver<Message>>,
    has_ended: bool,
}

impl Stream {
    fn start(&mut self, py: Python<'_>) -> PyResult<Receiver<Message>> {
        let input;
        (input, self.feed) = self.query.source.open(py, &self.query.options, &self.mailbox)?;
        let ((sender, batches), export) = (sync_channel(2), self.query.export());
        let end = sender.clone();
        let output = Output::batches_while(move |batch| {
            match sender.send(to_arrow(&batch).map(Some).map_err(io::Error::other)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        std::thread::Builder::new().spawn(move || {
            let failure =
                export.run(input, output).map(|summary| summary.errors.into_iter().next());
            // It fails only if nobody is left to tell.
            drop(end.send(
                failure.and_then(|failure| failure.map_or(Ok(None), |failure| Err(failure.into()))),
            ));
        })?;
        Ok(batches)
    }

    fn receive(&mut self, py: Python<'_>) -> PyResult<Option<RecordBatch>> {
        let mut batches = self.batches.take().map_or_else(|| self.start(py), Ok)?;
        loop {
            py.check_signals()?;
            let is_fed = self.feed.as_mut().map_or(Ok(false), |feed| feed.top_up(py))?;
            let message;
            let patience = if is_fed { Duration::ZERO } else { PATIENCE };
            (message, batches) = py.detach(move || (batches.recv_timeout(patience), batches));
            self.mailbox.give_warnings(py)?;
            match message {
                Ok(message) => {
                    self.batches = Some(batches);
                    return message.map_err(from_io);
                }
                Err(RecvTimeoutError::Timeout) if exit::is_near() => {
                    return Err(PyRuntimeError::new_err("Python is ending"));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the reading thread has died"));
                }
            }
        }
    }
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let received = exit::attach(|py| {
            self.receive(py).map_err(|exception| {
                let text = exception.to_string();
                // Only text passes through the stream, so Ctrl-C is raised again behind it.
                if exception.is_instance_of::<PyKeyboardInterrupt>(py) {
                    drop(
                        py.import("_thread")
                            .and_then(|module| module.call_method0("interrupt_main")),
                    );
                }
                text
            })
        });
        let received = received.unwrap_or_else(|| Err("Python has ended".to_owned()));
        self.has_ended = !matches!(received, Ok(Some(_)));
        // It becomes a C string.
        received
            .map_err(|text| ArrowError::ExternalError(text.replace('\0', " ").into()))
            .transpose()
    }
}

fn to_arrow(batch: &Batch) -> Result<RecordBatch, ArrowError> {
    let columns = batch.columns().map(|(name, kind)| {
        let values = batch.values(name).into_iter().flatten();
        macro_rules! array {
            ($array:ty, $variant:ident) => {
                values
                    .map(|value| if let Value::$variant(own) = value { Some(own) } else { None })
                    .collect::<$array>()
            };
        }
        let array: ArrayRef = match kind {
            "integer" => Arc::new(array!(Int64Array, Integer)),
            "real" => Arc::new(array!(Float64Array, Real)),
            "boolean" => Arc::new(array!(BooleanArray, Boolean)),
            "date" => Arc::new(array!(Date32Array, Date)),
            "timestamp" => {
                Arc::new(array!(TimestampMillisecondArray, Timestamp).with_timezone("UTC"))
            }
            _ => Arc::new(array!(StringArray, Text)),
        };
        (name, array, true)
    });
    RecordBatch::try_from_iter_with_nullable(columns)
}
