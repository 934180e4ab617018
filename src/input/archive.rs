//! The members of a zip, 7z or tar archive, unpacked in turn on a thread of their own.

use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;

use super::compression::MAX_DECODER_KIB;
use super::prefetch::Prefetch;
use super::{Compression, Sought, detect};

pub const DOCX_TEXT: &str = "word/document.xml";
pub const EPUB_INDEX: &str = "META-INF/container.xml";

/// Whether a zip archive is one document, not a collection of them.
pub fn is_document(file: &mut (impl Read + Seek)) -> io::Result<bool> {
    let has_mark = |zip: ZipArchive<_>| {
        [DOCX_TEXT, EPUB_INDEX].iter().any(|name| zip.index_for_name(name).is_some())
    };
    let is_document = ZipArchive::new(BufReader::new(&mut *file)).is_ok_and(has_mark);
    file.rewind().map(|()| is_document)
}

pub enum Member {
    /// With its name, and its index in the archive.
    Games(String, usize, Prefetch),
    Other(String),
}

/// `None` marks the end, so that a thread that died is not taken for a complete archive.
type Message = io::Result<Option<Member>>;

pub struct Members(Receiver<Message>);

impl Members {
    pub fn of_zip(file: impl Read + Seek + Send + 'static, sought: Sought) -> io::Result<Self> {
        Self::spawn(Compression::Zip, sought, |outlet| {
            let mut archive = ZipArchive::new(BufReader::new(file))?;
            if archive.has_duplicate_names() {
                let cause =
                    "two of its members have one name, and only one could be read; unpack it first";
                return Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
            }
            let names = archive.file_names_raw().map(decode_name).zip(0..);
            let mut files: Vec<_> = names.filter(|(name, _)| !name.ends_with('/')).collect();
            files.sort();
            let is_alone = files.len() == 1;
            for (name, index) in files {
                if !outlet.send(name, index, is_alone, || Ok(archive.by_index(index)?)) {
                    break;
                }
            }
            Ok(())
        })
    }

    pub fn of_7z(file: impl Read + Seek + Send + 'static, sought: Sought) -> io::Result<Self> {
        Self::spawn(Compression::SevenZip, sought, |outlet| {
            let (file, limit) = (BufReader::new(file), MAX_DECODER_KIB as usize);
            let mut archive = ArchiveReader::new_with_memory_limit(file, Password::empty(), limit)
                .map_err(io::Error::other)?;
            archive.set_thread_count(1);
            let files = archive.archive().files.iter().filter(|entry| !entry.is_directory());
            let (is_alone, mut indices) = (files.count() == 1, 0..);
            let each = archive.for_each_entries_with_decision(|entry, content| {
                let (name, index) = (entry.name().to_owned(), indices.next().unwrap_or(0));
                let goes_on =
                    entry.is_directory() || outlet.send(name, index, is_alone, || Ok(content));
                Ok(if goes_on { EntryDecision::Continue } else { EntryDecision::Stop })
            });
            each.map_err(io::Error::other)
        })
    }

    pub fn of_tar(stream: impl Read + Send + 'static, sought: Sought) -> io::Result<Self> {
        Self::spawn(Compression::Tar, sought, |outlet| {
            let mut archive = tar::Archive::new(stream);
            // Joined archives have an end marker in the middle.
            archive.set_ignore_zeros(true);
            for (index, entry) in archive.entries()?.enumerate() {
                let entry = entry?;
                let (name, kind) = (decode_name(&entry.path_bytes()), entry.header().entry_type());
                let goes_on = match kind.is_file() || kind.is_gnu_sparse() {
                    true => outlet.send(name, index, false, || Ok(Exact(entry.size(), entry))),
                    false => {
                        kind.is_dir() || kind.is_pax_global_extensions() || outlet.pass_over(name)
                    }
                };
                if !goes_on {
                    break;
                }
            }
            Ok(())
        })
    }

    fn spawn(
        format: Compression,
        sought: Sought,
        unpack: impl FnOnce(&Outlet) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, members) = sync_channel(4);
        std::thread::Builder::new().spawn(move || {
            let outlet = Outlet { sender, format, sought };
            let end = unpack(&outlet).map(|()| None).map_err(|cause| match cause.kind() {
                io::ErrorKind::AlreadyExists => cause,
                _ => format.damaged(cause),
            });
            // The reader may have gone, which is its right.
            let _ = outlet.sender.send(end);
        })?;
        Ok(Self(members))
    }

    pub fn next(&self) -> io::Result<Option<Member>> {
        self.0.recv().map_err(|_| io::Error::other("unpacking stopped"))?
    }
}

struct Outlet {
    sender: SyncSender<Message>,
    format: Compression,
    sought: Sought,
}

impl Outlet {
    /// A lone member was surely meant, whatever it is called. False if nobody is listening.
    fn send<R: Read>(
        &self,
        name: String,
        index: usize,
        is_alone: bool,
        open: impl FnOnce() -> io::Result<R>,
    ) -> bool {
        if !is_alone && !self.sought.includes(Path::new(&name)) {
            return self.pass_over(name);
        }
        let (chunks, content) = Prefetch::channel();
        let is_wanted = self.sender.send(Ok(Some(Member::Games(name, index, content)))).is_ok();
        if is_wanted {
            let damaged = |cause| self.format.damaged(cause);
            let sent = open().and_then(|content| chunks.send_all(content).map_err(damaged));
            chunks.finish(sent.map(drop));
        }
        is_wanted
    }

    fn pass_over(&self, name: String) -> bool {
        self.sender.send(Ok(Some(Member::Other(name)))).is_ok()
    }
}

/// Names from DOS and old Windows are in whatever encoding the machine had.
fn decode_name(name: &[u8]) -> String {
    str::from_utf8(name)
        .map_or_else(|_| detect::guess(name, || None).charset.decode(name), Into::into)
        .into_owned()
}

/// A member of a tar archive, and how much of it is due. The crate ends a cut one without a word.
struct Exact<R>(u64, R);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let read = self.1.read(out)?;
        self.0 = self.0.saturating_sub(read as u64);
        if read == 0 && self.0 > 0 && !out.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(read)
    }
}
