//! The tables of events, for a terminal, a script or a browser.

mod grid;
mod records;
mod table;

use std::io::{self, Write};

use askama::Template;

use self::table::StandingsTable;
use crate::model::message::Label;
use crate::model::{Locale, Words, named_enum};
use crate::output::Destination;
use crate::render::rows::{RowFormat, RowWriter};
use crate::stats::event::EventGames;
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

/// The page without its tables, which take the place of `TABLES`.
#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage {
    locale: Locale,
    title: String,
}

const TABLES: &str = "<!-- tables -->";

/// Writes one event after another.
pub struct StandingsWriter {
    sink: Sink,
    locale: Locale,
    count: usize,
}

enum Sink {
    Rows(Box<RowWriter>),
    /// With what follows the last event.
    Text(StandingsFormat, Box<Destination>, String),
}

impl StandingsWriter {
    pub fn new(
        format: StandingsFormat,
        rows: Option<RowFormat>,
        events: &[EventGames],
        locale: Locale,
        mut destination: Destination,
    ) -> io::Result<Self> {
        let sink = match rows {
            None | Some(RowFormat::Table(_)) => {
                let frame = match (format, events) {
                    (StandingsFormat::Json, []) => "{\n  \"events\": []\n}\n".to_owned(),
                    (StandingsFormat::Json, _) => format!("{{\n  \"events\": [{TABLES}\n  ]\n}}\n"),
                    (StandingsFormat::Html, [only]) => format!(
                        "{}\n",
                        StandingsPage {
                            locale,
                            title: table::title(&only.name.0, only.name.1.as_deref())
                        }
                    ),
                    (StandingsFormat::Html, _) => format!(
                        "{}\n",
                        StandingsPage { locale, title: Label::Standings.say(locale) }
                    ),
                    _ => String::new(),
                };
                let (head, tail) = frame.split_once(TABLES).unwrap_or((&frame, ""));
                destination.write_all(head.as_bytes())?;
                Sink::Text(format, Box::new(destination), tail.to_owned())
            }
            Some(rows) => {
                Sink::Rows(Box::new(RowWriter::new(rows, records::columns(), destination)?))
            }
        };
        Ok(Self { sink, locale, count: 0 })
    }

    pub fn write(&mut self, ranking: &Ranking<'_>) -> io::Result<()> {
        self.count += 1;
        let (is_first, table) = (self.count == 1, || StandingsTable::new(ranking, self.locale));
        match &mut self.sink {
            Sink::Rows(writer) => records::write_rows(ranking, writer),
            Sink::Text(StandingsFormat::Json, out, _) => {
                let text =
                    format!("{}\n{}", if is_first { "" } else { "," }, records::json(ranking)?);
                out.write_all(text.replace('\n', "\n    ").as_bytes())
            }
            Sink::Text(StandingsFormat::Html, out, _) => {
                out.write_all(format!("\n{}", table()).as_bytes())
            }
            Sink::Text(_, out, _) => {
                let text = table().into_text(out.has_colour);
                out.write_styled(&if is_first { text } else { format!("\n{text}") })
            }
        }
    }

    pub fn finish(self) -> io::Result<Destination> {
        match self.sink {
            Sink::Rows(writer) => writer.finish(),
            Sink::Text(_, mut out, tail) => out.write_all(tail.as_bytes()).map(|()| *out),
        }
    }
}
