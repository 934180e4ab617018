//! Turns the inputs on a command line into a list of files.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Compression, InputError, database};
use crate::model::message::{BadInput, Remark};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum InputPath {
    Stdin,
    File(PathBuf),
}

impl InputPath {
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "-".to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    /// The size of a regular file, which can also be read twice. Pipes have none.
    pub fn size(&self) -> Option<u64> {
        let Self::File(path) = self else { return None };
        path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }
}

/// The files in folders and archives that are not named as games are, and so are not read.
#[derive(Debug, Clone, Default)]
pub struct PassedOver {
    pub count: u64,
    pub first_names: Vec<String>,
    /// What was left out of the databases that were read, or guessed about them.
    pub remarks: Vec<Remark>,
}

impl PassedOver {
    pub fn add(&mut self, name: impl ToString) {
        self.count += 1;
        if self.first_names.len() < 3 {
            self.first_names.push(name.to_string());
        }
    }
}

/// What is looked for in folders and archives.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum InputKind {
    #[default]
    Games,
    Documents,
}

impl InputKind {
    const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Games => &["pgn", "pdn", "cbh"],
            Self::Documents => {
                &["txt", "md", "markdown", "htm", "html", "xhtml", "epub", "fb2", "docx"]
            }
        }
    }

    /// Whether a member of an archive is needed for a database.
    pub fn includes_as_part(self, path: &Path) -> bool {
        self == Self::Games
            && database::part(path).is_some()
            && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"._")
    }

    /// Whether a file found in a directory or an archive is read.
    pub fn includes(self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        // macOS leaves a `._NAME` of metadata beside each file that it copies.
        if name.as_encoded_bytes().starts_with(b"._") {
            return false;
        }
        let is_sought = |own: &str| {
            self.extensions().iter().chain(&["tar"]).any(|one| own.eq_ignore_ascii_case(one))
        };
        Compression::from_extension(path).is_some_and(Compression::is_archive)
            || content_extension(path).is_some_and(is_sought)
    }
}

/// The extension that says what a file holds, behind any that says how it is packed.
pub fn content_extension(path: &Path) -> Option<&str> {
    let is_packed = Compression::from_extension(path).is_some();
    let plain = if is_packed { Path::new(path.file_stem()?) } else { path };
    plain.extension()?.to_str()
}

/// Lists directories in name order. No path at all means stdin.
pub fn expand(
    paths: &[PathBuf],
    input_kind: InputKind,
    others: &mut PassedOver,
) -> (Vec<InputPath>, Vec<InputError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    if paths.is_empty() {
        inputs.push(InputPath::Stdin);
    }
    // A pattern such as `base.*` names every file of a database.
    let databases = database_stems(paths.iter());
    for path in paths.iter().filter(|path| !is_companion(path, &databases)) {
        if path.as_os_str() == "-" {
            inputs.push(InputPath::Stdin);
        } else if path.is_dir() {
            search(path, input_kind, &mut inputs, others, &mut errors);
        } else {
            inputs.push(InputPath::File(path.clone()));
        }
    }
    (inputs, errors)
}

fn database_stems<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> HashSet<String> {
    paths
        .filter(|path| database::part(path) == Some("cbh"))
        .filter_map(|path| database::stem(path))
        .collect()
}

fn is_companion(path: &Path, databases: &HashSet<String>) -> bool {
    database::part(path) != Some("cbh")
        && database::stem(path).is_some_and(|stem| databases.contains(&stem))
}

fn search(
    directory: &Path,
    input_kind: InputKind,
    inputs: &mut Vec<InputPath>,
    others: &mut PassedOver,
    errors: &mut Vec<InputError>,
) {
    let (found_before, mut visited) = (inputs.len(), HashSet::new());
    // A folder that two links lead to is read once.
    let is_new = |entry: &walkdir::DirEntry| {
        !entry.file_type().is_dir()
            || entry.path().canonicalize().map_or(true, |folder| visited.insert(folder))
    };
    let walk = WalkDir::new(directory).follow_links(true).sort_by_file_name();
    let mut companions = Vec::new();
    for entry in walk.into_iter().filter_entry(is_new) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if input_kind.includes(entry.path()) => {
                inputs.push(InputPath::File(entry.into_path()))
            }
            Ok(entry) if database::stem(entry.path()).is_some() => {
                companions.push(entry.into_path())
            }
            Ok(entry) => others.add(entry.path().display()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(ref error)
                if let Some(link) = error.path()
                    && link.is_symlink()
                    && !link.exists()
                    && !input_kind.includes(link) =>
            {
                others.add(link.display());
            }
            Err(error) => {
                errors.push(InputError::new(directory.display(), io::Error::other(error)))
            }
        }
    }
    let databases = database_stems(
        inputs[found_before..]
            .iter()
            .filter_map(|input| if let InputPath::File(path) = input { Some(path) } else { None }),
    );
    companions
        .iter()
        .filter(|path| !is_companion(path, &databases))
        .for_each(|path| others.add(path.display()));
    if inputs.len() == found_before {
        let cause = if input_kind == InputKind::Games {
            BadInput::NoGameFiles
        } else {
            BadInput::NoDocuments
        };
        errors.push(InputError::new(directory.display(), cause.into()));
    }
}
