//! CSV that a spreadsheet opens as text.

use crate::field::Cell;

#[derive(Default)]
pub struct Rows {
    bytes: Vec<u8>,
    /// Where the last row starts, and each of its fields ends.
    start: usize,
    ends: Vec<usize>,
}

impl Rows {
    #[inline(always)]
    pub fn push(&mut self, cell: Cell<'_>, raw: bool) {
        if matches!(cell, Cell::Text(text) | Cell::Words(text) if !raw && is_formula(text)) {
            self.bytes.push(b'\'');
        }
        cell.write_plain(&mut self.bytes);
        self.ends.push(self.bytes.len());
        self.bytes.push(b',');
    }

    /// Returns where the field in `column` starts.
    pub fn end_row(&mut self, column: usize) -> usize {
        self.bytes.pop();
        let row = &self.bytes[self.start..];
        let is_plain = memchr::memchr_iter(b',', row).count() + 1 == self.ends.len()
            && memchr::memchr3(b'"', b'\n', b'\r', row).is_none()
            && !row.is_empty();
        let place = if is_plain {
            self.bytes.push(b'\n');
            column.checked_sub(1).map_or(self.start, |before| self.ends[before] + 1)
        } else {
            self.quote(column)
        };
        self.start = self.bytes.len();
        self.ends.clear();
        place
    }

    /// The crate's writer looks at every byte, so it gets only the rows that need quotes.
    fn quote(&mut self, column: usize) -> usize {
        let (row, mut from) = (self.bytes.split_off(self.start), 0);
        let fields = self.ends.iter().map(|end| {
            let end = end - self.start;
            &row[std::mem::replace(&mut from, end + 1)..end]
        });
        let mut writer = csv::WriterBuilder::new()
            .buffer_capacity(2 * row.len() + 8)
            .from_writer(&mut self.bytes);
        // Nothing can fail on its way into a vector.
        let _ = writer.write_record(fields);
        drop(writer);

        let (mut is_quoted, mut left) = (false, column);
        let is_before = |&&byte: &&u8| {
            let is_before = left > 0;
            is_quoted ^= byte == b'"';
            left -= usize::from(is_before && byte == b',' && !is_quoted);
            is_before
        };
        self.start + self.bytes[self.start..].iter().take_while(is_before).count()
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

#[inline(always)]
fn is_formula(text: &str) -> bool {
    !text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) && has_formula_sign(text)
}

fn has_formula_sign(text: &str) -> bool {
    let is_number =
        || text.bytes().all(|byte| b"+-.0123456789".contains(&byte)) && text.parse::<f64>().is_ok();
    let has_sign = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    (has_sign || text.starts_with(['\t', '\r'])) && text != "-" && !is_number()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_what_the_crate_writes() {
        let mut random = fastrand::Rng::with_seed(3);
        for width in 1..5 {
            let (mut ours, mut theirs) = (Rows::default(), csv::Writer::from_writer(Vec::new()));
            for _ in 0..500 {
                let field = |_| {
                    [0; 2]
                        .map(|_| {
                            *random
                                .choice(&["", "", "", "é", "a b", ",", "\"", "\n", "\r"])
                                .unwrap()
                        })
                        .concat()
                };
                let row: Vec<_> = (0..width).map(field).collect();
                row.iter().for_each(|field| ours.push(Cell::Text(field), true));
                ours.end_row(0);
                theirs.write_record(row).unwrap();
            }
            assert_eq!(ours.into_bytes(), theirs.into_inner().unwrap());
        }
    }

    #[test]
    fn only_formulas_are_defused() {
        assert_eq!(["=1+2", "+A1", "-2+3", "@x", " =x", "\tx", "-inf"].map(is_formula), [true; 7]);
        assert_eq!(["-", "-5", "+0.25", "1-0", "", "Иванов", "a=b"].map(is_formula), [false; 7]);
    }
}
