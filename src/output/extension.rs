//! What the name of an output file says of its format.

use std::io::Result;
use std::path::Path;
use std::str::FromStr;

use super::failure;
use crate::input::{Compression, content_extension};
use crate::model::message::BadOutput;

/// Each extension, and the name of the format that it stands for in every command that has it.
const NAMED: [(&str, &str); 15] = [
    ("csv", "csv"),
    ("jsonl", "jsonl"),
    ("ndjson", "jsonl"),
    ("parquet", "parquet"),
    ("json", "json"),
    ("html", "html"),
    ("htm", "html"),
    ("xml", "junit"),
    ("pgn", "pgn"),
    ("pdn", "pgn"),
    ("bin", "polyglot"),
    ("epd", "epd"),
    ("fen", "fen"),
    ("svg", "svg"),
    ("txt", "text"),
];
/// Extensions that promise a format. Any other, such as `.txt`, promises nothing.
const FORMATS: &str = "pgn pdn csv tsv json jsonl ndjson parquet arrow xml html htm fen epd svg png \
                       pdf md doc docx xls xlsx ods sqlite db si4 si5 yaml yml \
                       cbh cbv cbg cba cbp cbt cbc cbs cbe cbj";
const PACKINGS: &str = "rar lz4 lz lzma br z cab";

/// The format that was `given`, or else the one that `path` names.
pub fn format<T: FromStr>(path: Option<&Path>, given: Option<T>) -> Result<Option<T>> {
    match given {
        None => {
            Ok(named(path, |name| name.parse::<T>().is_ok())?.and_then(|name| name.parse().ok()))
        }
        given => Ok(given),
    }
}

/// For an output that has only this format.
pub fn expect(path: Option<&Path>, format: &str) -> Result<()> {
    named(path, |name| name == format).map(drop)
}

pub fn expect_games(path: Option<&Path>) -> Result<()> {
    expect(path, "pgn")
}

/// Fails if the extension promises a format that is not offered.
fn named(path: Option<&Path>, is_offered: impl Fn(&str) -> bool) -> Result<Option<&'static str>> {
    let Some((path, extension)) = path.and_then(|path| Some((path, content_extension(path)?)))
    else {
        return Ok(None);
    };
    let (extension, offered) =
        (extension.to_ascii_lowercase(), NAMED.into_iter().filter(|(_, name)| is_offered(name)));
    let found = offered.clone().find(|(own, _)| *own == extension).map(|(_, name)| name);
    if found.is_none() && FORMATS.split(' ').any(|name| name == extension) {
        let offered = offered.map(|(own, _)| format!(".{own}")).collect::<Vec<_>>().join(", ");
        return Err(failure(
            path.display(),
            &BadOutput::OtherExtension { offered, extension }.into(),
        ));
    }
    Ok(found)
}

pub fn compression(path: &Path) -> Result<Option<Compression>> {
    let compression = Compression::from_extension(path);
    let extension = content_extension(path).unwrap_or_default().to_ascii_lowercase();
    if compression.is_some_and(Compression::is_archive)
        || extension == "tar"
        || PACKINGS.split(' ').any(|name| name == extension)
    {
        return Err(failure(path.display(), &BadOutput::OtherCompression.into()));
    }
    Ok(compression)
}
