//! Recognises UTF-16, and hands it on as UTF-8.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};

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

pub struct Transcoder<R> {
    reader: BufReader<R>,
    decoder: Decoder,
    decoded: io::Cursor<Vec<u8>>,
    is_finished: bool,
}

impl<R: Read> Transcoder<R> {
    pub fn new(reader: R, big_endian: bool) -> Self {
        let encoding = if big_endian { UTF_16BE } else { UTF_16LE };
        Self {
            reader: BufReader::with_capacity(64 << 10, reader),
            decoder: encoding.new_decoder_without_bom_handling(),
            decoded: io::Cursor::default(),
            is_finished: false,
        }
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.fill_buf()?.is_empty() && !self.is_finished {
            let input = self.reader.fill_buf()?;
            self.is_finished = input.is_empty();
            let decoded = self.decoded.get_mut();
            decoded.resize(2 * input.len() + 16, 0);
            let (_, read, written, _) =
                self.decoder.decode_to_utf8(input, decoded, self.is_finished);
            decoded.truncate(written);
            self.decoded.set_position(0);
            self.reader.consume(read);
        }
        self.decoded.read(out)
    }
}
