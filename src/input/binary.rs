//! Tells a damaged archive, or a file of another kind, from text.

use crate::model::message::BadInput;
use std::io::{self, Read};
use std::path::Path;

/// Fails unless the input that starts with `prefix` is text. Text with a few stray bytes passes,
/// and so does anything that has a game in it.
pub(super) fn refuse(
    name: &str,
    prefix: &[u8],
    is_named_packed: bool,
    reader: &mut impl Read,
) -> io::Result<()> {
    if let Some(refusal) = other_format(name, prefix).filter(|_| !has_game(prefix)) {
        return Err(refusal.into());
    }
    let sample = &prefix[..prefix.len().min(4096)];
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    // Random bytes are a tenth control characters.
    let is_binary = sample.iter().filter(is_control).count() > 2 + sample.len() / 32;
    if !is_binary && !is_named_packed
        || prefix.starts_with(b"% ")
        || has_game(&prefix[..prefix.len().min(64 << 10)])
    {
        return Ok(());
    }
    // A failure to read explains more than the bytes in front of it.
    io::copy(&mut reader.take(prefix.len() as u64 + 1), &mut io::sink())?;
    Err(if is_named_packed { BadInput::NoArchive } else { BadInput::NoText }.into())
}

/// What to do with a database that is not read.
fn other_format(name: &str, prefix: &[u8]) -> Option<BadInput> {
    let extension =
        Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Some(match &*extension {
        _ if prefix.starts_with(b"Scid.s") => BadInput::Scid,
        "si3" | "si4" | "si5" | "sg3" | "sg4" | "sg5" | "sn3" | "sn4" | "sn5" => BadInput::Scid,
        "2cbh" | "2cbg" | "2cba" | "2cbv" | "2lid" | "cbf" | "cbi" | "cbone" => {
            BadInput::OtherChessBase { extension }
        }
        "cbz" | "2cbz" => BadInput::EncryptedChessBase,
        "ctg" | "ctb" | "cto" => BadInput::ChessBaseBook,
        "json" | "ndjson" | "jsonl" if !prefix.trim_ascii().is_empty() => BadInput::OtherJson,
        _ if super::database::part(name.as_ref()).is_some()
            || matches!(prefix, [0, 0, 36 | 44, 0, 46, ..]) =>
        {
            BadInput::LonePart
        }
        _ => return None,
    })
}

/// Whether some line starts with a tag or with a first move.
fn has_game(text: &[u8]) -> bool {
    let text = text.strip_prefix(super::BYTE_ORDER_MARK).unwrap_or(text);
    let is_text = |start: &[u8]| start.iter().all(|byte| (b' '..=b'~').contains(byte));
    text.split(|byte| b"\r\n".contains(byte)).any(|line| {
        let is_tag = line.starts_with(b"[") && line.trim_ascii_end().ends_with(b"\"]");
        is_tag
            || line.starts_with(b"1.")
                && line.get(..5).is_some_and(is_text)
                && line[2..5].iter().any(u8::is_ascii_alphanumeric)
    })
}
