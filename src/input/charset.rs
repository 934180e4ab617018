//! The encodings that files are read and written in.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Charset {
    Utf8,
    /// UTF-8 with stray bytes, which are read as Windows-1252.
    DamagedUtf8,
    /// The input layer hands UTF-16 on as UTF-8; this says how to write it back.
    Utf16 {
        big_endian: bool,
    },
    /// One that keeps ASCII as it is. Nearly always it has one byte for each character.
    Legacy(&'static Encoding),
}

/// An encoding to write. Labels such as `ascii` stand for only a part of what they read as.
///
/// ```
/// assert!("windows-1251".parse::<scoresheet::OutputEncoding>().is_ok());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OutputEncoding {
    pub(crate) charset: Charset,
    /// The bytes from 0x80 to this one are not part of it.
    gap_end: u8,
}

impl Default for OutputEncoding {
    /// UTF-8.
    fn default() -> Self {
        let charset = Charset::Utf8;
        Self { charset, gap_end: 0 }
    }
}

impl FromStr for OutputEncoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let (charset, label) = (label.parse::<Charset>()?, label.to_ascii_lowercase());
        let page = charset.name().strip_prefix("windows-").unwrap_or("");
        let gap_end = match () {
            () if label.contains("ascii") || label.contains("ansi_x3") => 0xff,
            () if !label.contains(page) => 0x9f,
            () => 0,
        };
        Ok(Self { charset, gap_end })
    }
}

impl OutputEncoding {
    pub(crate) fn name(self) -> String {
        match self.gap_end {
            0 => self.charset.name().to_owned(),
            0xff => "ASCII".to_owned(),
            _ => format!("the ISO part of {}", self.charset.name()),
        }
    }

    /// The first character of `text` that it lacks.
    pub(crate) fn misfit(self, text: &str) -> Option<char> {
        if !matches!(self.charset, Charset::Legacy(_)) || text.is_ascii() {
            return None;
        }
        let (text, mut bytes) = (text.trim_start_matches('\u{feff}'), Vec::new());
        self.charset.encode(text, &mut bytes).err().or_else(|| {
            let in_gap = bytes.iter().position(|byte| (0x80..=self.gap_end).contains(byte))?;
            text.chars().nth(in_gap)
        })
    }
}

impl FromStr for Charset {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let respelled =
            label.to_ascii_lowercase().replace("utf16", "utf-16").replace("koi8r", "koi8-r");
        match Encoding::for_label(respelled.as_bytes()) {
            Some(encoding) if encoding == UTF_8 => Ok(Self::Utf8),
            Some(encoding) if encoding == UTF_16LE => Ok(Self::Utf16 { big_endian: false }),
            Some(encoding) if encoding == UTF_16BE => Ok(Self::Utf16 { big_endian: true }),
            Some(encoding) if encoding.is_single_byte() => Ok(Self::Legacy(encoding)),
            _ => Err("expected utf-8, utf-16le, utf-16be or a single-byte encoding such as \
                      windows-1251, koi8-r, cp866 or windows-1252"
                .to_owned()),
        }
    }
}

impl Charset {
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::DamagedUtf8 => "UTF-8 with stray windows-1252 bytes",
            Self::Utf16 { .. } => "UTF-16",
            Self::Legacy(encoding) => encoding.name(),
        }
    }

    pub const fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16 { .. })
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let Self::Legacy(encoding) = self else {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
            return text.into();
        };
        // Concatenation can leave a UTF-8 byte-order mark in front of 8-bit text.
        match bytes.strip_prefix(BYTE_ORDER_MARK) {
            Some(rest) => {
                format!("\u{feff}{}", encoding.decode_without_bom_handling(rest).0).into()
            }
            None => encoding.decode_without_bom_handling(bytes).0,
        }
    }

    /// How many of the `bytes` were decoded to `text`, which starts where they do.
    pub fn undecoded_len(self, text: &str, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8 | Self::Utf16 { .. } => text.len(),
            Self::Legacy(encoding) if !encoding.is_single_byte() => {
                let marks = if text.starts_with('\u{feff}') { BYTE_ORDER_MARK.len() } else { 0 };
                let (mut decoder, mut due) =
                    (encoding.new_decoder_without_bom_handling(), text.len() - marks);
                let is_due = |byte: &&u8| {
                    let was_due = due > 0;
                    due = due
                        .saturating_sub(decoder.decode_to_utf8(&[**byte], &mut [0; 16], false).2);
                    was_due
                };
                marks + bytes[marks..].iter().take_while(is_due).count()
            }
            Self::Legacy(_) => text.chars().count() + 2 * usize::from(text.starts_with('\u{feff}')),
            Self::DamagedUtf8 => text.chars().fold(0, |at, c| {
                let is_intact = bytes[at..].starts_with(c.encode_utf8(&mut [0; 4]).as_bytes());
                at + if is_intact { c.len_utf8() } else { 1 }
            }),
        }
    }

    /// How many bytes of the input these bytes of a batch stand for.
    pub fn input_len(self, bytes: &[u8]) -> u64 {
        let units = |&byte: &u8| u64::from(byte & 0xc0 != 0x80) + u64::from(byte >= 0xf0);
        if self.is_utf16() { 2 * bytes.iter().map(units).sum::<u64>() } else { bytes.len() as u64 }
    }

    /// Appends `text`, or else returns the first character that does not fit.
    pub fn encode(self, text: &str, out: &mut Vec<u8>) -> Result<(), char> {
        match self {
            Self::Utf8 | Self::DamagedUtf8 => out.extend_from_slice(text.as_bytes()),
            Self::Utf16 { big_endian } => {
                let bytes_of = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                out.extend(text.encode_utf16().flat_map(bytes_of));
            }
            Self::Legacy(encoding) => {
                let (bytes, _, has_misfit) = encoding.encode(text);
                let is_misfit = |c: &char| encoding.encode(c.encode_utf8(&mut [0; 4])).2;
                if let Some(misfit) = has_misfit.then(|| text.chars().find(is_misfit)).flatten() {
                    return Err(misfit);
                }
                out.extend_from_slice(&bytes);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_that_does_not_fit_is_an_error() {
        let charset: Charset = "cp1251".parse().unwrap();
        let mut out = Vec::new();
        assert_eq!(charset.encode("Кf3", &mut out), Ok(()));
        assert_eq!(charset.encode("Müller", &mut out), Err('ü'));
        assert_eq!(out, b"\xcaf3");
    }

    #[test]
    fn ascii_and_latin_1_are_narrower_than_windows_1252() {
        let misfit = |label: &str| label.parse::<OutputEncoding>().unwrap().misfit("ü – x");
        assert_eq!(["us-ascii", "latin1", "cp1252"].map(misfit), [Some('ü'), Some('–'), None]);
    }

    #[test]
    fn wide_characters_map_back_to_their_bytes() {
        let bytes = encoding_rs::GBK.encode("{好棋} e5").0;
        assert_eq!(Charset::Legacy(encoding_rs::GBK).undecoded_len("{好棋}", &bytes), 6);
    }

    #[test]
    fn damaged_utf8_maps_back_to_its_bytes() {
        let bytes = b"\xd0\x9a\xfc!";
        assert_eq!(Charset::DamagedUtf8.decode(bytes), "Кü!");
        assert_eq!(Charset::DamagedUtf8.undecoded_len("Кü", bytes), 3);
    }
}
