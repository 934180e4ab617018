//! The fast path through movetext. Games use a few thousand distinct words, so each is parsed
//! once and then looked up, in any notation and without branching on its shape.

use super::scan::{self, LANES, Window};
use crate::model::{Features, Kind, ParsedGame, Span, Token};

/// Aligned so that none straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct CacheEntry {
    word: Word,
    kind: Kind,
    features: Features,
}

type Word = [u64; 2];

/// No word has this key, as it is not UTF-8.
const VACANT: CacheEntry =
    CacheEntry { word: [u64::MAX; 2], kind: Kind::Filler, features: Features::STRAY };

/// Words are found this many bytes at a time, so that no lookup waits for the one before it.
const BLOCK: usize = 64;

/// `KEEP[n]` keeps the first `n` bytes.
static KEEP: [u64; 9] = {
    let (mut masks, mut length) = ([0; 9], 1);
    while length < masks.len() {
        masks[length] = u64::MAX >> (64 - 8 * length);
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
    fn in_block(block: &Padded, windows: usize) -> Self {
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
        (word(&block[start % BLOCK..], length), length)
    }
}

/// `bytes` must fill a window. The length is part of the key, or zero bytes would pass for padding.
#[inline(always)]
fn word(bytes: &[u8], length: usize) -> Word {
    let half = |at: usize| bytes[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
    match length {
        ..=8 => [half(0) & KEEP[length], length as u64],
        // A word that fills a window is never stored.
        _ => [half(0), (half(8) & KEEP[length.min(LANES) - 8]) << 8 | length as u64],
    }
}

pub struct WordCache {
    /// A power of two of them. A word is in either entry of its pair.
    pairs: Box<[[CacheEntry; 2]]>,
}

#[inline(always)]
fn slot(word: Word, slots: usize) -> usize {
    let mixed = (word[0] ^ word[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 48) as usize & (slots - 1)
}

#[inline(always)]
fn find(pairs: &[[CacheEntry; 2]], word: Word) -> Option<&CacheEntry> {
    let is_it = |entry: &&CacheEntry| (entry.word[0] ^ word[0]) | (entry.word[1] ^ word[1]) == 0;
    pairs[slot(word, pairs.len())].iter().find(is_it)
}

/// Just past the `}` of a short comment that holds no other brace, and no quote as tags do.
#[inline(always)]
fn comment_end(bytes: &[u8], open: usize) -> Option<usize> {
    let brace = scan::first(bytes, open + 1, 256, |window| window.any_of(*b"{}\""))?;
    (bytes[brace] == b'}').then_some(brace + 1)
}

/// Reads a number, a move and a comment, as in ` 12... Nf3 { [%clk 0:04:59] }`, for as long as that goes on, and returns where it stopped.
#[inline(never)]
fn read_commented(
    pairs: &[[CacheEntry; 2]],
    bytes: &[u8],
    mut at: usize,
    tokens: &mut Vec<Token>,
    features: &mut Features,
) -> usize {
    while let Some(ply) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ 3 * LANES }>)
        && let Some(blanks) = Window::at(ply, 1).map(|window| window.any_of(*b" \n") as u16)
        && let [middle, end] =
            [blanks, blanks & blanks.wrapping_sub(1)].map(|bits| 1 + bits.trailing_zeros() as usize)
        && matches!(ply[0], b' ' | b'\n')
        && middle < end
        && matches!(ply[end..], [b' ' | b'\n', b'{', ..])
        && let Some(next) = comment_end(bytes, at + end + 1)
        && let Some(number) = find(pairs, word(&ply[1..], middle - 1))
        && let Some(played) = find(pairs, word(&ply[middle + 1..], end - middle - 1))
    {
        tokens.extend_from_slice(&[
            Token { span: Span::new(at + 1, at + middle), kind: number.kind },
            Token { span: Span::new(at + middle + 1, at + end), kind: played.kind },
            Token { span: Span::new(at + end + 1, next), kind: Kind::Comment },
        ]);
        (*features, at) = (*features | number.features | played.features, next);
    }
    at
}

impl WordCache {
    pub fn with_entries(count: usize) -> Self {
        Self { pairs: vec![[VACANT; 2]; count.next_power_of_two() / 2].into() }
    }

    /// Stores a token that reads the same wherever its text stands.
    pub fn remember(&mut self, bytes: &[u8], token: Token) {
        if let Some(block) = bytes[token.span.start as usize..].first_chunk() {
            let (word, length) = Cuts::in_block(block, 1).word(block, 0);
            if length == token.span.range().len()
                && length < LANES
                && find(&self.pairs, word).is_none()
            {
                // The word that came first is likely the commoner one, and keeps the first place.
                let pair = &mut self.pairs[slot(word, self.pairs.len())];
                pair[usize::from(pair[0].word != VACANT.word)] = CacheEntry {
                    word,
                    kind: token.kind,
                    features: Features::from_kind(token.kind),
                };
            }
        }
    }

    /// Reads known words and short comments from `at`, and returns where it had to stop.
    #[inline(never)]
    pub fn read_run(&self, bytes: &[u8], mut at: usize, parsed: &mut ParsedGame) -> usize {
        let (pairs, mut features) = (&*self.pairs, parsed.features);
        let (mut tokens, mut follows_comment) = (std::mem::take(&mut parsed.tokens), false);
        'blocks: while let Some(block) =
            bytes.get(at..).and_then(<[u8]>::first_chunk).filter(|_| !pairs.is_empty())
        {
            // With a comment on every move, the next one is never far.
            let mut cuts = Cuts::in_block(block, 1);
            if !std::mem::take(&mut follows_comment) || cuts.stops & !1 == 0 {
                cuts = Cuts::in_block(block, BLOCK / LANES);
            }
            // What follows the last stop may be half a word, and starts the next block.
            let Some(last_stop) = (cuts.stops & !1).checked_ilog2() else { break };
            let mut starts =
                (cuts.blanks << 1 | cuts.stops | 1) & !cuts.blanks & ((1 << last_stop) - 1);
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let (from, (word, length)) = (at + start, cuts.word(block, start));
                if let Some(entry) = find(pairs, word) {
                    tokens.push(Token { span: Span::new(from, from + length), kind: entry.kind });
                    features |= entry.features;
                    continue;
                }
                let Some(end) = (block[start] == b'{').then(|| comment_end(bytes, from)).flatten()
                else {
                    at = from;
                    break 'blocks;
                };
                tokens.push(Token { span: Span::new(from, end), kind: Kind::Comment });
                let mut more = Features::COMMENT;
                at = read_commented(pairs, bytes, end, &mut tokens, &mut more);
                (features, follows_comment) = (features | more, true);
                continue 'blocks;
            }
            at += last_stop as usize;
        }
        (parsed.tokens, parsed.features) = (tokens, features);
        at
    }
}
