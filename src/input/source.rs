//! Opens inputs, and unwraps compression and archives until only text is left.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::archive::{self, Member, Members};
use super::database::{self, PackedDatabases, Parts};
use super::live::{UnitEnd, read_unit};
use super::{Charset, Compression, InputError, InputKind, InputPath, PassedOver};
use super::{binary, json, temporary_failure, utf16};
use crate::model::ensure;
use crate::model::message::{BadInput, OverLimit};

/// Guesses about an input rest on this much of it, whatever the batch size or shard.
pub const PREFIX_BYTES: u64 = 256 << 10;
/// An archive can be made to contain itself.
const MAX_WRAPPINGS: usize = 4;

#[cfg(not(feature = "chessbase"))]
const NO_CHESSBASE: crate::model::message::Misuse =
    crate::model::message::Misuse::LacksFeature { feature: "chessbase" };

type ByteStream = Box<dyn Read + Send>;

#[derive(Debug, Clone, Default)]
pub struct SourceOptions {
    pub input_kind: InputKind,
    pub encoding: Option<Charset>,
    /// Set if what comes from a pipe is wanted as it arrives. The prefix is then its first unit.
    pub live: Option<UnitEnd>,
    /// How many threads take what is read.
    pub workers: usize,
    /// Counts bytes as they are stored, for a progress bar.
    pub bytes_read: Arc<AtomicU64>,
    pub passed_over: Arc<Mutex<PassedOver>>,
    /// Whether only the encodings are of interest, so that a ChessBase database need not be opened.
    pub is_probe: bool,
    /// For our own files, whose JSON holds no games.
    pub keeps_json: bool,
    /// What standard input is called.
    pub stdin_name: Option<String>,
}

impl SourceOptions {
    pub fn passed_over(&self) -> MutexGuard<'_, PassedOver> {
        self.passed_over.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file, a stream or a member of an archive, ready to be read as text.
pub struct Source {
    pub name: String,
    pub prefix: Vec<u8>,
    /// Given by the user, or UTF-16.
    pub charset: Option<Charset>,
    pub reader: ByteStream,
    /// From the outside in.
    pub wrappings: Vec<Compression>,
    /// Its index in an archive.
    pub member: Option<usize>,
    /// Whether reading ahead would wait for what has not been written yet.
    pub is_live: bool,
    /// Whether its games were in another format than the text that `reader` gives.
    pub is_converted: bool,
    /// If `reader` gives the very bytes of a file.
    file: Option<Counted<File>>,
}

impl Source {
    fn converted(
        name: String,
        wrappings: Vec<Compression>,
        text: impl Read + Send + 'static,
        live: Option<UnitEnd>,
    ) -> Self {
        let mut reader: ByteStream = Box::new(WholeGames { text, failure: None });
        let (prefix, charset) = (peek(&mut reader, PREFIX_BYTES, live), Some(Charset::Utf8));
        Self {
            name,
            prefix,
            charset,
            reader,
            wrappings,
            member: None,
            is_live: live.is_some(),
            is_converted: true,
            file: None,
        }
    }

    /// Reads only a range of a plain file, and returns its start. None if it cannot seek.
    pub fn narrow(
        &mut self,
        range: impl FnOnce(&mut File) -> io::Result<Range<u64>>,
    ) -> io::Result<Option<u64>> {
        let Some(mut file) = self.file.take() else { return Ok(None) };
        let range = range(&mut file.inner)?;
        file.seek(SeekFrom::Start(range.start))?;
        self.reader = Box::new(file.take(range.end - range.start));
        Ok(Some(range.start))
    }
}

enum Pending {
    Input(InputPath),
    Stream(ByteStream),
    Member(ByteStream, usize),
    /// The rest of an archive, and whether it has given games so far.
    Archive(Members, bool, PackedDatabases),
    Database(Parts),
}

struct PendingInput {
    name: String,
    content: Pending,
    wrappings: Vec<Compression>,
}

/// The sources of some inputs, in order. Each is opened only when it is asked for.
pub struct Sources {
    /// The next one last.
    entries: Vec<PendingInput>,
    options: SourceOptions,
    has_several: bool,
}

impl Sources {
    pub fn new(inputs: &[InputPath], options: SourceOptions) -> Self {
        let entry = |input: &InputPath| PendingInput {
            name: options
                .stdin_name
                .clone()
                .filter(|_| matches!(input, InputPath::Stdin))
                .unwrap_or_else(|| input.name()),
            content: Pending::Input(input.clone()),
            wrappings: Vec::new(),
        };
        Self {
            entries: inputs.iter().rev().map(entry).collect(),
            options,
            has_several: inputs.len() > 1,
        }
    }

