//! The tree of what was played: as rows, as a Polyglot book, or as one game with variations.

mod forest;
mod graph;
mod job;
mod merge;
mod move_table;
mod polyglot;
mod root;
mod rows;
mod top_games;

use std::io::{Result, Write};

use self::graph::Graph;
use self::job::TreeJob;
use self::root::Root;
use super::listener::Conclusion;
use super::run::Run;
use super::{Condition, Input, Output, Summary};
use crate::model::message::{BadOutput, Count, Misuse, Noun, OverLimit, Remark};
use crate::model::{MAX_VARIATION_DEPTH, ensure, named_enum};
use crate::output::{Destination, extension};
use crate::render::rows::RowFormat;

/// Start positions are held in memory, and so are the moves of a merged game.
const MAX_MOVES: usize = 5_000_000;

named_enum! {
    /// How a tree of openings is written.
    ///
    /// ```
    /// assert_eq!("polyglot".parse(), Ok(scoresheet::TreeFormat::Polyglot));
    /// ```
    pub enum TreeFormat {
        Table = "table",
        Csv = "csv",
        Jsonl = "jsonl",
        Pgn = "pgn",
        Polyglot = "polyglot",
        Parquet = "parquet",
    }
}

/// Counts the moves that games play from a position on.
///
/// ```
/// use scoresheet::{Input, OpeningTree, Options, Output, TreeFormat};
///
/// let mut tree = OpeningTree::default();
/// tree.format = Some(TreeFormat::Pgn);
/// let input = Input::reader("1. e4 e5 *\n\n1. e4 c5 *\n".as_bytes(), &Options::default());
/// let written = String::from_utf8(tree.run(input, Output::memory())?.output)?;
/// assert!(written.contains("1. e4 e5 (1... c5) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct OpeningTree {
    /// `None` goes by the output's extension, and else is a table.
    pub format: Option<TreeFormat>,
    /// Start from the position after these moves. Without it or `fen`, from where most games start.
    pub after: Option<String>,
    /// Start from this position.
    pub fen: Option<String>,
    /// In plies. `None` is 1 for rows, 20 for a book and 1,000, the most, for a game.
    pub depth: Option<usize>,
    /// Leave out the moves that fewer games have.
    pub min_games: u64,
    /// Only the games for which all of these hold are counted.
    pub conditions: Vec<Condition>,
    /// In CSV, do not guard text that looks like a formula.
    pub raw: bool,
    /// Count the moves of variations too. A merged game always has them.
    pub variations: bool,
    /// In rows, list up to so many of the games behind each move, the highest rated first.
    pub top_games: usize,
}

impl OpeningTree {
    /// A game with an error counts as far as it is legal, but is not merged into a game.
    ///
    /// ```
    /// use scoresheet::{Input, OpeningTree, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(OpeningTree::default().run(input, Output::memory())?.output.starts_with(b"move"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(mut self, input: Input<'_>, output: Output) -> Result<Summary> {
        let format = extension::format(output.path(), self.format)?.unwrap_or(TreeFormat::Table);
        let rows = output.row_format(format.name(), self.raw, input.options.messages);
        let usual_depth = match format {
            _ if rows.is_some() => 1,
            TreeFormat::Pgn => MAX_VARIATION_DEPTH,
            _ => 20,
        };
        let depth = self.depth.unwrap_or(usual_depth);
        ensure(
            (1..=MAX_VARIATION_DEPTH).contains(&depth),
            Misuse::TreeDepth { most: MAX_VARIATION_DEPTH },
        )?;
        ensure(self.top_games == 0 || rows.is_some(), Misuse::TopGamesWithoutRows)?;
        let root = Root::new(self.after.as_deref(), self.fen.as_deref())?;
        input.perform(|run| {
            run.ignore_invalid_games();
            run.select(std::mem::take(&mut self.conditions));
            let destination = run.open(output)?;
            ensure(
                format != TreeFormat::Polyglot || !destination.is_terminal(),
                BadOutput::ToTerminal { format: "Polyglot" },
            )?;
            let (destination, games) =
                self.write(run, (format, rows), &root, depth, destination)?;
            run.commit([destination])?;
            let all = Count(run.listener.summary.tally.read, Noun::None);
            Ok(Conclusion::new(games, [Remark::InTree { games: Count(games, Noun::Game), all }]))
        })
    }

    /// Also says how many games are in it.
    fn write(
        &self,
        run: &mut Run<'_>,
        (format, rows): (TreeFormat, Option<RowFormat>),
        root: &Root,
        depth: usize,
        mut destination: Destination,
    ) -> Result<(Destination, u64)> {
        if rows.is_none() && format == TreeFormat::Pgn {
            let (text, games) = merge::merged(run, root, depth, self.min_games)?;
            return destination.write_all(text.as_bytes()).map(|()| (destination, games));
        }
        // The moves are named here, so the games need not be.
        let openings = run.openings.take().or(crate::field::Openings::built_in());
        let job =
            TreeJob { root, depth, has_variations: self.variations, top_games: self.top_games };
        let mut graph = Graph::collect(run, &job, self.min_games)?;
        match rows {
            Some(format) => {
                destination = rows::write(
                    &mut graph,
                    openings.as_ref(),
                    self.top_games > 0,
                    format,
                    destination,
                )?
            }
            None => polyglot::write(&mut graph, &mut destination)?,
        }
        Ok((destination, graph.games()))
    }
}

fn ensure_room(moves: usize) -> Result<()> {
    ensure(moves <= MAX_MOVES, OverLimit::Tree { moves: MAX_MOVES })
}
