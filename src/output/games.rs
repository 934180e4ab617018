//! Joins records into one file. Neighbours in an input stay as they were; any others get a
//! blank line between them, and one encoding.

use std::io::{self, Write};
use std::sync::Arc;

use super::{Destination, Piece};
use crate::input::Charset;
use crate::input::boundary::BYTE_ORDER_MARK;
use crate::pipeline::Origin;

pub struct GameWriter {
    pub destination: Destination,
    joiner: Joiner,
    buffer: Vec<u8>,
}

impl GameWriter {
    /// Without an `encoding`, the output has that of the input.
    pub fn new(destination: Destination, encoding: Option<Charset>) -> Self {
        let encoding = if destination.is_terminal() { Some(Charset::Utf8) } else { encoding };
        Self { destination, joiner: Joiner::new(encoding), buffer: Vec::new() }
    }

    pub fn write<L>(&mut self, origin: &Arc<Origin>, piece: &Piece<'_, L>) -> io::Result<()> {
        self.buffer.clear();
        self.joiner.append(origin, piece, &mut self.buffer);
        self.destination.write_all(&self.buffer)
    }
}

pub struct Joiner {
    /// None while every piece is written in its own encoding.
    encoding: Option<Charset>,
    /// The last encoding that left a trace in the output.
    written: Option<Charset>,
    /// Where the last piece came from, and where it ended there.
    last: Option<(Arc<Origin>, Option<u64>)>,
    /// The last bytes written, before any change to UTF-16.
    tail: [u8; 3],
}

impl Joiner {
    pub fn new(encoding: Option<Charset>) -> Self {
        Self { encoding, written: None, last: None, tail: [0; 3] }
    }

    pub fn append<L>(&mut self, origin: &Arc<Origin>, piece: &Piece<'_, L>, out: &mut Vec<u8>) {
        let is_first = self.last.is_none();
        let (is_same_input, expected) = match &self.last {
            Some((last, end)) => (Arc::ptr_eq(last, origin), *end),
            None => (true, Some(0)),
        };
        if !is_same_input && self.encoding.is_none() {
            self.encoding = self.written.or(piece.charset.is_utf16().then_some(Charset::Utf8));
        }
        let charset = self.encoding.unwrap_or(piece.charset);
        let starts_as_expected =
            piece.source.as_ref().is_some_and(|source| Some(source.start) == expected);
        let follows = piece.label.is_none() || is_same_input && starts_as_expected;

        let mut bytes = piece.bytes;
        if !follows || charset != piece.charset {
            bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
            if is_first && charset.is_utf16() {
                transcode(BYTE_ORDER_MARK, Charset::Utf8, charset, out);
            }
        }
        if !follows && !is_first {
            transcode(self.missing_line_ends(), Charset::Utf8, charset, out);
        }
        transcode(bytes, piece.charset, charset, out);

        for &byte in &bytes[bytes.len().saturating_sub(self.tail.len())..] {
            self.tail = [self.tail[1], self.tail[2], byte];
        }
        if self.encoding.is_none() && (charset.is_utf16() || !bytes.is_ascii()) {
            self.written = Some(charset);
        }
        let end = match piece.label {
            Some(_) => piece.source.as_ref().map(|source| source.end),
            None => expected.map(|start| start + piece.charset.input_len(piece.bytes)),
        };
        self.last = Some((origin.clone(), end));
    }

    fn missing_line_ends(&self) -> &'static [u8] {
        match self.tail {
            [.., b'\n', b'\n'] | [.., b'\r', b'\r'] | [b'\n', b'\r', b'\n'] => b"",
            [.., b'\r', b'\n'] => b"\r\n",
            [.., b'\r'] => b"\r",
            [.., b'\n'] => b"\n",
            _ => b"\n\n",
        }
    }
}

/// A record that does not fit `to` keeps its own bytes, and so loses nothing.
fn transcode(bytes: &[u8], from: Charset, to: Charset, out: &mut Vec<u8>) {
    let is_unchanged = !to.is_utf16() && (from == to || bytes.is_ascii());
    if is_unchanged || to.encode(&from.decode(bytes), out).is_err() {
        out.extend_from_slice(bytes);
    }
}
