//! Findings, in one file for each format.

mod baseline;
mod github;
pub mod human;
mod junit;
mod records;
pub mod short;
mod tally;

use std::io;

use anstyle::{AnsiColor, Style};
pub use baseline::Baseline;
pub use tally::{Admission, Tally};

use super::Destination;
use super::rows::{self, Layout, RowWriter};
use crate::input::InputError;
use crate::model::{Severity, named_enum};
use crate::pipeline::{Part, Report};

named_enum! {
    /// How findings are written.
    pub enum Format {
        Human = "human",
        Short = "short",
        Jsonl = "jsonl",
        Csv = "csv",
        Github = "github",
        Junit = "junit",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub format: Format,
    pub has_colour: bool,
    /// The mildest severity that fails a run.
    pub fails_from: Severity,
    pub raw: bool,
}

pub enum FindingWriter {
    Text(Destination, fn(&str, &Report, bool) -> String, bool),
    Rows(Layout, RowWriter),
    Junit(Destination, Box<junit::Suites>),
}

impl FindingWriter {
    pub fn new(destination: Destination, options: Options) -> io::Result<Self> {
        let format = match options.format {
            Format::Human => return Ok(Self::Text(destination, human::render, options.has_colour)),
            Format::Short => return Ok(Self::Text(destination, short::render, options.has_colour)),
            Format::Github => {
                return Ok(Self::Text(
                    destination,
                    |file, report, _| github::render(file, report),
                    false,
                ));
            }
            Format::Junit => {
                return Ok(Self::Junit(
                    destination,
                    Box::new(junit::Suites::new(options.fails_from)),
                ));
            }
            Format::Jsonl => rows::Format::Jsonl,
            Format::Csv => rows::Format::Csv { raw: options.raw },
        };
        let layout = Layout::new(format, records::columns());
        let writer = RowWriter::new(&layout, destination, false)?;
        Ok(Self::Rows(layout, writer))
    }

    pub fn write(&mut self, part: &Part<()>) -> io::Result<()> {
        let file = &part.origin.name;
        match self {
            Self::Text(destination, render, has_colour) => {
                let texts = part.reports.iter().map(|report| render(file, report, *has_colour));
                destination.write_styled(&texts.collect::<String>())
            }
            Self::Rows(layout, writer) => {
                writer.write(records::rows(layout, file, &part.reports), None)
            }
            Self::Junit(_, suites) => {
                suites.add(part);
                Ok(())
            }
        }
    }

    /// Adds a line of our own to a format that is read by people.
    pub fn remark(&mut self, remark: &str) -> io::Result<()> {
        match self {
            Self::Text(destination, ..) => destination.write_styled(&format!("{remark}\n")),
            _ => Ok(()),
        }
    }

    /// A JUnit report that left out an unreadable input would show all green.
    pub fn finish(self, failures: &[InputError]) -> io::Result<Destination> {
        match self {
            Self::Text(destination, ..) => Ok(destination),
            Self::Rows(_, writer) => writer.finish(),
            Self::Junit(mut destination, suites) => {
                destination.write_styled(&suites.finish(failures)?).map(|()| destination)
            }
        }
    }
}

pub fn severity_style(severity: Severity, has_colour: bool) -> Style {
    match severity {
        _ if !has_colour => Style::new(),
        Severity::Error => AnsiColor::BrightRed.on_default().bold(),
        Severity::Warning => AnsiColor::Yellow.on_default().bold(),
        Severity::Note => AnsiColor::BrightGreen.on_default().bold(),
    }
}

/// `game 3, Tal – Botvinnik`.
fn game_name(report: &Report) -> Option<String> {
    let game = match (report.game, report.line) {
        (Some(number), _) => format!("game {number}"),
        (None, None) => format!("game at byte {}", report.offset),
        (None, Some(_)) => return None,
    };
    Some(report.players.as_ref().map(|players| format!("{game}, {players}")).unwrap_or(game))
}

/// `file:line:column`, or what is known of it.
fn place(file: &str, report: &Report) -> String {
    report.line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}:{}", report.column))
}

/// The message with its hints and its game.
fn one_line(report: &Report) -> String {
    let message = report.full_message();
    game_name(report).map(|game| format!("{message} ({game})")).unwrap_or(message)
}
