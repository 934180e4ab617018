//! Rows with their types, column by column. Parquet is written from these, and a program can take them.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Cell, Column, Type};
use crate::read::date;

/// What a cell takes apart from its text: a level and a number.
pub const CELL_BYTES: usize = size_of::<i16>() + size_of::<i64>();

/// The value of a field, or a cell of a [`Batch`].
///
/// ```
/// use scoresheet::{Games, Options, Value};
///
/// let game = Games::from_reader("1. e4 e5 *".as_bytes(), &Options::default()).next().unwrap()?;
/// assert_eq!(game.field("plies")?, Value::Integer(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// It is not known.
    Null,
    /// A list of moves is text with blanks, and the tags are a JSON object.
    Text(Cow<'a, str>),
    /// A whole number.
    Integer(i64),
    /// Times are in seconds.
    Real(f64),
    /// True or false.
    Boolean(bool),
    /// Days since 1970-01-01.
    Date(i32),
    /// Milliseconds since 1970-01-01, in UTC.
    Timestamp(i64),
}

/// Some consecutive rows of a job, from [`Output::batches`](crate::Output::batches).
///
/// ```
/// use scoresheet::{Input, Options, Output, Standings, Value};
///
/// let (sender, batches) = std::sync::mpsc::channel();
/// let input = Input::paths(["fixtures/club.pgn"], &Options::default());
/// Standings::default().run(input, Output::batches(move |batch| sender.send(batch).unwrap()))?;
/// let batch = batches.recv()?;
/// assert_eq!((batch.len(), batch.columns().nth(3)), (4, Some(("player", "text"))));
/// assert_eq!(batch.values("points").unwrap().last(), Some(Value::Real(0.5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Batch {
    pub(crate) columns: Arc<[Column]>,
    pub(crate) vectors: Vec<Vector>,
}

impl Batch {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.vectors.first().map_or(0, |vector| vector.levels.len())
    }

    /// A job without any row gives one empty batch, which still has the columns.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of each column, and its type as [`Field::type_name`](crate::Field::type_name) gives it.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.columns.iter().map(|column| (&*column.name, column.kind.name()))
    }

    /// The cells of one column, unless there is none of this name.
    pub fn values(&self, name: &str) -> Option<impl Iterator<Item = Value<'_>> + use<'_>> {
        let index = self.columns.iter().position(|column| column.name == name)?;
        let (vector, kind, mut next) = (&self.vectors[index], self.columns[index].kind, 0..);
        Some(vector.levels.iter().map(
            move |&level| match (level > 0).then(|| next.next()).flatten() {
                Some(index) => vector.value(index, kind),
                None => Value::Null,
            },
        ))
    }
}

/// Some rows of one column.
#[derive(Debug, Clone, Default)]
pub struct Vector {
    /// 1 for each row that has a value, and 0 for null.
    pub levels: Vec<i16>,
    /// Integers, truth values, days, milliseconds, or where each text ends.
    pub integers: Vec<i64>,
    pub reals: Vec<f64>,
    pub text: Vec<u8>,
    holds_game_numbers: bool,
}

impl Vector {
    #[inline(always)]
    pub fn push(&mut self, cell: Cell<'_>) {
        self.levels.push(i16::from(!matches!(cell, Cell::Null)));
        match cell {
            Cell::Null => {}
            Cell::Integer(number) => self.integers.push(number),
            Cell::Boolean(truth) => self.integers.push(truth.into()),
            Cell::Date { year, month, day } => {
                self.integers.push(date::days_since_1970((year, month, day)))
            }
            Cell::Timestamp(text) => {
                self.integers.push(date::seconds(text).map_or(0, |seconds| 1000 * seconds.start()))
            }
            Cell::Real(number) => self.reals.push(number),
            Cell::Milliseconds(time) => self.reals.push(time as f64 / 1000.0),
            Cell::GameNumber(index) => {
                self.holds_game_numbers = true;
                self.integers.push(index.into());
            }
            Cell::Text(_) | Cell::Block(_) | Cell::Words(_) | Cell::Json(_) => {
                cell.write_plain(&mut self.text);
                self.integers.push(self.text.len() as i64);
            }
        }
    }

    pub fn repeat(&mut self, cell: Cell<'_>, count: usize) {
        match cell {
            Cell::Null => self.levels.resize(self.levels.len() + count, 0),
            _ => (0..count).for_each(|_| self.push(cell)),
        }
    }

    /// Turns the indexes of games in their part into their numbers, or into nulls.
    pub fn number_games(&mut self, first_game: Option<u64>) {
        match first_game {
            _ if !self.holds_game_numbers => {}
            Some(first) => self.integers.iter_mut().for_each(|index| *index += first as i64),
            None => *self = Self { levels: vec![0; self.levels.len()], ..Self::default() },
        }
    }

    /// `index` counts only the cells that are not null.
    pub fn value(&self, index: usize, kind: Type) -> Value<'_> {
        match kind {
            Type::Real => Value::Real(self.reals[index]),
            Type::Integer => Value::Integer(self.integers[index]),
            Type::Boolean => Value::Boolean(self.integers[index] == 1),
            Type::Date => Value::Date(self.integers[index] as i32),
            Type::Timestamp => Value::Timestamp(self.integers[index]),
            Type::Text | Type::Block => {
                let start = index.checked_sub(1).map_or(0, |previous| self.integers[previous]);
                Value::Text(String::from_utf8_lossy(
                    &self.text[start as usize..self.integers[index] as usize],
                ))
            }
        }
    }
}

impl Value<'static> {
    pub(crate) fn from_cell(cell: Cell<'_>, kind: Type) -> Self {
        let mut vector = Vector::default();
        vector.push(cell);
        match (cell != Cell::Null).then(|| vector.value(0, kind)) {
            Some(Value::Text(text)) => Self::Text(text.into_owned().into()),
            Some(Value::Integer(number)) => Self::Integer(number),
            Some(Value::Real(number)) => Self::Real(number),
            Some(Value::Boolean(truth)) => Self::Boolean(truth),
            Some(Value::Date(days)) => Self::Date(days),
            Some(Value::Timestamp(time)) => Self::Timestamp(time),
            Some(Value::Null) | None => Self::Null,
        }
    }
}
