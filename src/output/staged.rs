//! A file that is written beside its target, and takes its name only when it is complete.

use crate::model::message::BadOutput;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The temporary files that exist now.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary file of every unfinished [`Output`](crate::Output), and calls `exit` while
/// no other can be made or renamed. It is meant for a program that is being interrupted.
///
/// ```
/// let mut has_ended = false;
/// scoresheet::abandon_outputs(|| has_ended = true);
/// assert!(has_ended);
/// ```
pub fn abandon_outputs(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// Dropping it leaves nothing behind.
pub struct StagedFile {
    pub temporary: PathBuf,
    pub target: PathBuf,
}

impl StagedFile {
    /// An empty file with the owner and permissions that `target` has, or would get.
    pub fn beside(target: &Path) -> io::Result<(Self, File)> {
        let old = fs::metadata(target).ok();
        if let Some(old) = &old {
            // A rename would get past the permissions, which are there to protect the file.
            if old.permissions().readonly() {
                return Err(BadOutput::ReadOnly.into());
            }
            File::options().append(true).open(target)?;
        }
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let mut paths = unfinished();
        let mut builder = tempfile::Builder::new();
        let made = builder.prefix(".scoresheet-").suffix(".tmp").make_in(folder_of(target), create);
        let (file, temporary) = made?.keep()?;
        paths.insert(temporary.clone());
        drop(paths);
        let staged = Self { temporary, target: target.to_owned() };
        if let Some(old) = old {
            // Only a privileged user may give a file away; for others it stays their own.
            #[cfg(unix)]
            let _ = {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(&file, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(&file, None, Some(old.gid())))
            };
            file.set_permissions(old.permissions())?;
        }
        Ok((staged, file))
    }

    /// Puts all the files on the disk before any of them takes its name.
    pub fn commit_all(files: &[Self]) -> io::Result<()> {
        let each = |step: fn(&Self) -> io::Result<()>| {
            files.iter().try_for_each(|file| {
                step(file).map_err(|cause| failure(file.target.display(), &cause))
            })
        };
        each(|file| File::options().append(true).open(&file.temporary)?.sync_all())?;
        let no_signal_meanwhile = unfinished();
        each(|file| fs::rename(&file.temporary, &file.target))?;
        drop(no_signal_meanwhile);
        for folder in files.iter().map(|file| folder_of(&file.target)).collect::<BTreeSet<_>>() {
            // Not every system can sync a folder, and the files are whole either way.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }
}

impl Drop for StagedFile {
    fn drop(&mut self) {
        let mut paths = unfinished();
        paths.remove(&self.temporary);
        // After a commit there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Keeps the kind, by which a closed pipe is told from a full disk.
pub fn failure(name: impl std::fmt::Display, cause: &io::Error) -> io::Error {
    BadOutput::At { name: name.to_string(), cause: cause.into() }.into()
}
