//! Writes the rows of one part after another, with any header and footer.

use std::io::{self, Write};

#[cfg(feature = "parquet")]
use super::parquet;
use super::{Format, Layout, Rows, Table};
use crate::field::Cell;
use crate::output::Destination;

pub enum RowWriter {
    Text {
        destination: Destination,
        null: &'static str,
    },
    Table(Destination, Table),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Writer>),
}

impl RowWriter {
    pub fn new(layout: &Layout, destination: Destination) -> io::Result<Self> {
        let has_colour = destination.has_colour;
        let mut writer = match layout.format {
            Format::Table => {
                Self::Table(destination, Table::new(layout.columns.clone(), has_colour))
            }
            Format::Jsonl => Self::Text { destination, null: "null" },
            Format::Csv { .. } | Format::Lines => Self::Text { destination, null: "" },
            #[cfg(feature = "parquet")]
            Format::Parquet if destination.is_terminal() => {
                return Err(io::Error::other(
                    "Parquet is not written to a terminal; name a file with --output",
                ));
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Self::Parquet(Box::new(parquet::Writer::new(&layout.columns, destination)?))
            }
        };
        if matches!(layout.format, Format::Csv { .. }) {
            let mut header = Rows::default();
            layout
                .columns
                .iter()
                .for_each(|column| layout.push(&mut header, Cell::Text(&column.name)));
            writer.write(header, None)?;
        }
        Ok(writer)
    }

    pub fn write(&mut self, rows: Rows, first_game: Option<u64>) -> io::Result<()> {
        match self {
            Self::Text { destination, null } => {
                destination.write_all(&rows.into_text(first_game, null))
            }
            Self::Table(destination, table) => {
                let mut text = String::new();
                table.push_rows(rows.into_cells(first_game), &mut text);
                if destination.is_unbuffered {
                    table.flush(&mut text);
                }
                destination.write_styled(&text)
            }
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.write(rows.vectors.columns, first_game),
        }
    }

    pub fn finish(self) -> io::Result<Destination> {
        match self {
            Self::Text { destination, .. } => Ok(destination),
            Self::Table(mut destination, mut table) => {
                let mut text = String::new();
                table.flush(&mut text);
                destination.write_styled(&text).map(|()| destination)
            }
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.finish(),
        }
    }
}
