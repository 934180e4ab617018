//! Where the games go that `fix` and `format` change: to an output, into a diff, or back into their files.

use std::io::{Result, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::accepted::Accepted;
use super::excuses::Excuses;
use super::fix_job::{FixJob, RepairCounts, Task};
use super::run::Run;
use super::{Input, Output, Status};
use crate::input::{Compression, InputPath};
use crate::model::message::{BadOutput, Count, Misuse, Noun, Remark};
use crate::model::{CodeSet, ensure};
use crate::output::{extension, failure, printable};
use crate::render::diff::Diff;
use crate::store::{Baseline, GameOptions, GameWriter, InPlaceRewrite, RecordChunk};

pub struct Rewriting {
    job: FixJob,
    is_check: bool,
    /// None replaces the files.
    output: Option<Output>,
    named: Vec<PathBuf>,
    baseline: Option<PathBuf>,
}

impl Rewriting {
    pub fn new(
        task: Task,
        [makes_diff, is_check]: [bool; 2],
        baseline: Option<&Path>,
        input: &Input<'_>,
        output: Option<Output>,
    ) -> Result<Self> {
        if output.is_none() {
            ensure(input.stream.is_none() && input.options.shard.is_none(), Misuse::InPlaceInPart)?;
            ensure(!makes_diff && !is_check, Misuse::InPlacePreview)?;
        }
        let excuses = Excuses {
            ignores: input.ignores.clone(),
            baseline: baseline.map(Baseline::read).transpose()?,
        };
        Ok(Self {
            job: FixJob { task, makes_diff, excuses, accepted: Accepted::default() },
            is_check,
            output,
            named: input.paths.clone(),
            baseline: baseline.map(Path::to_owned),
        })
    }

    pub fn accepting(mut self, accepted: Accepted) -> Self {
        self.job.accepted = accepted;
        self
    }

    pub fn run(self, run: &mut Run<'_>) -> Result<RepairCounts> {
        run.settings.codes = CodeSet::errors_and_guesses();
        self.baseline.iter().for_each(|path| run.paths_in_use.add_input(path));
        let counts = match self.output {
            None => in_place(run, &self.job, &self.named),
            Some(output) if self.job.makes_diff || self.is_check => {
                preview(run, output, &self.job, self.is_check)
            }
            Some(output) => to_output(run, output, &self.job),
        }?;
        if self.is_check {
            run.warn_of_no_games();
        }
        if counts.excused > 0 {
            run.listener
                .conclude([Remark::Excused { findings: Count(counts.excused, Noun::Finding) }]);
        }
        Ok(counts)
    }
}

fn to_output(run: &mut Run<'_>, output: Output, fixer: &FixJob) -> Result<RepairCounts> {
    extension::expect_games(output.path())?;
    ensure(
        !run.inputs.is_empty() || output.path().is_none() || output.is_stdout(),
        Misuse::AllExcluded,
    )?;
    // What is repaired will be read with the options that it was read with.
    let options = GameOptions { overrides: run.settings.overrides, ..run.game_options(None) };
    let (mut writer, mut repairs) =
        (GameWriter::new(run.open(output)?, options), RepairCounts::default());
    run.each_part(fixer, |part| {
        repairs.add(part.output.tally);
        part.output.chunks.iter().try_for_each(|chunk| writer.write(&part.origin, &chunk))
    })?;
    fixer.accepted.check()?;
    run.commit_games([writer]).map(|()| repairs)
}

/// Writes the diff if there is one, and else the name of each file that would change.
fn preview(
    run: &mut Run<'_>,
    output: Output,
    fixer: &FixJob,
    is_check: bool,
) -> Result<RepairCounts> {
    let (mut destination, mut diff, mut repairs) =
        (run.open(output)?, Diff::default(), RepairCounts::default());
    let (mut last_named, mut text) = (String::new(), Vec::new());
    let is_terminal = destination.is_terminal();
    let shown = |chunk: &RecordChunk<'_, ()>| match is_terminal {
        true => chunk.charset.decode(chunk.bytes).into_owned().into_bytes(),
        false => chunk.bytes.to_vec(),
    };
    run.drive(fixer, |part, listener| {
        let (origin, output) = (&part.origin, &part.output);
        repairs.add(output.tally);
        for (old, new) in output.before.iter().zip(output.chunks.iter()) {
            diff.append(origin, &shown(&old), &shown(&new), &mut text);
        }
        if output.tally.games > 0 && last_named != origin.name {
            last_named.clone_from(&origin.name);
            if !fixer.makes_diff {
                text = format!("{}\n", printable(&last_named)).into_bytes();
            } else if !origin.wrappings.is_empty()
                || origin.is_converted
                || origin.context.decoder.unicode().is_utf16()
            {
                listener.warn(Remark::NoPatch { file: last_named.clone() });
            }
            listener.raise(if is_check { Status::Findings } else { Status::Clean });
        }
        destination.write_all(&std::mem::take(&mut text)).map(ControlFlow::Continue)
    })?;
    fixer.accepted.check()?;
    diff.flush(&mut text);
    destination.write_all(&text)?;
    run.commit([destination]).map(|()| repairs)
}

fn in_place(run: &mut Run<'_>, fixer: &FixJob, named: &[PathBuf]) -> Result<RepairCounts> {
    let mut paths = Vec::new();
    for input in std::mem::take(&mut run.inputs) {
        match input {
            InputPath::File(path) if path.is_file() || !path.exists() => paths.push(path),
            _ => return Err(Misuse::InPlaceStream { name: input.name() }.into()),
        }
    }
    let mut repairs = RepairCounts::default();
    for path in paths {
        match rewrite(run, fixer, &path, named.contains(&path)) {
            Ok(made) => repairs.add(made),
            Err(error) => run.listener.fail((&error).into()),
        }
    }
    run.report_unread();
    Ok(repairs)
}

fn rewrite(run: &mut Run<'_>, fixer: &FixJob, path: &Path, is_named: bool) -> Result<RepairCounts> {
    let (mut rewrite, mut repairs, failures) =
        (InPlaceRewrite::new(path)?, RepairCounts::default(), run.failures.len());
    run.inputs = vec![InputPath::File(path.to_owned())];
    run.drive_without_report(fixer, |part, _| {
        if part.origin.is_converted {
            // A sound database may lie among files of PGN, in a folder or a zip archive.
            let is_beside_others = !is_named || part.origin.wrappings == [Compression::Zip];
            return match is_beside_others && part.output.tally.games == 0 {
                true => Ok(ControlFlow::Continue(())),
                false => Err(failure(&part.origin.name, &BadOutput::Converted.into())),
            };
        }
        repairs.add(part.output.tally);
        rewrite
            .write(&part.origin, part.output.chunks.iter(), part.output.tally.games > 0)
            .map(ControlFlow::Continue)
    })?;
    // A file that could not be read to its end stays as it is.
    if run.failures.len() > failures {
        return Ok(RepairCounts::default());
    }
    fixer.accepted.check()?;
    rewrite.commit().map(|()| repairs)
}
