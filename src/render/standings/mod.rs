//! The tables of events, for a terminal, a script or a browser.

mod figures;
mod grid;
mod notes;
mod records;
mod table;

use std::io::{self, Write};

use askama::Template;

use self::figures::Figure;
pub use self::notes::{Doubt, doubts};
use self::table::StandingsTable;
use crate::field::{Cell, Column, Type};
use crate::model::message::Label;
use crate::model::{Locale, Words, named_enum};
use crate::output::Destination;
use crate::render::rows::{RowFormat, RowWriter};
use crate::stats::standings::{EventGames, Method, Ranking};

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
    /// Empty for a single event.
    index: Vec<String>,
}

const TABLES: &str = "<!-- tables -->";

/// Writes one event after another.
pub struct StandingsWriter<'a> {
    method: &'a Method,
    sink: Sink,
    locale: Locale,
    count: usize,
}

enum Sink {
    Rows(Box<RowWriter>, Vec<Figure>),
    /// With what follows the last event.
    Text(StandingsFormat, Box<Destination>, String),
}

impl<'a> StandingsWriter<'a> {
    pub fn new(
        format: StandingsFormat,
        rows: Option<RowFormat>,
        method: &'a Method,
        events: &[EventGames],
        locale: Locale,
        mut destination: Destination,
    ) -> io::Result<Self> {
        let sink = match rows {
            None | Some(RowFormat::Table(_)) => {
                let frame = match (format, events) {
                    (StandingsFormat::Json, []) => "{\n  \"events\": []\n}\n".to_owned(),
                    (StandingsFormat::Json, _) => format!("{{\n  \"events\": [{TABLES}\n  ]\n}}\n"),
                    (StandingsFormat::Html, _) => {
                        let title = |event: &EventGames| {
                            table::title(&event.name.0, event.name.1.as_deref())
                        };
                        let (title, index) = match events {
                            [only] => (title(only), Vec::new()),
                            _ => (Label::Standings.say(locale), events.iter().map(title).collect()),
                        };
                        format!("{}\n", StandingsPage { locale, title, index })
                    }
                    _ => String::new(),
                };
                let (head, tail) = frame.split_once(TABLES).unwrap_or((&frame, ""));
                destination.write_all(head.as_bytes())?;
                Sink::Text(format, Box::new(destination), tail.to_owned())
            }
            Some(rows) => {
                let figures = figures::of_rows(method);
                let of_event = ["event", "section"].map(|name| Column::new(name, Type::Text));
                let columns = of_event
                    .into_iter()
                    .chain(figures.iter().map(|one| Column::new(one.name.clone(), one.kind)));
                Sink::Rows(Box::new(RowWriter::new(rows, columns.collect(), destination)?), figures)
            }
        };
        Ok(Self { method, sink, locale, count: 0 })
    }

    /// Whether the tables have notes of their own.
    pub fn shows_doubts(&self) -> bool {
        matches!(self.sink, Sink::Text(StandingsFormat::Table, ..))
    }

    pub fn write(&mut self, ranking: &Ranking<'_>) -> io::Result<()> {
        self.count += 1;
        let (is_first, table) = (self.count == 1, || {
            StandingsTable::new(self.count, ranking, self.method, self.locale)
        });
        match &mut self.sink {
            Sink::Rows(writer, figures) => ranking.standings.iter().try_for_each(|own| {
                let of_event =
                    [Cell::Text(&ranking.event.name), Cell::text(ranking.event.section.as_deref())];
                writer.push(
                    of_event
                        .into_iter()
                        .chain(figures.iter().map(|figure| figure.value(ranking, own))),
                )
            }),
            Sink::Text(StandingsFormat::Json, out, _) => {
                let text =
                    format!("{}\n{}", if is_first { "" } else { "," }, records::json(ranking)?);
                out.write_all(text.replace('\n', "\n    ").as_bytes())
            }
            Sink::Text(StandingsFormat::Html, out, _) => {
                out.write_all(format!("\n{}", table().into_html()).as_bytes())
            }
            Sink::Text(_, out, _) => {
                let text = table().into_text(out.has_colour);
                out.write_styled(&if is_first { text } else { format!("\n{text}") })
            }
        }
    }

    pub fn finish(self) -> io::Result<Destination> {
        match self.sink {
            Sink::Rows(writer, _) => writer.finish(),
            Sink::Text(_, mut out, tail) => out.write_all(tail.as_bytes()).map(|()| *out),
        }
    }
}
