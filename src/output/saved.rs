//! Opens the JSON files that users keep from run to run.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::input::boundary::BYTE_ORDER_MARK;

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// `what` names the kind of file, and `newest` is the version that this release writes.
pub fn parse<T: DeserializeOwned>(json: &[u8], what: &str, newest: u32) -> Result<T, String> {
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
