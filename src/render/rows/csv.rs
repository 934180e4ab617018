//! CSV that a spreadsheet opens as text.

use crate::field::Cell;
use crate::read::scan::{LANES, Window};

/// With `raw`, formulas are not defused. `is_alone` says that the row has no other field.
#[inline(always)]
pub fn write(cell: Cell<'_>, raw: bool, is_alone: bool, out: &mut Vec<u8>) {
    match cell {
        Cell::Text(text) if starts_plainly(text) && !needs_quotes(text.as_bytes()) => {
            out.extend_from_slice(text.as_bytes())
        }
        Cell::Boolean(_) => cell.write_plain(out),
        _ => write_any(cell, raw, is_alone, out),
    }
}

#[inline(never)]
fn write_any(cell: Cell<'_>, raw: bool, is_alone: bool, out: &mut Vec<u8>) {
    let start = out.len();
    let (text, is_formula) = match cell {
        Cell::Text(text) | Cell::Words(text) => (text.as_bytes(), !raw && is_formula(text)),
        Cell::Block(text) => (text.as_bytes(), false),
        Cell::Json(bytes) => (bytes, false),
        _ => (&[][..], false),
    };
    if is_formula {
        out.push(b'\'');
    }
    cell.write_plain(out);
    if needs_quotes(text) || is_alone && out.len() == start {
        quote(start, out);
    }
}

#[inline(always)]
fn needs_quotes(text: &[u8]) -> bool {
    let has_sign = |bytes: [u8; LANES]| Window::new(bytes).any_of(*b",\"\n\r") != 0;
    match (text.last_chunk(), text.first_chunk::<4>().zip(text.last_chunk::<4>())) {
        (Some(&last), _) => text.as_chunks().0.iter().copied().any(has_sign) || has_sign(last),
        (_, Some((&first, &last))) if text.len() <= 8 => {
            let both =
                u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last));
            has_sign(u128::from(both).to_le_bytes())
        }
        _ => text.iter().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')),
    }
}

/// The crate's writer looks at one byte at a time, so it gets only the fields that need quotes.
#[cold]
fn quote(start: usize, out: &mut Vec<u8>) {
    let field = out.split_off(start);
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(2 * field.len() + 8).from_writer(&mut *out);
    // Nothing can fail on its way into a vector.
    let _ = writer.write_record([field]);
    drop(writer);
    out.pop();
}

#[inline(always)]
fn starts_plainly(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric)
}

fn is_formula(text: &str) -> bool {
    !starts_plainly(text) && has_formula_sign(text)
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
            let (mut ours, mut theirs) = (Vec::new(), csv::Writer::from_writer(Vec::new()));
            for _ in 0..2000 {
                let field = |_| {
                    let [before, after] = [0; 2].map(|_| {
                        random.choice(["é", "e"]).unwrap().repeat(random.usize(..4).pow(2))
                    });
                    before + random.choice(["", "", " ", ",", "\"", "\n", "\r"]).unwrap() + &after
                };
                let row: Vec<_> = (0..width).map(field).collect();
                for (index, field) in row.iter().enumerate() {
                    write(Cell::Text(field), true, width == 1, &mut ours);
                    ours.push(if index + 1 == width { b'\n' } else { b',' });
                }
                theirs.write_record(row).unwrap();
            }
            assert_eq!(ours, theirs.into_inner().unwrap());
        }
    }

    #[test]
    fn only_formulas_are_defused() {
        assert_eq!(["=1+2", "+A1", "-2+3", "@x", " =x", "\tx", "-inf"].map(is_formula), [true; 7]);
        assert_eq!(["-", "-5", "+0.25", "1-0", "", "Иванов", "a=b"].map(is_formula), [false; 7]);
    }
}
