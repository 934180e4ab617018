//! Standard output, or a file that appears only when it is complete.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroU64;
use std::path::Path;

use super::background::MAX_ENCODERS;
use super::staged::{StagedFile, failure};
use super::text::{printable, stand_in};
use super::{Target, gzip};
use crate::field::Batch;
use crate::input::Compression;
use crate::model::ensure;
use crate::model::message::BadOutput;

pub type Writer = Box<dyn Write + Send>;

pub type BatchSink = Box<dyn FnMut(Batch) -> std::ops::ControlFlow<()> + Send>;

pub struct Destination {
    name: String,
    encoder: Encoder,
    staged: Option<StagedFile>,
    terminal: Option<Writer>,
    /// If a program takes the rows themselves, and no bytes.
    pub batches: Option<BatchSink>,
    pub has_colour: bool,
    /// How many may encode what is written to it.
    pub threads: usize,
    /// Whether every write goes out at once.
    pub is_unbuffered: bool,
    /// Whether a reader that goes away is ignored, because another output is still wanted.
    pub outlives_reader: bool,
}

enum Encoder {
    Plain(BufWriter<Writer>),
    Gzip(gzip::GzipWriter<File>),
    Bzip2(bzip2::write::BzEncoder<File>),
    Xz(Box<lzma_rust2::XzWriterMt<BufWriter<File>>>),
    Zstd(zstd::Encoder<'static, File>),
}

const BUFFER_BYTES: usize = 64 << 10;
const XZ_BLOCK_BYTES: u64 = 16 << 20;

impl Destination {
    fn new(name: String, encoder: Encoder, staged: Option<StagedFile>) -> Self {
        Self {
            name,
            encoder,
            staged,
            terminal: None,
            batches: None,
            has_colour: false,
            threads: 1,
            is_unbuffered: false,
            outlives_reader: false,
        }
    }

    pub fn writer(name: &str, writer: Writer) -> Self {
        Self::new(name.to_owned(), Encoder::plain(writer), None)
    }

    /// If it is a terminal, all goes through `terminal` instead.
    pub fn stdout(terminal: Option<Writer>) -> Self {
        let terminal =
            io::stdout().is_terminal().then(|| terminal.unwrap_or_else(|| Box::new(io::stdout())));
        Self { terminal, ..Self::writer("standard output", Box::new(io::stdout())) }
    }

    /// `path` is what the user called the `target`.
    pub fn open(
        path: &Path,
        target: Target,
        compression: Option<Compression>,
        threads: usize,
    ) -> io::Result<Self> {
        let name = path.display().to_string();
        let opened = match target {
            Target::Stdout => return Ok(Self::stdout(None)),
            Target::Stream(path) => {
                File::options().append(true).open(path).map(|file| (None, file))
            }
            Target::File(path) => {
                StagedFile::beside(&path).map(|(staged, file)| (Some(staged), file))
            }
        };
        match opened
            .and_then(|(staged, file)| Ok((staged, Encoder::new(file, compression, threads)?)))
        {
            Ok((staged, encoder)) => Ok(Self::new(name, encoder, staged)),
            Err(cause) => Err(failure(name, &cause)),
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        printable(&self.name)
    }

    /// Whether nothing shows until it is committed.
    pub fn is_pending(&self) -> bool {
        self.staged.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    /// Writes text whose only control characters are our own colours.
    pub fn write_styled(&mut self, text: &str) -> io::Result<()> {
        let written = match &mut self.terminal {
            Some(_) if text.is_empty() => Ok(()),
            Some(terminal) => terminal.write_all(text.as_bytes()),
            None => return self.write_all(text.as_bytes()),
        };
        written.map_err(|cause| failure(&self.name, &cause))
    }

    /// Gives a file its name. A destination that is dropped instead leaves nothing behind.
    pub fn commit(self) -> io::Result<()> {
        Self::commit_all([self])
    }

    /// No file takes its name unless all could be written.
    pub fn commit_all(destinations: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let mut files = Vec::new();
        for Self { name, encoder, staged, outlives_reader, .. } in destinations {
            checked(encoder.finish(), &name, outlives_reader)?;
            files.extend(staged);
        }
        StagedFile::commit_all(&files)
    }
}

fn checked(result: io::Result<()>, name: &str, outlives_reader: bool) -> io::Result<()> {
    match result {
        Err(cause) if outlives_reader && cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.map_err(|cause| failure(name, &cause)),
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ensure(self.batches.is_none(), BadOutput::NoRows)?;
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
            checked(self.encoder.writer().write_all(bytes), &self.name, self.outlives_reader)?;
            if self.is_unbuffered && !self.is_pending() {
                self.flush()?;
            }
        }
        Ok(bytes.len())
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        checked(self.encoder.writer().flush(), &self.name, self.outlives_reader)
    }
}

impl Encoder {
    fn plain(writer: Writer) -> Self {
        Self::Plain(BufWriter::with_capacity(BUFFER_BYTES, writer))
    }

    fn new(file: File, compression: Option<Compression>, threads: usize) -> io::Result<Self> {
        let workers = threads.min(MAX_ENCODERS) as u32;
        Ok(match compression {
            None => Self::plain(Box::new(file)),
            Some(Compression::Gzip) => Self::Gzip(gzip::GzipWriter::new(file, threads)?),
            Some(Compression::Bzip2) => {
                Self::Bzip2(bzip2::write::BzEncoder::new(file, bzip2::Compression::best()))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                // Even one worker, since without any the bytes would differ.
                encoder.multithread(workers)?;
                Self::Zstd(encoder)
            }
            Some(Compression::Xz) => {
                let mut options = lzma_rust2::XzOptions::with_preset(6);
                options.set_block_size(NonZeroU64::new(XZ_BLOCK_BYTES));
                Self::Xz(Box::new(lzma_rust2::XzWriterMt::new(
                    BufWriter::new(file),
                    options,
                    workers,
                )?))
            }
            Some(_) => return Err(BadOutput::OtherCompression.into()),
        })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(writer) => writer,
            Self::Gzip(writer) => writer,
            Self::Bzip2(writer) => writer,
            Self::Xz(writer) => writer,
            Self::Zstd(writer) => writer,
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(mut writer) => writer.flush(),
            Self::Gzip(writer) => writer.finish(),
            Self::Bzip2(writer) => writer.finish().map(drop),
            Self::Xz(writer) => writer.finish()?.flush(),
            Self::Zstd(writer) => writer.finish().map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn a_file_changes_only_on_commit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.pgn");
        fs::write(&path, "old").unwrap();
        for commits in [false, true] {
            let mut destination =
                Destination::open(&path, Target::from_path(&path), None, 1).unwrap();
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
