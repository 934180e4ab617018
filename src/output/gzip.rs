//! One gzip member, whose blocks are compressed side by side. Some readers stop after a first member.

use std::io::{Result, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::background::Background;

const CHUNK_BYTES: usize = 1 << 20;
/// Deflate, with no name and no time (RFC 1952).
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// An empty block that is marked as the last (RFC 1951).
const LAST_BLOCK: [u8; 2] = [3, 0];

pub struct GzipWriter<W> {
    inner: W,
    chunk: Vec<u8>,
    sum: Crc,
    encoders: Background<Result<Vec<u8>>>,
}

impl<W: Write> GzipWriter<W> {
    pub fn new(mut inner: W, threads: usize) -> Result<Self> {
        inner.write_all(&HEADER)?;
        Ok(Self { inner, chunk: Vec::new(), sum: Crc::new(), encoders: Background::new(threads) })
    }

    fn hand_on(&mut self) -> Result<()> {
        let chunk = std::mem::take(&mut self.chunk);
        self.sum.update(&chunk);
        let due = self.encoders.push(move || {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&chunk)?;
            // It ends on a whole byte, so any blocks can follow.
            encoder.flush_finish()
        })?;
        due.map_or(Ok(()), |blocks| self.inner.write_all(&blocks?))
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.inner.write_all(
            &[&LAST_BLOCK[..], &self.sum.sum().to_le_bytes(), &self.sum.amount().to_le_bytes()]
                .concat(),
        )
    }
}

impl<W: Write> Write for GzipWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let taken = bytes.len().min(CHUNK_BYTES - self.chunk.len());
        self.chunk.extend_from_slice(&bytes[..taken]);
        if self.chunk.len() == CHUNK_BYTES {
            self.hand_on()?;
        }
        Ok(taken)
    }

    fn flush(&mut self) -> Result<()> {
        self.hand_on()?;
        while let Some(blocks) = self.encoders.pop()? {
            self.inner.write_all(&blocks?)?;
        }
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_threads_gives_the_same_single_member() {
        let mut random = fastrand::Rng::with_seed(4);
        for length in [0, CHUNK_BYTES, 3 * CHUNK_BYTES + 5] {
            let text: String = (0..length).map(|_| random.char('a'..='b')).collect();
            let [alone, together] = [1, 2].map(|threads| {
                let mut packed = Vec::new();
                let mut writer = GzipWriter::new(&mut packed, threads).unwrap();
                writer.write_all(text.as_bytes()).and_then(|()| writer.finish()).unwrap();
                packed
            });
            assert!(alone == together);
            assert!(
                std::io::read_to_string(flate2::read::GzDecoder::new(&alone[..])).unwrap() == text
            );
        }
    }
}
