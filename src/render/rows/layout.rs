//! Turns cells into the bytes of a format.

use super::{csv, json, table};
use crate::field::{Cell, Column};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    /// A cell on each line, and no header.
    Lines,
    /// With `raw`, formulas are not defused.
    Csv {
        raw: bool,
    },
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

#[derive(Debug, Clone)]
pub struct Layout {
    pub(super) format: Format,
    pub(super) columns: Vec<Column>,
    /// In a format of text, what stands in front of each value, and behind the last.
    pub(super) leads: Vec<Vec<u8>>,
    pub(super) end: &'static [u8],
}

/// The rows of one part.
#[derive(Default)]
pub struct Rows {
    pub(super) bytes: Vec<u8>,
    cells: Vec<String>,
    #[cfg(feature = "parquet")]
    pub(super) vectors: super::parquet::Vectors,
    /// A worker cannot know a game's number. These are the bytes or cells that wait for one, each
    /// with the game's index in the part.
    numbers: Vec<(usize, u32)>,
    /// The column of the next cell.
    column: usize,
}

impl Layout {
    pub fn new(format: Format, columns: Vec<Column>) -> Self {
        let lead = |(index, column): (usize, &Column)| match format {
            Format::Jsonl => json::key(index, &column.name),
            _ if index == 0 => Vec::new(),
            Format::Csv { .. } => vec![b','],
            _ => vec![b'\n'],
        };
        let leads = columns.iter().enumerate().map(lead).collect();
        Self { format, columns, leads, end: if format == Format::Jsonl { b"}\n" } else { b"\n" } }
    }

    /// Adds the next cell. A row ends with its last column.
    pub fn push(&self, rows: &mut Rows, cell: Cell<'_>) {
        let (column, is_last) = (rows.column, rows.column + 1 == self.columns.len());
        rows.column = if is_last { 0 } else { column + 1 };
        match self.format {
            Format::Table => {
                if let Cell::GameNumber(index) = cell {
                    rows.numbers.push((rows.cells.len(), index));
                }
                rows.cells.push(table::text(cell));
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => rows.vectors.of_width(self.columns.len()).push(column, cell),
            _ => {
                rows.bytes.extend_from_slice(&self.leads[column]);
                self.write(rows, cell);
                if is_last {
                    rows.bytes.extend_from_slice(self.end);
                }
            }
        }
    }

    /// Appends only the value, as text.
    #[inline(always)]
    pub(super) fn write(&self, rows: &mut Rows, cell: Cell<'_>) {
        if let Cell::GameNumber(index) = cell {
            rows.numbers.push((rows.bytes.len(), index));
        }
        match self.format {
            Format::Csv { raw } => csv::write(cell, raw, self.columns.len() == 1, &mut rows.bytes),
            Format::Jsonl => json::write(cell, &mut rows.bytes),
            _ => cell.write_plain(&mut rows.bytes),
        }
    }
}

impl Rows {
    /// About how much memory they take.
    pub fn size(&self) -> usize {
        let size = self.bytes.len() + 64 * self.cells.len();
        #[cfg(feature = "parquet")]
        let size = size + self.vectors.size;
        size
    }

    #[inline(always)]
    pub(super) fn append_text(&mut self, other: &Self) {
        if let ([separator], []) = (&other.bytes[..], &other.numbers[..]) {
            return self.bytes.push(*separator);
        }
        for &(at, index) in &other.numbers {
            self.numbers.push((self.bytes.len() + at, index));
        }
        self.bytes.extend_from_slice(&other.bytes);
    }

    /// The text of the rows, with game numbers that count from `first_game`, or else `null`.
    pub(super) fn into_text(self, first_game: Option<u64>, null: &str) -> Vec<u8> {
        let bytes = self.bytes;
        if self.numbers.is_empty() {
            return bytes;
        }
        let (mut text, mut from) = (Vec::with_capacity(bytes.len() + 8 * self.numbers.len()), 0);
        let mut digits = itoa::Buffer::new();
        for places in self.numbers.chunk_by(|one, other| one.1 == other.1) {
            let index = u64::from(places[0].1);
            let number = first_game.map_or(null, |first| digits.format(first + index));
            for &(at, _) in places {
                text.extend_from_slice(&bytes[from..at]);
                text.extend_from_slice(number.as_bytes());
                from = at + 1;
            }
        }
        text.extend_from_slice(&bytes[from..]);
        text
    }

    pub(super) fn into_cells(mut self, first_game: Option<u64>) -> Vec<String> {
        for (at, index) in self.numbers {
            self.cells[at] =
                table::text(Cell::integer(first_game.map(|first| first + u64::from(index))));
        }
        self.cells
    }
}
