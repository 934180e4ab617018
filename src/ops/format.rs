use std::io::Result;
use std::path::PathBuf;

use super::fix_job::Task;
use super::listener::Conclusion;
use super::rewriting::Rewriting;
use super::{Input, Output, Summary};
use crate::model::message::{Count, Noun, Remark};
use crate::write::WriteOptions;

/// Gives games one layout, and keeps their notation, glyphs, comments, encoding and line ends.
///
/// ```
/// use scoresheet::{Format, Input, Options, Output};
///
/// let input = Input::reader("[White \"A\"] 1.e4   e5 2.Кf3! *".as_bytes(), &Options::default());
/// let written = Format::default().run(input, Output::memory())?.output;
/// assert_eq!(written, "[White \"A\"]\n\n1. e4 e5 2. Кf3! *\n".as_bytes());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Format {
    /// The longest line of moves, in characters; 0 keeps them on one line.
    pub width: usize,
    /// Write the changes instead of the games, as a diff for `patch -p0`.
    pub diff: bool,
    /// Write no games, and end with [`Status::Findings`](crate::Status::Findings) if anything would change.
    pub check: bool,
    /// Do not report the errors that this file records.
    pub baseline: Option<PathBuf>,
}

impl Default for Format {
    fn default() -> Self {
        Self { width: WriteOptions::default().width, diff: false, check: false, baseline: None }
    }
}

impl Format {
    /// Writes the games, the diff, or the names of the files that would change. A game with an
    /// error is reported, and stays as it is.
    ///
    /// ```
    /// use scoresheet::{Format, Input, Options, Output};
    ///
    /// let input = Input::reader("1.e5   *".as_bytes(), &Options::default());
    /// assert_eq!(Format::default().run(input, Output::memory())?.output, b"1.e5   *");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        self.perform(input, Some(output))
    }

    /// Replaces each file that needs it, keeping its permissions and compression.
    ///
    /// ```
    /// use scoresheet::{Format, Input, Options};
    ///
    /// let folder = tempfile::tempdir()?;
    /// std::fs::write(folder.path().join("a.pgn"), "1.e4 *")?;
    /// Format::default().run_in_place(Input::paths([folder.path()], &Options::default()))?;
    /// assert_eq!(std::fs::read(folder.path().join("a.pgn"))?, b"1. e4 *\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run_in_place(self, input: Input<'_>) -> Result<Summary> {
        self.perform(input, None)
    }

    fn perform(self, input: Input<'_>, output: Option<Output>) -> Result<Summary> {
        let task = Task::Format { width: if self.width == 0 { usize::MAX } else { self.width } };
        let rewriting = Rewriting::new(
            task,
            [self.diff, self.check],
            self.baseline.as_deref(),
            &input,
            output,
        )?;
        input.perform(|run| {
            let counts = rewriting.run(run)?;
            let some = |count| (count > 0).then_some(Count(count, Noun::Game));
            let kept = [
                some(counts.broken).map(|games| Remark::KeptBroken { games }),
                some(counts.fragile).map(|games| Remark::KeptFragile { games }),
            ];
            let (changed, games) = (counts.games, Count(run.games(), Noun::Game));
            let headline = match self.diff || self.check {
                true => Remark::Formattable { changed, games },
                false => Remark::Formatted { changed, games },
            };
            Ok(Conclusion::new(
                run.games(),
                [headline].into_iter().chain(kept.into_iter().flatten()),
            ))
        })
    }
}
