//! Statistics for a terminal, a script or a browser.

mod csv;
mod figures;
mod html;
mod table;

use std::io::{self, Write};

use super::Destination;
use crate::model::named_enum;
use crate::stats::Summary;

named_enum! {
    /// How statistics are written.
    pub enum Format {
        Table = "table",
        Json = "json",
        Csv = "csv",
        Html = "html",
    }
}

pub fn write(
    summary: &Summary,
    format: Format,
    has_colour: bool,
    raw: bool,
    mut destination: Destination,
) -> io::Result<Destination> {
    match format {
        Format::Table => destination.write_styled(&table::render(summary, has_colour))?,
        Format::Json => writeln!(destination, "{}", serde_json::to_string_pretty(summary)?)?,
        Format::Html => destination.write_all(html::render(summary).as_bytes())?,
        Format::Csv => return csv::write(summary, raw, destination),
    }
    Ok(destination)
}
