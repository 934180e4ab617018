use std::io::Result;

use super::duplicates::{GameCopy, Seen};
use super::run::Run;
use super::{Input, Output, Summary};
use crate::field::Cost;
use crate::input::OutputEncoding;
use crate::model::message::{Count, Noun, Remark};
use crate::output::extension;
use crate::read::split::Segment;
use crate::run::{Job, Outlet, Record};
use crate::store::{GameWriter, Pieces};

/// Drops the games that an earlier copy holds whole, in any notation.
///
/// ```
/// use scoresheet::{Dedupe, Input, Options, Output};
///
/// let mut dedupe = Dedupe::default();
/// dedupe.moves_only = true;
/// let input = Input::reader("1. e4 *\n\n1. e4 {again} *\n".as_bytes(), &Options::default());
/// assert_eq!(dedupe.run(input, Output::memory())?.output, b"1. e4 *\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Dedupe {
    /// Compare the start and the main line, and nothing else.
    pub moves_only: bool,
    /// Where the dropped games go.
    pub duplicates: Option<Output>,
    /// `None` keeps that of the inputs, or is UTF-8 if they differ.
    pub encoding: Option<OutputEncoding>,
}

struct Recognise {
    moves_only: bool,
    encoding: Option<OutputEncoding>,
}

enum Entry {
    Game(GameCopy),
    /// An oversized game, or text between games.
    Kept,
    Unwritable,
}

impl Job for Recognise {
    type Output = Pieces<Entry>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if self.encoding.is_some_and(|encoding| !record.fits(record.text, encoding)) {
            out.push_as_read(record, Entry::Unwritable);
        } else if record.game.is_game && !record.is_oversized {
            let copy = GameCopy::of(&record.subject(Cost::Replay), self.moves_only);
            out.push_as_read(record, Entry::Game(copy));
        } else if record.is_oversized || !record.game.tokens.is_empty() {
            out.push_as_read(record, Entry::Kept);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

impl Dedupe {
    /// Writes the games that are kept as they were read.
    ///
    /// ```
    /// use scoresheet::{Dedupe, Input, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"; 2], &Options::default());
    /// let summary = Dedupe::default().run(input, Output::memory())?;
    /// assert_eq!(summary.output, std::fs::read("fixtures/classics.pgn")?);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::expect_games(output.path())?;
        extension::expect_games(self.duplicates.as_ref().and_then(Output::path))?;
        input.perform(|run| self.sort_out(run, output))
    }

    fn sort_out(self, run: &mut Run<'_>, output: Output) -> Result<()> {
        run.tolerate();
        let (kept, dropped) = run.open_both(output, self.duplicates)?;
        let options = run.game_options(self.encoding);
        let mut kept = GameWriter::new(kept, options);
        let mut dropped = dropped.map(|file| GameWriter::new(file, options));
        let (mut seen, mut repeats, mut left_out, mut is_left_out) = (Seen::default(), 0, 0, false);
        run.each_part(
            &Recognise { moves_only: self.moves_only, encoding: self.encoding },
            |part| {
                part.output.iter().try_for_each(|piece| {
                    is_left_out =
                        piece.label.map_or(is_left_out, |entry| matches!(entry, Entry::Unwritable));
                    left_out += u64::from(is_left_out && piece.shape.is_game);
                    match piece.label {
                        _ if is_left_out => Ok(()),
                        Some(Entry::Game(copy)) if !seen.add(copy) => {
                            repeats += 1;
                            dropped
                                .as_mut()
                                .map_or(Ok(()), |dropped| dropped.write(&part.origin, &piece))
                        }
                        _ => kept.write(&part.origin, &piece),
                    }
                })
            },
        )?;
        run.commit_games(dropped.into_iter().chain([kept]))?;
        let parts = [
            Remark::Kept { games: Count(run.games() - repeats - left_out, Noun::Game) },
            Remark::Dropped { games: Count(repeats, Noun::None) },
        ];
        let left_out =
            (left_out > 0).then_some(Remark::LeftOut { games: Count(left_out, Noun::None) });
        run.listener.conclude(parts.into_iter().chain(left_out));
        Ok(())
    }
}
