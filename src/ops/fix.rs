use std::io::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::accepted::Accepted;
use super::fix_job::{RepairCounts, Task};
use super::listener::Conclusion;
use super::rewriting::Rewriting;
use super::{Input, Output, Summary};
use crate::mend::Effort;
use crate::model::message::{Count, Misuse, Noun, Remark};
use crate::model::{Code, CodeSet, Locale, ensure};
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
    /// Write no games, and end with [`Status::Findings`](crate::Status::Findings) if anything would change.
    pub check: bool,
    /// The language of the comments that `guess` and `truncate` write into a game.
    pub comment_locale: Locale,
    /// Neither repair nor report the findings that this file records.
    pub baseline: Option<PathBuf>,
    /// Suggestions to apply, clear or not: the number of a game in the one input, and which of its
    /// [suggestions](crate::Finding::suggestions). Both count from 1.
    pub accept: Vec<(u64, usize)>,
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
        self.perform(input, Some(output))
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
        self.perform(input, None)
    }

    fn perform(&self, mut input: Input<'_>, output: Option<Output>) -> Result<Summary> {
        let accepts = !self.accept.is_empty();
        if accepts {
            ensure(input.options.shard.is_none(), Misuse::NotInShards)?;
            input.options.threads = Some(NonZeroUsize::MIN);
        }
        let codes = CodeSet::chosen_or(self.codes.as_deref(), |_| true);
        let scope = RepairScope {
            codes,
            allows_unsafe: self.allow_unsafe,
            guesses: self.guess,
            truncates: self.truncate,
            comment_locale: self.comment_locale,
        };
        let rewriting = Rewriting::new(
            Task::Repair(scope),
            [self.diff, self.check],
            self.baseline.as_deref(),
            &input,
            output,
        )?
        .accepting(Accepted::new(&self.accept)?);
        input.perform(|run| {
            ensure(!accepts || run.inputs.len() < 2, Misuse::AcceptedInSeveral)?;
            run.settings.comment_locale = self.comment_locale;
            run.settings.mending =
                (self.guess || accepts).then_some(Effort::Full).or(run.settings.mending);
            let RepairCounts { games: changed, edits, withheld, guessed, truncated, .. } =
                rewriting.run(run)?;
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
