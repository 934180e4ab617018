//! Finds the files that make up one ChessBase database, in a folder or in an archive.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::temporary_failure;
use crate::model::Failure;

/// Those that are read: headers, moves, annotations, players, tournaments, annotators, sources, teams and more headers.
const PARTS: [&str; 9] = ["cbh", "cbg", "cba", "cbp", "cbt", "cbc", "cbs", "cbe", "cbj"];

/// Indexes and settings, which hold nothing of a game.
const INDEXES: [&str; 16] = [
    "cbb", "cbgi", "cbl", "cbm", "cbtt", "cib", "cib2", "cit", "cit2", "cko", "cpo", "flags",
    "ico", "ini", "pgi", "patterns",
];

fn extension_among(path: &Path, known: &[&'static str]) -> Option<&'static str> {
    let own = path.extension()?;
    known.iter().copied().find(|known| own.eq_ignore_ascii_case(known))
}

pub fn part(path: &Path) -> Option<&'static str> {
    extension_among(path, &PARTS)
}

/// What the files of one database have in common, if this could be one of them.
pub fn stem(path: &Path) -> Option<String> {
    part(path)
        .or(extension_among(path, &INDEXES))
        .map(|_| path.with_extension("").to_string_lossy().to_lowercase())
}

/// A stretch of a file that several threads read.
#[derive(Clone)]
#[cfg_attr(not(feature = "chessbase"), expect(dead_code))]
pub struct Part {
    pub file: Arc<Mutex<File>>,
    pub range: Range<u64>,
}

/// By extension.
pub type Parts = BTreeMap<&'static str, Part>;

pub fn parts_beside(headers: &Path) -> io::Result<Parts> {
    let open = |path: &Path| {
        let file = File::open(path)?;
        io::Result::Ok(Part { range: 0..file.metadata()?.len(), file: Arc::new(file.into()) })
    };
    let mut parts = Parts::from([("cbh", open(headers)?)]);
    let folder =
        headers.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let own = headers.file_name().and_then(|name| stem(name.as_ref()));
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let Some(extension) =
            part(&path).filter(|_| path.file_name().and_then(|name| stem(name.as_ref())) == own)
        else {
            continue;
        };
        // Two databases may differ only in the case of their names.
        if extension != "cbh"
            && (!parts.contains_key(extension) || path.file_stem() == headers.file_stem())
        {
            parts.insert(
                extension,
                open(&path).map_err(|cause| Failure::from(&cause).at(path.display()))?,
            );
        }
    }
    Ok(parts)
}

/// The databases of an archive. Their files come in any order, so they wait in one temporary file.
#[derive(Default)]
pub struct PackedDatabases {
    spool: Option<(File, Arc<Mutex<File>>)>,
    /// By stem: the names of its files, and its parts.
    found: BTreeMap<String, (Vec<String>, Parts)>,
}

impl PackedDatabases {
    /// False if it can be no file of a database.
    pub fn add(&mut self, name: &str, content: Option<&mut dyn Read>) -> io::Result<bool> {
        let Some(stem) = stem(name.as_ref()) else { return Ok(false) };
        let (names, parts) = self.found.entry(stem).or_default();
        names.push(name.to_owned());
        if let Some((extension, content)) = part(name.as_ref()).zip(content) {
            let (spool, shared) = match &mut self.spool {
                Some(both) => both,
                empty => {
                    let file = tempfile::tempfile().map_err(temporary_failure)?;
                    empty.insert((file.try_clone()?, Arc::new(file.into())))
                }
            };
            let start = spool.stream_position()?;
            parts.insert(
                extension,
                Part { range: start..start + io::copy(content, spool)?, file: shared.clone() },
            );
        }
        Ok(true)
    }

    /// Each database under the name of its .cbh file. `pass_over` gets the files that belong to none.
    pub fn finish(self, mut pass_over: impl FnMut(String)) -> Vec<(String, Parts)> {
        let whole = |(names, parts): (Vec<String>, Parts)| {
            let name = names.iter().find(|name| part(name.as_ref()) == Some("cbh")).cloned();
            names.into_iter().filter(|_| name.is_none()).for_each(&mut pass_over);
            Some((name?, parts))
        };
        self.found.into_values().filter_map(whole).collect()
    }
}
