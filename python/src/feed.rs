//! Takes a Python file's bytes to the reading threads. Those must never call Python themselves,
//! since an interpreter that is ending kills any thread that does.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

const CHUNK_BYTES: usize = 1 << 20;
const MAX_WAITING: usize = 8;

pub struct Feed {
    file: Py<PyAny>,
    /// None at the end.
    chunks: Option<Sender<Vec<u8>>>,
    waiting: Arc<AtomicUsize>,
}

pub struct FedBytes {
    chunks: Receiver<Vec<u8>>,
    waiting: Arc<AtomicUsize>,
    current: Cursor<Vec<u8>>,
    has_ended: bool,
}

impl Feed {
    pub fn new(file: Py<PyAny>) -> (Self, FedBytes) {
        let ((sender, chunks), waiting) = (channel(), Arc::<AtomicUsize>::default());
        let bytes = FedBytes {
            chunks,
            waiting: waiting.clone(),
            current: Cursor::default(),
            has_ended: false,
        };
        (Self { file, chunks: Some(sender), waiting }, bytes)
    }

    /// Reads one chunk. False if there is no room for it, or nothing left.
    pub fn top_up(&mut self, py: Python<'_>) -> PyResult<bool> {
        let has_room = |_: &mut _| self.waiting.load(Ordering::Relaxed) < MAX_WAITING;
        let Some(chunks) = self.chunks.take_if(has_room) else { return Ok(false) };
        let data =
            self.file.bind(py).call_method1("read", (CHUNK_BYTES,)).map_err(|exception| {
                // It would end a loop over the games as if all had been read.
                match exception.is_instance_of::<PyStopIteration>(py) {
                    true => PyRuntimeError::new_err("the file's read() raised StopIteration"),
                    false => exception,
                }
            })?;
        let data = data.cast::<PyBytes>()?.as_bytes();
        self.waiting.fetch_add(1, Ordering::Relaxed);
        if chunks.send(data.to_vec()).is_ok() && !data.is_empty() {
            self.chunks = Some(chunks);
        }
        Ok(true)
    }
}

impl Read for FedBytes {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !self.has_ended && self.current.position() == self.current.get_ref().len() as u64 {
            let chunk =
                self.chunks.recv().map_err(|_| io::Error::other("the file's read() failed"))?;
            self.waiting.fetch_sub(1, Ordering::Relaxed);
            (self.has_ended, self.current) = (chunk.is_empty(), Cursor::new(chunk));
        }
        self.current.read(out)
    }
}
