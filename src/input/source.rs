//! Opens inputs, and unwraps compression and archives until only text is left.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::paths::is_game_file;
use super::prefetch::Prefetch;
use super::utf16::{self, Transcoder};
use super::{Charset, Compression, Decoder, Input, InputError, Shard};

/// Guesses about an input rest on this much of it, whatever the batch size or shard.
pub const PREFIX_BYTES: u64 = 256 << 10;
/// An archive can be made to contain itself.
const MAX_WRAPPINGS: usize = 4;

type Reader = Box<dyn Read + Send>;
type Archive = Arc<Mutex<ZipArchive<Counted<File>>>>;

#[derive(Debug, Clone, Default)]
pub struct SourceOptions {
    pub encoding: Option<Charset>,
    pub shard: Option<Shard>,
    /// Counts bytes as they are stored, for a progress bar.
    pub bytes_read: Arc<AtomicU64>,
}

/// A file, a stream or a member of a zip archive, ready to be read as text.
pub struct Source {
    pub name: String,
    pub decoder: Decoder,
    pub reader: Reader,
    /// From the outside in.
    pub wrappings: Vec<Compression>,
    /// Its index in a zip archive.
    pub member: Option<usize>,
    /// Where `reader` starts. Past 0, lines and games cannot be numbered.
    pub offset: u64,
    /// A shard that seeking could not apply.
    pub pending_shard: Option<Shard>,
}

enum Pending {
    Input(Input),
    Stream(Reader),
    Member(Archive, usize),
}

struct Entry {
    name: String,
    content: Pending,
    wrappings: Vec<Compression>,
}

/// The sources of some inputs, in order. Each is opened only when it is asked for.
pub struct Sources {
    /// The next one last.
    entries: Vec<Entry>,
    options: SourceOptions,
}

impl Sources {
    pub fn new(inputs: &[Input], options: SourceOptions) -> Self {
        let entry = |input: &Input| Entry {
            name: input.name(),
            content: Pending::Input(input.clone()),
            wrappings: Vec::new(),
        };
        Self { entries: inputs.iter().rev().map(entry).collect(), options }
    }

    pub fn from_reader(name: &str, reader: Reader, options: SourceOptions) -> Self {
        let entry = Entry {
            name: name.to_owned(),
            content: Pending::Stream(reader),
            wrappings: Vec::new(),
        };
        Self { entries: vec![entry], options }
    }

    fn counted<R>(&self, inner: R) -> Counted<R> {
        Counted { inner, count: self.options.bytes_read.clone() }
    }

    /// Gives nothing for a zip archive, whose members are queued instead.
    fn open(&mut self, entry: Entry) -> io::Result<Option<Source>> {
        let Entry { name, content, mut wrappings } = entry;
        let (mut file, mut member) = (None, None);
        let mut reader: Reader = match content {
            Pending::Input(Input::Stdin) => Box::new(self.counted(io::stdin())),
            Pending::Input(Input::File(path)) => {
                let opened = File::open(path)?;
                file = opened.metadata()?.is_file().then(|| opened.try_clone()).transpose()?;
                Box::new(self.counted(opened))
            }
            Pending::Stream(reader) => reader,
            Pending::Member(archive, index) => {
                member = Some(index);
                Box::new(read_member(archive, index)?)
            }
        };
        while let Some(compression) =
            Compression::detect(&peek(&mut reader, Compression::MAGIC_BYTES))?
        {
            wrappings.push(compression);
            if wrappings.len() > MAX_WRAPPINGS {
                return Err(io::Error::other("archives are nested too deeply"));
            }
            let stored = file.take();
            if compression == Compression::Zip {
                let stored = stored.map_or_else(|| spool(reader), Ok)?;
                return self.queue_members(&name, stored, &wrappings).map(|()| None);
            }
            reader = Box::new(compression.decompress(reader)?);
        }

        let mut prefix = peek(&mut reader, PREFIX_BYTES);
        let detected = utf16::detect(&prefix);
        let charset = match self.options.encoding {
            // `utf-16` names no byte order, so the content has the last word on that.
            Some(given) if given.is_utf16() => detected.or(Some(given)),
            given => given.or(detected),
        };
        if let Some(Charset::Utf16 { big_endian }) = charset {
            reader = Box::new(Transcoder::new(reader, big_endian));
            prefix = peek(&mut reader, PREFIX_BYTES);
            file = None;
        }
        let (mut offset, mut pending_shard) = (0, self.options.shard);
        if let Some(mut file) = file
            && let Some(shard) = pending_shard.take()
        {
            let range = shard.byte_range(&mut file)?;
            offset = file.seek(SeekFrom::Start(range.start))?;
            reader = Box::new(self.counted(file.take(range.end - range.start)));
        }
        let decoder = Decoder::new(prefix, charset);
        Ok(Some(Source { name, decoder, reader, wrappings, member, offset, pending_shard }))
    }

    fn queue_members(
        &mut self,
        name: &str,
        file: File,
        wrappings: &[Compression],
    ) -> io::Result<()> {
        let archive =
            ZipArchive::new(self.counted(file)).map_err(|e| Compression::Zip.damaged(e))?;
        let mut members = Vec::new();
        for (index, member) in archive.file_names().enumerate() {
            let member = member.map_err(|cause| Compression::Zip.damaged(cause))?;
            if !member.ends_with('/') {
                members.push((member.into_owned(), index));
            }
        }
        // A lone member was surely meant, whatever it is called.
        if members.len() > 1 {
            members.retain(|(member, _)| is_game_file(Path::new(member)));
        }
        if members.is_empty() {
            return Err(io::Error::other("no .pgn or .pdn file in this archive"));
        }
        members.sort();
        let archive = Arc::new(Mutex::new(archive));
        self.entries.extend(members.into_iter().rev().map(|(member, index)| Entry {
            name: format!("{name}/{member}"),
            content: Pending::Member(archive.clone(), index),
            wrappings: wrappings.to_vec(),
        }));
        Ok(())
    }
}

impl Iterator for Sources {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let entry = self.entries.pop()?;
            let name = entry.name.clone();
            if let Some(opened) = self.open(entry).transpose() {
                return Some(opened.map_err(|cause| InputError::new(name, cause)));
            }
        }
    }
}

/// Reads ahead and puts the bytes back. A failure is put back too, behind the bytes, so that
/// the games in front of it are still read.
fn peek(reader: &mut Reader, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    let result = reader.by_ref().take(length).read_to_end(&mut start);
    let mut rest = std::mem::replace(reader, Box::new(io::empty()));
    match result {
        Err(failure) => rest = Box::new(Failed(Some(failure))),
        // A terminal would wait for a second end of input.
        Ok(read) if (read as u64) < length => rest = Box::new(io::empty()),
        Ok(_) => {}
    }
    *reader = Box::new(Cursor::new(start.clone()).chain(rest));
    start
}

/// A zip archive keeps its index at the end, so one that arrives as a stream must be stored.
fn spool(mut reader: Reader) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut reader, &mut file)?;
    Ok(file)
}

fn read_member(archive: Archive, index: usize) -> io::Result<Prefetch> {
    Prefetch::spawn(move |feed| {
        let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
        let member = archive.by_index(index).map_err(io::Error::other)?;
        feed.pour(member).map_err(|cause| Compression::Zip.damaged(cause))
    })
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

struct Counted<R> {
    inner: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(out)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }
}
