//! Opens the JSON files that users keep from run to run.

use std::io;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::input::{BYTE_ORDER_MARK, Source};

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// `what` names the kind of file, and `newest` is the version that this release writes.
pub fn read<T: DeserializeOwned>(mut source: Source, what: &str, newest: u32) -> io::Result<T> {
    let mut json = Vec::new();
    let read = source.reader.read_to_end(&mut json).map_err(|cause| cause.to_string());
    read.and_then(|_| parse(&json, what, newest))
        .map_err(|cause| io::Error::other(format!("{}: {cause}", source.name)))
}

fn parse<T: DeserializeOwned>(json: &[u8], what: &str, newest: u32) -> Result<T, String> {
    let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(json);
    let unreadable = |error| format!("this is not {what} that scoresheet wrote ({error})");
    let Versioned { version } = serde_json::from_slice(json).map_err(unreadable)?;
    if !(1..=newest).contains(&version) {
        return Err(format!(
            "this file has format version {version}, and this release reads up to {newest}"
        ));
    }
    serde_json::from_slice(json).map_err(unreadable)
}