    pub fn from_reader(name: &str, reader: ByteStream, options: SourceOptions) -> Self {
        let entry = PendingInput {
            name: name.to_owned(),
            content: Pending::Stream(reader),
            wrappings: Vec::new(),
        };
        Self { entries: vec![entry], options, has_several: false }
    }

    fn counted<R>(&self, inner: R) -> Counted<R> {
        Counted { inner, count: self.options.bytes_read.clone() }
    }

    /// Gives nothing for an archive, whose members are queued instead.
    fn open(&mut self, entry: PendingInput) -> io::Result<Option<Source>> {
        let PendingInput { name, content, mut wrappings } = entry;
        let (mut file, mut member) = (None, None);
        let mut reader: ByteStream = match content {
            Pending::Input(InputPath::Stdin) => Box::new(self.counted(io::stdin())),
            Pending::Input(InputPath::File(path))
                if self.options.input_kind == InputKind::Games
                    && database::part(&path) == Some("cbh") =>
            {
                return self
                    .open_database(name, wrappings, database::parts_beside(&path)?)
                    .map(Some);
            }
            Pending::Database(parts) => {
                return self.open_database(name, wrappings, parts).map(Some);
            }
            Pending::Input(InputPath::File(path)) => {
                let opened = File::open(path)?;
                file = opened.metadata()?.is_file().then(|| opened.try_clone()).transpose()?;
                Box::new(self.counted(opened))
            }
            Pending::Stream(reader) => reader,
            Pending::Member(reader, index) => {
                member = Some(index);
                reader
            }
            Pending::Archive(members, has_games, databases) => {
                return self
                    .queue_member(name, wrappings, members, has_games, databases)
                    .map(|()| None);
            }
        };
        let live = self.options.live.filter(|_| file.is_none() && member.is_none());
        while let Some(compression) =
            Compression::detect(&peek(&mut reader, Compression::MAGIC_BYTES, live))?
        {
            wrappings.push(compression);
            ensure(wrappings.len() <= MAX_WRAPPINGS, OverLimit::Wrappings)?;
            let (stored, input_kind) = (file.take(), self.options.input_kind);
            let members = match compression {
                Compression::Zip => {
                    let mut zip = seekable(stored, reader)?;
                    if input_kind == InputKind::Documents && archive::is_document(&mut zip)? {
                        let (prefix, reader) = (Vec::new(), Box::new(self.counted(zip)));
                        let (charset, is_live) = (None, false);
                        return Ok(Some(Source {
                            name,
                            prefix,
                            charset,
                            reader,
                            wrappings,
                            member,
                            is_live,
                            is_converted: false,
                            file: None,
                        }));
                    }
                    Members::of_zip(self.counted(zip), input_kind)
                }
                Compression::SevenZip => {
                    Members::of_7z(self.counted(seekable(stored, reader)?), input_kind)
                }
                Compression::Tar => Members::of_tar(reader, input_kind),
                Compression::Cbv if self.options.is_probe => {
                    return Ok(Some(Source::converted(name, wrappings, io::empty(), None)));
                }
                #[cfg(feature = "chessbase")]
                Compression::Cbv => Members::of_cbv(reader, input_kind),
                #[cfg(not(feature = "chessbase"))]
                Compression::Cbv => Err(NO_CHESSBASE.into()),
                _ => {
                    reader = Box::new(compression.decompress(reader, self.options.workers)?);
                    continue;
                }
            };
            self.entries.push(PendingInput {
                name,
                content: Pending::Archive(members?, false, PackedDatabases::default()),
                wrappings,
            });
            return Ok(None);
        }

        // A live stream of JSON has no end of a game to wait for.
        let is_live_json =
            live.is_some() && json::is_json(&peek(&mut reader, Compression::MAGIC_BYTES, live));
        let mut prefix = peek(
            &mut reader,
            if is_live_json { Compression::MAGIC_BYTES } else { PREFIX_BYTES },
            live,
        );
        let detected = utf16::detect(&prefix);
        let charset = match self.options.encoding {
            // `utf-16` names no byte order, so the content has the last word on that.
            Some(given) if given.is_utf16() => detected.or(Some(given)),
            given => given.or(detected),
        };
        if let Some(Charset::Utf16 { big_endian }) = charset {
            reader = Box::new(utf16::to_utf8(reader, big_endian));
            prefix = peek(&mut reader, PREFIX_BYTES, live);
            file = None;
        }
        if self.options.input_kind == InputKind::Games {
            if !self.options.keeps_json && json::is_json(&prefix) {
                return Ok(Some(Source::converted(
                    name,
                    wrappings,
                    json::to_pgn(reader, live.is_some())?,
                    live,
                )));
            }
            let is_named_packed =
                wrappings.is_empty() && Compression::from_extension(Path::new(&name)).is_some();
            binary::refuse(
                if self.options.keeps_json { "" } else { &name },
                &prefix,
                is_named_packed,
                &mut reader,
            )?;
        }
        let (is_live, file) = (live.is_some(), file.map(|file| self.counted(file)));
        Ok(Some(Source {
            name,
            prefix,
            charset,
            reader,
            wrappings,
            member,
            is_live,
            is_converted: false,
            file,
        }))
    }

