//! Guesses the encoding of text that is not UTF-8.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, KOI8_R, KOI8_U, WINDOWS_1251, WINDOWS_1252};

use super::Charset;

static CYRILLIC: [&Encoding; 3] = [WINDOWS_1251, KOI8_R, IBM866];

/// What each of `CYRILLIC` reads the bytes from 0x80 as.
static HIGH_HALVES: LazyLock<[Vec<char>; 3]> = LazyLock::new(|| {
    let bytes: Vec<u8> = (0x80..=0xff).collect();
    CYRILLIC.map(|encoding| encoding.decode_without_bom_handling(&bytes).0.chars().collect())
});

/// Russian letters, the most frequent first.
const BY_FREQUENCY: &str = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё";
/// With fewer letters than this, their frequencies prove little.
const ENOUGH_LETTERS: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guess {
    pub charset: Charset,
    pub is_thin: bool,
}

/// The encoding of one game. `usual` gives that of the input's first games, for close calls.
pub fn guess(bytes: &[u8], usual: impl FnOnce() -> Option<&'static Encoding>) -> Guess {
    let sure = |encoding| Guess { charset: Charset::SingleByte(encoding), is_thin: false };
    let thin = |encoding| Guess { charset: Charset::SingleByte(encoding), is_thin: true };
    if is_mostly_utf8(bytes) {
        return Guess { charset: Charset::DamagedUtf8, is_thin: true };
    }
    if let Some(encoding) = by_piece_letters(bytes) {
        return sure(encoding);
    }
    let (cyrillic_pairs, western_pairs) = count_pairs(bytes);
    if cyrillic_pairs <= western_pairs {
        return thin(if western_pairs == 0 {
            usual().unwrap_or(WINDOWS_1252)
        } else {
            WINDOWS_1252
        });
    }
    let scores = [0, 1, 2].map(|index| russian_likeness(bytes, &HIGH_HALVES[index]));
    let best = index_of_best(scores);
    if cyrillic_pairs >= ENOUGH_LETTERS {
        return sure(CYRILLIC[best]);
    }
    let usual = usual().and_then(|usual| CYRILLIC.iter().position(|&known| known == usual));
    let close = usual.filter(|&usual| 3 * scores[usual] >= 2 * scores[best]);
    thin(CYRILLIC[close.unwrap_or(best)])
}

/// The 8-bit encoding of an input's first games, if they have one.
pub fn usual_encoding(prefix: &[u8]) -> Option<&'static Encoding> {
    // The prefix may end in the middle of a character.
    std::str::from_utf8(prefix).err()?.error_len()?;
    let own = guess(prefix, || None);
    let Charset::SingleByte(encoding) = own.charset else { return None };
    if !own.is_thin || encoding == WINDOWS_1252 {
        return Some(encoding);
    }
    // Few letters, so ask chardetng, which also knows which letters go together.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(prefix, true);
    let detected = detector.guess(Some(b"ru"), Utf8Detection::Deny);
    let detected = if detected == KOI8_U { KOI8_R } else { detected };
    Some(if CYRILLIC.contains(&detected) { detected } else { encoding })
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut intact, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        intact += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        stray += chunk.invalid().len();
    }
    intact >= stray
}

/// The first of equal scores wins.
fn index_of_best(scores: [i64; 3]) -> usize {
    (0..scores.len()).rev().max_by_key(|&index| scores[index]).unwrap_or(0)
}

/// The encoding that turns the bytes in front of squares into Russian piece and file letters.
fn by_piece_letters(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut hits = [0; 3];
    let mut closer = None;
    for (at, &byte) in bytes.iter().enumerate() {
        match (closer, byte) {
            (None, b'{') => closer = Some(b'}'),
            (None, b'[') => closer = Some(b']'),
            (Some(end), _) if byte == end => closer = None,
            (None, 0x80..) => {
                let letters = match bytes[at + 1..] {
                    [b'1'..=b'8', ..] => "асе",
                    [b'a'..=b'h' | b':' | b'x', b'1'..=b'8' | b'a'..=b'h' | b':', ..] => "КФЛСТр",
                    _ => continue,
                };
                for (hits, half) in hits.iter_mut().zip(&*HIGH_HALVES) {
                    let letter = half[usize::from(byte - 0x80)];
                    // A no-break space before a number is `а` in CP866.
                    let is_space =
                        byte == 0xa0 && !bytes[at + 1..].get(1).is_some_and(|b| b"-:x".contains(b));
                    *hits += i64::from(letters.contains(letter) && !is_space);
                }
            }
            _ => {}
        }
    }
    let best = index_of_best(hits);
    let others = hits.iter().sum::<i64>() - hits[best];
    (hits[best] > others).then_some(CYRILLIC[best])
}

/// Cyrillic words are runs of high bytes; Western ones have a high byte among ASCII letters.
fn count_pairs(bytes: &[u8]) -> (usize, usize) {
    bytes.windows(2).fold((0, 0), |(cyrillic, western), pair| match *pair {
        [first @ 0x80..=0xff, second @ 0x80..=0xff] if first != second => (cyrillic + 1, western),
        [0x80..=0xff, other] | [other, 0x80..=0xff] if other.is_ascii_alphabetic() => {
            (cyrillic, western + 1)
        }
        _ => (cyrillic, western),
    })
}

fn russian_likeness(bytes: &[u8], high_half: &[char]) -> i64 {
    let mut score = 0;
    let mut previous = ' ';
    for &byte in bytes {
        let letter = byte.checked_sub(0x80).map_or(' ', |index| high_half[usize::from(index)]);
        if letter != ' ' {
            let lower = letter.to_lowercase().next().unwrap_or(letter);
            score += BY_FREQUENCY.find(lower).map_or(-20, |at| 36 - at as i64 / 2);
            // Windows-1251 and KOI8-R swap the cases, so a wrong guess reads `иВАНОВ`.
            score -= 60 * i64::from(previous.is_lowercase() && letter.is_uppercase());
        }
        previous = letter;
    }
    score
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_cyrillic_encodings_apart() {
        let texts = [
            "1. e4 e5 2. Кf3 Кc6",
            "1. с3-d4 b6-с5",
            "[White \"Чижов, Пётр\"]",
            "[White \"ИВАНОВ СЕРГЕЙ\"]",
            "1. e4 {лучший ход в этой позиции} e5",
        ];
        for encoding in CYRILLIC {
            for text in texts {
                let guessed = guess(&encoding.encode(text).0, || None).charset;
                assert_eq!(guessed, Charset::SingleByte(encoding), "{text}");
            }
        }
    }

    #[test]
    fn western_text_stays_western_in_a_russian_archive() {
        for text in [
            "[White \"Müller, Jürgen\"]",
            "1. e4 {‘e4’ is best}",
            "[A \"Peña\"]\n1. e4\u{a0}e5\u{a0}2. d4",
        ] {
            let guessed = guess(&WINDOWS_1252.encode(text).0, || Some(WINDOWS_1251)).charset;
            assert_eq!(guessed, Charset::SingleByte(WINDOWS_1252), "{text}");
        }
    }
}
