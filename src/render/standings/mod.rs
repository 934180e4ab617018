//! The tables of events, for a terminal, a script or a browser.

mod grid;
mod records;
mod sheet;

use std::io::{self, Write};

use askama::Template;

use self::sheet::Sheet;
use crate::model::named_enum;
use crate::output::Destination;
use crate::sums::ranking::Ranking;

named_enum! {
    /// How standings are written.
    ///
    /// ```
    /// assert_eq!("html".parse(), Ok(scoresheet::StandingsFormat::Html));
    /// ```
    pub enum StandingsFormat {
        Table = "table",
        Csv = "csv",
        Json = "json",
        Html = "html",
    }
}

#[derive(Template)]
#[template(path = "standings.html")]
struct Page {
    sheets: Vec<Sheet>,
}

pub fn write(
    rankings: &[Ranking<'_>],
    format: StandingsFormat,
    raw: bool,
    mut destination: Destination,
) -> io::Result<Destination> {
    let sheets = rankings.iter().map(Sheet::of);
    match format {
        StandingsFormat::Csv => return records::write_csv(rankings, raw, destination),
        StandingsFormat::Json => writeln!(destination, "{}", records::json(rankings)?)?,
        StandingsFormat::Html => writeln!(destination, "{}", Page { sheets: sheets.collect() })?,
        StandingsFormat::Table => {
            let texts: Vec<_> =
                sheets.map(|sheet| sheet.into_text(destination.has_colour)).collect();
            destination.write_styled(&texts.join("\n"))?;
        }
    }
    Ok(destination)
}
