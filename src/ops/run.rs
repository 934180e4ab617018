//! The one place where a job's inputs and outputs are opened, and where it is driven.

use std::io::{self, Error, Read, Result};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::listener::{Conclusion, Listener};
use super::output::Memory;
use super::selecting_job::SelectingJob;
use super::selection::Selection;
use super::{Condition, Event, Input, Output, Status, Summary, opening_table};
use crate::api::Options;
use crate::field::{Openings, Selector, TIME_CONTROL};
use crate::input::{
    self, Charset, InputError, InputKind, InputPath, OutputEncoding, SourceOptions, Sources,
};
use crate::model::message::{BadOutput, Count, Misuse, Noun, Remark};
use crate::model::{Code, Severity, ensure};
use crate::output::{Destination, PathsInUse};
use crate::read::split::Decoder;
use crate::render::findings::Appearance;

use crate::read::Reader;
use crate::run::{Job, Part, Pipeline, Serial, Settings, lock};
use crate::select::FieldDefinitions;
use crate::store::{GameOptions, GameWriter};

/// More threads than this only use up memory.
const MAX_THREADS: usize = 256;

pub struct Run<'a> {
    pub inputs: Vec<InputPath>,
    pub failures: Vec<InputError>,
    pub paths_in_use: PathsInUse,
    pub listener: Listener<'a>,
    pub settings: Settings,
    pub openings: Option<Openings>,
    pub definitions: FieldDefinitions,
    /// Whether the job tells of its progress itself, since the bytes that have been read say little.
    pub has_own_progress: bool,
    stream: Option<Box<dyn Read + Send>>,
    threads: usize,
    total_bytes: Option<u64>,
    options: SourceOptions,
    memory: Memory,
    /// The tags that options name. Of the names in one entry, any will do.
    watched_tags: Vec<(Vec<String>, AtomicBool)>,
    selection: Option<Selection>,
}

fn no_threads(cause: ThreadPoolBuildError) -> Error {
    BadOutput::NoThreads { cause: cause.to_string() }.into()
}

