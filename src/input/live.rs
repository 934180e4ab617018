//! Streams whose next bytes may be long in coming.

use std::io::{self, Read};

/// Where the first complete unit of some bytes ends. Those before the offset were searched before.
pub type UnitEnd = fn(&[u8], usize) -> Option<usize>;

/// Reads until `buffer` holds a whole unit, and says where it ends. None at the end of the
/// input, or at `limit` bytes.
pub fn read_unit(
    reader: &mut impl Read,
    buffer: &mut Vec<u8>,
    limit: usize,
    unit_end: UnitEnd,
) -> io::Result<Option<usize>> {
    let (mut searched, mut arrived) = (0, [0; 16 << 10]);
    loop {
        let end = unit_end(buffer, searched);
        if end.is_some() || buffer.len() >= limit {
            return Ok(end);
        }
        searched = buffer.len();
        match reader.read(&mut arrived) {
            Ok(0) => return Ok(None),
            Ok(length) => buffer.extend_from_slice(&arrived[..length]),
            Err(failure) if failure.kind() == io::ErrorKind::Interrupted => {}
            Err(failure) => return Err(failure),
        }
    }
}
