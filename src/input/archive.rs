//! The members of a zip, 7z, tar or ChessBase archive, unpacked in turn on a thread of their own.

use std::io::{self, BufReader, Read, Seek};
use std::iter::Flatten;
use std::path::Path;
use std::sync::mpsc::{IntoIter, SyncSender, sync_channel};

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;

use super::compression::MAX_DECODER_KIB;
use super::prefetch::Prefetch;
use super::{Compression, InputKind, detect};
use crate::model::ensure;
use crate::model::message::BadInput;

pub const OFFICE_INDEX: &str = "_rels/.rels";
pub const EPUB_INDEX: &str = "META-INF/container.xml";

/// Whether a zip archive is one document, not a collection of them.
pub fn is_document(file: &mut (impl Read + Seek)) -> io::Result<bool> {
    let has_mark = |zip: ZipArchive<_>| {
        [OFFICE_INDEX, "word/document.xml", EPUB_INDEX]
            .iter()
            .any(|name| zip.index_for_name(name).is_some())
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
type MemberMessage = io::Result<Option<Member>>;

/// Small members are handed over together, since waking a thread costs more than unpacking one.
const GROUP_MEMBERS: usize = 64;
const TAR_BLOCK: u64 = 512;

const SMALL_BYTES: u64 = 16 << 10;

pub struct Members(Flatten<IntoIter<Vec<MemberMessage>>>);

impl Members {
    pub fn of_zip(
        file: impl Read + Seek + Send + 'static,
        input_kind: InputKind,
    ) -> io::Result<Self> {
        Self::spawn(Compression::Zip, input_kind, |outlet| {
            let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|cause| match cause
                .to_string()
                .contains("Multi-disk")
            {
                true => io::Error::from(BadInput::SplitZip),
                false => cause.into(),
            })?;
            if archive.has_duplicate_names() {
                return Err(BadInput::RepeatedMember.into());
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

    pub fn of_7z(
        file: impl Read + Seek + Send + 'static,
        input_kind: InputKind,
    ) -> io::Result<Self> {
        Self::spawn(Compression::SevenZip, input_kind, |outlet| {
            let (file, limit) = (BufReader::new(file), MAX_DECODER_KIB as usize);
            let mut archive = ArchiveReader::new_with_memory_limit(file, Password::empty(), limit)
                .map_err(explain_7z)?;
            archive.set_thread_count(1);
            let files = archive.archive().files.iter().filter(|entry| !entry.is_directory());
            let (is_alone, mut indices) = (files.count() == 1, 0..);
            let each = archive.for_each_entries_with_decision(|entry, content| {
                let (name, index) = (entry.name().to_owned(), indices.next().unwrap_or(0));
                let goes_on =
                    entry.is_directory() || outlet.send(name, index, is_alone, || Ok(content));
                Ok(if goes_on { EntryDecision::Continue } else { EntryDecision::Stop })
            });
            each.map_err(explain_7z)
        })
    }

    pub fn of_tar(stream: impl Read + Send + 'static, input_kind: InputKind) -> io::Result<Self> {
        Self::spawn(Compression::Tar, input_kind, |outlet| {
            let (mut archive, mut end) = (tar::Archive::new(Measured(0, stream)), 0);
            // Joined archives have an end marker in the middle.
            archive.set_ignore_zeros(true);
            for (index, entry) in archive.entries()?.enumerate() {
                let entry = entry?;
                end = (entry.raw_file_position() + entry.header().entry_size()?)
                    .next_multiple_of(TAR_BLOCK);
                let (name, kind) = (decode_name(&entry.path_bytes()), entry.header().entry_type());
                let goes_on = match kind.is_file() || kind.is_gnu_sparse() {
                    true => outlet.send(name, index, false, || Ok(Exact(entry.size(), entry))),
                    false => {
                        kind.is_dir() || kind.is_pax_global_extensions() || outlet.pass_over(name)
                    }
                };
                if !goes_on {
                    return Ok(());
                }
            }
            // Cut between two members, it would pass for whole.
            ensure(archive.into_inner().0 >= end + TAR_BLOCK, BadInput::TarWithoutEnd)
        })
    }

    #[cfg(feature = "chessbase")]
    pub fn of_cbv(stream: impl Read + Send + 'static, input_kind: InputKind) -> io::Result<Self> {
        Self::spawn(Compression::Cbv, input_kind, |outlet| {
            super::chessbase::cbv::each_member(BufReader::new(stream), |name, content| {
                outlet.send(decode_name(name).replace('\\', "/"), 0, false, || Ok(content))
            })
        })
    }

    fn spawn(
        format: Compression,
        input_kind: InputKind,
        unpack: impl FnOnce(&mut MemberSender) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, members) = sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut outlet = MemberSender { sender, group: Vec::new(), format, input_kind };
            let end = unpack(&mut outlet).map(|()| None).map_err(|cause| format.damaged(cause));
            outlet.add(end, true);
        })?;
        Ok(Self(members.into_iter().flatten()))
    }

    pub fn next(&mut self) -> io::Result<Option<Member>> {
        self.0.next().ok_or(BadInput::UnpackingStopped)?
    }
}

struct MemberSender {
    sender: SyncSender<Vec<MemberMessage>>,
    group: Vec<MemberMessage>,
    format: Compression,
    input_kind: InputKind,
}

impl MemberSender {
    /// A lone member was surely meant, whatever it is called. False if nobody is listening.
    fn send<R: Read>(
        &mut self,
        name: String,
        index: usize,
        is_alone: bool,
        open: impl FnOnce() -> io::Result<R>,
    ) -> bool {
        if !is_alone
            && !self.input_kind.includes(Path::new(&name))
            && !self.input_kind.includes_as_part(Path::new(&name))
        {
            return self.pass_over(name);
        }
        let (chunks, content) = Prefetch::channel(super::prefetch::BYTES_AHEAD);
        let format = self.format;
        let mut start = Vec::new();
        let rest = open().and_then(|mut rest| {
            let read = rest.by_ref().take(SMALL_BYTES).read_to_end(&mut start);
            Ok((read.map_err(|cause| format.damaged(cause))? as u64 == SMALL_BYTES).then_some(rest))
        });
        chunks.send(start);
        let is_wanted =
            self.add(Ok(Some(Member::Games(name, index, content))), matches!(rest, Ok(Some(_))));
        let sent = rest.and_then(|rest| match rest.filter(|_| is_wanted) {
            Some(rest) => chunks.send_all(rest).map(drop).map_err(|cause| format.damaged(cause)),
            None => Ok(()),
        });
        chunks.finish(sent);
        is_wanted
    }

    fn pass_over(&mut self, name: String) -> bool {
        self.add(Ok(Some(Member::Other(name))), false)
    }

    fn add(&mut self, message: MemberMessage, is_urgent: bool) -> bool {
        self.group.push(message);
        !is_urgent && self.group.len() < GROUP_MEMBERS
            || self.sender.send(std::mem::take(&mut self.group)).is_ok()
    }
}

fn explain_7z(cause: sevenz_rust2::Error) -> io::Error {
    use sevenz_rust2::Error::{MaybeBadPassword, PasswordRequired, UnsupportedCompressionMethod};
    match cause {
        PasswordRequired | MaybeBadPassword(_) => BadInput::Encrypted7z.into(),
        UnsupportedCompressionMethod(method) if method.contains("AES") => {
            BadInput::Encrypted7z.into()
        }
        UnsupportedCompressionMethod(method) => BadInput::Method7z { method }.into(),
        other => io::Error::other(other),
    }
}

/// A reader, and how many bytes it has given.
struct Measured<R>(u64, R);

impl<R: Read> Read for Measured<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1.read(out).inspect(|&read| self.0 += read as u64)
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
