//! Standard error: progress, findings, the summary and failures.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::args::Common;
use super::failure::advice;
use super::locale::{self, say};
use super::signals;
use crate::{Event, Input, Options, Output, Status, Summary, printable};

pub struct Console {
    progress: ProgressBar,
    has_colour: bool,
    is_quiet: bool,
    is_colour_forced: bool,
}

/// Standard output, for which the progress bar makes way.
struct Terminal(ProgressBar);

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| AutoStream::always(io::stdout()).write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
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
            has_colour: AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never,
            is_quiet,
            is_colour_forced: colour == clap::ColorChoice::Always,
        }
    }

    /// The input and output that the common options name.
    pub fn open(&self, common: Common) -> Result<(Input<'_>, Output)> {
        self.open_with(common, Options::default())
    }

    /// The same, on top of a command's own options.
    pub fn open_with(&self, common: Common, own: Options) -> Result<(Input<'_>, Output)> {
        let is_typed = io::stdin().is_terminal();
        ensure!(
            !(common.inputs.is_empty() && is_typed),
            say!(
                "no input: name a file or a folder, pipe games in, or give - to type them",
                "нет входа: назовите файл или папку, подайте партии по каналу или укажите -, чтобы набрать их"
            )
        );
        let options = Options {
            variant: common.variant,
            language: common.language,
            encoding: common.encoding,
            shard: common.shard,
            unbuffered: common.unbuffered,
            threads: common.threads,
            messages: locale::current(),
            colour: self.has_colour,
            ..own
        };
        let reads_keyboard = is_typed && common.inputs.iter().any(|path| path == Path::new("-"));
        let mut wants_bar = !self.is_quiet && !reads_keyboard;
        let input = Input::paths(common.inputs, &options).observe(move |event| match event {
            Event::Progress { read, total, .. } => {
                if std::mem::take(&mut wants_bar) {
                    self.show_bar(
                        total,
                        "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}".to_owned(),
                        "{spinner} {bytes}  {bytes_per_sec}",
                    );
                }
                self.progress.set_position(read);
            }
            Event::Searched { done, total, .. } => {
                if std::mem::take(&mut wants_bar) {
                    let positions = say!("positions", "позиций");
                    self.show_bar(
                        total,
                        format!("{{wide_bar}} {{human_pos}}/{{human_len}} {positions}"),
                        &format!("{{spinner}} {{human_pos}} {positions}"),
                    );
                    self.progress.enable_steady_tick(std::time::Duration::from_secs(1));
                }
                self.progress.set_position(done);
            }
            Event::Line { text, is_error, .. } if is_error || !self.is_quiet => self.write(text),
            Event::Failure { failure, .. } => failure
                .remedy()
                .into_iter()
                .for_each(|remedy| self.write(&format!("  {}", advice(remedy)))),
            _ => {}
        });
        Ok((input, self.output(common.output.unwrap_or_else(|| "-".into()))))
    }

    pub fn output(&self, path: PathBuf) -> Output {
        let output = Output::file(path);
        if !output.is_stdout() {
            signals::clean_up_on_interrupt();
        }
        let is_colourful =
            output.is_stdout() && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        output
            .with_colour(self.is_colour_forced || is_colourful)
            .with_terminal(Terminal(self.progress.clone()))
    }

    /// The whole output of a command that reads no games.
    pub fn print(&self, bytes: impl AsRef<[u8]>) -> Result<Status> {
        match Output::write_each([(self.output("-".into()), bytes)]) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(Status::Clean),
        }
    }

    /// indicatif draws nothing unless standard error is a terminal.
    fn show_bar(&self, total: Option<u64>, with_total: String, without: &str) {
        let template = match total {
            Some(_) => with_total + &say!("  {{eta}} left", "  осталось {{eta_precise}}"),
            None => format!("{without}  {{elapsed}}"),
        };
        if let Ok(style) = ProgressStyle::with_template(&template) {
            self.progress.set_style(style);
            self.progress.set_length(total.unwrap_or(u64::MAX));
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub fn conclude(&self, summary: io::Result<Summary>) -> Result<Status> {
        self.progress.finish_and_clear();
        let summary = summary?;
        summary.lines.iter().for_each(|line| self.say(line));
        Ok(summary.status)
    }

    pub fn fail(&self, message: &str) -> Status {
        let style =
            if self.has_colour { AnsiColor::BrightRed.on_default().bold() } else { Style::new() };
        // A message may show its place on indented lines of its own.
        let lines: Vec<_> = message.trim_end().split("\n  ").map(printable).collect();
        let label = say!("error", "ошибка");
        self.write(&format!("{style}{label}{style:#}: {}", lines.join("\n  ")));
        Status::Failed
    }

    /// The line must be printable.
    pub fn say(&self, line: &str) {
        if !self.is_quiet {
            self.write(line);
        }
    }

    fn write(&self, line: &str) {
        // With standard error gone there is nobody left to tell.
        let _ = self
            .progress
            .suspend(|| AutoStream::always(io::stderr()).write_all(format!("{line}\n").as_bytes()));
    }
}
