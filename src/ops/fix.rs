use std::io::{Result, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::fix_job::{FixJob, RepairCounts};
use super::listener::Conclusion;
use super::run::Run;
use super::{Input, Output, Status, Summary};
use crate::input::{Compression, InputPath};
use crate::mend::Effort;
use crate::model::message::{BadOutput, Count, Misuse, Noun, Remark};
use crate::model::{Code, CodeSet, Locale, ensure};
use crate::output::{extension, failure, printable};
use crate::render::diff::Diff;
use crate::store::{GameOptions, GameWriter, InPlaceRewrite, RecordChunk};
use crate::write::repair::RepairScope;

/// Repairs what has one right answer, and keeps all else byte for byte.
///
/// ```
/// use scoresheet::{Fix, Input, Options, Output};
///
/// let mut fix = Fix::default();
/// fix.allow_unsafe = true;
/// let input = Input::reader("1. f3 e5 2. g4 Qh4 1-0".as_bytes(), &Options::default());
/// assert_eq!(fix.run(input, Output::memory())?.output, b"1. f3 e5 2. g4 Qh4# 0-1");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Fix {
    /// The findings to repair. `None` stands for all.
    pub codes: Option<Vec<Code>>,
    /// Also change results and starts, and marks and numbers that may be the trace of a wrong move.
    pub allow_unsafe: bool,
    /// Mend a broken main line where one [`Suggestion`](crate::Suggestion) is clear.
    pub guess: bool,
    /// End each line that is still broken at its last legal move, and keep the rest as a comment.
    pub truncate: bool,
    /// Write the changes instead of the games, as a diff for `patch -p0`.
    pub diff: bool,
    /// Write no games, and end with [`Status::Findings`] if anything would change.
    pub check: bool,
    /// The language of the comments that `guess` and `truncate` write into a game.
    pub comment_locale: Locale,
}

impl Fix {
    /// Writes the repaired games, the diff, or the names of the files that would change.
    ///
    /// ```
    /// use scoresheet::{Fix, Input, Options, Output};
    ///
    /// let input = Input::reader("1. e4 f5 2. Qh5 *".as_bytes(), &Options::default());
    /// assert_eq!(Fix::default().run(input, Output::memory())?.lines, ["1 repair made in 1 of 1 game"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        self.perform(input, |run, fixer| match self.diff || self.check {
            true => preview(run, output, fixer, self.check),
            false => to_output(run, output, fixer),
        })
    }

    /// Replaces each file that needs it, keeping its permissions and compression.
    ///
    /// ```
    /// use scoresheet::{Fix, Input, Options};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("game.pgn");
    /// std::fs::write(&path, "1. e4 f5 2. Qh5 *")?;
    /// Fix::default().run_in_place(Input::paths([&path], &Options::default()))?;
    /// assert_eq!(std::fs::read(path)?, b"1. e4 f5 2. Qh5+ *");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run_in_place(self, input: Input<'_>) -> Result<Summary> {
        ensure(input.stream.is_none() && input.options.shard.is_none(), Misuse::InPlaceInPart)?;
        ensure(!self.diff && !self.check, Misuse::InPlacePreview)?;
        let named = input.paths.clone();
        self.perform(input, |run, fixer| in_place(run, fixer, &named))
    }

    fn perform(
        &self,
        input: Input<'_>,
        repair: impl FnOnce(&mut Run<'_>, &FixJob) -> Result<RepairCounts>,
    ) -> Result<Summary> {
        let codes = CodeSet::chosen_or(self.codes.as_deref(), |_| true);
        let scope = RepairScope {
            codes,
            allows_unsafe: self.allow_unsafe,
            guesses: self.guess,
            truncates: self.truncate,
            comment_locale: self.comment_locale,
        };
        let fixer = FixJob { scope, makes_diff: self.diff };
        input.perform(|run| {
            run.settings.codes = CodeSet::errors_and_guesses();
            run.settings.comment_locale = self.comment_locale;
            run.settings.mending = self.guess.then_some(Effort::Full).or(run.settings.mending);
            let RepairCounts { games: changed, edits, withheld, guessed, truncated } =
                repair(run, &fixer)?;
            let (repairs, games) = (Count(edits, Noun::Repair), Count(run.games(), Noun::Game));
            let headline = match self.diff || self.check {
                true => Remark::Repairable { repairs, changed, games },
                false => Remark::Repaired { repairs, changed, games },
            };
            let games = |count| (count > 0).then_some(Count(count, Noun::Game));
            let remarks = [
                games(guessed).map(|games| Remark::Guessed { games }),
                games(truncated).map(|games| Remark::Truncated { games }),
                games(withheld).map(|games| Remark::Withheld { games }),
            ];
            remarks.into_iter().flatten().for_each(|remark| run.listener.conclude([remark]));
            Ok(Conclusion::new(run.games(), [headline]))
        })
    }
}

fn to_output(run: &mut Run<'_>, output: Output, fixer: &FixJob) -> Result<RepairCounts> {
    extension::expect_games(output.path())?;
    // What is repaired will be read with the options that it was read with.
    let options = GameOptions { overrides: run.settings.overrides, ..run.game_options(None) };
    let (mut writer, mut repairs) =
        (GameWriter::new(run.open(output)?, options), RepairCounts::default());
    run.each_part(fixer, |part| {
        repairs.add(part.output.tally);
        part.output.chunks.iter().try_for_each(|chunk| writer.write(&part.origin, &chunk))
    })?;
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
    rewrite.commit().map(|()| repairs)
}
