//! Values, and the columns that hold them.

use std::borrow::Cow;
use std::io::Write;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Text,
    /// Several lines, which a table shows below their row.
    Block,
    Integer,
    Real,
    Boolean,
    Date,
    Timestamp,
}

impl Type {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text | Self::Block => "text",
            Self::Integer => "integer",
            Self::Real => "real",
            Self::Boolean => "boolean",
            Self::Date => "date",
            Self::Timestamp => "timestamp",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Column {
    pub name: String,
    pub kind: Type,
    /// Whether it holds a few fixed names, which a table for people translates.
    pub has_terms: bool,
}

impl Column {
    pub fn new(name: impl Into<String>, kind: Type) -> Self {
        Self { name: name.into(), kind, has_terms: false }
    }

    pub fn list(columns: &[(&str, Type)]) -> Vec<Self> {
        columns.iter().map(|&(name, kind)| Self::new(name, kind)).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Null,
    Text(&'a str),
    Block(&'a str),
    /// Moves with a blank between them, and an array in JSON.
    Words(&'a str),
    /// Embedded in JSON, and text elsewhere.
    Json(&'a [u8]),
    Integer(i64),
    Real(f64),
    /// Shown as seconds.
    Milliseconds(i64),
    Boolean(bool),
    Date {
        year: u16,
        month: u8,
        day: u8,
    },
    /// In UTC, as `2025-05-01T09:30:00Z`.
    Timestamp(&'a str),
    /// The game with this index in its part.
    GameNumber(u32),
}

impl<'a> Cell<'a> {
    pub fn text(text: Option<&'a str>) -> Self {
        text.map_or(Self::Null, Self::Text)
    }

    pub fn integer(number: Option<impl TryInto<i64>>) -> Self {
        number.and_then(|number| number.try_into().ok()).map_or(Self::Null, Self::Integer)
    }

    /// Rounded to two decimals.
    pub fn hundredths(number: Option<f64>) -> Self {
        number.map_or(Self::Null, |number| Self::Real((100.0 * number).round() / 100.0))
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(number as f64),
            Self::Real(number) => Some(number),
            Self::Milliseconds(time) => Some(time as f64 / 1000.0),
            _ => None,
        }
    }

    pub fn to_plain(self) -> String {
        let mut bytes = Vec::new();
        self.write_plain(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Without any quoting or escaping. A game's number is one digit, which holds its place.
    #[inline(always)]
    pub fn write_plain(self, out: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::Text(text) | Self::Block(text) | Self::Words(text) | Self::Timestamp(text) => {
                out.extend_from_slice(text.as_bytes())
            }
            Self::Json(bytes) => out.extend_from_slice(bytes),
            Self::Integer(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Self::Milliseconds(time) if time % 1000 == 0 => {
                out.extend_from_slice(itoa::Buffer::new().format(time / 1000).as_bytes())
            }
            Self::Boolean(true) => out.extend_from_slice(b"true"),
            Self::Boolean(false) => out.extend_from_slice(b"false"),
            Self::GameNumber(_) => out.push(b'0'),
            // Writing to a vector cannot fail.
            Self::Real(number) => drop(write!(out, "{number}")),
            Self::Milliseconds(time) => drop(write!(out, "{}", time as f64 / 1000.0)),
            Self::Date { year, month, day } => drop(write!(out, "{year:04}-{month:02}-{day:02}")),
        }
    }
}

/// A cell that may own its text.
#[derive(Clone)]
pub enum OwnedCell<'a> {
    Cell(Cell<'a>),
    Text(Cow<'a, str>),
    Block(String),
    Words(String),
    Json(Vec<u8>),
    Timestamp(String),
}

impl<'a> OwnedCell<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Cell(Cell::Null), |text| Self::Text(text.into()))
    }

    pub fn integer(number: Option<impl TryInto<i64>>) -> Self {
        Self::Cell(Cell::integer(number))
    }

    #[inline]
    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Cell(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Block(text) => Cell::Block(text),
            Self::Words(text) => Cell::Words(text),
            Self::Json(bytes) => Cell::Json(bytes),
            Self::Timestamp(text) => Cell::Timestamp(text),
        }
    }

    /// As CSV would show it. None for null.
    pub fn into_text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Cell(Cell::Null) => None,
            Self::Text(text) => Some(text),
            other => Some(other.cell().to_plain().into()),
        }
    }
}
