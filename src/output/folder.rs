//! A folder of game files that are written side by side, and appear only when all are complete.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::destination::{failure, temporary_beside};
use super::{Joiner, Piece};
use crate::input::Charset;
use crate::pipeline::Origin;

/// There may be more files than can be open at once, so they are appended to in rounds.
const ROUND_BYTES: usize = 8 << 20;
const MAX_STEM_BYTES: usize = 120;

pub struct Folder {
    path: PathBuf,
    encoding: Option<Charset>,
    files: HashMap<String, Member>,
    /// In lower case, as some file systems compare them.
    stems: HashSet<String>,
    buffered: usize,
}

struct Member {
    target: PathBuf,
    temporary: TempPath,
    joiner: Joiner,
    buffer: Vec<u8>,
}

impl Folder {
    pub fn create(path: &Path, encoding: Option<Charset>) -> io::Result<Self> {
        fs::create_dir_all(path).map_err(|cause| failure(path.display(), &cause))?;
        Ok(Self {
            path: path.to_owned(),
            encoding,
            files: HashMap::new(),
            stems: HashSet::new(),
            buffered: 0,
        })
    }

    /// Appends to the file for `key`, whose first game decides on its `extension`.
    pub fn write<L>(
        &mut self,
        key: &str,
        extension: &str,
        origin: &Arc<Origin>,
        piece: &Piece<'_, L>,
    ) -> io::Result<()> {
        if !self.files.contains_key(key) {
            let stem = self.unused_stem(key);
            let target = self.path.join(format!("{stem}.{extension}"));
            let (_, temporary) =
                temporary_beside(&target).map_err(|cause| failure(target.display(), &cause))?;
            let member = Member {
                target,
                temporary,
                joiner: Joiner::new(self.encoding),
                buffer: Vec::new(),
            };
            self.files.insert(key.to_owned(), member);
        }
        if let Some(member) = self.files.get_mut(key) {
            member.joiner.append(origin, piece, &mut member.buffer);
        }
        self.buffered += piece.bytes.len();
        if self.buffered > ROUND_BYTES { self.flush() } else { Ok(()) }
    }

    fn unused_stem(&mut self, key: &str) -> String {
        let stem = safe_stem(key);
        if self.stems.insert(stem.to_lowercase()) {
            return stem;
        }
        // `safe_stem` never writes a `~`, and the count of files is new each time.
        format!("{stem}~{}", self.files.len() + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffered = 0;
        for member in self.files.values_mut().filter(|member| !member.buffer.is_empty()) {
            let bytes = std::mem::take(&mut member.buffer);
            let appended = File::options()
                .append(true)
                .open(&member.temporary)
                .and_then(|mut file| file.write_all(&bytes));
            appended.map_err(|cause| failure(member.target.display(), &cause))?;
        }
        Ok(())
    }

    pub fn targets(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(|member| member.target.as_path())
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        self.files.into_values().try_for_each(|Member { target, temporary, .. }| {
            temporary.persist(&target).map_err(|cause| failure(target.display(), &cause.error))
        })
    }
}

/// A name that is no path, no option, no hidden file and no Windows device.
fn safe_stem(key: &str) -> String {
    let words = key.split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '.'));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let stem = joined[..joined.floor_char_boundary(MAX_STEM_BYTES)].trim_matches(['.', '-', '_']);
    let first = stem.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_port = first.len() == 4
        && (first.starts_with("COM") || first.starts_with("LPT"))
        && first.ends_with(char::is_numeric);
    match first.as_str() {
        "" => "unknown".to_owned(),
        "CON" | "PRN" | "AUX" | "NUL" => format!("_{stem}"),
        _ if is_port => format!("_{stem}"),
        _ => stem.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_value_cannot_leave_the_folder_or_name_a_device() {
        let stems =
            ["../../etc/passwd", "Таль, М.", "?", "-rf", "con", "COM1.x", "a\0b"].map(safe_stem);
        assert_eq!(stems, ["etc_passwd", "Таль_М", "unknown", "rf", "_con", "_COM1.x", "a_b"]);
        assert_eq!(safe_stem(&"я".repeat(500)).len(), MAX_STEM_BYTES);
    }
}
