//! JSON Lines.

use crate::field::Cell;

pub fn key(index: usize, name: &str) -> Vec<u8> {
    let mut key = vec![if index == 0 { b'{' } else { b',' }];
    string(name, &mut key);
    key.push(b':');
    key
}

fn string(text: &str, out: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    let _ = serde_json::to_writer(out, text);
}

pub fn write(cell: Cell<'_>, out: &mut Vec<u8>) {
    match cell {
        Cell::Null => out.extend_from_slice(b"null"),
        Cell::Text(text) | Cell::Block(text) => string(text, out),
        Cell::Words("") => out.extend_from_slice(b"[]"),
        Cell::Words(moves) => {
            // Our own notation has nothing to escape.
            out.extend_from_slice(b"[\"");
            for &byte in moves.as_bytes() {
                if byte == b' ' { out.extend_from_slice(b"\",\"") } else { out.push(byte) }
            }
            out.extend_from_slice(b"\"]");
        }
        Cell::Date { .. } | Cell::Timestamp(_) => {
            out.push(b'"');
            cell.write_plain(out);
            out.push(b'"');
        }
        _ => cell.write_plain(out),
    }
}
