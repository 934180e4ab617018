//! What the name of an output file says of its format.

use std::io::{Error, Result};
use std::path::Path;

use crate::input::{Compression, content_extension};

/// Extensions that promise a format. Any other, such as `.txt`, promises nothing.
const FORMATS: &str = "pgn pdn csv tsv json jsonl ndjson parquet arrow xml html htm fen epd svg png \
                       pdf md doc docx xls xlsx ods sqlite db cbh cbv si4 si5 yaml yml";
const PACKINGS: &str = "rar lz4 lz lzma br z cab";

/// The format that `path` names among those `offered`, unless one was `given`.
pub fn format<T: Copy>(
    path: Option<&Path>,
    given: Option<T>,
    offered: &[(&str, T)],
) -> Result<Option<T>> {
    let Some((path, extension)) = path.and_then(|path| Some((path, content_extension(path)?)))
    else {
        return Ok(given);
    };
    let extension = extension.to_ascii_lowercase();
    let named = offered.iter().find(|(name, _)| *name == extension).map(|&(_, format)| format);
    if given.or(named).is_none() && FORMATS.split(' ').any(|name| name == extension) {
        let names: Vec<_> = offered.iter().map(|(name, _)| format!(".{name}")).collect();
        let (path, names) = (path.display(), names.join(", "));
        return Err(Error::other(format!(
            "cannot write {path}: this command writes {names}, not .{extension}"
        )));
    }
    Ok(given.or(named))
}

pub fn expect_games(path: Option<&Path>) -> Result<()> {
    format(path, None, &[("pgn", ()), ("pdn", ())]).map(drop)
}

pub fn compression(path: &Path) -> Result<Option<Compression>> {
    let compression = Compression::from_extension(path);
    let extension = content_extension(path).unwrap_or_default().to_ascii_lowercase();
    if compression.is_some_and(Compression::is_archive)
        || extension == "tar"
        || PACKINGS.split(' ').any(|name| name == extension)
    {
        let path = path.display();
        return Err(Error::other(format!(
            "cannot write {path}: output is compressed only as .zst, .gz, .bz2 or .xz"
        )));
    }
    Ok(compression)
}