pub fn is_closed_pipe(error: &Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl<'a> Input<'a> {
    pub(super) fn perform(
        self,
        job: impl FnOnce(&mut Run<'a>) -> Result<Conclusion>,
    ) -> Result<Summary> {
        self.perform_on(InputKind::Games, job)
    }

    pub(super) fn perform_on(
        self,
        input_kind: InputKind,
        job: impl FnOnce(&mut Run<'a>) -> Result<Conclusion>,
    ) -> Result<Summary> {
        let Options { classify, openings: table, variant, .. } = self.options.clone();
        let mut run = Run::new(self, input_kind);
        if let Some(path) = table {
            run.paths_in_use.add_input(&path);
            run.openings = Some(opening_table::read(&path, variant)?);
        } else if classify {
            run.openings = Openings::built_in();
            ensure(run.openings.is_some(), Misuse::LacksFeature { feature: "openings" })?;
        }
        let is_complete = match job(&mut run) {
            Err(error) if is_closed_pipe(&error) => false,
            other => other.map(|conclusion| run.listener.finish(conclusion)).map(|()| true)?,
        };
        let output = std::mem::take(&mut *lock(&run.memory.0));
        Ok(Summary { is_complete, output, ..run.listener.summary })
    }
}

impl<'a> Run<'a> {
    fn new(
        Input { paths, stream, options, observer, exclusion, stdin_name, .. }: Input<'a>,
        input_kind: InputKind,
    ) -> Self {
        let mut listener = Listener::new(
            observer,
            Appearance { locale: options.messages, has_colour: options.colour },
        );
        let (source_options, mut paths_in_use) = (
            SourceOptions { input_kind, stdin_name, ..options.for_sources() },
            PathsInUse::default(),
        );
        let (mut inputs, failures) = match stream {
            Some(_) => Default::default(),
            None => input::expand(&paths, input_kind, &mut lock(&source_options.passed_over)),
        };
        failures.iter().for_each(|failure| listener.fail(failure.clone().into_failure()));
        let listed = inputs.len();
        inputs.retain(|input| !matches!((input, &exclusion), (InputPath::File(path), Some(excludes)) if excludes(path)));
        if inputs.len() < listed {
            listener.note(Remark::Excluded { files: listed - inputs.len() });
        }
        for input in &inputs {
            paths_in_use.add_input(if let InputPath::File(path) = input {
                path
            } else {
                Path::new("-")
            });
        }
        let size =
            inputs.iter().map(InputPath::size).sum::<Option<u64>>().filter(|_| stream.is_none());
        options.definitions.files.iter().for_each(|path| paths_in_use.add_input(path));
        // A second thread would wait for the next game, and the run for that thread.
        let threads = match options.unbuffered && size.is_none() {
            true => 1,
            false => options
                .threads
                .or_else(|| available_parallelism().ok())
                .map_or(1, NonZeroUsize::get)
                .min(MAX_THREADS),
        };
        Self {
            inputs,
            failures,
            paths_in_use,
            listener,
            settings: options.settings(),
            stream,
            threads,
            total_bytes: size.filter(|_| options.shard.is_none()),
            options: SourceOptions { workers: threads, ..source_options },
            memory: Memory::default(),
            watched_tags: Vec::new(),
            selection: None,
            openings: None,
            has_own_progress: false,
            definitions: options.definitions.fields,
        }
    }

    /// For jobs that pass on or count invalid games without complaint.
    pub fn ignore_invalid_games(&mut self) {
        (self.settings.reports_games, self.settings.codes) = (false, Default::default());
    }

    /// Earns a warning if no game has one of these tags.
    pub fn watch_tag(&mut self, names: Vec<String>) {
        let is_classified = self.openings.is_some() && names == ["ECO"];
        let is_watched = self.watched_tags.iter().any(|(known, _)| *known == names);
        if !names.is_empty() && !is_classified && !is_watched {
            self.watched_tags.push((names, AtomicBool::new(false)));
        }
    }

    /// For a column or a group: a tag is watched, and so is a TimeControl that has to be understood.
    pub fn watch(&mut self, selector: &Selector) {
        for part in selector.parts() {
            let tags = part.tags();
            if !matches!(part, Selector::Field(_)) || tags == [TIME_CONTROL] {
                self.watch_tag(tags);
            }
        }
    }

    /// The job then sees only the games for which these hold.
    pub fn select(&mut self, conditions: Vec<Condition>) {
        if !conditions.is_empty() || self.definitions.searches_moves() {
            let selection = Selection::new(conditions, &self.definitions);
            selection.tags().into_iter().for_each(|names| self.watch_tag(names));
            self.selection = Some(selection);
        }
    }

    /// Other inputs than the job's own, which no output may replace.
    pub fn reference_inputs(&mut self, paths: &[PathBuf]) -> Result<Vec<InputPath>> {
        let (inputs, failures) =
            input::expand(paths, InputKind::Games, &mut lock(&self.options.passed_over));
        failures.into_iter().try_for_each(Err)?;
        for input in &inputs {
            self.paths_in_use.add_input(if let InputPath::File(path) = input {
                path
            } else {
                Path::new("-")
            });
        }
        Ok(inputs)
    }

    /// Runs a job over such inputs, whole and without counting their games.
    pub fn each_reference_part<J: Job>(
        &mut self,
        inputs: Vec<InputPath>,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>) -> Result<()> + Send,
    ) -> Result<()> {
        let own = (
            std::mem::replace(&mut self.inputs, inputs),
            self.stream.take(),
            self.settings.shard.take(),
        );
        self.drive_without_report(job, |part, _| sink(part).map(ControlFlow::Continue))?;
        (self.inputs, self.stream, self.settings.shard) = own;
        let summary = &mut self.listener.summary;
        (summary.games, summary.invalid, summary.tally) = Default::default();
        self.options.bytes_read.store(0, Ordering::Relaxed);
        ensure(self.failures.is_empty(), BadOutput::NothingCompared)
    }

    pub fn games(&self) -> u64 {
        self.listener.summary.games
    }

    pub fn valid(&self) -> u64 {
        self.games() - self.listener.summary.invalid
    }

    pub fn open(&mut self, output: Output) -> Result<Destination> {
        let mut destination = output.open(&mut self.paths_in_use, &self.memory, self.threads)?;
        destination.is_unbuffered = self.options.live.is_some();
        Ok(destination)
    }

    /// Neither is given up because the other's reader has gone.
    pub fn open_both(
        &mut self,
        first: Output,
        second: Option<Output>,
    ) -> Result<(Destination, Option<Destination>)> {
        let mut first = self.open(first)?;
        let Some(second) = second else { return Ok((first, None)) };
        let mut second = self.open(second)?;
        (first.outlives_reader, second.outlives_reader) = (true, true);
        Ok((first, Some(second)))
    }

    /// For games that are written as they were read.
    pub fn game_options(&self, encoding: Option<OutputEncoding>) -> GameOptions {
        let shared_encoding = if encoding.is_none() { self.shared_encoding() } else { None };
        GameOptions { encoding, shared_encoding, ..GameOptions::default() }
    }

    /// UTF-8 if the inputs are not all in one encoding, as far as their first games show.
    fn shared_encoding(&self) -> Option<Charset> {
        if self.inputs.iter().any(|input| input.size().is_none()) {
            return (self.inputs.len() > 1).then_some(Charset::Utf8);
        }
        let options = SourceOptions {
            encoding: self.options.encoding,
            is_probe: true,
            ..SourceOptions::default()
        };
        let sources = Sources::new(&self.inputs, options).flatten();
        let mut all: Vec<_> =
            sources.map(|mut source| Decoder::for_source(&mut source).prevailing()).collect();
        // Plain ASCII goes with any encoding but UTF-16.
        if !all.iter().flatten().any(|charset| charset.is_utf16()) {
            all.retain(Option::is_some);
        }
        all.windows(2).any(|pair| pair[0] != pair[1]).then_some(Charset::Utf8)
    }

    pub fn sources(&mut self) -> Sources {
        match self.stream.take() {
            Some(stream) => Sources::from_reader(
                self.options.stdin_name.as_deref().unwrap_or("input"),
                stream,
                self.options.clone(),
            ),
            None => Sources::new(&self.inputs, self.options.clone()),
        }
    }

    /// The inputs, if they are saved statistics.
    pub fn saved_sources(&mut self) -> Sources {
        self.options.keeps_json = true;
        self.sources()
    }

    /// The inputs once more and without any report, unless one of them is a stream.
    pub fn preview(&self) -> Option<Serial> {
        let options = SourceOptions { encoding: self.options.encoding, ..SourceOptions::default() };
        let is_stored =
            self.stream.is_none() && self.inputs.iter().all(|input| input.size().is_some());
        is_stored
            .then(|| Serial::new(Sources::new(&self.inputs, options), self.settings, Reader::new()))
    }

    /// For a job that is not driven over batches of games.
    pub fn pool(&self) -> Result<ThreadPool> {
        ThreadPoolBuilder::new().num_threads(self.threads).build().map_err(no_threads)
    }

    pub fn show_progress(&mut self) {
        let read = self.options.bytes_read.load(Ordering::Relaxed);
        (self.listener.observer)(Event::Progress { read, total: self.total_bytes });
    }

    pub fn fail(&mut self, failure: InputError) {
        self.listener.fail(failure.clone().into_failure());
        self.failures.push(failure);
    }

    pub fn each_part<J: Job>(
        &mut self,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>) -> Result<()> + Send,
    ) -> Result<()> {
        self.drive(job, |part, _| sink(part).map(ControlFlow::Continue))
    }

    /// Runs the job on all inputs. Reports that `sink` leaves in a part go to the listener.
    pub fn drive<J: Job>(
        &mut self,
        job: &J,
        sink: impl FnMut(&mut Part<J::Output>, &mut Listener<'a>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.drive_without_report(job, sink).map(|()| self.report_unread())
    }

    pub fn drive_without_report<J: Job>(
        &mut self,
        job: &J,
        mut sink: impl FnMut(&mut Part<J::Output>, &mut Listener<'a>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let pipeline = Pipeline::new(self.threads, self.settings).map_err(no_threads)?;
        let (mut outcome, sources, listener) = (Ok(()), self.sources(), &mut self.listener);
        pipeline.run(
            sources,
            &SelectingJob {
                job,
                tags: &self.watched_tags,
                openings: self.openings.as_ref(),
                selection: self.selection.as_ref(),
                needs_time_control: self
                    .watched_tags
                    .iter()
                    .any(|(names, _)| names == &[TIME_CONTROL]),
            },
            |event| {
                let read = self.options.bytes_read.load(Ordering::Relaxed);
                if !self.has_own_progress {
                    (listener.observer)(Event::Progress { read, total: self.total_bytes });
                }
                let mut part = match event {
                    Ok(part) => part,
                    Err(failure) => {
                        listener.fail(failure.clone().into_failure());
                        self.failures.push(failure);
                        return ControlFlow::Continue(());
                    }
                };
                listener.summary.games += part.games;
                listener.summary.invalid += part.invalid;
                let flow = sink(&mut part, listener);
                listener.summary.tally.add(&part.tally);
                // A tolerant job passes an oversized game on.
                let fails = |code: Code| {
                    code.is_error() && (self.settings.reports_games || code != Code::Limit)
                };
                if part.reports.iter().any(|report| fails(report.finding.code)) {
                    listener.raise(Status::Findings);
                }
                let Ok(flow) = flow.map_err(|cause| outcome = Err(cause)) else {
                    return ControlFlow::Break(());
                };
                part.reports.iter().for_each(|report| listener.report(&part.origin.name, report));
                flow
            },
        );
        outcome
    }

    pub fn report_unread(&mut self) {
        let others = lock(&self.options.passed_over);
        others.remarks.iter().for_each(|remark| self.listener.note(remark.clone()));
        if others.count > 0 {
            let more = if others.count > others.first_names.len() as u64 { ", …" } else { "" };
            let (files, names) =
                (Count(others.count, Noun::OtherFile), others.first_names.join(", ") + more);
            self.listener.note(match self.options.input_kind {
                InputKind::Games => Remark::PassedOver { files, names },
                InputKind::Documents => Remark::NoDocuments { files, names },
            });
        }
        for (names, is_found) in &self.watched_tags {
            if (self.listener.summary.games > 0 || self.selection.is_some())
                && !is_found.load(Ordering::Relaxed)
            {
                self.listener.warn(Remark::NoSuchTag { name: names[0].clone() });
            }
        }
    }

    /// A run that found nothing must not look like one that found nothing wrong.
    pub fn warn_of_no_games(&mut self) {
        if self.games() == 0 && self.listener.summary.status == Status::Clean {
            self.listener.warn(Remark::NoGames);
        }
    }

    pub fn totals(&self) -> Remark {
        let count = |severity, noun| Count(self.listener.findings.total(severity), noun);
        Remark::Totals {
            games: Count(self.games(), Noun::Game),
            valid: Count(self.valid(), Noun::None),
            errors: count(Severity::Error, Noun::Error),
            warnings: count(Severity::Warning, Noun::Warning),
        }
    }

    /// A file that lacks the games of an unreadable input must not pass for complete.
    pub fn commit(&self, destinations: impl IntoIterator<Item = Destination>) -> Result<()> {
        let is_held_back =
            |destination: &Destination| !self.failures.is_empty() && destination.is_pending();
        let (files, others): (Vec<_>, Vec<_>) = destinations.into_iter().partition(is_held_back);
        Destination::commit_all(others)?;
        let names = files.iter().map(Destination::name).collect::<Vec<_>>().join(", ");
        ensure(files.is_empty(), BadOutput::Withheld { names })
    }

    pub fn commit_games(&self, writers: impl IntoIterator<Item = GameWriter>) -> Result<()> {
        self.commit(writers.into_iter().map(GameWriter::finish).collect::<Result<Vec<_>>>()?)
    }
}
