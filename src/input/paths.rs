//! Turns the inputs on a command line into a list of files.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Compression, InputError};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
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

/// Whether a file found in a directory or a zip archive is taken to hold games.
pub fn is_game_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    // macOS leaves a `._NAME` of metadata beside each file that it copies.
    if name.as_encoded_bytes().starts_with(b"._") {
        return false;
    }
    let is_games = |e: &str| e.eq_ignore_ascii_case("pgn") || e.eq_ignore_ascii_case("pdn");
    Compression::from_extension(path) == Some(Compression::Zip)
        || content_extension(path).is_some_and(is_games)
}

/// The extension that says what a file holds, behind any that says how it is packed.
pub fn content_extension(path: &Path) -> Option<&str> {
    let is_packed = Compression::from_extension(path).is_some();
    let plain = if is_packed { Path::new(path.file_stem()?) } else { path };
    plain.extension()?.to_str()
}

/// Lists directories in name order. No path at all means stdin.
pub fn expand(paths: &[PathBuf]) -> (Vec<Input>, Vec<InputError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    if paths.is_empty() {
        inputs.push(Input::Stdin);
    }
    for path in paths {
        if path.as_os_str() == "-" {
            inputs.push(Input::Stdin);
        } else if path.is_dir() {
            search(path, &mut inputs, &mut errors);
        } else {
            inputs.push(Input::File(path.clone()));
        }
    }
    (inputs, errors)
}

fn search(directory: &Path, inputs: &mut Vec<Input>, errors: &mut Vec<InputError>) {
    let found_before = inputs.len();
    for entry in WalkDir::new(directory).sort_by_file_name() {
        match entry {
            Ok(entry) if is_game_file(entry.path()) && !entry.path().is_dir() => {
                inputs.push(Input::File(entry.into_path()));
            }
            Ok(_) => {}
            Err(error) => {
                errors.push(InputError::new(directory.display(), io::Error::other(error)))
            }
        }
    }
    if inputs.len() == found_before {
        let cause = io::Error::other("no .pgn, .pdn or .zip file in this directory");
        errors.push(InputError::new(directory.display(), cause));
    }
}
