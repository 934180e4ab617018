//! Compressed streams and archives, recognised by content.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::frames;
use super::prefetch::{self, ChunkSender, Prefetch};
use crate::model::message::BadInput;
use crate::model::{Failure, FailureKind};

/// Enough for what `xz -9` and `7z -mx9` make, and a bound on what a header can ask for.
pub const MAX_DECODER_KIB: u32 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Zstd,
    Gzip,
    Bzip2,
    Xz,
    Zip,
    SevenZip,
    Tar,
    /// ChessBase's archive.
    Cbv,
}

impl Compression {
    pub const MAGIC_BYTES: u64 = 265;

    pub fn detect(start: &[u8]) -> io::Result<Option<Self>> {
        Ok(match start {
            // pzstd, which Lichess uses, opens with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [8, 0, _, _, 0x8c..=0xff, 0, 0..=3, 0, ..] => Some(Self::Cbv),
            [b'P', b'K', 7, 8, ..] => return Err(BadInput::SplitZip.into()),
            _ if start.starts_with(b"\xfd7zXZ\0") => Some(Self::Xz),
            _ if start.starts_with(b"7z\xbc\xaf\x27\x1c") => Some(Self::SevenZip),
            _ if matches!(start.get(257..265), Some(b"ustar\x0000" | b"ustar  \0")) => {
                Some(Self::Tar)
            }
            // Games come in these too, and reading one as text would only confuse.
            _ if start.starts_with(b"Rar!\x1a\x07") => {
                return Err(BadInput::Rar.into());
            }
            _ => None,
        })
    }

    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "zst" => Some(Self::Zstd),
            "gz" => Some(Self::Gzip),
            "bz2" => Some(Self::Bzip2),
            "xz" => Some(Self::Xz),
            "zip" => Some(Self::Zip),
            "7z" => Some(Self::SevenZip),
            "cbv" => Some(Self::Cbv),
            "tar" | "tgz" | "tbz" | "tbz2" | "txz" | "tzst" => Some(Self::Tar),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Xz => "xz",
            Self::Zip => "zip",
            Self::SevenZip => "7z",
            Self::Tar => "tar",
            Self::Cbv => "ChessBase",
        }
    }

    /// Whether it holds named files, and not one stream.
    pub const fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::SevenZip | Self::Tar | Self::Cbv)
    }

    /// What is merely not supported keeps its own words.
    pub(super) fn damaged(self, cause: io::Error) -> io::Error {
        if cause.kind() == io::ErrorKind::Unsupported
            || Failure::from(&cause).kind() != FailureKind::System
        {
            return cause;
        }
        BadInput::Damaged { format: self.name(), cause: cause.to_string() }.into()
    }

    /// Decompresses streams that follow one another, so not an archive.
    pub(super) fn decompress(
        self,
        reader: impl Read + Send + 'static,
        workers: usize,
    ) -> io::Result<Prefetch> {
        let threads = self.decoders_for(workers);
        Prefetch::spawn(prefetch::BYTES_AHEAD, move |chunks| {
            frames::decompress(self, reader, threads, chunks)
        })
    }

    /// The same on this thread.
    pub(super) fn unpack(self, reader: impl Read, chunks: &ChunkSender) -> io::Result<()> {
        let mut rest = BufReader::with_capacity(128 << 10, reader);
        let mut has_more = !rest.fill_buf().map_err(|cause| self.damaged(cause))?.is_empty();
        while has_more {
            let is_wanted = self.one_stream(&mut rest).and_then(|stream| chunks.send_all(stream));
            has_more = is_wanted.map_err(|cause| self.damaged(cause))? && skip_padding(&mut rest)?;
        }
        Ok(())
    }

    fn one_stream<'a>(self, reader: &'a mut impl BufRead) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(reader)),
            Self::Bzip2 => Box::new(bzip2::bufread::BzDecoder::new(reader)),
            Self::Xz => {
                Box::new(lzma_rust2::XzReader::new_mem_limit(reader, true, MAX_DECODER_KIB))
            }
            Self::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(reader)?.single_frame();
                // Admits files made with `zstd --long=31`.
                decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                Box::new(decoder)
            }
            Self::Zip | Self::SevenZip | Self::Tar | Self::Cbv => {
                return Err(io::ErrorKind::Unsupported.into());
            }
        })
    }
}

/// Passes over the zeros that fill a tape's or a download's last block. False at the end.
fn skip_padding(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = reader.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => reader.consume(zeros),
        }
    }
}