    #[cfg(feature = "chessbase")]
    fn open_database(
        &self,
        name: String,
        wrappings: Vec<Compression>,
        parts: Parts,
    ) -> io::Result<Source> {
        if self.options.is_probe {
            return Ok(Source::converted(name, wrappings, io::empty(), None));
        }
        let text = super::chessbase::to_pgn(&name, parts, wrappings.is_empty(), &self.options)?;
        Ok(Source::converted(name, wrappings, text, None))
    }

    #[cfg(not(feature = "chessbase"))]
    fn open_database(&self, _: String, _: Vec<Compression>, _: Parts) -> io::Result<Source> {
        Err(NO_CHESSBASE.into())
    }

    /// Queues an archive's next file of games, and behind it the rest of the archive.
    fn queue_member(
        &mut self,
        name: String,
        wrappings: Vec<Compression>,
        mut members: Members,
        has_games: bool,
        mut databases: PackedDatabases,
    ) -> io::Result<()> {
        let pass_over = |member: String| self.options.passed_over().add(format!("{name}/{member}"));
        loop {
            match members.next()? {
                Some(Member::Games(member, index, mut content)) => {
                    if self.options.input_kind.includes_as_part(member.as_ref())
                        && databases.add(&member, Some(&mut content))?
                    {
                        continue;
                    }
                    let next = PendingInput {
                        name: format!("{name}/{member}"),
                        content: Pending::Member(Box::new(content), index),
                        wrappings: wrappings.clone(),
                    };
                    let rest = PendingInput {
                        name,
                        content: Pending::Archive(members, true, databases),
                        wrappings,
                    };
                    self.entries.extend([rest, next]);
                    return Ok(());
                }
                Some(Member::Other(member)) if databases.add(&member, None)? => {}
                Some(Member::Other(member)) => pass_over(member),
                None => break,
            }
        }
        let databases = databases.finish(pass_over);
        // A tar or 7z archive of something else may lie in any folder of games.
        let is_excused = has_games
            || !databases.is_empty()
            || self.has_several && wrappings != [Compression::Zip];
        self.entries.extend(databases.into_iter().rev().map(|(member, parts)| PendingInput {
            name: format!("{name}/{member}"),
            content: Pending::Database(parts),
            wrappings: wrappings.clone(),
        }));
        let is_for_games = self.options.input_kind == InputKind::Games;
        ensure(
            is_excused,
            if is_for_games { BadInput::NoGamesInArchive } else { BadInput::NoDocumentsInArchive },
        )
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
/// the games in front of it are still read. Of a live stream, only the first unit is waited for.
fn peek(reader: &mut ByteStream, length: u64, live: Option<UnitEnd>) -> Vec<u8> {
    let mut start = Vec::new();
    let game_end = match live {
        Some(end) => read_unit(reader, &mut start, length as usize, end),
        None => reader.by_ref().take(length).read_to_end(&mut start).map(|_| None),
    };
    let seen = start[..game_end.as_ref().ok().copied().flatten().unwrap_or(start.len())].to_vec();
    let mut rest = std::mem::replace(reader, Box::new(io::empty()));
    match game_end {
        Err(failure) => rest = Box::new(Failed(Some(failure))),
        // A terminal would wait for a second end of input.
        Ok(None) if (start.len() as u64) < length => rest = Box::new(io::empty()),
        Ok(_) => {}
    }
    *reader = Box::new(Cursor::new(start).chain(rest));
    seen
}

/// These archives keep their index at the end, so one that arrives as a stream must be stored.
fn seekable(stored: Option<File>, mut reader: ByteStream) -> io::Result<File> {
    let spool = || {
        let mut file = tempfile::tempfile().map_err(temporary_failure)?;
        io::copy(&mut reader, &mut file).map(|_| file)
    };
    let mut file = stored.map_or_else(spool, Ok)?;
    file.rewind().map(|()| file)
}

pub(super) struct Failed(pub Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// The reader takes the game in front of a failure for cut off. Converted games are whole, so the
/// start of another goes between.
struct WholeGames<R> {
    text: R,
    failure: Option<io::Chain<&'static [u8], Failed>>,
}

impl<R: Read> Read for WholeGames<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match &mut self.failure {
            Some(rest) => rest.read(out),
            None => self.text.read(out).or_else(|cause| {
                self.failure.insert(b"[Event \"?\"]\n"[..].chain(Failed(Some(cause)))).read(out)
            }),
        }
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
