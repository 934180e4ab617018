//! Statistics for a terminal, a script or a browser.

mod csv;
mod figures;
mod html;
mod table;

use std::io::{self, Write};

use crate::model::named_enum;
use crate::output::Destination;
use crate::sums::Sums;

named_enum! {
    /// How statistics are written.
    ///
    /// ```
    /// assert_eq!("html".parse(), Ok(scoresheet::StatsFormat::Html));
    /// ```
    pub enum StatsFormat {
        Table = "table",
        Json = "json",
        Csv = "csv",
        Html = "html",
    }
}

pub fn write(
    summary: &Sums,
    format: StatsFormat,
    raw: bool,
    mut destination: Destination,
) -> io::Result<Destination> {
    match format {
        StatsFormat::Table => {
            destination.write_styled(&table::render(summary, destination.has_colour))?
        }
        StatsFormat::Json => writeln!(destination, "{}", serde_json::to_string_pretty(summary)?)?,
        StatsFormat::Html => writeln!(destination, "{}", html::Page::of(summary))?,
        StatsFormat::Csv => return csv::write(summary, raw, destination),
    }
    Ok(destination)
}
