//! Writes the findings of one part after another.

use std::io;

use super::{Appearance, github, human, junit, records, short};
use crate::input::InputError;
use crate::model::{Locale, Severity, named_enum};
use crate::output::Destination;
use crate::render::rows::{RowFormat, RowWriter};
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
        Parquet = "parquet",
    }
}

pub enum FindingWriter {
    Text(Destination, fn(&str, &Report, Appearance) -> String, Appearance),
    Rows(Box<RowWriter>, Locale, bool),
    Junit(Destination, Box<junit::Suites>),
}

pub struct FindingOptions {
    pub format: FindingFormat,
    pub locale: Locale,
    /// The mildest severity that fails a run.
    pub fails_from: Severity,
    /// It overrules `format`.
    pub rows: Option<RowFormat>,
    /// Rows get a column of suggestions.
    pub suggests: bool,
}

impl FindingWriter {
    pub fn new(destination: Destination, options: FindingOptions) -> io::Result<Self> {
        let FindingOptions { format, locale, fails_from, rows, suggests } = options;
        let look = Appearance { locale, has_colour: destination.has_colour };
        Ok(match (rows, format) {
            (Some(rows), _) => Self::Rows(
                RowWriter::new(rows, records::columns(suggests), destination)?.into(),
                locale,
                suggests,
            ),
            (None, FindingFormat::Short) => Self::Text(destination, short::render, look),
            (None, FindingFormat::Github) => Self::Text(destination, github::render, look),
            (None, FindingFormat::Junit) => {
                Self::Junit(destination, junit::Suites::new(fails_from, locale).into())
            }
            (None, _) => Self::Text(destination, human::render, look),
        })
    }

    pub fn write<O>(&mut self, part: &Part<O>) -> io::Result<()> {
        let file = &part.origin.name;
        match self {
            Self::Text(destination, render, look) => {
                let texts = part.reports.iter().map(|report| render(file, report, *look));
                destination.write_styled(&texts.collect::<String>())
            }
            Self::Rows(writer, locale, suggests) => {
                records::write(writer, file, &part.reports, *locale, *suggests)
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
            Self::Rows(writer, ..) => writer.finish(),
            Self::Junit(mut destination, suites) => {
                destination.write_styled(&suites.finish(failures)?).map(|()| destination)
            }
        }
    }
}
