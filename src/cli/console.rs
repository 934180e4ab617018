//! Standard error: progress, findings, the summary and failures. It also keeps the exit status.

use std::io::{self, Write};

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::model::Severity;
use crate::output::Destination;
use crate::output::findings::{Admission, Tally, severity_style, short};
use crate::output::text::printable;
use crate::pipeline::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Findings = 1,
    Failed = 2,
}

pub struct Console {
    pub progress: ProgressBar,
    pub tally: Tally,
    pub has_colour: bool,
    is_quiet: bool,
    is_colour_forced: bool,
    status: Status,
}

impl Console {
    pub fn new(is_quiet: bool, colour: clap::ColorChoice) -> Self {
        match colour {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        Self {
            progress: ProgressBar::hidden(),
            tally: Tally::default(),
            has_colour: AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never,
            is_quiet,
            is_colour_forced: colour == clap::ColorChoice::Always,
            status: Status::Clean,
        }
    }

    pub fn stdout(&self) -> Destination {
        Destination::stdout(self.progress.clone())
    }

    /// The whole output of a command that reads no games.
    pub fn print(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut stdout = self.stdout();
        stdout.write_all(bytes)?;
        Ok(stdout.commit()?)
    }

    pub fn colours(&self, destination: &Destination) -> bool {
        self.is_colour_forced
            || destination.is_stdout()
                && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// indicatif draws nothing unless standard error is a terminal.
    pub fn start_progress(&self, total_bytes: Option<u64>) {
        let template = match total_bytes {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left",
            None => "{spinner} {bytes}  {bytes_per_sec}  {elapsed}",
        };
        if let (false, Ok(style)) = (self.is_quiet, ProgressStyle::with_template(template)) {
            self.progress.set_style(style);
            self.progress.set_length(total_bytes.unwrap_or(u64::MAX));
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn fail(&mut self, message: &str) {
        self.raise(Status::Failed);
        let style = severity_style(Severity::Error, self.has_colour);
        self.write(&format!("{style}error{style:#}: {}\n", printable(message)));
    }

    /// Of something that the user may have missed, but that fails nothing.
    pub fn warn(&self, message: &str) {
        let style = severity_style(Severity::Warning, self.has_colour);
        self.say(&format!("{style}warning{style:#}: {}", printable(message)));
    }

    /// A line of the summary, which must be printable.
    pub fn say(&self, line: &str) {
        self.progress.finish_and_clear();
        if !self.is_quiet {
            self.write(&format!("{line}\n"));
        }
    }

    pub fn report(&mut self, file: &str, reports: &[Report]) {
        let mut text = String::new();
        for report in reports {
            match self.tally.add(report.finding.code) {
                _ if self.is_quiet && !report.finding.code.is_error() => {}
                Admission::Shown => text += &short::render(file, report, self.has_colour),
                Admission::FirstHidden(notice) => text.extend([&notice, "\n"]),
                Admission::Hidden => {}
            }
        }
        self.write(&text);
    }

    fn write(&self, text: &str) {
        if !text.is_empty() {
            // With standard error gone there is nobody left to tell.
            let _ = self
                .progress
                .suspend(|| AutoStream::always(io::stderr()).write_all(text.as_bytes()));
        }
    }
}
