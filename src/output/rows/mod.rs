//! Tables of typed cells. Workers fill rows in their final format; one writer puts them in order.

mod cell;
mod csv;
mod json;
mod parquet;
mod table;
mod writer;

pub use cell::{Cell, Column, Type};
pub use table::Table;
pub use writer::RowWriter;

/// Stands for a game's number, which a worker cannot know. It is no part of any UTF-8 text.
const GAME_NUMBER: u8 = 0xff;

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
    Parquet,
}

#[derive(Debug, Clone)]
pub struct Layout {
    format: Format,
    columns: Vec<Column>,
    /// What stands in front of each value in JSON.
    keys: Vec<Vec<u8>>,
}

/// The rows of one part.
#[derive(Default)]
pub struct Rows {
    bytes: Vec<u8>,
    csv: Option<csv::Rows>,
    vectors: Vec<parquet::Vector>,
    /// For each game number, the game's index in the part.
    games: Vec<u32>,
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
    #[inline]
    pub fn push(&self, rows: &mut Rows, cell: Cell<'_>) {
        let (column, is_last) = (rows.column, rows.column + 1 == self.columns.len());
        rows.column = if is_last { 0 } else { column + 1 };
        if let Cell::GameNumber(index) = cell {
            rows.games.push(index);
        }
        match self.format {
            Format::Table => table::push(cell, is_last, &mut rows.bytes),
            Format::Lines => {
                cell.write_plain(&mut rows.bytes);
                rows.bytes.push(b'\n');
            }
            Format::Csv { raw } => rows.csv.get_or_insert_default().push(cell, raw, is_last),
            Format::Jsonl => json::push(&self.keys[column], cell, is_last, &mut rows.bytes),
            Format::Parquet => {
                rows.vectors.resize_with(self.columns.len(), Default::default);
                rows.vectors[column].push(cell);
            }
        }
    }
}

impl Rows {
    /// About how much memory they take.
    pub fn size(&self) -> usize {
        let vectors: usize = self.vectors.iter().map(parquet::Vector::size).sum();
        self.bytes.len() + self.csv.as_ref().map_or(0, csv::Rows::size) + vectors
    }
    /// The text of the rows, with game numbers that count from `first_game`, or else `null`.
    fn into_text(self, first_game: Option<u64>, null: &str) -> Vec<u8> {
        let bytes = self.csv.map_or(self.bytes, csv::Rows::into_bytes);
        if self.games.is_empty() {
            return bytes;
        }
        let (mut text, mut from) = (Vec::with_capacity(bytes.len() + 8 * self.games.len()), 0);
        let mut digits = itoa::Buffer::new();
        for (at, index) in memchr::memchr_iter(GAME_NUMBER, &bytes).zip(self.games) {
            text.extend_from_slice(&bytes[from..at]);
            text.extend_from_slice(
                first_game.map_or(null, |first| digits.format(first + u64::from(index))).as_bytes(),
            );
            from = at + 1;
        }
        text.extend_from_slice(&bytes[from..]);
        text
    }
}
