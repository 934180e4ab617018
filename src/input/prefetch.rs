//! Runs a decompressor on its own thread, so that it overlaps with checking.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

const CHUNK_BYTES: u64 = 128 << 10;
const CHUNKS_AHEAD: usize = 4;

/// An empty chunk marks the end, so that a thread that died is not taken for a complete input.
type Chunk = io::Result<Vec<u8>>;

pub struct Prefetch {
    chunks: Option<Receiver<Chunk>>,
    current: Cursor<Vec<u8>>,
}

/// The producer's end.
pub struct Feed(SyncSender<Chunk>);

impl Feed {
    /// Sends on all of `reader`, and stops early if nobody is listening.
    pub fn pour(&self, mut reader: impl Read) -> io::Result<()> {
        loop {
            let mut chunk = Vec::with_capacity(CHUNK_BYTES as usize);
            let result = reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk);
            let is_over = chunk.is_empty() || self.0.send(Ok(chunk)).is_err();
            result?;
            if is_over {
                return Ok(());
            }
        }
    }
}

impl Prefetch {
    pub fn spawn(
        produce: impl FnOnce(&Feed) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(CHUNKS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let feed = Feed(sender);
            let end = produce(&feed).map(|()| Vec::new());
            // The reader may have gone, which is its right.
            let _ = feed.0.send(end);
        })?;
        Ok(Self { chunks: Some(chunks), current: Cursor::default() })
    }
}

impl Read for Prefetch {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.current.fill_buf()?.is_empty()
            && let Some(chunks) = &self.chunks
        {
            let chunk = chunks.recv().map_err(|_| io::Error::other("decompression stopped"))??;
            if chunk.is_empty() {
                self.chunks = None;
            }
            self.current = Cursor::new(chunk);
        }
        self.current.read(out)
    }
}
