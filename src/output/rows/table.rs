//! Aligned columns for a terminal. The first rows set the widths, so that the rest can stream.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Type};
use crate::output::text::printable;

const CELL_END: char = '\u{1f}';
const ROW_END: char = '\u{1e}';
const MEASURED_ROWS: usize = 1000;
/// A longer cell pushes its own row out of line, and no other.
const MAX_WIDTH: usize = 40;

pub(super) fn push(cell: Cell<'_>, is_last: bool, out: &mut Vec<u8>) {
    match cell {
        Cell::Null => out.push(b'-'),
        Cell::Text(text) => out.extend_from_slice(printable(text).as_bytes()),
        Cell::Boolean(truth) => out.extend_from_slice(if truth { b"yes" } else { b"no" }),
        _ => cell.write_plain(out),
    }
    out.push(if is_last { ROW_END } else { CELL_END } as u8);
}

pub struct Table {
    columns: Vec<Column>,
    widths: Vec<usize>,
    /// None once the header is out.
    waiting: Option<Vec<String>>,
    header: anstyle::Style,
}

impl Table {
    pub fn new(columns: Vec<Column>, has_colour: bool) -> Self {
        let widths = columns.iter().map(|column| column.name.width()).collect();
        let header = if has_colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        Self { columns, widths, waiting: Some(Vec::new()), header }
    }

    /// The cells must be printable.
    pub fn push_row(&mut self, cells: &[String], out: &mut String) {
        self.push_rows(&cells.join(&CELL_END.to_string()), out);
    }

    pub(super) fn push_rows(&mut self, rows: &str, out: &mut String) {
        for row in rows.split_terminator(ROW_END) {
            for (width, cell) in self.widths.iter_mut().zip(row.split(CELL_END)) {
                *width = cell.width().min(MAX_WIDTH).max(*width);
            }
            match &mut self.waiting {
                Some(waiting) if waiting.len() < MEASURED_ROWS => waiting.push(row.to_owned()),
                _ => {
                    self.flush(out);
                    self.write(row.split(CELL_END), out);
                }
            }
        }
    }

    pub fn flush(&mut self, out: &mut String) {
        let Some(waiting) = self.waiting.take_if(|rows| !rows.is_empty()) else { return };
        let mut header = String::new();
        let shown = self.columns.iter().filter(|column| column.kind != Type::Block);
        self.write(shown.map(|column| column.name.as_str()), &mut header);
        out.push_str(&format!("{0}{1}{0:#}\n", self.header, printable(header.trim_end())));
        for row in waiting {
            self.write(row.split(CELL_END), out);
        }
    }

    fn write<'a>(&self, cells: impl Iterator<Item = &'a str>, out: &mut String) {
        let mut block = None;
        for ((cell, column), width) in cells.zip(&self.columns).zip(&self.widths) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            match column.kind {
                Type::Block => block = Some(cell),
                Type::Integer | Type::Real => out.extend([&padding, cell, "  "]),
                _ => out.extend([cell, &padding, "  "]),
            }
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
        if let Some(block) = block {
            out.extend(["\n", block, "\n\n"]);
        }
    }
}
