//! CSV that a spreadsheet opens as text.

use crate::field::Cell;

pub struct Rows {
    writer: csv::Writer<Vec<u8>>,
    field: Vec<u8>,
}

impl Default for Rows {
    fn default() -> Self {
        Self { writer: csv::Writer::from_writer(Vec::new()), field: Vec::new() }
    }
}

impl Rows {
    pub fn push(&mut self, cell: Cell<'_>, raw: bool) {
        let field = match cell {
            Cell::Text(text) | Cell::Words(text) if raw || !is_formula(text) => text.as_bytes(),
            _ => {
                self.field.clear();
                self.field.extend(matches!(cell, Cell::Text(_) | Cell::Words(_)).then_some(b'\''));
                cell.write_plain(&mut self.field);
                &self.field
            }
        };
        // Rows of one length cannot fail on their way into a vector.
        let _ = self.writer.write_field(field);
    }

    pub fn end_row(&mut self) {
        let _ = self.writer.write_record(None::<&[u8]>);
    }

    /// The place of the last byte that was pushed.
    pub fn last_byte(&mut self) -> usize {
        let _ = self.writer.flush();
        self.size() - 1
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
