//! CSV that a spreadsheet opens as text.

use crate::field::Cell;

pub struct Rows {
    writer: csv::Writer<Vec<u8>>,
    /// The writer is much faster with a whole row than field by field.
    row: csv::ByteRecord,
    field: Vec<u8>,
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            writer: csv::Writer::from_writer(Vec::new()),
            row: csv::ByteRecord::new(),
            field: Vec::new(),
        }
    }
}

impl Rows {
    #[inline]
    pub fn push(&mut self, cell: Cell<'_>, raw: bool) {
        match cell {
            Cell::Null => self.row.push_field(b""),
            Cell::Integer(number) => {
                self.row.push_field(itoa::Buffer::new().format(number).as_bytes())
            }
            Cell::Text(text) | Cell::Words(text) if raw || !is_formula(text) => {
                self.row.push_field(text.as_bytes())
            }
            _ => {
                self.field.clear();
                self.field.extend(matches!(cell, Cell::Text(_) | Cell::Words(_)).then_some(b'\''));
                cell.write_plain(&mut self.field);
                self.row.push_field(&self.field);
            }
        }
    }

    /// Returns where the row starts.
    pub fn end_row(&mut self) -> usize {
        let start = self.size();
        // Rows of one length cannot fail on their way into a vector.
        let _ = self.writer.write_byte_record(&self.row);
        let _ = self.writer.flush();
        self.row.clear();
        start
    }

    /// Where a column starts in the row at `start`.
    pub fn place(&self, start: usize, column: usize) -> usize {
        let (mut is_quoted, mut left) = (false, column);
        let is_before = |&&byte: &&u8| {
            let is_before = left > 0;
            is_quoted ^= byte == b'"';
            left -= usize::from(is_before && byte == b',' && !is_quoted);
            is_before
        };
        start + self.writer.get_ref()[start..].iter().take_while(is_before).count()
    }

    pub fn size(&self) -> usize {
        self.writer.get_ref().len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.writer.into_inner().unwrap_or_default()
    }
}

fn is_formula(text: &str) -> bool {
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let is_number =
        || text.bytes().all(|byte| b"+-.0123456789".contains(&byte)) && text.parse::<f64>().is_ok();
    let has_sign = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    (has_sign || text.starts_with(['\t', '\r'])) && text != "-" && !is_number()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_are_defused() {
        assert_eq!(["=1+2", "+A1", "-2+3", "@x", " =x", "\tx", "-inf"].map(is_formula), [true; 7]);
        assert_eq!(["-", "-5", "+0.25", "1-0", "", "Иванов", "a=b"].map(is_formula), [false; 7]);
    }
}
