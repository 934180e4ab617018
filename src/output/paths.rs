//! Which files a run reads and writes, so that no output lands on an input or on another output.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::staged::folder_of;
use crate::model::message::BadOutput;

/// Where a path leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Stdout,
    /// A device, a pipe or an open descriptor. It cannot be replaced, only appended to.
    Stream(PathBuf),
    /// Behind any symbolic links, which stay as they are.
    File(PathBuf),
}

impl Target {
    pub fn from_path(path: &Path) -> Self {
        const MOST_LINKS: usize = 40;
        let mut at = path.to_owned();
        for _ in 0..MOST_LINKS {
            let folder = folder_of(&at).canonicalize().unwrap_or_else(|_| folder_of(&at).into());
            let name = at.file_name().unwrap_or_default();
            let is_descriptor = folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder.starts_with("/dev"));
            if path.as_os_str() == "-" || is_descriptor && name == "1" {
                return Self::Stdout;
            } else if is_descriptor {
                return Self::Stream(path.to_owned());
            }
            match fs::read_link(&at) {
                Ok(next) => at = folder.join(next),
                Err(_) if fs::metadata(&at).is_ok_and(|old| !old.is_file()) => break,
                Err(_) => return Self::File(folder.join(name)),
            }
        }
        Self::Stream(path.to_owned())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum FileId {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    /// None for what any number may share, such as a terminal or `/dev/null`.
    fn from_path(path: &Path) -> Option<Self> {
        fs::metadata(path)
            .map_or_else(|_| Some(Self::Path(path.to_owned())), |old| Self::existing(path, &old))
    }

    #[cfg(unix)]
    fn existing(_: &Path, metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        (metadata.is_file() || metadata.file_type().is_fifo())
            .then(|| Self::Inode(metadata.dev(), metadata.ino()))
    }

    #[cfg(not(unix))]
    fn existing(path: &Path, metadata: &Metadata) -> Option<Self> {
        path.canonicalize().ok().filter(|_| metadata.is_file()).map(Self::Path)
    }
}

#[derive(Debug, Default, Clone)]
pub struct PathsInUse {
    inputs: HashSet<FileId>,
    outputs: HashSet<FileId>,
}

impl PathsInUse {
    /// `-` is standard input.
    pub fn add_input(&mut self, path: &Path) {
        let path = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
        self.inputs.extend(FileId::from_path(path));
    }

    pub fn is_input(&self, path: &Path) -> bool {
        FileId::from_path(path).is_some_and(|file| self.inputs.contains(&file))
    }

    pub fn add_output(&mut self, path: &Path) -> io::Result<Target> {
        let target = Target::from_path(path);
        let (name, file) = match &target {
            Target::Stdout => {
                ("standard output".into(), FileId::from_path(Path::new("/dev/stdout")))
            }
            Target::Stream(real) | Target::File(real) => {
                (path.to_string_lossy(), FileId::from_path(real))
            }
        };
        let name = name.into_owned();
        match file {
            Some(file) if self.inputs.contains(&file) => Err(BadOutput::AlsoInput { name }.into()),
            Some(file) if !self.outputs.insert(file.clone()) => {
                Err(BadOutput::TwoOutputs { name }.into())
            }
            _ => Ok(target),
        }
    }
}
