use std::io::{Error, Result, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::run::{Run, ensure};
use super::select::Selection;
use super::{Condition, Input, Output, Summary};
use crate::field::{Cost, Selector};
use crate::input::OutputEncoding;
use crate::model::message::{Count, Noun, Remark};
use crate::output::extension;
use crate::read::split::Segment;
use crate::run::{Job, Origin, Outlet, Record};
use crate::store::{Folder, GameWriter, Piece, Pieces};

/// Selects games, and writes them as they were read.
///
/// ```
/// use scoresheet::{Condition, Filter, Input, Options, Output};
///
/// let mut filter = Filter::default();
/// filter.conditions.push(Condition::starts_with("1. d4")?);
/// let input = Input::reader("1. e4 *\n\n1. d4 d5 *\n".as_bytes(), &Options::default());
/// assert_eq!(filter.run(input, Output::memory())?.output, b"1. d4 d5 *\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// All must hold. A game is replayed only if those that need no replay do.
    pub conditions: Vec<Condition>,
    /// Select the other games.
    pub invert: bool,
    /// Stop after so many games have been selected.
    pub limit: Option<u64>,
    /// Write only the number of games.
    pub count: bool,
    /// Write several files into the folder that the output names.
    pub split: Option<Split>,
    /// `None` keeps that of the inputs, or is UTF-8 if they differ.
    pub encoding: Option<OutputEncoding>,
}

/// Which games share a file.
///
/// ```
/// let mut filter = scoresheet::Filter::default();
/// filter.split = Some(scoresheet::Split::ByTag("Event".to_owned()));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Those with the same value of this tag.
    ByTag(String),
    /// So many in a row.
    Every(NonZeroU64),
}

struct Choose {
    selection: Selection,
    inverts: bool,
    split_by: Option<String>,
    encoding: Option<OutputEncoding>,
    only_counts: bool,
    limit: u64,
}

#[derive(Clone, Default)]
struct Choice {
    /// Whether more of it may follow in the next part.
    is_oversized: bool,
    is_selected: bool,
    is_draughts: bool,
    /// The value of the tag to split by.
    key: String,
}

impl Job for Choose {
    type Output = Pieces<Choice>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let is_selected = record.game.is_game
            && self.selection.holds(record) != self.inverts
            && self.encoding.is_none_or(|encoding| record.fits(record.text, encoding));
        let choice = Choice { is_selected, is_oversized: record.is_oversized, ..Choice::default() };
        if is_selected && !self.only_counts {
            let is_draughts = record.subject(Cost::Variant).judge.replay.is_draughts();
            let key = self.split_by.as_ref().and_then(|tag| record.game.stated(tag));
            out.push_as_read(
                record,
                Choice { is_draughts, key: key.unwrap_or_default().into_owned(), ..choice },
            );
        } else if is_selected || record.is_oversized {
            out.push_label(choice);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

impl Filter {
    /// Errors in games fail nothing.
    ///
    /// ```
    /// use scoresheet::{Filter, Input, Options, Output};
    ///
    /// let mut filter = Filter::default();
    /// filter.count = true;
    /// let input = Input::reader("1. e4 *\n\n1. e5 *\n".as_bytes(), &Options::default());
    /// assert_eq!(filter.run(input, Output::memory())?.output, b"2\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        ensure(!self.count || self.split.is_none(), "a count cannot be split")?;
        let split_by = match &self.split {
            Some(Split::ByTag(name)) => Some(
                Selector::key(&format!("tag:{}", name.trim())).map_err(Error::other)?.column().name,
            ),
            _ => None,
        };
        let job = Choose {
            selection: Selection::new(self.conditions),
            inverts: self.invert,
            split_by,
            encoding: self.encoding.filter(|_| !self.count),
            only_counts: self.count,
            limit: self.limit.unwrap_or(u64::MAX),
        };
        input.perform(|run| {
            run.tolerate();
            job.selection.tags().into_iter().for_each(|names| run.watch_tag(names));
            run.watch_tag(job.split_by.iter().cloned().collect());
            let selected = match self.split {
                Some(split) => job.write_folder(run, &output, &split)?,
                None if self.count => {
                    let mut destination = run.open(output)?;
                    writeln!(destination, "{}", job.select(run, |_, _, _, _| Ok(()))?)?;
                    return run.commit([destination]);
                }
                None => job.write_file(run, output)?,
            };
            let (games, all) = (Count(selected, Noun::Game), Count(run.games(), Noun::None));
            run.listener.conclude([match selected == job.limit {
                true => Remark::SelectedUpToLimit { games },
                false => Remark::Selected { games, all },
            }]);
            Ok(())
        })
    }
}

impl Choose {
    fn write_file(&self, run: &mut Run<'_>, output: Output) -> Result<u64> {
        extension::expect_games(output.path())?;
        let mut writer = GameWriter::new(run.open(output)?, run.game_options(self.encoding));
        let selected = self.select(run, |origin, piece, _, _| writer.write(origin, piece))?;
        run.commit_games([writer]).map(|()| selected)
    }

    fn write_folder(&self, run: &mut Run<'_>, output: &Output, split: &Split) -> Result<u64> {
        let path = output.path().ok_or_else(|| Error::other("splitting needs a folder"))?;
        let mut folder =
            Folder::create(path, run.game_options(self.encoding), std::mem::take(&mut run.claims))?;
        let selected = self.select(run, |origin, piece, choice, index| {
            let extension = if choice.is_draughts { "pdn" } else { "pgn" };
            match split {
                Split::Every(games) => {
                    folder.write(&format!("{:06}", index / *games + 1), extension, origin, piece)
                }
                Split::ByTag(_) => folder.write(&choice.key, extension, origin, piece),
            }
        })?;
        ensure(run.failures.is_empty(), "no file was written, because an input could not be read")?;
        folder.commit(run.settings.shard.is_some()).map(|()| selected)
    }

    /// Calls `write` with each selected piece and the index of its game, and counts the games.
    fn select(
        &self,
        run: &mut Run<'_>,
        mut write: impl FnMut(&Arc<Origin>, &Piece<'_, Choice>, &Choice, u64) -> Result<()> + Send,
    ) -> Result<u64> {
        let (mut selected, mut choice) = (0, Choice::default());
        run.drive(self, |part, _| {
            for piece in part.output.iter() {
                if let Some(label) = piece.label {
                    if selected == self.limit {
                        return Ok(ControlFlow::Break(()));
                    }
                    choice.clone_from(label);
                    selected += u64::from(choice.is_selected);
                }
                if choice.is_selected {
                    write(&part.origin, &piece, &choice, selected - 1)?;
                }
            }
            let is_done = selected == self.limit
                && (!choice.is_oversized || part.output.iter().next().is_none());
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(selected)
    }
}
