//! Standard output, or a file that appears only when it is complete.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use tempfile::TempPath;

use super::text::{printable, stand_in};
use crate::input::Compression;

pub struct Destination {
    name: String,
    encoder: Encoder,
    /// The temporary file, and the name that it is to get.
    pending: Option<(TempPath, PathBuf)>,
    /// On a terminal, the bar that has to make way.
    terminal: Option<ProgressBar>,
}

enum Encoder {
    Stdout(BufWriter<io::Stdout>),
    Plain(BufWriter<File>),
    Gzip(flate2::write::GzEncoder<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
}

const BUFFER_BYTES: usize = 64 << 10;

impl Destination {
    pub fn stdout(progress: ProgressBar) -> Self {
        Self {
            name: "standard output".to_owned(),
            encoder: Encoder::Stdout(BufWriter::with_capacity(BUFFER_BYTES, io::stdout())),
            pending: None,
            terminal: io::stdout().is_terminal().then_some(progress),
        }
    }

    /// Compresses if the name asks for it.
    pub fn file(path: &Path) -> io::Result<Self> {
        Self::compressed(path, Compression::from_extension(path))
    }

    pub fn compressed(path: &Path, compression: Option<Compression>) -> io::Result<Self> {
        let name = path.display().to_string();
        let opened =
            open(path).and_then(|(file, pending)| Ok((Encoder::new(file, compression)?, pending)));
        let (encoder, pending) = opened.map_err(|cause| failure(&name, &cause))?;
        Ok(Self { name, encoder, pending, terminal: None })
    }

    pub fn name(&self) -> Cow<'_, str> {
        printable(&self.name)
    }

    /// Whether nothing shows until it is committed.
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.encoder, Encoder::Stdout(_))
    }

    /// Writes text whose only control characters are our own colours.
    pub fn write_styled(&mut self, text: &str) -> io::Result<()> {
        let written = match &self.terminal {
            Some(_) if text.is_empty() => Ok(()),
            Some(bar) => bar
                .suspend(|| anstream::AutoStream::always(io::stdout()).write_all(text.as_bytes())),
            None => self.encoder.writer().write_all(text.as_bytes()),
        };
        written.map_err(|cause| failure(&self.name, &cause))
    }

    /// Gives a file its name. A destination that is dropped instead leaves nothing behind.
    pub fn commit(self) -> io::Result<()> {
        let committed = self.encoder.finish().and_then(|file| match file.zip(self.pending) {
            Some((file, (temporary, target))) => {
                file.sync_data()?;
                Ok(temporary.persist(target)?)
            }
            None => Ok(()),
        });
        committed.map_err(|cause| failure(&self.name, &cause))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_terminal() {
            let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            let safe = |character| match character {
                '\n' | '\r' => '\n',
                '\t' => '\t',
                _ => stand_in(character),
            };
            // The progress bar would wipe out an unfinished line.
            let end = (!text.is_empty() && !text.ends_with(['\n', '\r'])).then_some('\n');
            self.write_styled(&text.chars().map(safe).chain(end).collect::<String>())?;
        } else {
            self.encoder.writer().write_all(bytes).map_err(|cause| failure(&self.name, &cause))?;
        }
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.writer().flush().map_err(|cause| failure(&self.name, &cause))
    }
}

/// Keeps the kind, by which a closed pipe is told from a full disk.
pub(super) fn failure(name: impl std::fmt::Display, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write {name}: {cause}"))
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // A device or a pipe cannot be replaced.
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Ok((File::options().write(true).open(path)?, None));
    }
    // A symbolic link stays one; the file behind it is replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (file, temporary) = temporary_beside(&target)?;
    Ok((file, Some((temporary, target))))
}

/// A new file with the owner and permissions that `target` has, or would get.
pub(super) fn temporary_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut builder = tempfile::Builder::new();
    let made = builder
        .prefix(".scoresheet-")
        .suffix(".tmp")
        .make_in(folder.unwrap_or(Path::new(".")), create);
    let (file, temporary) = made?.into_parts();
    if let Ok(old) = fs::metadata(target) {
        // Only a privileged user may give a file away; for others it stays their own.
        #[cfg(unix)]
        let _ = {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())))
        };
        file.set_permissions(old.permissions())?;
    }
    Ok((file, temporary))
}

impl Encoder {
    fn new(file: File, compression: Option<Compression>) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(BufWriter::with_capacity(BUFFER_BYTES, file)),
            Some(Compression::Gzip) => {
                Self::Gzip(flate2::write::GzEncoder::new(file, flate2::Compression::default()))
            }
            Some(Compression::Bzip2) => {
                Self::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::best()))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Self::Zstd(encoder)
            }
            Some(Compression::Zip) => {
                return Err(io::Error::other("zip is only read; use .zst, .gz or .bz2"));
            }
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(writer) => writer,
            Self::Plain(writer) => writer,
            Self::Gzip(writer) => writer,
            Self::Bzip2(writer) => writer,
            Self::Zstd(writer) => writer,
        }
    }

    fn finish(self) -> io::Result<Option<File>> {
        match self {
            Self::Stdout(mut writer) => writer.flush().map(|()| None),
            Self::Plain(writer) => Ok(Some(writer.into_inner()?)),
            Self::Gzip(writer) => writer.finish().map(Some),
            Self::Bzip2(writer) => writer.finish().map(Some),
            Self::Zstd(writer) => writer.finish().map(Some),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changes_only_on_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.pgn");
        fs::write(&path, "old").unwrap();
        for commits in [false, true] {
            let mut destination = Destination::file(&path).unwrap();
            destination.write_all(b"new").unwrap();
            destination.flush().unwrap();
            assert_eq!(fs::read(&path).unwrap(), b"old");
            if commits {
                destination.commit().unwrap();
            }
        }
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
