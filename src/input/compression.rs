//! Compression formats, recognised by content.

use std::io::{self, Read};
use std::path::Path;

use super::prefetch::Prefetch;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

/// Archives of chess games come in these too, and reading one as text would only confuse.
const UNSUPPORTED: [(&[u8], &str); 3] =
    [(b"\xfd7zXZ\0", "xz"), (b"7z\xbc\xaf\x27\x1c", "7z"), (b"Rar!\x1a\x07", "RAR")];

impl Compression {
    pub const MAGIC_BYTES: u64 = 10;

    pub fn detect(start: &[u8]) -> io::Result<Option<Self>> {
        if let Some((_, name)) = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
            return Err(io::Error::other(format!(
                "{name} archives are not supported; unpack it first"
            )));
        }
        Ok(match start {
            // pzstd, which Lichess uses, opens with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => None,
        })
    }

    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "zst" => Some(Self::Zstd),
            "gz" => Some(Self::Gzip),
            "bz2" => Some(Self::Bzip2),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Zstd => "zstd",
            Self::Gzip => "gzip",
            Self::Bzip2 => "bzip2",
            Self::Zip => "zip",
        }
    }

    pub(super) fn damaged(self, cause: impl std::fmt::Display) -> io::Error {
        io::Error::other(format!("the {} data is truncated or damaged ({cause})", self.name()))
    }

    /// Decompresses a single stream, so not a zip archive.
    pub(super) fn decompress(self, reader: impl Read + Send + 'static) -> io::Result<Prefetch> {
        Prefetch::spawn(move |feed| {
            let poured = match self {
                Self::Gzip => feed.pour(flate2::read::MultiGzDecoder::new(reader)),
                Self::Bzip2 => feed.pour(bzip2::read::MultiBzDecoder::new(reader)),
                Self::Zstd => {
                    let mut decoder = zstd::Decoder::new(reader)?;
                    // Admits files made with `zstd --long=31`.
                    decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                    feed.pour(decoder)
                }
                Self::Zip => Err(io::ErrorKind::Unsupported.into()),
            };
            poured.map_err(|cause| self.damaged(cause))
        })
    }
}
