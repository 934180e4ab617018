//! What a job tells its caller, while it runs and when it ends.

use std::collections::BTreeMap;

use crate::api::Finding;
use crate::model::message::{Count, Noun, Remark};
use crate::model::{Failure, Omission, Severity, Tally, Words};
use crate::output::printable;
use crate::render::findings::{Admission, Appearance, FindingCounts, short};
use crate::run::Report;

/// How a job went. The values are the exit statuses of the command line.
///
/// ```
/// assert_eq!(scoresheet::Status::Findings as u8, 1);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// No errors in the games.
    Clean = 0,
    /// At least one finding that fails the job.
    Findings = 1,
    /// Not all of the job could be done.
    Failed = 2,
}

/// What a job did.
///
/// ```
/// use scoresheet::{Dedupe, Input, Options, Output};
///
/// let input = Input::reader("1. e4 *\n\n1. e2-e4 *\n".as_bytes(), &Options::default());
/// let summary = Dedupe::default().run(input, Output::memory())?;
/// assert_eq!((summary.games, &*summary.lines[0]), (2, "1 game kept, 1 dropped"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// The gravest thing that happened.
    pub status: Status,
    /// How many games were read.
    pub games: u64,
    /// How many of those that were replayed have an error.
    pub invalid: u64,
    /// Why inputs could not be read or rewritten. Each names its input.
    pub errors: Vec<Failure>,
    /// The same as English text.
    pub failures: Vec<String>,
    /// False if the output's reader went away first.
    pub is_complete: bool,
    /// How many of the games were used, and why the others were not.
    pub tally: Tally,
    /// For people.
    pub lines: Vec<String>,
    /// What was written to [`Output::memory`](crate::Output::memory).
    pub output: Vec<u8>,
}

/// Something that happens during a job.
///
/// ```
/// use scoresheet::{Event, Input, Options, Output, Replay};
///
/// let mut lines = Vec::new();
/// let input = Input::reader("1. e5 *".as_bytes(), &Options::default()).observe(|event| {
///     if let Event::Line { text, .. } = event {
///         lines.push(text.to_owned());
///     }
/// });
/// Replay::default().run(input, Output::memory())?;
/// assert!(lines[0].starts_with("input:1:4: error[illegal-move]"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// More of the input has been read.
    #[non_exhaustive]
    Progress {
        /// In bytes as they are stored.
        read: u64,
        /// Unless an input is a stream, or only a shard is read.
        total: Option<u64>,
    },
    /// An engine has finished more games. [`Analyse`](crate::Analyse) gives this instead of `Progress`.
    #[non_exhaustive]
    Searched {
        /// In positions.
        done: u64,
        /// Unless an input is a stream.
        total: Option<u64>,
    },
    /// A finding that the job does not write to its output.
    #[non_exhaustive]
    Finding {
        /// The name of its input.
        file: &'a str,
        /// The finding.
        finding: &'a Finding,
    },
    /// An input that could not be read or rewritten. It follows the `Line` that tells of it.
    #[non_exhaustive]
    Failure {
        /// The cause, which names the input.
        failure: &'a Failure,
    },
    /// A finding, a failure or a remark, ready to be shown. Of each kind of warning, only the
    /// first few get a line.
    #[non_exhaustive]
    Line {
        /// Without a line end, and with nothing in it that a terminal would obey but colours.
        text: &'a str,
        /// Whether it tells of an error.
        is_error: bool,
    },
}

/// What every job must say when it ends.
pub struct Conclusion {
    /// The games in its answer, counted there and not worked out from the others.
    pub used: u64,
    pub headline: Vec<Remark>,
    /// The reasons for leaving games out that the headline already gives.
    pub explained: &'static [Omission],
}

impl Conclusion {
    pub fn new(used: u64, headline: impl IntoIterator<Item = Remark>) -> Self {
        Self { used, headline: headline.into_iter().collect(), explained: &[] }
    }

    pub fn explaining(self, explained: &'static [Omission]) -> Self {
        Self { explained, ..self }
    }
}

fn commonest(spellings: &BTreeMap<String, u64>) -> String {
    const MOST: usize = 10;
    let mut all: Vec<_> = spellings.iter().collect();
    all.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let shown =
        all.iter().take(MOST).map(|(name, games)| format!("\"{}\" ({games})", printable(name)));
    let more = (all.len() > MOST).then(|| format!("… (+{})", all.len() - MOST));
    shown.chain(more).collect::<Vec<_>>().join(", ")
}

