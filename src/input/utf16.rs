//! Recognises UTF-16, and hands it on as UTF-8.

use std::io::{BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Charset;

pub fn detect(start: &[u8]) -> Option<Charset> {
    let sample = &start[..start.len().min(2048)];
    // Without a mark: spaces, digits and Latin letters have a zero high byte, and Cyrillic a 4.
    let looks_high = |parity: usize| {
        let bytes = sample.iter().skip(parity).step_by(2);
        let zeros = bytes.clone().filter(|&&byte| byte == 0).count();
        zeros > 0 && 4 * bytes.filter(|&&byte| byte <= 4).count() > sample.len()
    };
    let big_endian = match sample {
        [0xff, 0xfe, ..] => false,
        [0xfe, 0xff, ..] => true,
        _ if sample.iter().take(3).all(|&byte| byte > 4) => return None,
        _ if looks_high(0) != looks_high(1) => looks_high(0),
        _ => return None,
    };
    Some(Charset::Utf16 { big_endian })
}

pub fn to_utf8(reader: impl Read, big_endian: bool) -> impl Read {
    let (encoding, mark) =
        if big_endian { (UTF_16BE, b"\xfe\xff") } else { (UTF_16LE, b"\xff\xfe") };
    // The decoder drops one byte order mark, and the input's own counts toward offsets.
    BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(mark.chain(reader)),
    )
}
