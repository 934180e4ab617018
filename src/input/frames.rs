//! Decompresses several frames at a time, where a stream consists of frames that stand alone.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use super::Compression;
use super::prefetch::{ChunkSender, Prefetch};

/// A thread is given at least so many compressed bytes.
const LEAST_BYTES: usize = 512 << 10;
/// From a frame that is longer on, one thread does the rest.
const MOST_BYTES: usize = 16 << 20;
/// How far a thread may get ahead of the reader. `pzstd -19`, which Lichess uses, makes frames of 32 MiB.
const BYTES_AHEAD: usize = 40 << 20;
const MAX_THREADS: usize = 16;

impl Compression {
    /// How many threads keep so many workers supplied.
    pub(super) fn decoders_for(self, workers: usize) -> usize {
        let wanted = match self {
            Self::Zstd | Self::Gzip => workers.div_ceil(2),
            Self::Bzip2 => workers,
            _ => 1,
        };
        wanted.clamp(1, MAX_THREADS)
    }

    /// The length of the frame that `bytes` start with, if they hold all of it and it can be told.
    fn frame_length(self, bytes: &[u8]) -> Option<usize> {
        match (self, bytes) {
            (Self::Zstd, _) => zstd::zstd_safe::find_frame_compressed_size(bytes).ok(),
            // bgzip gives the length in an extra field.
            (
                Self::Gzip,
                &[0x1f, 0x8b, 8, 4, _, _, _, _, _, _, 6, 0, b'B', b'C', 2, 0, low, high, ..],
            ) => Some(usize::from(u16::from_le_bytes([low, high])) + 1)
                .filter(|&length| length <= bytes.len()),
            // Each of pbzip2's streams opens with ten fixed bytes.
            (Self::Bzip2, [b'B', b'Z', b'h', _, b'1', b'A', b'Y', b'&', b'S', b'Y', rest @ ..]) => {
                memchr::memmem::find(rest, &bytes[..10]).map(|at| at + 10)
            }
            _ => None,
        }
    }
}

/// Compressed bytes that no thread has been given yet.
struct Frames<R> {
    compression: Compression,
    held: Vec<u8>,
    reader: R,
    failure: Option<io::Error>,
}

impl<R: Read> Frames<R> {
    /// Some whole frames. None if no more can be told apart.
    fn next(&mut self) -> Option<Vec<u8>> {
        let mut end = 0;
        while end < LEAST_BYTES {
            match self.compression.frame_length(&self.held[end..]) {
                Some(length) => end += length,
                None if self.read_more() => {}
                None => break,
            }
        }
        // Zeros may pad the end, and belong with the frame in front of them.
        while self.held.len() == end && self.read_more() {}
        if end == 0 || self.held.get(end) == Some(&0) {
            return None;
        }
        let rest = self.held.split_off(end);
        Some(std::mem::replace(&mut self.held, rest))
    }

    fn read_more(&mut self) -> bool {
        let (before, wanted) = (self.held.len(), LEAST_BYTES.max(self.held.len() / 2));
        if before < MOST_BYTES && self.failure.is_none() {
            self.failure =
                self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.held).err();
        }
        self.held.len() > before
    }
}

/// Gives the same bytes, and the same error behind them, as one thread would.
pub fn decompress(
    compression: Compression,
    reader: impl Read,
    threads: usize,
    chunks: &ChunkSender,
) -> io::Result<()> {
    let mut frames = Frames { compression, held: Vec::new(), reader, failure: None };
    let (mut running, mut has_frames) = (VecDeque::new(), threads > 1);
    loop {
        while has_frames && running.len() < threads {
            match frames.next() {
                Some(bytes) => running.push_back(Prefetch::spawn(BYTES_AHEAD, move |own| {
                    compression.unpack(&bytes[..], own)
                })?),
                None => has_frames = false,
            }
        }
        match running.pop_front().map(|first| chunks.pass_on(first)).transpose()? {
            Some(true) => {}
            Some(false) => return Ok(()),
            None => break,
        }
    }
    let Frames { held, reader, failure, .. } = frames;
    compression
        .unpack(Cursor::new(held).chain(super::source::Failed(failure)).chain(reader), chunks)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn frame(compression: Compression, text: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        match compression {
            Compression::Zstd => bytes = zstd::encode_all(text, 1).unwrap(),
            Compression::Bzip2 => {
                bzip2::write::BzEncoder::new(&mut bytes, bzip2::Compression::fast())
                    .write_all(text)
                    .unwrap()
            }
            _ => {
                let builder = flate2::GzBuilder::new().extra(*b"BC\x02\0\0\0");
                builder.write(&mut bytes, flate2::Compression::fast()).write_all(text).unwrap();
                let length = bytes.len() as u16 - 1;
                bytes[16..18].copy_from_slice(&length.to_le_bytes());
            }
        }
        bytes
    }

    #[test]
    fn several_threads_give_the_bytes_and_the_error_of_one() {
        let mut random = fastrand::Rng::with_seed(22);
        let text: Vec<_> = (0..1_500_000).map(|_| random.u8(..)).collect();
        for compression in [Compression::Zstd, Compression::Gzip, Compression::Bzip2] {
            let whole: Vec<_> =
                text.chunks(50_000).flat_map(|part| frame(compression, part)).collect();
            let mut frames =
                Frames { compression, held: Vec::new(), reader: &whole[..], failure: None };
            assert!(std::iter::from_fn(|| frames.next()).count() >= 2);
            let (padded, cut) = ([&whole[..], &[0; 999]].concat(), whole[..1_200_000].to_vec());
            for (packed, is_whole) in [(whole, true), (padded, true), (cut, false)] {
                let [one, several] = [1, 8].map(|workers| {
                    let (mut bytes, mut reader) = (
                        Vec::new(),
                        compression.decompress(Cursor::new(packed.clone()), workers).unwrap(),
                    );
                    (reader.read_to_end(&mut bytes).map_err(|error| error.to_string()), bytes)
                });
                assert!(
                    one == several && (one.1 == text) == is_whole && one.0.is_ok() == is_whole,
                    "{compression:?}"
                );
            }
        }
    }
}
