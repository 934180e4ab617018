//! Keeps the rows whose position is new, or a sample. Only the order of all rows can tell which they are.

use std::collections::HashSet;
use std::io::Result;

use crate::field::Cell;
use crate::model::{Omission, Tally};
use crate::render::rows::RowWriter;
use crate::store::{Sample, SortedEntry};

/// The rows of one part, in a form that any format can be written from.
#[derive(Default)]
pub struct CandidateRows {
    bytes: Vec<u8>,
    rows: Vec<CandidateRow>,
}

struct CandidateRow {
    position: u64,
    starts_game: bool,
    is_valid: bool,
    end: usize,
}

impl CandidateRows {
    /// A kind, a word, and for text as many bytes as the word says.
    pub fn push_cell(&mut self, cell: Cell<'_>) {
        let (kind, word, text): (u8, u64, &[u8]) = match cell {
            Cell::Null => (0, 0, &[]),
            Cell::Integer(number) => (1, number as u64, &[]),
            Cell::Real(number) => (2, number.to_bits(), &[]),
            Cell::Milliseconds(time) => (3, time as u64, &[]),
            Cell::Boolean(truth) => (4, truth.into(), &[]),
            Cell::Date { year, month, day } => {
                (5, u64::from(year) << 16 | u64::from(month) << 8 | u64::from(day), &[])
            }
            Cell::GameNumber(index) => (6, index.into(), &[]),
            Cell::Json(bytes) => (FIRST_TEXT, 0, bytes),
            Cell::Text(text) => (8, 0, text.as_bytes()),
            Cell::Block(text) => (9, 0, text.as_bytes()),
            Cell::Words(text) => (10, 0, text.as_bytes()),
            Cell::Timestamp(text) => (11, 0, text.as_bytes()),
        };
        self.bytes.push(kind);
        self.bytes.extend((word + text.len() as u64).to_le_bytes());
        self.bytes.extend(text);
    }

    pub fn end_row(&mut self, position: u64, starts_game: bool, is_valid: bool) {
        self.rows.push(CandidateRow { position, starts_game, is_valid, end: self.bytes.len() });
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

const FIRST_TEXT: u8 = 7;

/// `first_game` is 0 where games have no numbers.
fn cells(mut bytes: &[u8], first_game: u64) -> impl Iterator<Item = Cell<'_>> {
    std::iter::from_fn(move || {
        let (&[kind, ref raw @ ..], rest) = bytes.split_first_chunk::<9>()?;
        let word = u64::from_le_bytes(*raw);
        let own;
        (own, bytes) = rest.split_at_checked(if kind >= FIRST_TEXT { word as usize } else { 0 })?;
        let text = || str::from_utf8(own).unwrap_or_default();
        Some(match kind {
            1 => Cell::Integer(word as i64),
            2 => Cell::Real(f64::from_bits(word)),
            3 => Cell::Milliseconds(word as i64),
            4 => Cell::Boolean(word == 1),
            5 => {
                Cell::Date { year: (word >> 16) as u16, month: (word >> 8) as u8, day: word as u8 }
            }
            6 if first_game > 0 => Cell::integer(Some(first_game + word)),
            FIRST_TEXT => Cell::Json(own),
            8 => Cell::Text(text()),
            9 => Cell::Block(text()),
            10 => Cell::Words(text()),
            11 => Cell::Timestamp(text()),
            _ => Cell::Null,
        })
    })
}

/// Counts the rows that pass one step, and the games that they belong to.
#[derive(Default, Clone, Copy)]
pub struct PassedRows {
    pub rows: u64,
    pub games: u64,
    pub valid: u64,
    last_game: u64,
}

impl PassedRows {
    fn add(&mut self, game: u64, is_valid: bool) {
        let is_new = std::mem::replace(&mut self.last_game, game) != game;
        self.rows += 1;
        self.games += u64::from(is_new);
        self.valid += u64::from(is_new && is_valid);
    }
}

pub struct RowPicker {
    seen: Option<HashSet<u64>>,
    sample: Option<Sample>,
    /// All that were offered.
    pub rows: u64,
    games: u64,
    distinct: PassedRows,
}

impl RowPicker {
    /// `sample` is a size and a seed.
    pub fn new(is_unique: bool, sample: Option<(u64, u64)>) -> Self {
        let sample = sample.map(|(size, seed)| Sample::new(size, seed));
        Self {
            seen: is_unique.then(HashSet::new),
            sample,
            rows: 0,
            games: 0,
            distinct: PassedRows::default(),
        }
    }

    pub fn add(
        &mut self,
        part: &CandidateRows,
        first_game: Option<u64>,
        writer: &mut RowWriter,
    ) -> Result<()> {
        let (mut start, first_game) = (0, first_game.unwrap_or(0));
        for row in &part.rows {
            let bytes = &part.bytes[std::mem::replace(&mut start, row.end)..row.end];
            self.games += u64::from(row.starts_game);
            self.rows += 1;
            if self.seen.as_mut().is_some_and(|seen| !seen.insert(row.position)) {
                continue;
            }
            self.distinct.add(self.games, row.is_valid);
            let head = [self.games, row.is_valid.into(), first_game].map(u64::to_le_bytes);
            match &mut self.sample {
                Some(sample) => sample
                    .offer_bytes(self.distinct.rows, &[head.as_flattened(), bytes].concat())?,
                None => writer.push(cells(bytes, first_game))?,
            }
        }
        Ok(())
    }

    /// Tells the tally of the games that have lost all their rows.
    pub fn finish(self, writer: &mut RowWriter, tally: &mut Tally) -> Result<PassedRows> {
        tally.leave_out(Omission::Duplicate, self.games - self.distinct.games);
        let Some(sample) = self.sample else { return Ok(self.distinct) };
        let mut drawn = PassedRows::default();
        sample.finish(|entry, _| {
            let SortedEntry::Data(bytes) = entry else { return Ok(()) };
            let [game, validity, first_game] =
                [0, 1, 2].map(|index| u64::from_le_bytes(bytes.as_chunks().0[index]));
            drawn.add(game, validity == 1);
            writer.push(cells(&bytes[24..], first_game))
        })?;
        tally.leave_out(Omission::NotSelected, self.distinct.games - drawn.games);
        Ok(drawn)
    }
}
