//! Names the encoding of text that is not UTF-8.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::Charset;

static CYRILLIC: [&Encoding; 3] = [WINDOWS_1251, KOI8_U, IBM866];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Guess {
    pub charset: Charset,
    pub is_thin: bool,
}

/// The encoding of one game. `usual` gives that of the input's first games.
pub fn guess(bytes: &[u8], usual: impl FnOnce() -> Option<&'static Encoding>) -> Guess {
    if is_mostly_utf8(bytes) {
        return Guess { charset: Charset::DamagedUtf8, is_thin: true };
    }
    let by_letters = by_piece_letters(bytes);
    let encoding = by_letters.unwrap_or_else(|| by_words(bytes, usual));
    Guess { charset: Charset::Legacy(encoding), is_thin: by_letters.is_none() }
}

/// The 8-bit encoding of an input's first games, if they have one.
pub fn usual_encoding(prefix: &[u8]) -> Option<&'static Encoding> {
    // The prefix may end in the middle of a character.
    std::str::from_utf8(prefix).err()?.error_len()?;
    match guess(prefix, || None).charset {
        Charset::Legacy(encoding) => Some(encoding),
        _ => None,
    }
}

/// A name with an accent or two fits many encodings, so there chardetng is told what to expect.
/// It takes that in the form of a country's domain.
fn by_words(bytes: &[u8], usual: impl FnOnce() -> Option<&'static Encoding>) -> &'static Encoding {
    let is_scant = bytes.iter().filter(|byte| !byte.is_ascii()).count() <= 4;
    let domain: Option<&[u8]> = match is_scant.then(usual).flatten() {
        Some(usual) if CYRILLIC.contains(&usual) => Some(b"ru"),
        Some(usual) if usual == WINDOWS_1250 => Some(b"cz"),
        Some(usual) if usual == WINDOWS_1252 => Some(b"de"),
        _ => None,
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Lines of ASCII cost time and say nothing.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.guess(domain, Utf8Detection::Deny)
}

/// Whether a few bytes of UTF-8 are broken, as at the end of a file that was cut.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut intact, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        intact += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        stray += chunk.invalid().len();
    }
    intact >= stray
}

/// The encoding that turns the bytes in front of squares into Russian piece and file letters.
/// They are no words, so chardetng cannot judge them.
fn by_piece_letters(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut hits = [0; CYRILLIC.len()];
    let mut closer = None;
    for (at, &byte) in bytes.iter().enumerate() {
        match (closer, byte) {
            (None, b'{') => closer = Some(b'}'),
            (None, b'[') => closer = Some(b']'),
            (Some(end), _) if byte == end => closer = None,
            (None, 0x80..) => {
                let letters = match bytes[at + 1..] {
                    // A no-break space before a number is `а` in CP866.
                    [b'1'..=b'8', b'-' | b':' | b'x', ..] => "асе",
                    [b'1'..=b'8', ..] => {
                        if byte == 0xa0 {
                            ""
                        } else {
                            "асе"
                        }
                    }
                    [b'a'..=b'h' | b':' | b'x', b'1'..=b'8' | b'a'..=b'h' | b':', ..] => "КФЛСТр",
                    _ => continue,
                };
                for (hits, encoding) in hits.iter_mut().zip(CYRILLIC) {
                    let letter = encoding.decode_without_bom_handling(&bytes[at..=at]).0;
                    *hits += u32::from(letters.contains(&*letter));
                }
            }
            _ => {}
        }
    }
    let all: u32 = hits.iter().sum();
    CYRILLIC.into_iter().zip(hits).find(|&(_, own)| 2 * own > all).map(|(encoding, _)| encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_read(text: &str, encoding: &'static Encoding, usual: Option<&'static Encoding>) {
        let bytes = encoding.encode(text).0;
        let charset = guess(&bytes, || usual).charset;
        assert_eq!(charset.decode(&bytes), text, "{encoding:?} taken for {charset:?}");
    }

    #[test]
    fn tells_the_cyrillic_encodings_apart() {
        let texts = [
            "1. e4 e5 2. Кf3 Кc6",
            "1. с3-d4 b6-с5",
            "[White \"Чижов, Пётр\"]",
            "[White \"Иванов, Сергей\"]",
            "1. e4 {лучший ход в этой позиции} e5",
        ];
        for encoding in CYRILLIC {
            texts.iter().for_each(|text| assert_read(text, encoding, None));
        }
    }

    #[test]
    fn western_text_stays_western_in_a_russian_archive() {
        for text in [
            "[White \"Müller, Jürgen\"]",
            "1. e4 {‘e4’ is best}",
            "[A \"Peña\"]\n1. e4\u{a0}e5\u{a0}2. d4",
        ] {
            assert_read(text, WINDOWS_1252, Some(WINDOWS_1251));
        }
    }
}
