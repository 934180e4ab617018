//! Runs a decompressor on its own thread, so that it overlaps with checking.

use crate::model::message::BadInput;
use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

const CHUNK_BYTES: u64 = 128 << 10;
pub const BYTES_AHEAD: usize = 512 << 10;

/// An empty chunk marks the end, so that a thread that died is not taken for a complete input.
type Chunk = io::Result<Vec<u8>>;

pub struct Prefetch {
    chunks: Option<Receiver<Chunk>>,
    current: Cursor<Vec<u8>>,
}

/// The producer's end.
pub struct ChunkSender(SyncSender<Chunk>);

impl ChunkSender {
    /// Sends on all of `reader`. False if nobody is listening any more.
    pub fn send_all(&self, mut reader: impl Read) -> io::Result<bool> {
        loop {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES as usize);
            let result = reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
            let is_last = chunk.len() < CHUNK_BYTES as usize;
            let is_wanted = chunk.is_empty() || self.0.send(Ok(chunk)).is_ok();
            result?;
            if is_last || !is_wanted {
                return Ok(is_wanted);
            }
        }
    }

    /// The same for what another thread produces.
    pub fn pass_on(&self, mut other: Prefetch) -> io::Result<bool> {
        while let Some(chunk) = other.next_chunk()? {
            if self.0.send(Ok(chunk)).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Never waits, if it is the first that is sent. False if nobody is listening any more.
    pub fn send(&self, chunk: Vec<u8>) -> bool {
        chunk.is_empty() || self.0.send(Ok(chunk)).is_ok()
    }

    pub fn finish(self, result: io::Result<()>) {
        let _ = self.0.send(result.map(|()| Vec::new()));
    }
}

impl Prefetch {
    pub fn channel(bytes_ahead: usize) -> (ChunkSender, Self) {
        let (sender, chunks) = sync_channel(bytes_ahead / CHUNK_BYTES as usize);
        (ChunkSender(sender), Self { chunks: Some(chunks), current: Cursor::default() })
    }

    pub fn spawn(
        bytes_ahead: usize,
        produce: impl FnOnce(&ChunkSender) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, prefetch) = Self::channel(bytes_ahead);
        std::thread::Builder::new().spawn(move || {
            let result = produce(&sender);
            sender.finish(result);
        })?;
        Ok(prefetch)
    }

    fn next_chunk(&mut self) -> io::Result<Option<Vec<u8>>> {
        let Some(chunks) = &self.chunks else { return Ok(None) };
        let chunk = chunks.recv().map_err(|_| BadInput::UnpackingStopped)??;
        if chunk.is_empty() {
            self.chunks = None;
        }
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }
}

impl Read for Prefetch {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.current.fill_buf()?.is_empty()
            && let Some(chunk) = self.next_chunk()?
        {
            self.current = Cursor::new(chunk);
        }
        self.current.read(out)
    }
}
