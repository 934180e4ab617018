//! Cuts a stream into batches of whole games.

use std::io::{self, Read};

use super::boundary::{self, COMMENT_REACH};
use crate::input::{Charset, count_lines, read_unit};
use crate::model::MAX_GAME_BYTES;

/// Large enough to make the hand-over cheap, small enough to stay in a core's cache.
pub const BATCH_BYTES: usize = 256 << 10;
const SEARCH_STEP: usize = 4 << 10;
const NEAR_REACH: usize = 4 << 10;
/// Enough of an oversized game to hold its tags.
const OVERSIZED_HEAD: usize = 64 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BatchContent {
    Games,
    /// The start of a game that is over the size limit.
    Oversized,
    /// More of the oversized game whose first batch was at this offset.
    Overflow(u64),
}

#[derive(Debug)]
pub struct InputBatch {
    pub bytes: Vec<u8>,
    pub content: BatchContent,
    pub offset: u64,
    pub line: u64,
    /// Whether the input is known to go on behind it.
    pub is_followed: bool,
}

pub struct Batcher {
    reader: Box<dyn Read + Send>,
    charset: Charset,
    target: usize,
    buffer: Vec<u8>,
    is_exhausted: bool,
    failure: Option<io::Error>,
    offset: u64,
    line: u64,
    oversized: Option<u64>,
    /// Whether each game is handed on as soon as it has arrived.
    is_live: bool,
}

impl Batcher {
    /// Without a `target` size, each game is a batch, and nothing behind it is waited for.
    pub fn new(
        reader: Box<dyn Read + Send>,
        charset: Charset,
        offset: u64,
        target: Option<usize>,
    ) -> Self {
        Self {
            reader,
            charset,
            target: target.unwrap_or(1).clamp(1, MAX_GAME_BYTES),
            is_live: target.is_none(),
            buffer: Vec::new(),
            is_exhausted: false,
            failure: None,
            offset,
            line: 1,
            oversized: None,
        }
    }

    /// The next batch. Where no cut can be found, as when all games share one line,
    /// `last_record_start` is asked to find one by reading. `spare` is memory to use again.
    pub fn next(
        &mut self,
        spare: &mut Vec<u8>,
        last_record_start: impl Fn(&[u8]) -> usize,
    ) -> Option<io::Result<InputBatch>> {
        if self.is_live && self.oversized.is_none() && !self.is_exhausted {
            match read_unit(
                &mut self.reader,
                &mut self.buffer,
                MAX_GAME_BYTES,
                boundary::first_game_end,
            ) {
                Ok(Some(end)) => {
                    let batch = self.split_off(end, BatchContent::Games, spare);
                    return Some(Ok(InputBatch { is_followed: false, ..batch }));
                }
                Ok(None) => self.is_exhausted = self.buffer.len() < MAX_GAME_BYTES,
                Err(failure) => (self.is_exhausted, self.failure) = (true, Some(failure)),
            }
        }
        self.fill(self.target + SEARCH_STEP + NEAR_REACH);
        if self.buffer.is_empty() {
            return self.failure.take().map(Err);
        }
        let (end, content) = match self.oversized {
            Some(start) => (self.overflow_end(), BatchContent::Overflow(start)),
            None => self.games_end(last_record_start),
        };
        if content == BatchContent::Oversized {
            self.oversized = Some(self.offset);
        }
        if end == 0 {
            // What is left of the input is the game that the failure cut off.
            self.buffer.clear();
            return self.failure.take().map(Err);
        }
        Some(Ok(self.split_off(end, content, spare)))
    }

    fn fill(&mut self, length: usize) {
        let missing = length.saturating_sub(self.buffer.len());
        if missing > 0 && !self.is_exhausted {
            self.buffer.reserve(missing);
            let result = self.reader.by_ref().take(missing as u64).read_to_end(&mut self.buffer);
            self.is_exhausted = self.buffer.len() < length || result.is_err();
            self.failure = result.err();
        }
    }

    /// The first cut in `from..limit`, reading on as far as is needed.
    fn first_cut(&mut self, mut from: usize, limit: usize) -> Option<usize> {
        while from < limit.min(self.buffer.len()) {
            let until = limit.min(from + SEARCH_STEP.max(from / 32));
            self.fill(until + NEAR_REACH);
            // The search for a brace ends at the first one, and what is read ahead is copied.
            if self
                .buffer
                .get(until..)
                .and_then(|ahead| memchr::memchr2(b'{', b'}', ahead))
                .is_none()
            {
                self.fill(until + COMMENT_REACH);
            }
            let cut = boundary::cuts(&self.buffer, from, until.min(self.buffer.len())).next();
            if cut.is_some() {
                return cut;
            }
            from = until;
        }
        None
    }

    fn games_end(&mut self, last_record_start: impl Fn(&[u8]) -> usize) -> (usize, BatchContent) {
        if let Some(cut) = self.first_cut(self.target, MAX_GAME_BYTES + 1) {
            return (cut, BatchContent::Games);
        }
        let fits = self.buffer.len() <= MAX_GAME_BYTES;
        if fits && self.failure.is_none() {
            return (self.buffer.len(), BatchContent::Games);
        }
        let earlier = boundary::cuts(&self.buffer, 0, self.target.min(self.buffer.len())).last();
        let window = &self.buffer[..self.character_start(self.buffer.len().min(MAX_GAME_BYTES))];
        match earlier.unwrap_or_else(|| last_record_start(window)) {
            0 if !fits => (self.character_start(OVERSIZED_HEAD), BatchContent::Oversized),
            end => (end, BatchContent::Games),
        }
    }

    fn overflow_end(&mut self) -> usize {
        const PIECE: usize = 4 << 20;
        if let Some(cut) = self.first_cut(0, PIECE + COMMENT_REACH) {
            self.oversized = None;
            return cut;
        }
        // Stopping short leaves the next search the line in front of its first candidate.
        self.character_start(self.buffer.len().min(PIECE))
    }

    /// Steps back so as not to split a UTF-8 character or a CR LF.
    fn character_start(&self, at: usize) -> usize {
        let is_start =
            |&at: &usize| self.buffer.get(at).is_none_or(|&b| b & 0xc0 != 0x80 && b != b'\n');
        (at.saturating_sub(3).max(1)..=at).rev().find(is_start).unwrap_or(at)
    }

    fn split_off(&mut self, end: usize, content: BatchContent, spare: &mut Vec<u8>) -> InputBatch {
        let (offset, line) = (self.offset, self.line);
        self.line += count_lines(&self.buffer, end);
        self.offset += self.charset.input_len(&self.buffer[..end]);
        // Copies whichever part is shorter.
        let bytes = if 2 * end < self.buffer.len() {
            self.buffer.drain(..end).collect()
        } else {
            let room =
                if self.is_exhausted { 0 } else { self.target + SEARCH_STEP + COMMENT_REACH };
            let mut rest = std::mem::take(spare);
            rest.clear();
            rest.reserve_exact(room);
            rest.extend_from_slice(&self.buffer[end..]);
            self.buffer.truncate(end);
            std::mem::replace(&mut self.buffer, rest)
        };
        InputBatch { bytes, content, offset, line, is_followed: !self.buffer.is_empty() }
    }
}
