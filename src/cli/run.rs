//! The one place where a command opens its inputs and outputs, and drives its job.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::args::Common;
use super::console::{Console, Status};
use super::{extension, signals};
use crate::input::{
    self, Charset, Input, InputError, OutputEncoding, PassedOver, Segment, SourceOptions, Sources,
};
use crate::model::Code;
use crate::output::text::{counted, grouped, printable};
use crate::output::{Claims, Destination, Folder, GameOptions, GameWriter, Target};
use crate::pipeline::{Job, Outlet, Part, Pipeline, Record, Settings};
use crate::replay::Overrides;

/// More threads than this only use up memory.
const MAX_THREADS: usize = 256;

pub struct Run {
    pub inputs: Vec<Input>,
    pub failures: Vec<InputError>,
    pub games: u64,
    pub invalid: u64,
    pub claims: Claims,
    pub output: Option<PathBuf>,
    pipeline: Pipeline,
    options: SourceOptions,
    /// The tags that options name. Of the names in one entry, any will do.
    watched_tags: Vec<(Vec<String>, AtomicBool)>,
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
        let (mut passed_over, mut claims) = (PassedOver::default(), Claims::default());
        let (inputs, failures) = input::expand(&common.inputs, &mut passed_over);
        failures.iter().for_each(|failure| console.fail(&failure.to_string()));
        for input in &inputs {
            claims.add_input(if let Input::File(path) = input { path } else { Path::new("-") });
        }
        let overrides = Overrides { variant: common.variant, language: common.language };
        let size = inputs.iter().map(Input::size).sum::<Option<u64>>();
        // A second thread would wait for the next game, and the run for that thread.
        let threads = match common.unbuffered && size.is_none() {
            true => 1,
            false => common.threads.map_or(0, NonZeroUsize::get).min(MAX_THREADS),
        };
        let pipeline = Pipeline::new(threads, Settings { overrides, ..settings })
            .context("cannot start threads")?;
        if !(inputs.contains(&Input::Stdin) && io::stdin().is_terminal()) {
            console.start_progress(size.filter(|_| common.shard.is_none()));
        }
        let options = SourceOptions {
            encoding: common.encoding,
            shard: common.shard,
            is_unbuffered: common.unbuffered,
            passed_over: Arc::new(Mutex::new(passed_over)),
            ..SourceOptions::default()
        };
        Ok(Self {
            inputs,
            failures,
            games: 0,
            invalid: 0,
            claims,
            output: common.output,
            pipeline,
            options,
            watched_tags: Vec::new(),
        })
    }

    /// Has the summary say so if no game has one of these tags.
    pub fn watch_tag(&mut self, names: Vec<String>) {
        self.watched_tags.push((names, AtomicBool::new(false)));
    }

    pub fn overrides(&self) -> Overrides {
        self.pipeline.settings.overrides
    }

    pub fn destination(&mut self, console: &Console) -> Result<Destination> {
        self.open(&self.output.clone().unwrap_or_else(|| "-".into()), console)
    }

    /// The output, and a second one. Neither is given up because the other's reader has gone.
    pub fn destinations(
        &mut self,
        second: Option<&Path>,
        console: &Console,
    ) -> Result<(Destination, Option<Destination>)> {
        let mut first = self.destination(console)?;
        let Some(second) = second else { return Ok((first, None)) };
        let mut second = self.open(second, console)?;
        (first.outlives_reader, second.outlives_reader) = (true, true);
        Ok((first, Some(second)))
    }

    fn open(&mut self, path: &Path, console: &Console) -> Result<Destination> {
        let compression = extension::compression(path)?;
        let mut destination = match self.claims.add_output(path)? {
            Target::Stdout => console.stdout(),
            target => {
                signals::clean_up_on_interrupt();
                Destination::open(path, target, compression)?
            }
        };
        destination.is_unbuffered = self.options.is_unbuffered;
        Ok(destination)
    }

    pub fn folder(&mut self, options: GameOptions) -> Result<Folder> {
        signals::clean_up_on_interrupt();
        let path = self.output.as_ref().context("splitting needs --output")?;
        Ok(Folder::create(path, options, std::mem::take(&mut self.claims))?)
    }

    pub fn commit_folder(&self, folder: Folder) -> Result<()> {
        ensure!(
            self.failures.is_empty(),
            "no file was written, because an input could not be read"
        );
        Ok(folder.commit(self.options.shard.is_some())?)
    }

    /// For games that are written as they were read.
    pub fn game_options(&self, encoding: Option<OutputEncoding>) -> GameOptions {
        let shared_encoding = if encoding.is_none() { self.shared_encoding() } else { None };
        GameOptions { encoding, shared_encoding, overrides: Overrides::default() }
    }

    /// UTF-8 if the inputs are not all in one encoding, as far as their first games show.
    fn shared_encoding(&self) -> Option<Charset> {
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
        self.drive(console, job, |part, _| sink(part).map(ControlFlow::Continue))
    }

    /// Runs the job on all inputs. Reports that `sink` leaves in a part go to standard error.
    pub fn drive<J: Job>(
        &mut self,
        console: &mut Console,
        job: &J,
        sink: impl FnMut(&mut Part<J::Output>, &mut Console) -> io::Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.drive_on(&self.inputs.clone(), console, job, sink)?;
        self.say_what_was_missed(console);
        Ok(())
    }

    pub fn drive_on<J: Job>(
        &mut self,
        inputs: &[Input],
        console: &mut Console,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>, &mut Console) -> io::Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let (mut outcome, reports_games) = (Ok(()), self.pipeline.settings.reports_games);
        let job = &Watched { job, tags: &self.watched_tags };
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
            // A tolerant command passes an oversized game on.
            let fails = |code: Code| code.is_error() && (reports_games || code != Code::Limit);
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

    pub fn say_what_was_missed(&self, console: &Console) {
        let others = self.options.passed_over.lock().unwrap_or_else(PoisonError::into_inner);
        if others.count > 0 {
            let more = if others.count > others.first_names.len() as u64 { ", …" } else { "" };
            let (files, names) =
                (counted(others.count, "other file"), others.first_names.join(", "));
            console.say(&format!(
                "{files} passed over, not named .pgn or .pdn: {}{more}",
                printable(&names)
            ));
        }
        for (names, is_found) in self.watched_tags.iter().filter(|_| self.games > 0) {
            if !is_found.load(Ordering::Relaxed) {
                console.warn(&format!("no game has the tag {}", names[0]));
            }
        }
    }

    pub fn say_totals(&self, console: &Console) {
        let (games, valid) = (counted(self.games, "game"), grouped(self.games - self.invalid));
        console.say(&format!("{games}, {valid} valid: {}", console.tally.totals()));
    }

    /// A file that lacks the games of an unreadable input must not pass for complete.
    pub fn commit(&self, destinations: impl IntoIterator<Item = Destination>) -> Result<()> {
        let is_held_back =
            |destination: &Destination| !self.failures.is_empty() && destination.is_pending();
        let (files, others): (Vec<_>, Vec<_>) = destinations.into_iter().partition(is_held_back);
        Destination::commit_all(others)?;
        let names: Vec<_> = files.iter().map(Destination::name).collect();
        ensure!(
            names.is_empty(),
            "{} was not written, because an input could not be read",
            names.join(" or ")
        );
        Ok(())
    }

    pub fn commit_games(&self, writers: impl IntoIterator<Item = GameWriter>) -> Result<()> {
        self.commit(writers.into_iter().map(GameWriter::finish).collect::<io::Result<Vec<_>>>()?)
    }
}

/// A job, and a look at each game's tags until all that are watched have been seen.
struct Watched<'a, J> {
    job: &'a J,
    tags: &'a [(Vec<String>, AtomicBool)],
}

impl<J: Job> Job for Watched<'_, J> {
    type Output = J::Output;

    #[inline]
    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, J::Output>) {
        for (names, is_found) in self.tags {
            let is_here = || names.iter().any(|name| record.game.find_tag(name).is_some());
            if !is_found.load(Ordering::Relaxed) && is_here() {
                is_found.store(true, Ordering::Relaxed);
            }
        }
        self.job.record(record, out);
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut J::Output) {
        self.job.overflow(segment, out);
    }
}
