//! Decodes a batch. Concatenated archives change encoding between games, so a batch that is
//! not UTF-8 is decoded game by game.

use std::borrow::Cow;
use std::sync::OnceLock;

use encoding_rs::Encoding;

use super::boundary;
use crate::input::{Charset, Source, detect};

/// Whole games in one encoding.
pub struct Segment<'a> {
    pub bytes: &'a [u8],
    pub text: Cow<'a, str>,
    pub charset: Charset,
    /// Whether the encoding was chosen on thin evidence.
    pub is_guess: bool,
}

/// Knows how one input is encoded.
#[derive(Debug, Default)]
pub struct Decoder {
    /// The input's first bytes, on which every guess about it rests.
    prefix: Vec<u8>,
    /// Given by the user, or UTF-16.
    fixed: Option<Charset>,
    usual: OnceLock<Option<&'static Encoding>>,
}

impl Decoder {
    pub fn new(prefix: Vec<u8>, fixed: Option<Charset>) -> Self {
        Self { prefix, fixed, usual: OnceLock::new() }
    }

    /// Takes the source's prefix.
    pub fn for_source(source: &mut Source) -> Self {
        Self::new(std::mem::take(&mut source.prefix), source.charset)
    }

    pub fn prefix(&self) -> &[u8] {
        &self.prefix
    }

    /// The encoding of the input's first games, unless they are plain ASCII.
    pub fn prevailing(&self) -> Option<Charset> {
        let unicode = || (!self.prefix.is_ascii()).then_some(Charset::Utf8);
        self.fixed.or_else(|| self.usual().map(Charset::Legacy)).or_else(unicode)
    }

    /// The encoding of bytes that need no decoding, which matters for offsets in UTF-16.
    pub fn unicode(&self) -> Charset {
        self.fixed.filter(|charset| charset.is_utf16()).unwrap_or(Charset::Utf8)
    }

    fn usual(&self) -> Option<&'static Encoding> {
        *self.usual.get_or_init(|| detect::usual_encoding(&self.prefix))
    }

    pub fn segments<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = Segment<'a>> {
        let mut whole = self.decode_if_certain(bytes);
        let mut ends = boundary::cuts(bytes, 0, bytes.len());
        let mut start = if whole.is_some() { bytes.len() } else { 0 };
        std::iter::from_fn(move || {
            if start == bytes.len() {
                return whole.take();
            }
            let piece = &bytes[start..ends.next().unwrap_or(bytes.len())];
            start += piece.len();
            Some(self.decode(piece))
        })
    }

    /// Decodes `bytes` in a single encoding.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Segment<'a> {
        self.decode_if_certain(bytes).unwrap_or_else(|| {
            let guess = match self.fixed {
                Some(_) => detect::Guess { charset: Charset::DamagedUtf8, is_thin: true },
                None => detect::guess(bytes, || self.usual()),
            };
            let charset = guess.charset;
            Segment { bytes, text: charset.decode(bytes), charset, is_guess: guess.is_thin }
        })
    }

    fn decode_if_certain<'a>(&self, bytes: &'a [u8]) -> Option<Segment<'a>> {
        let (text, charset) = match self.fixed {
            Some(charset @ Charset::Legacy(_)) => (charset.decode(bytes), charset),
            _ => (simdutf8::basic::from_utf8(bytes).ok()?.into(), self.unicode()),
        };
        Some(Segment { bytes, text, charset, is_guess: false })
    }
}
