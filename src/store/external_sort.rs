//! The one stage for work across games: entries go in in any order, and come out sorted by key.
//! What does not fit in memory waits in temporary files that have no name, so none can be left.

use std::borrow::Cow;
use std::convert::Infallible;
use std::io::{self, Error};

use grenad::{MergeFunction, Sorter};

use super::{ChunkShape, RecordChunk};
use crate::input::{Charset, temporary_failure};

const MEMORY_BYTES: usize = 64 << 20;

struct Interner;

impl MergeFunction for Interner {
    type Error = Infallible;

    fn merge<'a>(&self, _: &[u8], values: &[Cow<'a, [u8]>]) -> Result<Cow<'a, [u8]>, Infallible> {
        Ok(values[0].clone())
    }
}

pub struct ExternalSort {
    sorter: Sorter<Interner>,
    count: u64,
    /// The few kinds of chunk that there are, so that an index can stand for each.
    kinds: Vec<(Charset, ChunkShape, bool)>,
}

pub enum SortedEntry<'a> {
    Data(&'a [u8]),
    Chunk(RecordChunk<'a, ()>),
}

fn failure(cause: grenad::Error) -> Error {
    match cause {
        grenad::Error::Io(cause) => temporary_failure(cause),
        other => temporary_failure(Error::other(other)),
    }
}

impl ExternalSort {
    pub fn new() -> Self {
        let mut builder = Sorter::builder(Interner);
        builder
            .dump_threshold(MEMORY_BYTES)
            .allow_realloc(false)
            .max_nb_chunks(200)
            .block_size(64 << 10);
        Self { sorter: builder.build(), count: 0, kinds: Vec::new() }
    }

    /// No key may be the start of another. Entries with one key keep their order.
    pub fn add(&mut self, key: &[u8], data: &[u8]) -> io::Result<()> {
        self.insert(key, u32::MAX, data)
    }

    pub fn add_chunk<L>(&mut self, key: &[u8], chunk: &RecordChunk<'_, L>) -> io::Result<()> {
        let kind = (chunk.charset, chunk.shape, chunk.label.is_some());
        let index = self.kinds.iter().position(|known| *known == kind).unwrap_or_else(|| {
            self.kinds.push(kind);
            self.kinds.len() - 1
        });
        self.insert(key, index as u32, chunk.bytes)
    }

    fn insert(&mut self, key: &[u8], kind: u32, data: &[u8]) -> io::Result<()> {
        self.count += 1;
        self.sorter
            .insert([key, &self.count.to_be_bytes(), &kind.to_be_bytes()].concat(), data)
            .map_err(failure)
    }

    pub fn drain(
        self,
        mut visit: impl FnMut(&[u8], SortedEntry<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut entries = self.sorter.into_stream_merger_iter().map_err(failure)?;
        while let Some((whole_key, bytes)) = entries.next().map_err(failure)? {
            let Some((key, &[.., a, b, c, d])) = whole_key.split_last_chunk::<12>() else {
                continue;
            };
            let chunk = |&(charset, shape, has_label): &(_, _, bool)| {
                SortedEntry::Chunk(RecordChunk {
                    shape,
                    bytes,
                    charset,
                    source: None,
                    label: has_label.then_some(&()),
                })
            };
            visit(
                key,
                self.kinds
                    .get(u32::from_be_bytes([a, b, c, d]) as usize)
                    .map_or(SortedEntry::Data(bytes), chunk),
            )?;
        }
        Ok(())
    }
}
