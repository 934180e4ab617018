//! Parquet, with a type for each column and row groups of bounded size.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type as Schema;

use crate::field::{Cell, Column, Type};
use crate::output::Destination;

const GROUP_BYTES: usize = 16 << 20;

/// Some rows of one column.
#[derive(Default)]
pub struct Vector {
    /// 1 for each row that has a value, and 0 for null.
    levels: Vec<i16>,
    /// Integers, truth values, days, or where each text ends.
    integers: Vec<i64>,
    reals: Vec<f64>,
    text: Vec<u8>,
    holds_game_numbers: bool,
}

impl Vector {
    pub fn push(&mut self, cell: Cell<'_>) {
        self.levels.push(i16::from(!matches!(cell, Cell::Null)));
        match cell {
            Cell::Null => {}
            Cell::Integer(number) => self.integers.push(number),
            Cell::Boolean(truth) => self.integers.push(truth.into()),
            Cell::Date { year, month, day } => {
                self.integers.push(days_since_1970(year, month, day))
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

    pub fn size(&self) -> usize {
        size_of::<Self>() + 10 * self.levels.len() + self.text.len()
    }

    fn write(self, kind: Type, column: &mut SerializedColumnWriter<'_>) -> Result<usize> {
        let (levels, integers) = (Some(&self.levels[..]), self.integers.iter());
        match kind {
            Type::Integer => column.typed::<Int64Type>().write_batch(&self.integers, levels, None),
            Type::Real => column.typed::<DoubleType>().write_batch(&self.reals, levels, None),
            Type::Boolean => {
                let values: Vec<_> = integers.map(|&truth| truth == 1).collect();
                column.typed::<BoolType>().write_batch(&values, levels, None)
            }
            Type::Date => {
                let values: Vec<_> = integers.map(|&days| days as i32).collect();
                column.typed::<Int32Type>().write_batch(&values, levels, None)
            }
            Type::Text | Type::Block => {
                let (all, mut start) = (ByteArray::from(self.text), 0);
                let next = |&end: &i64| {
                    let from = std::mem::replace(&mut start, end as usize);
                    all.slice(from, start - from)
                };
                column.typed::<ByteArrayType>().write_batch(
                    &integers.map(next).collect::<Vec<_>>(),
                    levels,
                    None,
                )
            }
        }
    }
}

fn days_since_1970(year: u16, month: u8, day: u8) -> i64 {
    // Counting from March puts the leap day at the end of the year.
    let (year, month) = (i64::from(year) - i64::from(month < 3), (i64::from(month) + 9) % 12);
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(day)
        - 719_469
}

pub struct Writer {
    file: SerializedFileWriter<Destination>,
    /// The parts of the next row group, column by column.
    columns: Vec<(Type, Vec<Vector>)>,
    waiting_bytes: usize,
}

impl Writer {
    pub fn new(columns: &[Column], destination: Destination) -> io::Result<Self> {
        let field = |column: &Column| {
            let (physical, logical) = match column.kind {
                Type::Text | Type::Block => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
                Type::Date => (Physical::INT32, Some(LogicalType::Date)),
                Type::Integer => (Physical::INT64, None),
                Type::Real => (Physical::DOUBLE, None),
                Type::Boolean => (Physical::BOOLEAN, None),
            };
            let builder =
                Schema::primitive_type_builder(&column.name, physical).with_logical_type(logical);
            builder.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
        };
        let fields = columns.iter().map(field).collect::<Result<_>>().map_err(unwrap_io)?;
        let schema = Schema::group_type_builder("scoresheet")
            .with_fields(fields)
            .build()
            .map_err(unwrap_io)?;
        let compressed =
            WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default()));
        // These hardly ever repeat, so a dictionary and a range of values would be wasted work.
        let properties =
            ["fen", "moves", "tags", "board"].into_iter().fold(compressed, |builder, name| {
                builder
                    .set_column_dictionary_enabled(name.into(), false)
                    .set_column_statistics_enabled(name.into(), EnabledStatistics::None)
            });
        let properties = properties.build();
        let file = SerializedFileWriter::new(destination, Arc::new(schema), Arc::new(properties))
            .map_err(unwrap_io)?;
        Ok(Self {
            file,
            columns: columns.iter().map(|column| (column.kind, Vec::new())).collect(),
            waiting_bytes: 0,
        })
    }

    pub fn write(&mut self, vectors: Vec<Vector>, first_game: Option<u64>) -> io::Result<()> {
        for (mut vector, (_, waiting)) in vectors.into_iter().zip(&mut self.columns) {
            match first_game {
                _ if !vector.holds_game_numbers => {}
                Some(first) => vector.integers.iter_mut().for_each(|index| *index += first as i64),
                None => {
                    vector = Vector { levels: vec![0; vector.levels.len()], ..Vector::default() }
                }
            }
            self.waiting_bytes += vector.size();
            waiting.push(vector);
        }
        if self.waiting_bytes >= GROUP_BYTES {
            self.write_group().map_err(unwrap_io)
        } else {
            Ok(())
        }
    }

    fn write_group(&mut self) -> Result<()> {
        if std::mem::take(&mut self.waiting_bytes) == 0 {
            return Ok(());
        }
        let mut group = self.file.next_row_group()?;
        for (kind, waiting) in &mut self.columns {
            let Some(mut column) = group.next_column()? else { break };
            for vector in waiting.drain(..) {
                vector.write(*kind, &mut column)?;
            }
            column.close()?;
        }
        group.close().map(drop)
    }

    pub fn finish(mut self) -> io::Result<Destination> {
        self.write_group().and_then(|()| self.file.into_inner()).map_err(unwrap_io)
    }
}

fn unwrap_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast().map_or_else(io::Error::other, |cause| *cause)
        }
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_count_from_the_epoch() {
        let dates = [(1970, 1, 1), (2000, 2, 29), (2024, 3, 9), (1858, 11, 2)];
        assert_eq!(dates.map(|(y, m, d)| days_since_1970(y, m, d)), [0, 11_016, 19_791, -40_602]);
    }
}
