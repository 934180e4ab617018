//! Replaces a file by its repaired self, packed as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Joiner, RecordChunk};
use crate::input::{Compression, temporary_failure};
use crate::model::message::BadOutput;
use crate::output::{Destination, Target, failure};
use crate::run::Origin;

/// The new text waits in a nameless file, so nothing is packed unless something has changed.
pub struct InPlaceRewrite {
    path: PathBuf,
    spool: File,
    spooled: u64,
    wrappings: Vec<Compression>,
    /// By their index in a zip archive. Any other file is one member.
    members: BTreeMap<usize, RewrittenMember>,
    is_damaged: bool,
}

struct RewrittenMember {
    joiner: Joiner,
    spooled: Range<u64>,
    is_changed: bool,
}

impl InPlaceRewrite {
    pub fn new(path: &Path) -> io::Result<Self> {
        // The system's own folder may be small, or held in memory.
        let beside =
            path.canonicalize().ok().and_then(|path| tempfile::tempfile_in(path.parent()?).ok());
        let spool = beside
            .map_or_else(tempfile::tempfile, Ok)
            .map_err(|cause| failure(path.display(), &cause))?;
        Ok(Self {
            path: path.to_owned(),
            spool,
            spooled: 0,
            wrappings: Vec::new(),
            members: BTreeMap::new(),
            is_damaged: false,
        })
    }

    pub fn write<'a, L: 'a>(
        &mut self,
        origin: &Arc<Origin>,
        chunks: impl Iterator<Item = RecordChunk<'a, L>>,
        is_changed: bool,
    ) -> io::Result<()> {
        let start = self.spooled;
        let new = || RewrittenMember {
            joiner: Joiner::new(None),
            spooled: start..start,
            is_changed: false,
        };
        let (member, mut bytes) =
            (self.members.entry(origin.member.unwrap_or(0)).or_insert_with(new), Vec::new());
        for chunk in chunks {
            // Decoding put this character in the place of what was not UTF-16.
            self.is_damaged |= chunk.charset.is_utf16()
                && memchr::memmem::find(chunk.bytes, "\u{fffd}".as_bytes()).is_some();
            member.joiner.append(origin, &chunk, &mut bytes);
        }
        self.spooled += bytes.len() as u64;
        member.spooled.end = self.spooled;
        member.is_changed |= is_changed;
        if origin.wrappings.len() > self.wrappings.len() {
            self.wrappings.clone_from(&origin.wrappings);
        }
        self.spool.write_all(&bytes).map_err(|cause| failure(self.path.display(), &cause))
    }

    /// Leaves a file alone in which nothing has changed.
    pub fn commit(mut self) -> io::Result<()> {
        let name = self.path.display().to_string();
        let refusal = |cause: BadOutput| Err(failure(&name, &cause.into()));
        let (mut content, compression) = match self.wrappings[..] {
            _ if !self.members.values().any(|member| member.is_changed) => return Ok(()),
            _ if self.is_damaged => {
                return refusal(BadOutput::DamagedUtf16);
            }
            [Compression::Zip] => (self.repack().map_err(|cause| failure(&name, &cause))?, None),
            [.., Compression::Tar | Compression::SevenZip | Compression::Cbv] => {
                return refusal(BadOutput::ReadOnlyArchive);
            }
            [] | [_] => (self.spool, self.wrappings.first().copied()),
            _ => return refusal(BadOutput::NestedArchive),
        };
        let mut destination =
            Destination::open(&self.path, Target::from_path(&self.path), compression, 1)?;
        content.rewind()?;
        io::copy(&mut content, &mut destination)?;
        destination.commit()
    }

    fn repack(&mut self) -> io::Result<File> {
        let mut old = ZipArchive::new(File::open(&self.path)?)?;
        let mut new = ZipWriter::new(tempfile::tempfile().map_err(temporary_failure)?);
        new.set_raw_comment(old.comment().into())?;
        for index in 0..old.len() {
            let entry = old.by_index_raw(index)?;
            let Some(RewrittenMember { spooled, .. }) =
                self.members.get(&index).filter(|member| member.is_changed)
            else {
                new.raw_copy_file(entry)?;
                continue;
            };
            let length = spooled.end - spooled.start;
            let options = entry.options().large_file(length >= u32::MAX.into());
            let options = match entry.compression() {
                CompressionMethod::Stored | CompressionMethod::Bzip2 | CompressionMethod::Zstd => {
                    options
                }
                _ => options.compression_method(CompressionMethod::Deflated),
            };
            self.spool.seek(SeekFrom::Start(spooled.start))?;
            let mut content = Read::take(&self.spool, length);
            match std::str::from_utf8(entry.name_raw()) {
                Ok(name) => {
                    new.start_file(name, options)?;
                    io::copy(&mut content, &mut new)?;
                }
                Err(_) => {
                    let mut alone = pack_with_raw_name(entry.name_raw(), options, content)?;
                    new.raw_copy_file(alone.by_index_raw(0)?)?;
                }
            }
        }
        Ok(new.finish()?)
    }
}

/// The zip crate copies a DOS name as it is, but takes a new one only as UTF-8. So the member
/// is packed alone under a stand-in, which is then overwritten in its two headers.
fn pack_with_raw_name(
    name: &[u8],
    options: SimpleFileOptions,
    mut content: impl Read,
) -> io::Result<ZipArchive<File>> {
    const NAME_IN_LOCAL_HEADER: u64 = 30;
    const NAME_IN_DIRECTORY: u64 = 46;
    let mut writer = ZipWriter::new(tempfile::tempfile().map_err(temporary_failure)?);
    writer.start_file("x".repeat(name.len()), options)?;
    io::copy(&mut content, &mut writer)?;
    let archive = ZipArchive::new(writer.finish()?)?;
    let (directory, mut file) = (archive.central_directory_start(), archive.into_inner());
    for at in [NAME_IN_LOCAL_HEADER, directory + NAME_IN_DIRECTORY] {
        file.seek(SeekFrom::Start(at))?;
        file.write_all(name)?;
    }
    Ok(ZipArchive::new(file)?)
}
