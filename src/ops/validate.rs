use std::io::Result;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::listener::Conclusion;
use super::run::{Run, is_closed_pipe};
use super::{Input, Output, Status, Summary};
use crate::archive::duplicates::{FirstCopies, GameCopy};
use crate::field::Cost;
use crate::input::{InputPath, SourceOptions, Sources};
use crate::mend::Effort;
use crate::model::message::{Count, Misuse, Noun, Problem, Remark};
use crate::model::{Code, Locale, Severity, Words, ensure};
use crate::output::extension;
use crate::render::findings::{Admission, FindingFormat, FindingOptions, FindingWriter};
use crate::run::{Job, Outlet, Record, Report};
use crate::store::Baseline;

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
    /// Record all findings here instead of reporting them.
    pub write_baseline: Option<Output>,
    /// Formats for programs follow [`Options::messages`](crate::Options::messages) too.
    pub translate_all: bool,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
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

struct KnownFindings {
    baseline: Baseline,
    is_recording: bool,
    count: u64,
}

impl KnownFindings {
    fn is_news(&mut self, report: &Report) -> bool {
        if report.finding.code.severity() == Severity::Note {
            return true;
        } else if self.is_recording {
            self.baseline.add(report);
        }
        let is_known = self.is_recording || self.baseline.take(report);
        self.count += u64::from(is_known);
        !is_known
    }
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    let first = Sources::new(
        &[InputPath::File(path.to_owned())],
        SourceOptions { keeps_json: true, ..SourceOptions::default() },
    )
    .next();
    first.map_or_else(|| Ok(Baseline::default()), |source| Baseline::read(source?))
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
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let known = KnownFindings {
            baseline: baseline.unwrap_or_default(),
            is_recording: self.write_baseline.is_some(),
            count: 0,
        };
        input.perform(|run| self.report(run, output, format, known))
    }

    fn report(
        self,
        run: &mut Run<'_>,
        output: Output,
        format: FindingFormat,
        mut known: KnownFindings,
    ) -> Result<Conclusion> {
        let has_baseline = self.baseline.is_some() || known.is_recording;
        run.settings.fingerprint = has_baseline.then(|| known.baseline.fingerprint());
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
            part.reports.retain(|report| known.is_news(report));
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
        new_baseline.iter_mut().try_for_each(|destination| known.baseline.write(destination))?;
        run.commit(new_baseline)?;

        let (listener, findings) = (&mut run.listener, Count(known.count, Noun::Finding));
        listener.summary.lines.extend(listener.findings.by_code(listener.look));
        if known.is_recording {
            listener.conclude([Remark::Recorded { findings }]);
        } else if has_baseline {
            listener.conclude([Remark::Known {
                findings,
                gone: Count(known.baseline.count(), Noun::None),
            }]);
        }
        Ok(Conclusion::new(run.games(), [run.totals()]))
    }
}
