//! The tables of events, for a terminal, a script or a browser.

mod grid;
pub mod records;
mod table;

use std::io::{self, Write};

use askama::Template;

use self::table::StandingsTable;
use crate::model::message::Label;
use crate::model::{Locale, Words, named_enum};
use crate::output::Destination;
use crate::stats::ranking::Ranking;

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
        Jsonl = "jsonl",
        Parquet = "parquet",
    }
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage {
    locale: Locale,
    title: String,
    sheets: Vec<StandingsTable>,
}

/// For the formats that are no rows.
pub fn write(
    rankings: &[Ranking<'_>],
    format: StandingsFormat,
    locale: Locale,
    mut destination: Destination,
) -> io::Result<Destination> {
    let (title, sheets) = (
        Label::Standings.say(locale),
        rankings.iter().map(|ranking| StandingsTable::new(ranking, locale)),
    );
    match format {
        StandingsFormat::Json => writeln!(destination, "{}", records::json(rankings)?)?,
        StandingsFormat::Html => {
            writeln!(destination, "{}", StandingsPage { locale, title, sheets: sheets.collect() })?
        }
        _ => {
            let texts: Vec<_> =
                sheets.map(|sheet| sheet.into_text(destination.has_colour)).collect();
            destination.write_styled(&texts.join("\n"))?;
        }
    }
    Ok(destination)
}
