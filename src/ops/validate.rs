use std::io::Result;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::excuses::Ignores;
use super::known_findings::KnownFindings;
use super::listener::Conclusion;
use super::run::{Run, is_closed_pipe};
use super::{Input, Output, Status, Summary};
use crate::archive::duplicates::{FirstCopies, GameCopy};
use crate::field::Cost;

use crate::mend::Effort;
use crate::model::message::{Count, Misuse, Noun, Problem, Remark};
use crate::model::{Code, Locale, Severity, Words, ensure};
use crate::output::extension;
use crate::render::findings::{Admission, FindingFormat, FindingOptions, FindingWriter};
use crate::run::{Job, Outlet, Record};

/// Replays every game, and writes the findings that [`Options::codes`](crate::Options::codes) names.
///
/// ```
/// use scoresheet::{Input, Options, Output, Status, Validate};
///
/// let mut validate = Validate::default();
/// validate.deny_warnings = true;
/// let input = Input::reader("1. e4 f5 2. Qh5 *".as_bytes(), &Options::default());
/// assert_eq!(validate.run(input, Output::memory())?.status, Status::Findings);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Validate {
    /// `None` goes by the output's extension, or else is for people.
    pub format: Option<FindingFormat>,
    /// Warnings fail the job too.
    pub deny_warnings: bool,
    /// Leave out the findings that this file records.
    pub baseline: Option<PathBuf>,
    /// Record all findings here instead of reporting them. A baseline that is there keeps its entries for other files.
    pub write_baseline: Option<Output>,
    /// Formats for programs follow [`Options::messages`](crate::Options::messages) too.
    pub translate_all: bool,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
    /// Fewer games than this fail the job.
    pub min_games: u64,
}

/// If it finds copies, it reports every game as one, and the order tells which are.
struct ValidateJob {
    finds_copies: bool,
}

impl Job for ValidateJob {
    type Output = Vec<GameCopy>;

    fn record(&self, record: &mut Record<'_>, copies: &mut Outlet<'_, Vec<GameCopy>>) {
        if record.game.is_game {
            record.replay();
            if self.finds_copies && !record.is_oversized {
                copies.push(GameCopy::new(&record.subject(Cost::Replay), false));
                record.findings.add(
                    record.game.first_span(),
                    Problem::Duplicate { game: 0, file: String::new() },
                );
            }
        }
    }
}

impl Validate {
    /// Findings are no failure; see [`Summary::status`].
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Validate};
    ///
    /// let input = Input::reader("1. e4 *".as_bytes(), &Options::default());
    /// let summary = Validate::default().run(input, Output::memory())?;
    /// assert_eq!(summary.lines, ["1 game, 1 valid: 0 errors, 0 warnings"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        let format = extension::format(output.path(), self.format)?.unwrap_or(FindingFormat::Human);
        extension::expect(self.write_baseline.as_ref().and_then(Output::path), "json")?;
        let open = |path, is_recording| KnownFindings::open(path, is_recording, &input.paths);
        let read = self.baseline.as_deref().map(|path| open(Some(path), false)).transpose()?;
        let written =
            self.write_baseline.as_ref().map(|output| open(output.path(), true)).transpose()?;
        let mut known = written.or(read);
        known.iter_mut().for_each(|known| known.is_partial = input.options.shard.is_some());
        let ignores = input.ignores.clone();
        input.perform(|run| self.report(run, output, format, known, ignores.as_deref()))
    }

    fn report(
        self,
        run: &mut Run<'_>,
        output: Output,
        format: FindingFormat,
        mut known: Option<KnownFindings>,
        ignores: Option<&Ignores>,
    ) -> Result<Conclusion> {
        run.settings.fingerprints =
            known.as_ref().map_or(&[], |known| known.baseline.fingerprints());
        let suggests = *run.settings.mending.get_or_insert(Effort::Glance) == Effort::Full;
        self.baseline.iter().for_each(|path| run.paths_in_use.add_input(path));
        let rows = output.row_format(format.name(), self.raw, run.listener.look.locale);
        let (destination, mut new_baseline) = run.open_both(output, self.write_baseline)?;
        let fails_from = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        let is_for_people = matches!(format, FindingFormat::Human | FindingFormat::Short);
        let locale = if is_for_people || self.translate_all {
            run.listener.look.locale
        } else {
            Locale::English
        };
        let options = FindingOptions { format, locale, fails_from, rows, suggests };
        let mut writer = FindingWriter::new(destination, options)?;

        let mut notices = Vec::new();
        let job = ValidateJob { finds_copies: run.settings.codes.contains(Code::DuplicateGame) };
        ensure(!job.finds_copies || run.settings.shard.is_none(), Misuse::DuplicatesInShards)?;
        let mut first_copies = FirstCopies::default();
        let seen = run.drive(&job, |part, listener| {
            let mut copies = part.output.iter();
            part.reports.retain_mut(|report| {
                let first =
                    |copy| first_copies.add(copy, &part.origin.name, report.game.unwrap_or(0));
                report.finding.code != Code::DuplicateGame
                    || copies
                        .next()
                        .and_then(first)
                        .map(|problem| report.finding.problem = problem)
                        .is_some()
            });
            if let Some(ignored) = ignores.map(|ignores| ignores.in_input(&part.origin.name)) {
                part.reports.retain(|report| !ignored.contains(report.finding.code));
            }
            known.iter_mut().for_each(|known| known.sift(&part.origin.name, &mut part.reports));
            if part.reports.iter().any(|report| report.finding.code.severity() <= fails_from) {
                listener.raise(Status::Findings);
            }
            part.reports.retain(|report| match listener.findings.add(report.finding.code) {
                _ if format != FindingFormat::Human || rows.is_some() => true,
                Admission::Shown => true,
                Admission::FirstHidden(notice) => {
                    notices.push(notice);
                    false
                }
                Admission::Hidden => false,
            });
            writer.write(part)?;
            part.reports.clear();
            Ok(ControlFlow::Continue(()))
        });
        // The games that were not read may be wrong.
        if seen.as_ref().is_err_and(is_closed_pipe) && run.listener.summary.status == Status::Clean
        {
            run.listener.raise(Status::Failed);
        }
        seen?;
        notices.iter().try_for_each(|notice| writer.remark(&notice.say(locale)))?;
        // What was found in the readable inputs is still true, and CI needs the report.
        writer.finish(&run.failures)?.commit()?;
        new_baseline
            .iter_mut()
            .zip(&mut known)
            .try_for_each(|(destination, known)| known.write(run.settings.codes, destination))?;
        run.commit(new_baseline)?;

        if run.games() < self.min_games {
            run.listener.complain(Remark::TooFewGames {
                games: Count(run.games(), Noun::Game),
                least: self.min_games,
            });
            run.listener.raise(Status::Findings);
        }
        run.warn_of_no_games();
        let listener = &mut run.listener;
        listener.summary.lines.extend(listener.findings.by_code(listener.look));
        known.iter().for_each(|known| known.conclude(run.settings.codes, listener));
        Ok(Conclusion::new(run.games(), [run.totals()]))
    }
}
