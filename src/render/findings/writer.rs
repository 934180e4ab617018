//! Writes the findings of one part after another.

use std::io;

use super::{Look, github, human, junit, records, short};
use crate::input::InputError;
use crate::model::{Locale, Severity, named_enum};
use crate::output::Destination;
use crate::render::rows::{Format, Layout, RowWriter};
use crate::run::{Part, Report};

named_enum! {
    /// How findings are written.
    ///
    /// ```
    /// assert_eq!("junit".parse(), Ok(scoresheet::FindingFormat::Junit));
    /// ```
    pub enum FindingFormat {
        Human = "human",
        Short = "short",
        Jsonl = "jsonl",
        Csv = "csv",
        Github = "github",
        Junit = "junit",
    }
}

pub enum FindingWriter {
    Text(Destination, fn(&str, &Report, Look) -> String, Look),
    Rows(Layout, RowWriter, Locale, bool),
    Junit(Destination, Box<junit::Suites>),
}

pub struct FindingOptions {
    pub format: FindingFormat,
    pub locale: Locale,
    /// The mildest severity that fails a run.
    pub fails_from: Severity,
    pub raw: bool,
    /// Rows get a column of suggestions.
    pub suggests: bool,
}

impl FindingWriter {
    pub fn new(destination: Destination, options: FindingOptions) -> io::Result<Self> {
        let FindingOptions { format, locale, fails_from, raw, suggests } = options;
        let look = Look { locale, has_colour: destination.has_colour };
        let format = match format {
            FindingFormat::Human => return Ok(Self::Text(destination, human::render, look)),
            FindingFormat::Short => return Ok(Self::Text(destination, short::render, look)),
            FindingFormat::Github => return Ok(Self::Text(destination, github::render, look)),
            FindingFormat::Junit => {
                return Ok(Self::Junit(destination, junit::Suites::new(fails_from, locale).into()));
            }
            FindingFormat::Jsonl => Format::Jsonl,
            FindingFormat::Csv => Format::Csv { raw },
        };
        let layout = Layout::new(format, records::columns(suggests));
        let writer = RowWriter::new(&layout, destination)?;
        Ok(Self::Rows(layout, writer, locale, suggests))
    }

    pub fn write<O>(&mut self, part: &Part<O>) -> io::Result<()> {
        let file = &part.origin.name;
        match self {
            Self::Text(destination, render, look) => {
                let texts = part.reports.iter().map(|report| render(file, report, *look));
                destination.write_styled(&texts.collect::<String>())
            }
            Self::Rows(layout, writer, locale, suggests) => {
                writer.write(records::rows(layout, file, &part.reports, *locale, *suggests), None)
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
            Self::Rows(_, writer, ..) => writer.finish(),
            Self::Junit(mut destination, suites) => {
                destination.write_styled(&suites.finish(failures)?).map(|()| destination)
            }
        }
    }
}
