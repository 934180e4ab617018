//! The fast path through movetext. Games use a few thousand distinct words, so each is parsed
//! once and then looked up, in any notation and without branching on its shape.

use super::scan::{self, LANES, Window};
use crate::model::{Features, Kind, Sheet, Span, Token};

#[derive(Clone, Copy)]
struct Entry {
    word: [u64; 2],
    kind: Kind,
    features: Features,
}

/// No word has this key, as it is not UTF-8.
const VACANT: Entry = Entry { word: [u64::MAX; 2], kind: Kind::Filler, features: Features::STRAY };

/// `KEEP[n]` keeps the first `n` bytes.
static KEEP: [[u64; 2]; LANES] = {
    let mut masks = [[0; 2]; LANES];
    let mut length = 0;
    while length < LANES {
        let mask = (1u128 << (8 * length)) - 1;
        masks[length] = [mask as u64, (mask >> 64) as u64];
        length += 1;
    }
    masks
};

pub struct WordCache {
    /// A power of two of them.
    entries: Box<[Entry]>,
}

impl WordCache {
    pub fn with_entries(count: usize) -> Self {
        Self { entries: vec![VACANT; count.next_power_of_two()].into() }
    }

    /// The word at the start of `bytes` and its length. Dots end a word, as in `1.e4`.
    #[inline]
    fn word(bytes: [u8; LANES]) -> ([u64; 2], usize) {
        let window = Window::new(bytes);
        let dots = window.any_of([b'.']);
        let stops = window.up_to(b' ') | window.any_of([b')']) | (dots << 1 & !dots);
        // A word that fills the window gets length 0, which is never stored.
        let length = stops.trailing_zeros() as usize % LANES;
        let all = u128::from_le_bytes(bytes);
        ([all as u64 & KEEP[length][0], (all >> 64) as u64 & KEEP[length][1]], length)
    }

    #[inline]
    fn slot(&self, word: [u64; 2]) -> usize {
        let mixed = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> 48) as usize & (self.entries.len() - 1)
    }

    /// Stores a token that reads the same wherever its text stands.
    pub fn remember(&mut self, bytes: &[u8], token: Token) {
        if let Some(&start) = bytes[token.span.start as usize..].first_chunk() {
            let (word, length) = Self::word(start);
            if length == token.span.range().len() {
                let entry = Entry { word, kind: token.kind, features: Features::of(token.kind) };
                self.entries[self.slot(word)] = entry;
            }
        }
    }

    /// Reads known words and short comments from `at`, and returns where it had to stop.
    pub fn read_run(&self, bytes: &[u8], mut at: usize, sheet: &mut Sheet) -> usize {
        let mut features = sheet.features;
        let mut tokens = std::mem::take(&mut sheet.tokens);
        // Words are mostly one blank apart, so that blank is stepped over untested.
        while let Some([blank, start @ ..]) =
            bytes.get(at..).and_then(<[u8]>::first_chunk::<{ LANES + 1 }>)
        {
            let (from, start) = match *blank {
                b' ' | b'\n' | b'\r' => (at + 1, *start),
                _ => match bytes[at..].first_chunk() {
                    Some(start) => (at, *start),
                    None => break,
                },
            };
            let (word, length) = Self::word(start);
            let entry = &self.entries[self.slot(word)];
            if start[0] == b'{' {
                let brace = scan::first(bytes, from + 1, 256, |window| window.any_of(*b"{}"));
                let Some(close) = brace.filter(|&brace| bytes[brace] == b'}') else { break };
                at = close + 1;
                tokens.push(Token { span: Span::new(from, at), kind: Kind::Comment });
                features |= Features::COMMENT;
            } else if entry.word == word {
                at = from + length;
                tokens.push(Token { span: Span::new(from, at), kind: entry.kind });
                features |= entry.features;
            } else if from > at && matches!(start[0], b' ' | b'\n' | b'\r') {
                at = from;
            } else {
                break;
            }
        }
        (sheet.tokens, sheet.features) = (tokens, features);
        at
    }
}
