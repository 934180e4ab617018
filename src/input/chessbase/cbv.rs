//! ChessBase's archive: a table of members, and then each member as a run of packed blocks.

use std::io::{self, Cursor, ErrorKind, Read};

use cbvault_format::archive::{huffman, lz};

use super::pages::little_endian;

/// Behind the name in each entry of the table.
const PACKED_SIZE: std::ops::Range<usize> = 132..136;
const SIZE: std::ops::Range<usize> = 136..140;

/// Calls `visit` with the name and the content of each member, until it returns false.
pub fn each_member(
    mut stream: impl Read,
    mut visit: impl FnMut(&[u8], &mut dyn Read) -> bool,
) -> io::Result<()> {
    let mut header = [0; 8];
    stream.read_exact(&mut header)?;
    let (count, entry_bytes) =
        (little_endian(&header[2..4]) as usize, usize::from(header[4]).max(SIZE.end));
    let mut table = vec![0; count * entry_bytes];
    stream.read_exact(&mut table)?;
    for entry in table.chunks(entry_bytes) {
        let packed = stream.by_ref().take(little_endian(&entry[PACKED_SIZE]));
        let mut member =
            Blocks { packed, due: little_endian(&entry[SIZE]), block: Cursor::default() };
        if !visit(super::text::field(&entry[..128]), &mut member) {
            break;
        }
        io::copy(&mut member.packed, &mut io::sink())?;
        if member.packed.limit() > 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

struct Blocks<R> {
    packed: io::Take<R>,
    /// How many bytes the blocks that are to come should give.
    due: u64,
    block: Cursor<Vec<u8>>,
}

impl<R: Read> Blocks<R> {
    fn unpack(&mut self) -> io::Result<Vec<u8>> {
        let mut head = [0; 4];
        self.packed.read_exact(&mut head)?;
        let mut payload = vec![0; little_endian(&head[..2]) as usize];
        self.packed.read_exact(&mut payload)?;
        let [mode @ ..4, ref body @ ..] = payload[..] else {
            return Err(ErrorKind::InvalidData.into());
        };
        let (mut bytes, bad) = (body.to_vec(), |_| io::Error::from(ErrorKind::InvalidData));
        if mode & 2 != 0 {
            huffman::decode(
                "",
                &std::mem::take(&mut bytes),
                &mut bytes,
                &mut huffman::Table::new(),
                0,
            )
            .map_err(bad)?;
        }
        if mode & 1 != 0 {
            lz::decode("", &std::mem::take(&mut bytes), &mut bytes, 0).map_err(bad)?;
        }
        self.due = self.due.checked_sub(bytes.len() as u64).ok_or(ErrorKind::InvalidData)?;
        Ok(bytes)
    }
}

impl<R: Read> Read for Blocks<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 && self.due > 0 {
            self.block = Cursor::new(self.unpack()?);
        }
        self.block.read(out)
    }
}
