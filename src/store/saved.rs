//! Opens the JSON files that users keep from run to run.

use std::io;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::input::{BYTE_ORDER_MARK, InputError, Source};
use crate::model::ensure;
use crate::model::message::BadInput;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// `not_ours` says which kind of file was expected, and `newest` is the version that this release writes.
pub fn read<T: DeserializeOwned>(
    mut source: Source,
    not_ours: fn(String) -> BadInput,
    newest: u32,
) -> io::Result<T> {
    let mut json = Vec::new();
    let read = source.reader.read_to_end(&mut json).and_then(|_| {
        let json = json.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&json);
        let unreadable = |error: serde_json::Error| not_ours(error.to_string());
        let Versioned { version } = serde_json::from_slice(json).map_err(unreadable)?;
        ensure((1..=newest).contains(&version), BadInput::NewerFormat { version, newest })?;
        Ok(serde_json::from_slice(json).map_err(unreadable)?)
    });
    read.map_err(|cause| InputError::new(source.name, cause).into())
}
