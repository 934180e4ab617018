//! The one place where a command opens its inputs and outputs, and drives its job.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::args::Common;
use super::console::{Console, Status};
use crate::input::{self, Charset, Input, InputError, SourceOptions, Sources};
use crate::model::Code;
use crate::output::Destination;
use crate::output::text::{counted, grouped};
use crate::pipeline::{Job, Part, Pipeline, Settings};
use crate::replay::Overrides;

/// More threads than this only use up memory.
const MAX_THREADS: usize = 256;

pub struct Run {
    pub inputs: Vec<Input>,
    pub failures: Vec<InputError>,
    pub games: u64,
    pub invalid: u64,
    pipeline: Pipeline,
    options: SourceOptions,
    output: Option<PathBuf>,
    /// The files that are being written.
    claimed: Vec<PathBuf>,
}

/// For commands that pass on or count invalid games without complaint.
pub fn tolerant() -> Settings {
    Settings { reports_games: false, ..Settings::default() }
}

impl Run {
    pub fn new(common: Common, settings: Settings, console: &mut Console) -> Result<Self> {
        ensure!(
            !(common.inputs.is_empty() && io::stdin().is_terminal()),
            "no input: name a file or a folder, pipe games in, or give - to type them"
        );
        let (inputs, failures) = input::expand(&common.inputs);
        failures.iter().for_each(|failure| console.fail(&failure.to_string()));
        let overrides = Overrides { variant: common.variant, language: common.language };
        let threads = common.threads.map_or(0, NonZeroUsize::get).min(MAX_THREADS);
        let pipeline = Pipeline::new(threads, Settings { overrides, ..settings })
            .context("cannot start threads")?;
        if !(inputs.contains(&Input::Stdin) && io::stdin().is_terminal()) {
            console.start_progress(
                inputs
                    .iter()
                    .map(Input::size)
                    .sum::<Option<u64>>()
                    .filter(|_| common.shard.is_none()),
            );
        }
        let options = SourceOptions {
            encoding: common.encoding,
            shard: common.shard,
            ..SourceOptions::default()
        };
        Ok(Self {
            inputs,
            failures,
            games: 0,
            invalid: 0,
            pipeline,
            options,
            output: common.output,
            claimed: Vec::new(),
        })
    }

    pub fn destination(&mut self, console: &Console) -> Result<Destination> {
        match self.output.clone().filter(|path| path.as_os_str() != "-") {
            Some(path) => self.create(&path),
            None => {
                self.refuse_input(Handle::stdout(), "standard output").map(|()| console.stdout())
            }
        }
    }

    pub fn create(&mut self, path: &Path) -> Result<Destination> {
        self.refuse_path(path)?;
        let full = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        ensure!(
            path.exists() && !path.is_file() || !self.claimed.contains(&full),
            "{} is named for two outputs",
            path.display()
        );
        self.claimed.push(full);
        Ok(Destination::file(path)?)
    }

    pub fn refuse_path(&self, path: &Path) -> Result<()> {
        // Opening a named pipe to look at it would wait for its other end.
        if path.is_file() {
            self.refuse_input(Handle::from_path(path), path.display())
        } else {
            Ok(())
        }
    }

    fn refuse_input(&self, output: io::Result<Handle>, name: impl std::fmt::Display) -> Result<()> {
        let is_regular =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        let Some(output) = output.ok().filter(is_regular) else { return Ok(()) };
        let is_output = |input: &Input| match input {
            Input::Stdin => Handle::stdin().is_ok_and(|stdin| stdin == output),
            Input::File(path) => {
                path.is_file() && Handle::from_path(path).is_ok_and(|file| file == output)
            }
        };
        ensure!(
            !self.inputs.iter().any(is_output),
            "{name} is also an input; write to another file (only `fix --in-place` replaces its input)"
        );
        Ok(())
    }

    /// UTF-8 if the inputs are not all in one encoding, as far as their first games show.
    pub fn shared_encoding(&self) -> Option<Charset> {
        if self.inputs.iter().any(|input| input.size().is_none()) {
            return (self.inputs.len() > 1).then_some(Charset::Utf8);
        }
        let options = SourceOptions { encoding: self.options.encoding, ..SourceOptions::default() };
        let mut all: Vec<_> = Sources::new(&self.inputs, options)
            .flatten()
            .map(|source| source.decoder.prevailing())
            .collect();
        // Plain ASCII goes with any encoding but UTF-16.
        if !all.iter().flatten().any(|charset| charset.is_utf16()) {
            all.retain(Option::is_some);
        }
        all.windows(2).any(|pair| pair[0] != pair[1]).then_some(Charset::Utf8)
    }

    pub fn each_part<J: Job>(
        &mut self,
        console: &mut Console,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>) -> io::Result<()> + Send,
    ) -> Result<()> {
        let inputs = self.inputs.clone();
        self.drive(&inputs, console, job, |part, _| sink(part).map(ControlFlow::Continue))
    }

    /// Reports that `sink` leaves in a part go to standard error.
    pub fn drive<J: Job>(
        &mut self,
        inputs: &[Input],
        console: &mut Console,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>, &mut Console) -> io::Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let (mut outcome, reports_games) = (Ok(()), self.pipeline.settings.reports_games);
        self.pipeline.run(Sources::new(inputs, self.options.clone()), job, |event| {
            console.progress.set_position(self.options.bytes_read.load(Ordering::Relaxed));
            let mut part = match event {
                Ok(part) => part,
                Err(failure) => {
                    console.fail(&failure.to_string());
                    self.failures.push(failure);
                    return ControlFlow::Continue(());
                }
            };
            self.games += part.games;
            self.invalid += part.invalid;
            let flow = sink(&mut part, console);
            // A tolerant command fails only on input that holds no games at all.
            let fails = |code: Code| code.is_error() && (reports_games || code == Code::Syntax);
            if part.reports.iter().any(|report| fails(report.finding.code)) {
                console.raise(Status::Findings);
            }
            let Ok(flow) = flow.map_err(|cause| outcome = Err(cause)) else {
                return ControlFlow::Break(());
            };
            console.report(&part.origin.name, &part.reports);
            flow
        });
        Ok(outcome?)
    }

    pub fn say_totals(&self, console: &Console) {
        let (games, valid) = (counted(self.games, "game"), grouped(self.games - self.invalid));
        console.say(&format!("{games}, {valid} valid: {}", console.tally.totals()));
    }

    /// A file that lacks the games of an unreadable input must not pass for complete.
    pub fn commit(&self, destination: Destination) -> Result<()> {
        ensure!(
            self.failures.is_empty() || !destination.is_pending(),
            "{} was not written, because an input could not be read",
            destination.name()
        );
        Ok(destination.commit()?)
    }
}
