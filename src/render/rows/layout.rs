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
    /// What stands in front of each value in JSON.
    keys: Vec<Vec<u8>>,
}

/// The rows of one part.
#[derive(Default)]
pub struct Rows {
    bytes: Vec<u8>,
    csv: csv::Rows,
    cells: Vec<String>,
    #[cfg(feature = "parquet")]
    pub(super) vectors: Vec<super::parquet::Vector>,
    /// A worker cannot know a game's number. These are the bytes or cells that wait for one, each
    /// with the game's index in the part.
    numbers: Vec<(usize, u32)>,
    /// The same by its column, in a row of CSV that is not yet written.
    unplaced: Option<(usize, u32)>,
    /// The column of the next cell.
    column: usize,
}

impl Layout {
    pub fn new(format: Format, columns: Vec<Column>) -> Self {
        let keys = columns
            .iter()
            .enumerate()
            .map(|(index, column)| json::key(index, &column.name))
            .collect();
        Self { format, columns, keys }
    }

    /// Adds the next cell. A row ends with its last column.
    #[inline(always)]
    pub fn push(&self, rows: &mut Rows, cell: Cell<'_>) {
        let (column, is_last) = (rows.column, rows.column + 1 == self.columns.len());
        rows.column = if is_last { 0 } else { column + 1 };
        let mut mark = |place| {
            if let Cell::GameNumber(index) = cell {
                rows.numbers.push((place, index));
            }
        };
        match self.format {
            Format::Table => {
                mark(rows.cells.len());
                rows.cells.push(table::text(cell));
            }
            Format::Lines => {
                mark(rows.bytes.len());
                cell.write_plain(&mut rows.bytes);
                rows.bytes.push(b'\n');
            }
            Format::Csv { raw } => {
                rows.csv.push(cell, raw);
                if let Cell::GameNumber(index) = cell {
                    rows.unplaced = Some((column, index));
                }
                if is_last {
                    let (column, index) = rows.unplaced.take().unzip();
                    let place = rows.csv.end_row(column.unwrap_or(0));
                    rows.numbers.extend(index.map(|index| (place, index)));
                }
            }
            Format::Jsonl => {
                mark(rows.bytes.len() + self.keys[column].len());
                json::push(&self.keys[column], cell, is_last, &mut rows.bytes);
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                if rows.vectors.is_empty() {
                    rows.vectors.resize_with(self.columns.len(), Default::default);
                }
                rows.vectors[column].push(cell);
            }
        }
    }
}

impl Rows {
    /// About how much memory they take.
    pub fn size(&self) -> usize {
        let size = self.bytes.len() + self.csv.size() + 64 * self.cells.len();
        #[cfg(feature = "parquet")]
        let size = size + self.vectors.iter().map(super::parquet::Vector::size).sum::<usize>();
        size
    }

    /// The text of the rows, with game numbers that count from `first_game`, or else `null`.
    pub(super) fn into_text(self, first_game: Option<u64>, null: &str) -> Vec<u8> {
        let bytes = if self.csv.size() > 0 { self.csv.into_bytes() } else { self.bytes };
        if self.numbers.is_empty() {
            return bytes;
        }
        let (mut text, mut from) = (Vec::with_capacity(bytes.len() + 8 * self.numbers.len()), 0);
        let mut digits = itoa::Buffer::new();
        for (at, index) in self.numbers {
            let number = first_game.map_or(null, |first| digits.format(first + u64::from(index)));
            text.extend_from_slice(&bytes[from..at]);
            text.extend_from_slice(number.as_bytes());
            from = at + 1;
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
