//! Records on their way from a worker to a game writer.

use std::ops::Range;

use crate::input::Charset;
use crate::model::{Code, Kind};
use crate::read::split::Segment;
use crate::run::Record;
use crate::write::reading_tags::{IntendedReading, Tolerance};

/// What a writer has to know of a record to place it beside others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ChunkShape {
    pub is_game: bool,
    /// Whether it is a game that may take in the record behind it.
    pub is_open: bool,
    /// How it is to be read, if that depends on its file.
    pub wanted: Option<IntendedReading>,
}

impl ChunkShape {
    fn from_record(record: &mut Record<'_>) -> Self {
        let game = record.game;
        if !game.is_game || record.is_oversized {
            return Self { is_game: game.is_game, ..Self::default() };
        }
        record.identify();
        let replay = &record.judge.replay;
        let is_uncertain = record.findings.has(Code::UncertainReading);
        let tolerance = if is_uncertain { Tolerance::Anything } else { Tolerance::Guesses };
        let reading = replay.reading().filter(|_| replay.rests_on_context);
        // Words and scores such as `4-6` end a game only while nothing follows them.
        let is_closed = game.terminator.is_some_and(|token| {
            matches!(token.kind, Kind::Result(score) if score.text() == game.slice(token.span) && !score.is_tag_only())
        });
        Self {
            is_game: true,
            is_open: !is_closed || game.is_cut_short,
            wanted: reading.map(|reading| IntendedReading { reading, tolerance }),
        }
    }
}

/// The records of one part, each with a label that says where it goes.
pub struct RecordChunks<L> {
    bytes: Vec<u8>,
    entries: Vec<ChunkEntry<L>>,
}

struct ChunkEntry<L> {
    end: usize,
    charset: Charset,
    source: Option<Range<u64>>,
    shape: ChunkShape,
    label: Option<L>,
}

pub struct RecordChunk<'a, L> {
    pub shape: ChunkShape,
    /// For UTF-16 these are UTF-8, as in the input layer.
    pub bytes: &'a [u8],
    pub charset: Charset,
    /// The bytes of the input that it stands for, unless it was written anew.
    pub source: Option<Range<u64>>,
    /// None for more of the last record, which was over the size limit.
    pub label: Option<&'a L>,
}

impl<'a, L> RecordChunk<'a, L> {
    pub fn unlabelled(self) -> RecordChunk<'a, ()> {
        let Self { shape, bytes, charset, source, label } = self;
        RecordChunk { shape, bytes, charset, source, label: label.map(|_| &()) }
    }
}

impl<L> Default for RecordChunks<L> {
    fn default() -> Self {
        Self { bytes: Vec::new(), entries: Vec::new() }
    }
}

impl<L> RecordChunks<L> {
    pub fn push_as_read(&mut self, record: &mut Record<'_>, label: L) {
        self.push_in_place_of(record, record.bytes, label);
    }

    /// `bytes` are in the record's own encoding.
    pub fn push_in_place_of(&mut self, record: &mut Record<'_>, bytes: &[u8], label: L) {
        self.push_recoded(record, bytes, record.charset, label);
    }

    pub fn push_recoded(
        &mut self,
        record: &mut Record<'_>,
        bytes: &[u8],
        charset: Charset,
        label: L,
    ) {
        let shape = ChunkShape::from_record(record);
        self.push(bytes, charset, Some(record.source()), shape, Some(label));
    }

    pub fn push_new(&mut self, bytes: &[u8], charset: Charset, shape: ChunkShape, label: L) {
        self.push(bytes, charset, None, shape, Some(label));
    }

    /// A record that is not written, but may have overflow that must not be either.
    pub fn push_label(&mut self, label: L) {
        self.push_new(&[], Charset::Utf8, ChunkShape::default(), label);
    }

    pub fn push_overflow(&mut self, segment: &Segment<'_>) {
        self.push_more(segment.bytes, segment.charset);
    }

    /// More of the last record.
    pub fn push_more(&mut self, bytes: &[u8], charset: Charset) {
        self.push(bytes, charset, None, ChunkShape::default(), None);
    }

    fn push(
        &mut self,
        bytes: &[u8],
        charset: Charset,
        source: Option<Range<u64>>,
        shape: ChunkShape,
        label: Option<L>,
    ) {
        self.bytes.extend_from_slice(bytes);
        self.entries.push(ChunkEntry { end: self.bytes.len(), charset, source, shape, label });
    }

    pub fn iter(&self) -> impl Iterator<Item = RecordChunk<'_, L>> {
        let mut start = 0;
        self.entries.iter().map(move |entry| RecordChunk {
            bytes: &self.bytes[std::mem::replace(&mut start, entry.end)..entry.end],
            charset: entry.charset,
            shape: entry.shape,
            source: entry.source.clone(),
            label: entry.label.as_ref(),
        })
    }
}
