//! Writes rows in any format, with any header and footer.

use std::io::{self, Write};

#[cfg(feature = "parquet")]
use super::parquet;
use super::{RowFormat, RowLayout, Rows, TextTable};
use crate::field::{Batch, Cell, Column};
use crate::model::message::BadOutput;
use crate::output::Destination;

const HELD_BYTES: usize = 1 << 20;

pub struct RowWriter {
    layout: RowLayout,
    sink: Sink,
    /// Those that were added one by one.
    held: Rows,
}

enum Sink {
    Text {
        destination: Destination,
        null: &'static str,
    },
    Table(Destination, TextTable),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::ParquetWriter>),
    Batches {
        destination: Destination,
        has_sent: bool,
    },
}

impl RowWriter {
    pub fn new(
        format: RowFormat,
        columns: Vec<Column>,
        destination: Destination,
    ) -> io::Result<Self> {
        Self::with_layout(RowLayout::new(format, columns), destination)
    }

    /// For workers that fill rows of their own in this layout.
    pub fn with_layout(layout: RowLayout, destination: Destination) -> io::Result<Self> {
        let (format, has_colour) = (layout.format, destination.has_colour);
        let sink = match format {
            RowFormat::Table(locale) => Sink::Table(
                destination,
                TextTable::new(layout.columns.to_vec(), has_colour, locale),
            ),
            RowFormat::Jsonl => Sink::Text { destination, null: "null" },
            RowFormat::Csv { .. } | RowFormat::Lines => Sink::Text { destination, null: "" },
            RowFormat::Batches => Sink::Batches { destination, has_sent: false },
            RowFormat::Parquet if destination.is_terminal() => {
                return Err(BadOutput::ToTerminal { format: "Parquet" }.into());
            }
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                Sink::Parquet(Box::new(parquet::ParquetWriter::new(&layout.columns, destination)?))
            }
            #[cfg(not(feature = "parquet"))]
            RowFormat::Parquet => {
                return Err(
                    crate::model::message::Misuse::LacksFeature { feature: "parquet" }.into()
                );
            }
        };
        let mut writer = Self { layout, sink, held: Rows::default() };
        if matches!(format, RowFormat::Csv { .. }) {
            writer.push(
                writer.layout.columns.clone().iter().map(|column| Cell::Text(&column.name)),
            )?;
            writer.flush()?;
        }
        Ok(writer)
    }

    /// Adds one row.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        cells.into_iter().for_each(|cell| self.layout.push(&mut self.held, cell));
        if self.held.size() > HELD_BYTES { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.held);
        self.write(rows, None)
    }

    /// Writes the rows of one part.
    pub fn write(&mut self, rows: Rows, first_game: Option<u64>) -> io::Result<()> {
        match &mut self.sink {
            Sink::Text { destination, null } => {
                destination.write_all(&rows.into_text(first_game, null))
            }
            Sink::Table(destination, table) => {
                let mut text = String::new();
                table.push_rows(rows.into_cells(first_game), &mut text);
                if destination.is_unbuffered {
                    table.flush(&mut text);
                }
                destination.write_styled(&text)
            }
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.write(rows.into_vectors(first_game)),
            Sink::Batches { destination, has_sent } => {
                if let Some(take) =
                    destination.batches.as_mut().filter(|_| !rows.vectors.is_empty())
                {
                    *has_sent = true;
                    let batch = Batch {
                        columns: self.layout.columns.clone(),
                        vectors: rows.into_vectors(first_game),
                    };
                    if take(batch).is_break() {
                        return Err(io::ErrorKind::BrokenPipe.into());
                    }
                }
                Ok(())
            }
        }
    }

    pub fn finish(mut self) -> io::Result<Destination> {
        if matches!(self.sink, Sink::Batches { has_sent: false, .. }) {
            self.held.widen(self.layout.columns.len());
        }
        self.flush()?;
        match self.sink {
            Sink::Text { destination, .. } | Sink::Batches { destination, .. } => Ok(destination),
            Sink::Table(mut destination, mut table) => {
                let mut text = String::new();
                table.flush(&mut text);
                destination.write_styled(&text).map(|()| destination)
            }
            #[cfg(feature = "parquet")]
            Sink::Parquet(writer) => writer.finish(),
        }
    }
}
