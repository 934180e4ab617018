//! Joins records. Neighbours in an input stay as they were; any others get a blank line between
//! them, one encoding, and whatever else keeps them two games.

use std::ops::Range;
use std::sync::Arc;

use super::RecordChunk;
use crate::check::results;
use crate::input::{BYTE_ORDER_MARK, Charset};
use crate::model::{Findings, Kind};
use crate::read::Reader;
use crate::run::Origin;

/// Titles in a row are read again behind their open game only up to this length.
const MAX_OPEN_BYTES: usize = 16 << 10;

pub struct Joiner {
    /// None while every chunk is written in its own encoding.
    encoding: Option<Charset>,
    /// The last encoding that left a trace in the output.
    written: Option<Charset>,
    /// Where the last chunk came from, and where it ended there.
    last: Option<(Arc<Origin>, Option<u64>)>,
    /// The last bytes written, before any change to UTF-16.
    tail: [u8; 3],
    /// The last chunk, if it is a game that no terminator closes.
    open_game: Option<String>,
}

impl Joiner {
    pub fn new(encoding: Option<Charset>) -> Self {
        Self { encoding, written: None, last: None, tail: [0; 3], open_game: None }
    }

    /// Returns where in `out` the chunk has gone, and in which encoding.
    pub fn append<L>(
        &mut self,
        origin: &Arc<Origin>,
        chunk: &RecordChunk<'_, L>,
        out: &mut Vec<u8>,
    ) -> (Range<usize>, Charset) {
        let is_first = self.last.is_none();
        let (is_same_input, expected) = match &self.last {
            Some((last, end)) => (Arc::ptr_eq(last, origin), *end),
            None => (true, Some(0)),
        };
        if !is_same_input && self.encoding.is_none() {
            self.encoding = self.written.or(chunk.charset.is_utf16().then_some(Charset::Utf8));
        }
        let charset = self.encoding.unwrap_or(chunk.charset);
        let starts_as_expected =
            chunk.source.as_ref().is_some_and(|source| Some(source.start) == expected);
        let follows = chunk.label.is_none() || is_same_input && starts_as_expected;

        let (mut bytes, mut opening, mut is_taken_in) = (chunk.bytes, "", false);
        if !follows || charset != chunk.charset {
            bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
            if is_first && charset.is_utf16() {
                transcode(BYTE_ORDER_MARK, Charset::Utf8, charset, out);
            }
        }
        if !follows && !is_first {
            transcode(self.missing_line_ends(), Charset::Utf8, charset, out);
            if let Some(open_game) = &self.open_game {
                let closing;
                let next = chunk.charset.decode(bytes);
                (closing, opening) = separators(open_game, &next, chunk.shape.is_game);
                is_taken_in = closing.is_empty() && !chunk.shape.is_game;
                transcode(closing.as_bytes(), Charset::Utf8, charset, out);
            }
        }
        let start = out.len();
        transcode(opening.as_bytes(), Charset::Utf8, charset, out);
        let own_charset = transcode(bytes, chunk.charset, charset, out);

        for &byte in &bytes[bytes.len().saturating_sub(self.tail.len())..] {
            self.tail = [self.tail[1], self.tail[2], byte];
        }
        if self.encoding.is_none() && (charset.is_utf16() || !bytes.is_ascii()) {
            self.written = Some(charset);
        }
        let end = match chunk.label {
            Some(_) => chunk.source.as_ref().map(|source| source.end),
            None => expected.map(|start| start + chunk.charset.input_len(chunk.bytes)),
        };
        self.last = Some((origin.clone(), end));
        self.open_game = match self.open_game.take().filter(|_| is_taken_in) {
            Some(game) => Some(game + "\n\n" + &chunk.charset.decode(bytes))
                .filter(|game| game.len() < MAX_OPEN_BYTES),
            None => chunk.shape.is_open.then(|| opening.to_owned() + &chunk.charset.decode(bytes)),
        };
        (start..out.len(), own_charset)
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

/// What must close an open game, or open the next, where a blank line would not part them.
fn separators(open_game: &str, next: &str, is_next_game: bool) -> (String, &'static str) {
    let (mut reader, findings) = (Reader::small(), &mut Findings::default());
    let joined = [open_game, "\n\n", next].concat();
    if reader.read(&joined, 0, findings).last_span().end as usize <= open_game.len() {
        return (String::new(), "");
    }
    let game = reader.read(open_game, 0, findings);
    let is_remark =
        |kind: Kind| kind.is_comment() || matches!(kind, Kind::Stray | Kind::Escape | Kind::Filler);
    let has_no_moves = game.tokens.iter().all(|token| is_remark(token.kind));
    if !game.is_cut_short && (has_no_moves || !is_next_game && game.terminator.is_none()) {
        let terminator = results::missing_terminator(game);
        return (terminator.trim_start().to_owned() + &game.line_ending().repeat(2), "");
    }
    // A tag would make a game of a title.
    let needs_tag = is_next_game && reader.read(next, 0, findings).tags.is_empty();
    (String::new(), if needs_tag { "[Event \"?\"]\n\n" } else { "" })
}

/// A record that does not fit `to` keeps its own bytes and encoding, and so loses nothing.
fn transcode(bytes: &[u8], from: Charset, to: Charset, out: &mut Vec<u8>) -> Charset {
    let is_unchanged = !to.is_utf16() && (from == to || bytes.is_ascii());
    if is_unchanged || to.encode(&from.decode(bytes), out).is_err() {
        out.extend_from_slice(bytes);
        return if is_unchanged { to } else { from };
    }
    to
}
