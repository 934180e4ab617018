//! A folder of game files that are written side by side, and appear only when all are complete.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::RecordChunk;
use super::games::{GameFile, GameOptions};
use crate::input::InputKind;
use crate::model::message::BadOutput;
use crate::output::{PathsInUse, StagedFile, Target, failure};
use crate::run::Origin;

/// There may be more files than can be open at once, so they are appended to in rounds.
const ROUND_BYTES: usize = 8 << 20;
const MAX_STEM_BYTES: usize = 120;

pub struct SplitFolder {
    path: PathBuf,
    options: GameOptions,
    paths_in_use: PathsInUse,
    files: HashMap<String, SplitFile>,
    /// In lower case, as some file systems compare them.
    stems: HashSet<String>,
    buffered: usize,
}

struct SplitFile {
    name: PathBuf,
    staged: StagedFile,
    games: GameFile,
}

impl SplitFolder {
    pub fn create(path: &Path, options: GameOptions, paths_in_use: PathsInUse) -> io::Result<Self> {
        fs::create_dir_all(path).map_err(|cause| failure(path.display(), &cause))?;
        Ok(Self {
            path: path.to_owned(),
            options,
            paths_in_use,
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
        chunk: &RecordChunk<'_, L>,
    ) -> io::Result<()> {
        if !self.files.contains_key(key) {
            let name = format!("{}.{extension}", self.unused_stem(key));
            let member = self.new_member(name)?;
            self.files.insert(key.to_owned(), member);
        }
        if let Some(member) = self.files.get_mut(key) {
            member.games.append(origin, chunk)?;
            if member.games.can_settle() {
                member.settle()?;
            }
        }
        self.buffered += chunk.bytes.len();
        if self.buffered > ROUND_BYTES {
            self.buffered = 0;
            self.files.values_mut().try_for_each(SplitFile::flush)?;
        }
        Ok(())
    }

    fn new_member(&mut self, name: String) -> io::Result<SplitFile> {
        let path = self.path.join(&name);
        let staged = match self.paths_in_use.add_output(&path)? {
            Target::File(real) => StagedFile::beside(&real),
            _ => Err(BadOutput::NoRegularFile.into()),
        };
        let (staged, _) = staged.map_err(|cause| failure(path.display(), &cause))?;
        Ok(SplitFile { games: GameFile::new(&name, self.options), name: path, staged })
    }

    fn unused_stem(&mut self, key: &str) -> String {
        let stem = safe_stem(key);
        if self.stems.insert(stem.to_lowercase()) {
            return stem;
        }
        // `safe_stem` never writes a `~`, and the count of files is new each time.
        format!("{stem}~{}", self.files.len() + 1)
    }

    /// A shard's parts have the names of every other shard's, so a shard replaces none.
    pub fn commit(mut self, is_shard: bool) -> io::Result<()> {
        for member in self.files.values_mut() {
            if member.games.has_doubts() {
                member.settle()?;
            }
            member.flush()?;
        }
        // Shards may run side by side. Where folders cannot be locked, they go unguarded.
        let _lock = File::open(&self.path).and_then(|folder| folder.lock().map(|()| folder));
        self.refuse_old_parts(is_shard)?;
        StagedFile::commit_all(
            &self.files.into_values().map(|member| member.staged).collect::<Vec<_>>(),
        )
    }

    fn refuse_old_parts(&self, is_shard: bool) -> io::Result<()> {
        let new: HashMap<_, _> = self.files.values().map(|member| (&member.name, member)).collect();
        let mut old = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let is_in_the_way = match new.get(&path) {
                Some(member) => is_shard && !have_same_bytes(&path, &member.staged.temporary)?,
                None => InputKind::Games.includes(&path) && !self.paths_in_use.is_input(&path),
            };
            old.extend(is_in_the_way.then_some(path));
        }
        let Some(first) = old.iter().min() else { return Ok(()) };
        let file = first.display().to_string();
        let cause =
            if is_shard { BadOutput::OtherShard { file } } else { BadOutput::StalePart { file } };
        Err(failure(self.path.display(), &cause.into()))
    }
}

impl SplitFile {
    fn flush(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.games.bytes);
        if bytes.is_empty() {
            return Ok(());
        }
        let file = File::options().append(true).open(&self.staged.temporary);
        file.and_then(|mut file| file.write_all(&bytes))
            .map_err(|cause| failure(self.name.display(), &cause))
    }

    /// The first games of many files would not fit in memory, so they are fetched back.
    fn settle(&mut self) -> io::Result<()> {
        let path = &self.staged.temporary;
        let earlier = fs::read(path).and_then(|bytes| File::create(path).map(|_| bytes));
        let earlier = earlier.map_err(|cause| failure(self.name.display(), &cause))?;
        self.games.bytes.splice(..0, earlier);
        self.games.settle();
        self.flush()
    }
}

fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes().map(Result::ok));
    Ok(one.metadata()?.len() == other.metadata()?.len()
        && bytes(one)?.zip(bytes(other)?).all(|(one, other)| one.is_some() && one == other))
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
