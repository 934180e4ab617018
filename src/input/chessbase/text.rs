//! Names and comments. Newer versions of ChessBase write UTF-8, and older ones an 8-bit encoding.

use std::borrow::Cow;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use crate::input::Charset;

pub struct TextDecoder {
    pub charset: Charset,
    pub has_8_bit_text: bool,
}

/// ChessBase's fonts show these bytes as pieces and as a diagram, whatever the encoding.
pub fn without_figurines(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(bytes.len());
    for (at, &byte) in bytes.iter().enumerate() {
        let is_letter = |at: usize| {
            bytes.get(at).is_some_and(|&byte| byte.is_ascii_alphabetic() || byte >= 0xc0)
        };
        let is_move = matches!(bytes[at + 1..], [b'a'..=b'h' | b'x' | b':', b'1'..=b'8', ..] | [b'a'..=b'h' | b'1'..=b'8' | b'x' | b':', b'a'..=b'h' | b'x' | b':', b'1'..=b'8' | b'a'..=b'h', ..]);
        let is_alone = !is_letter(at.wrapping_sub(1))
            && !is_letter(at + 1)
            && !bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
        let is_section_sign = matches!(bytes[at..], [0xa7, b' ', b'0'..=b'9', ..]);
        match byte {
            _ if is_section_sign => plain.push(byte),
            0xa2..=0xa7 if is_move || is_alone => plain.push(b"KQNBRP"[usize::from(byte - 0xa2)]),
            0x9e if is_alone => plain.extend(b"[#]"),
            _ => plain.push(byte),
        }
    }
    plain
}

/// Up to the zero that ends a field.
#[inline]
pub fn field(bytes: &[u8]) -> &[u8] {
    bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())].trim_ascii()
}

/// Whether its other letters are only accents in words of ASCII.
fn is_latin(name: &[u8]) -> bool {
    let mut words = name.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    words.all(|word| 2 * word.iter().filter(|byte| !byte.is_ascii()).count() <= word.len())
}

impl TextDecoder {
    #[inline]
    pub fn name<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        match str::from_utf8(field(bytes)) {
            Ok(text) if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => text.into(),
            // Russian notes are often added to games with Western names.
            _ if self.charset == Charset::Legacy(WINDOWS_1251) && is_latin(field(bytes)) => {
                self.decode(field(bytes), Charset::Legacy(WINDOWS_1252), <[u8]>::to_vec).into()
            }
            _ => self.decode(field(bytes), self.charset, <[u8]>::to_vec).into(),
        }
    }

    /// It can stand between braces.
    pub fn comment(&mut self, bytes: &[u8]) -> String {
        self.decode(bytes, self.charset, without_figurines).replace('{', "(").replace('}', ")")
    }

    /// On one line.
    fn decode(&mut self, bytes: &[u8], charset: Charset, prepare: fn(&[u8]) -> Vec<u8>) -> String {
        let text = str::from_utf8(bytes).map(str::to_owned).unwrap_or_else(|_| {
            let bytes = prepare(bytes);
            self.has_8_bit_text |= !bytes.is_ascii();
            charset.decode(&bytes).into_owned()
        });
        let shown = |sign: char| match sign {
            '\u{e024}'..='\u{e029}' => char::from(b"KQRBNP"[sign as usize - 0xe024]),
            _ if sign.is_control() || sign == '\u{feff}' => ' ',
            _ => sign,
        };
        let text: String = text
            .replace(['\u{4}', '\u{e005}'], "[#]")
            .replace("\r\n", " ")
            .chars()
            .map(shown)
            .collect();
        text.trim().to_owned()
    }
}
