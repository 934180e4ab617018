//! Statistics for a terminal, a script or a browser.

mod figures;
mod html;
pub mod rows;
mod table;

use std::io::{self, Write};

use crate::model::{Locale, named_enum};
use crate::output::Destination;
use crate::stats::Statistics;

pub use figures::rank;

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
        Jsonl = "jsonl",
        Parquet = "parquet",
    }
}

/// For the formats that are no rows.
pub fn write(
    summary: &Statistics,
    format: StatsFormat,
    locale: Locale,
    mut destination: Destination,
) -> io::Result<Destination> {
    match format {
        StatsFormat::Json => writeln!(destination, "{}", serde_json::to_string_pretty(summary)?)?,
        StatsFormat::Html => writeln!(destination, "{}", html::StatsPage::new(summary, locale))?,
        _ => destination.write_styled(&table::render(summary, destination.has_colour, locale))?,
    }
    Ok(destination)
}
