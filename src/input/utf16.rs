//! Recognises UTF-16, and hands it on as UTF-8.

use std::io::{BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Charset;

pub fn detect(start: &[u8]) -> Option<Charset> {
    let big_endian = match start {
        [0xff, 0xfe, ..] => false,
        [0xfe, 0xff, ..] => true,
        _ => [false, true].into_iter().find(|&big_endian| starts_with_text(start, big_endian))?,
    };
    Some(Charset::Utf16 { big_endian })
}

/// Without a mark, the first characters decide, so that nothing later in a file can tip the guess.
fn starts_with_text(bytes: &[u8], big_endian: bool) -> bool {
    let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let mut units = bytes.as_chunks().0.iter().take(8).copied().map(unit);
    // Latin, Greek and Cyrillic letters, punctuation, `№` and figurines.
    let is_text =
        |unit| matches!(unit, 9 | 10 | 13 | 0x20..0x500 | 0x2010..0x2027 | 0x2116 | 0x2654..0x2660);
    units.len() > 1 && units.clone().all(is_text) && units.any(|unit| unit < 0x500)
}

pub fn to_utf8(reader: impl Read, big_endian: bool) -> impl Read {
    let (encoding, mark) =
        if big_endian { (UTF_16BE, b"\xfe\xff") } else { (UTF_16LE, b"\xff\xfe") };
    // The decoder drops one byte order mark, and the input's own counts toward offsets.
    BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(mark.chain(reader)),
    )
}
