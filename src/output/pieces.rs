//! Records on their way from a worker to a game writer.

use std::ops::Range;

use crate::input::{Charset, Segment};
use crate::pipeline::Record;

/// The records of one part, each with a label that says where it goes.
pub struct Pieces<L> {
    bytes: Vec<u8>,
    entries: Vec<Entry<L>>,
}

struct Entry<L> {
    end: usize,
    charset: Charset,
    source: Option<Range<u64>>,
    label: Option<L>,
}

pub struct Piece<'a, L> {
    /// For UTF-16 these are UTF-8, as in the input layer.
    pub bytes: &'a [u8],
    pub charset: Charset,
    /// The bytes of the input that it stands for, unless it was written anew.
    pub source: Option<Range<u64>>,
    /// None for more of the last record, which was over the size limit.
    pub label: Option<&'a L>,
}

impl<L> Default for Pieces<L> {
    fn default() -> Self {
        Self { bytes: Vec::new(), entries: Vec::new() }
    }
}

impl<L> Pieces<L> {
    pub fn push_as_read(&mut self, record: &Record<'_>, label: L) {
        self.push_in_place_of(record, record.bytes, label);
    }

    /// `bytes` are in the record's own encoding.
    pub fn push_in_place_of(&mut self, record: &Record<'_>, bytes: &[u8], label: L) {
        self.push(bytes, record.charset, Some(record.source()), Some(label));
    }

    pub fn push_new(&mut self, bytes: &[u8], charset: Charset, label: L) {
        self.push(bytes, charset, None, Some(label));
    }

    pub fn push_overflow(&mut self, segment: &Segment<'_>) {
        self.push(segment.bytes, segment.charset, None, None);
    }

    fn push(
        &mut self,
        bytes: &[u8],
        charset: Charset,
        source: Option<Range<u64>>,
        label: Option<L>,
    ) {
        self.bytes.extend_from_slice(bytes);
        self.entries.push(Entry { end: self.bytes.len(), charset, source, label });
    }

    pub fn iter(&self) -> impl Iterator<Item = Piece<'_, L>> {
        let mut start = 0;
        self.entries.iter().map(move |entry| Piece {
            bytes: &self.bytes[std::mem::replace(&mut start, entry.end)..entry.end],
            charset: entry.charset,
            source: entry.source.clone(),
            label: entry.label.as_ref(),
        })
    }
}