pub type Observer<'a> = Box<dyn FnMut(Event<'_>) + Send + 'a>;

pub struct Listener<'a> {
    pub observer: Observer<'a>,
    pub look: Appearance,
    pub findings: FindingCounts,
    pub summary: Summary,
    /// For findings that `validate` could not list again.
    pub shows_all: bool,
}

impl<'a> Listener<'a> {
    pub fn new(observer: Observer<'a>, look: Appearance) -> Self {
        let summary = Summary {
            status: Status::Clean,
            games: 0,
            invalid: 0,
            errors: Vec::new(),
            failures: Vec::new(),
            is_complete: true,
            tally: Tally::default(),
            lines: Vec::new(),
            output: Vec::new(),
        };
        Self { observer, look, findings: FindingCounts::default(), summary, shows_all: false }
    }

    pub fn raise(&mut self, status: Status) {
        self.summary.status = self.summary.status.max(status);
    }

    pub fn fail(&mut self, failure: Failure) {
        self.raise(Status::Failed);
        self.labelled(Severity::Error, &failure.say(self.look.locale));
        (self.observer)(Event::Failure { failure: &failure });
        self.summary.failures.push(failure.to_string());
        self.summary.errors.push(failure);
    }

    /// Reports an error that stops nothing.
    pub fn complain(&mut self, remark: Remark) {
        self.labelled(Severity::Error, &remark.say(self.look.locale));
    }

    pub fn warn(&mut self, remark: Remark) {
        self.labelled(Severity::Warning, &remark.say(self.look.locale));
    }

    pub fn note(&mut self, remark: Remark) {
        (self.observer)(Event::Line {
            text: &printable(&remark.say(self.look.locale)),
            is_error: false,
        });
    }

    fn labelled(&mut self, severity: Severity, message: &str) {
        let (style, label) = (self.look.style(severity), self.look.label(severity));
        let text = &format!("{style}{label}{style:#}: {}", printable(message));
        (self.observer)(Event::Line { text, is_error: severity == Severity::Error });
    }

    /// Completes the tally, and makes the summary's first line from it.
    pub fn finish(&mut self, Conclusion { used, mut headline, explained }: Conclusion) {
        self.summary.tally.used = used;
        let tally = self.summary.tally.clone();
        let reasons = tally.left_out().filter(|(reason, _)| !explained.contains(reason));
        let mut reasons: Vec<_> = reasons.map(|(reason, games)| reason.remark(games)).collect();
        if let games @ 1.. = tally.unexplained() {
            reasons.push(Remark::Unexplained { games: Count(games, Noun::None) });
        }
        if headline.is_empty() && !reasons.is_empty() {
            headline.push(Remark::Counted { games: Count(used, Noun::Game) });
        }
        if !headline.is_empty() {
            self.conclude(headline.into_iter().chain(reasons));
            self.summary.lines.rotate_right(1);
        }
        if !tally.spellings.is_empty() {
            self.conclude([Remark::Matched { spellings: commonest(&tally.spellings) }]);
        }
        tally.caveats().for_each(|(caveat, count)| self.warn(caveat.remark(count)));
    }

    /// Adds a line to the summary.
    pub fn conclude(&mut self, parts: impl IntoIterator<Item = Remark>) {
        let parts: Vec<_> = parts.into_iter().map(|part| part.say(self.look.locale)).collect();
        self.summary.lines.push(parts.join(", "));
    }

    pub fn report(&mut self, file: &str, report: &Report) {
        (self.observer)(Event::Finding {
            file,
            finding: &Finding::from_report(report, self.look.locale),
        });
        let admission = self.findings.add(report.finding.code);
        match if self.shows_all { Admission::Shown } else { admission } {
            Admission::Shown => {
                let text = short::render(file, report, self.look);
                (self.observer)(Event::Line {
                    text: text.trim_end_matches('\n'),
                    is_error: report.finding.code.is_error(),
                });
            }
            Admission::FirstHidden(notice) => self.note(notice),
            Admission::Hidden => {}
        }
    }
}
