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

/// The bytes of a word, filled up with a byte that UTF-8 does not have.
type Word = [u64; 2];

/// No word has this key, since a word is shorter than its key.
const VACANT: CacheEntry =
    CacheEntry { word: [0; 2], kind: Kind::Filler, features: Features::STRAY };

/// The ends of several words are found at once, so that no lookup waits for the one before it.
const BLOCK: usize = 2 * LANES;
const WORDS_IN_BLOCK: usize = 4;

/// A block, and enough behind it for a word or a short comment that starts in its last byte.
const PADDED: usize = 2 * BLOCK;

/// A longer comment is left to the general reader.
const COMMENT_BYTES: usize = 8 << 10;

/// `FILLING[n]` sets all bytes from the `n`th on. A word that leaves no room is never stored.
static FILLING: [Word; BLOCK] = {
    let (mut masks, mut length) = ([[u64::MAX; 2]; BLOCK], 0);
    while length < LANES {
        let mask = u128::MAX << (8 * length);
        masks[length] = [mask as u64, (mask >> 64) as u64];
        length += 1;
    }
    masks
};

#[inline(always)]
fn blanks(window: Window) -> u32 {
    window.any_of(*b" \n\r")
}

/// The length of the word that `bytes` start with, which is a whole window if it has no end in
/// sight. It ends at a blank or `)`, after the dots of `1.e4`, and before a run of `!?`.
#[inline]
fn word_length(bytes: [u8; LANES]) -> usize {
    let window = Window::new(bytes);
    let (dots, marks) = (window.any_of(*b"."), window.any_of(*b"!?"));
    let stops = blanks(window) | window.any_of(*b")") | dots << 1 & !dots | marks & !(marks << 1);
    ((stops & !1) as u16).trailing_zeros() as usize
}

#[inline(always)]
fn word(bytes: &[u8; LANES], length: usize) -> Word {
    let (halves, filling) = (bytes.as_chunks().0, FILLING[length % BLOCK]);
    [0, 1].map(|half| u64::from_le_bytes(halves[half]) | filling[half])
}

pub struct WordCache {
    /// A power of two of them. A word is in either entry of its pair.
    pairs: Box<[[CacheEntry; 2]]>,
}

#[inline(always)]
fn slot(word: Word, slots: usize) -> usize {
    let mixed = (word[0] ^ !word[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 48) as usize & (slots - 1)
}

#[inline(always)]
fn find(pairs: &[[CacheEntry; 2]], word: Word) -> Option<&CacheEntry> {
    let is_it = |entry: &&CacheEntry| (entry.word[0] ^ word[0]) | (entry.word[1] ^ word[1]) == 0;
    pairs[slot(word, pairs.len())].iter().find(is_it)
}

/// The same for a word of under eight bytes, as nearly all are.
#[inline(always)]
fn find_short(pairs: &[[CacheEntry; 2]], first_half: u64) -> Option<&CacheEntry> {
    pairs[slot([first_half, u64::MAX], pairs.len())]
        .iter()
        .find(|entry| entry.word[0] == first_half)
}

/// Just past the first comment in `bytes`, if it holds no other brace, and no quote as tags do.
/// The search starts at the block, and not at the comment, so that it need not wait for the words.
#[inline(always)]
fn comment_end(block: &[u8; PADDED], bytes: &[u8], open: usize) -> Option<usize> {
    let windows = block.as_chunks().0;
    let signs = |index: usize| {
        u64::from(Window::new(windows[index]).braces_and_quotes()) << (index * LANES)
    };
    let near = signs(0) | signs(1) | signs(2);
    let sign = match near & near.wrapping_sub(1) {
        0 => far_sign(bytes)?,
        second => second.trailing_zeros() as usize,
    };
    (near.trailing_zeros() as usize == open && *bytes.get(sign)? == b'}').then_some(sign + 1)
}

#[inline(always)]
fn far_sign(bytes: &[u8]) -> Option<usize> {
    let blocks = bytes.get(3 * LANES..)?.as_chunks::<BLOCK>().0.iter().take(COMMENT_BYTES / BLOCK);
    let (index, signs) = blocks
        .map(|block| scan::marks(block, Window::braces_and_quotes))
        .enumerate()
        .find(|&(_, signs)| signs != 0)?;
    Some(3 * LANES + index * BLOCK + signs.trailing_zeros() as usize)
}

/// Reads comments, and known words that a blank follows, for as long as `tokens` has room.
#[inline(never)]
fn read_apart(
    pairs: &[[CacheEntry; 2]],
    bytes: &[u8],
    mut at: usize,
    parsed: &mut ParsedGame,
) -> usize {
    let (mut tokens, mut features) = (std::mem::take(&mut parsed.tokens), parsed.features);
    'blocks: while let Some(block) = bytes.get(at..).and_then(<[u8]>::first_chunk::<PADDED>)
        && !pairs.is_empty()
    {
        let gaps = scan::marks(block, blanks);
        let (mut starts, mut ends) = (!gaps & (gaps << 1 | 1), gaps & !gaps << 1);
        for count in 0..WORDS_IN_BLOCK {
            let start = starts.trailing_zeros() as usize;
            if block[start] == b'{' && tokens.len() < tokens.capacity() {
                let Some(end) = comment_end(block, &bytes[at..], start) else {
                    at += start;
                    break 'blocks;
                };
                tokens.push(Token { span: Span::new(at + start, at + end), kind: Kind::Comment });
                (features, at) = (features | Features::COMMENT, at + end);
                continue 'blocks;
            }
            // The word goes on behind the block, and starts the next one.
            if ends == 0 {
                at += start;
                if count == 0 && start == 0 { break 'blocks } else { continue 'blocks }
            }
            let end = ends.trailing_zeros() as usize;
            let (first, length) =
                (block[start..].first_chunk().unwrap_or(&[0; LANES]), end.wrapping_sub(start));
            let entry = if length < 8 {
                find_short(pairs, word(first, length)[0])
            } else {
                find(pairs, word(first, length))
            };
            let Some(entry) = entry.filter(|_| tokens.len() < tokens.capacity()) else {
                at += start;
                break 'blocks;
            };
            tokens.push(Token { span: Span::new(at + start, at + end), kind: entry.kind });
            features |= entry.features;
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & (ends - 1));
        }
        at += starts.trailing_zeros() as usize;
    }
    (parsed.tokens, parsed.features) = (tokens, features);
    at
}

impl WordCache {
    pub fn with_entries(count: usize) -> Self {
        Self { pairs: vec![[VACANT; 2]; count.next_power_of_two() / 2].into() }
    }

    /// Stores a token that reads the same wherever its text stands.
    pub fn remember(&mut self, bytes: &[u8], token: Token) {
        if let Some(&start) = bytes[token.span.start as usize..].first_chunk() {
            let length = word_length(start);
            let word = word(&start, length);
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

    /// Reads known words and plain comments from `at`, and returns where it had to stop.
    #[inline(never)]
    pub fn read_run(&self, bytes: &[u8], mut at: usize, parsed: &mut ParsedGame) -> usize {
        loop {
            at = read_apart(&self.pairs, bytes, at, parsed);
            let glued = bytes[at..].first_chunk().and_then(|&first| {
                let length = word_length(first);
                Some((find(&self.pairs, word(&first, length))?, length))
            });
            let Some((entry, length)) = glued else { return at };
            parsed.tokens.push(Token { span: Span::new(at, at + length), kind: entry.kind });
            parsed.features |= entry.features;
            at += length;
        }
    }
}
