//! The fast path through movetext. Games use a few thousand distinct words, so each is parsed
//! once and then looked up, in any notation and without branching on its shape.

use super::commands;
use super::scan::{self, LANES, Window};
use crate::model::{Features, Kind, ParsedGame, Span, Token};

/// Aligned so that none straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Entry {
    word: Word,
    kind: Kind,
    features: Features,
}

type Word = [u64; 2];

/// No word has this key, as it is not UTF-8.
const VACANT: Entry = Entry { word: [u64::MAX; 2], kind: Kind::Filler, features: Features::STRAY };

/// Words are found this many bytes at a time, so that no lookup waits for the one before it.
const BLOCK: usize = 64;

/// `KEEP[n]` keeps the first `n` bytes. Of a longer word it keeps none, and that is never stored.
static KEEP: [Word; BLOCK] = {
    let mut masks = [[0; 2]; BLOCK];
    let mut length = 0;
    while length < LANES {
        let mask = (1u128 << (8 * length)) - 1;
        masks[length] = [mask as u64, (mask >> 64) as u64];
        length += 1;
    }
    masks
};

/// A block, and enough behind it to load a word from its last byte.
type Padded = [u8; BLOCK + LANES];

/// A bit for each byte of a block.
struct Cuts {
    blanks: u64,
    /// Where a word ends: at a blank or `)`, after the dots of `1.e4`, and before a run of `!?`.
    stops: u64,
}

impl Cuts {
    #[inline(always)]
    fn of(block: &Padded, windows: usize) -> Self {
        let (mut blanks, mut closers, mut dots, mut marks) = (0, 0, 0, 0);
        for (index, &bytes) in block.as_chunks().0[..windows].iter().enumerate() {
            let (window, placed) =
                (Window::new(bytes), |found: u32| u64::from(found) << (index * LANES));
            blanks |= placed(window.any_of(*b" \n\r"));
            closers |= placed(window.any_of(*b")"));
            dots |= placed(window.any_of(*b"."));
            marks |= placed(window.any_of(*b"!?"));
        }
        Self { blanks, stops: blanks | closers | dots << 1 & !dots | marks & !(marks << 1) }
    }

    /// The word at `start` and its length. There must be a stop after it.
    #[inline(always)]
    fn word(&self, block: &Padded, start: usize) -> (Word, usize) {
        let length = (self.stops >> start & !1).trailing_zeros() as usize % BLOCK;
        let half = |at: usize| {
            block[start % BLOCK + at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
        };
        // The length takes the last byte, or trailing zero bytes would pass for padding.
        ([half(0) & KEEP[length][0], half(8) & KEEP[length][1] | (length as u64) << 56], length)
    }
}

pub struct WordCache {
    /// A power of two of them.
    entries: Box<[Entry]>,
}

#[inline(always)]
fn slot(word: Word, slots: usize) -> usize {
    let mixed = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 48) as usize & (slots - 1)
}

/// Just past the `}` of a short comment that holds no other brace, and no quote as tags do.
#[inline(always)]
fn comment_end(bytes: &[u8], open: usize) -> Option<usize> {
    // The next word can be loaded before a predicted branch is settled, but not before a search.
    if commands::lichess_clock(&bytes[open..]).is_some() {
        return Some(open + commands::LICHESS_CLOCK_BYTES);
    }
    let brace = scan::first(bytes, open + 1, 256, |window| window.any_of(*b"{}\""))?;
    (bytes[brace] == b'}').then_some(brace + 1)
}

impl WordCache {
    pub fn with_entries(count: usize) -> Self {
        Self { entries: vec![VACANT; count.next_power_of_two()].into() }
    }

    /// Stores a token that reads the same wherever its text stands.
    pub fn remember(&mut self, bytes: &[u8], token: Token) {
        if let Some(block) = bytes[token.span.start as usize..].first_chunk() {
            let (word, length) = Cuts::of(block, 1).word(block, 0);
            if length == token.span.range().len() && length < LANES {
                let entry = Entry { word, kind: token.kind, features: Features::of(token.kind) };
                self.entries[slot(word, self.entries.len())] = entry;
            }
        }
    }

    /// Reads known words and short comments from `at`, and returns where it had to stop.
    #[inline(never)]
    pub fn read_run(&self, bytes: &[u8], mut at: usize, parsed: &mut ParsedGame) -> usize {
        let (entries, mut features) = (&*self.entries, parsed.features);
        let (mut tokens, mut follows_comment) = (std::mem::take(&mut parsed.tokens), false);
        'blocks: while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
            // With a clock on every move, the next comment is never far.
            let mut cuts = Cuts::of(block, 1);
            if !std::mem::take(&mut follows_comment) || cuts.stops & !1 == 0 {
                cuts = Cuts::of(block, BLOCK / LANES);
            }
            // What follows the last stop may be half a word, and starts the next block.
            let Some(last_stop) = (cuts.stops & !1).checked_ilog2() else { break };
            let mut starts =
                (cuts.blanks << 1 | cuts.stops | 1) & !cuts.blanks & ((1 << last_stop) - 1);
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let from = at + start;
                if block[start] == b'{' {
                    let Some(end) = comment_end(bytes, from) else {
                        at = from;
                        break 'blocks;
                    };
                    at = end;
                    tokens.push(Token { span: Span::new(from, at), kind: Kind::Comment });
                    (features, follows_comment) = (features | Features::COMMENT, true);
                    continue 'blocks;
                }
                let (word, length) = cuts.word(block, start);
                let entry = &entries[slot(word, entries.len())];
                if entry.word != word {
                    at = from;
                    break 'blocks;
                }
                tokens.push(Token { span: Span::new(from, from + length), kind: entry.kind });
                features |= entry.features;
            }
            at += last_stop as usize;
        }
        (parsed.tokens, parsed.features) = (tokens, features);
        at
    }
}
