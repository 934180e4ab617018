//! Turns cells into the bytes of a format.

use std::sync::Arc;

use super::{csv, json, table};
use crate::field::{CELL_BYTES, Cell, Column, Vector};
use crate::model::Locale;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowFormat {
    Table(Locale),
    /// A cell on each line, and no header.
    Lines,
    /// With `raw`, formulas are not defused.
    Csv {
        raw: bool,
    },
    Jsonl,
    Parquet,
    /// No bytes: a program takes the rows.
    Batches,
}

impl RowFormat {
    /// The format of rows that has this name in any command. None for a format of another kind.
    pub fn named(name: &str, raw: bool, locale: Locale) -> Option<Self> {
        Some(match name {
            "table" => Self::Table(locale),
            "csv" => Self::Csv { raw },
            "jsonl" => Self::Jsonl,
            "parquet" => Self::Parquet,
            "fen" | "epd" => Self::Lines,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone)]
pub struct RowLayout {
    pub(super) format: RowFormat,
    pub(super) columns: Arc<[Column]>,
    /// In a format of text, what stands in front of each value, and behind the last.
    pub(super) leads: Vec<Vec<u8>>,
    pub(super) end: &'static [u8],
}

/// The rows of one part.
#[derive(Default)]
pub struct Rows {
    pub(super) bytes: Vec<u8>,
    cells: Vec<String>,
    pub(super) vectors: Vec<Vector>,
    /// About how many bytes the vectors hold.
    pub(super) vector_bytes: usize,
    /// A worker cannot know a game's number. These are the bytes or cells that wait for one, each
    /// with the game's index in the part.
    numbers: Vec<(usize, u32)>,
    /// The column of the next cell.
    column: usize,
}

impl RowLayout {
    pub fn new(format: RowFormat, columns: Vec<Column>) -> Self {
        let lead = |(index, column): (usize, &Column)| match format {
            RowFormat::Jsonl => json::key(index, &column.name),
            _ if index == 0 => Vec::new(),
            RowFormat::Csv { .. } => vec![b','],
            _ => vec![b'\n'],
        };
        let leads = columns.iter().enumerate().map(lead).collect();
        Self {
            format,
            columns: columns.into(),
            leads,
            end: if format == RowFormat::Jsonl { b"}\n" } else { b"\n" },
        }
    }

    /// Adds the next cell. A row ends with its last column.
    pub fn push(&self, rows: &mut Rows, cell: Cell<'_>) {
        let (column, is_last) = (rows.column, rows.column + 1 == self.columns.len());
        rows.column = if is_last { 0 } else { column + 1 };
        match self.format {
            RowFormat::Table(locale) => {
                if let Cell::GameNumber(index) = cell {
                    rows.numbers.push((rows.cells.len(), index));
                }
                rows.cells.push(table::text(cell, &self.columns[column], locale));
            }
            RowFormat::Parquet | RowFormat::Batches => {
                rows.widen(self.columns.len());
                rows.push_typed(column, cell);
            }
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
            RowFormat::Csv { raw } => {
                csv::write(cell, raw, self.columns.len() == 1, &mut rows.bytes)
            }
            RowFormat::Jsonl => json::write(cell, &mut rows.bytes),
            _ => cell.write_plain(&mut rows.bytes),
        }
    }
}

impl Rows {
    /// About how much memory they take.
    pub fn size(&self) -> usize {
        self.bytes.len() + 64 * self.cells.len() + self.vector_bytes
    }

    #[inline]
    pub(super) fn widen(&mut self, columns: usize) {
        if self.vectors.is_empty() {
            self.vectors.resize_with(columns, Vector::default);
        }
    }

    #[inline(always)]
    pub(super) fn push_typed(&mut self, column: usize, cell: Cell<'_>) {
        let vector = &mut self.vectors[column];
        let text = vector.text.len();
        vector.push(cell);
        self.vector_bytes += CELL_BYTES + vector.text.len() - text;
    }

    pub(super) fn into_vectors(mut self, first_game: Option<u64>) -> Vec<Vector> {
        self.vectors.iter_mut().for_each(|vector| vector.number_games(first_game));
        self.vectors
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
                first_game.map_or("-".to_owned(), |first| (first + u64::from(index)).to_string());
        }
        self.cells
    }
}
