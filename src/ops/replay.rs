use std::io::Result;
use std::num::NonZeroU64;

use super::export_job::{ExportCounts, ExportJob};
use super::listener::Conclusion;

use super::{Condition, Input, Output, Summary};
use crate::field::Unit;
use crate::model::message::{Count, Misuse, Noun, Remark};
use crate::model::{ensure, named_enum};
use crate::output::extension;
use crate::render::rows::RowFormat;

named_enum! {
    /// How verdicts are written.
    ///
    /// ```
    /// assert_eq!("fen".parse(), Ok(scoresheet::ReplayFormat::Fen));
    /// ```
    pub enum ReplayFormat {
        Table = "table",
        Jsonl = "jsonl",
        Csv = "csv",
        Fen = "fen",
        Parquet = "parquet",
    }
}

/// Says how each game ended, or steps through one.
///
/// ```
/// use scoresheet::{Input, Options, Output, Replay, ReplayFormat};
///
/// let mut replay = Replay::default();
/// (replay.format, replay.ply) = (Some(ReplayFormat::Fen), Some(1));
/// let input = Input::reader("1. e4 c5 *".as_bytes(), &Options::default());
/// assert!(replay.run(input, Output::memory())?.output.ends_with(b" b KQkq - 0 1\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Replay {
    /// `None` goes by the output's extension, or else is a table.
    pub format: Option<ReplayFormat>,
    /// Only this game of each input.
    pub game: Option<NonZeroU64>,
    /// Show the moves and the position after so many plies.
    pub ply: Option<usize>,
    /// Write a row for each ply of the main line.
    pub each_ply: bool,
    /// Draw the board.
    pub board: bool,
    /// Say who wins with best play, in English draughts with up to four pieces.
    pub solve: bool,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
    /// Only the games for which all of these hold get a row.
    pub conditions: Vec<Condition>,
}

impl Replay {
    /// Findings go to the input's observer.
    ///
    /// ```
    /// use scoresheet::{Input, Options, Output, Replay, Status};
    ///
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default());
    /// assert_eq!(Replay::default().run(input, Output::memory())?.status, Status::Findings);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        ensure(self.game.is_none() || input.options.shard.is_none(), Misuse::NotInShards)?;
        let chosen = extension::format(output.path(), self.format)?.unwrap_or(ReplayFormat::Table);
        let format = output
            .row_format(chosen.name(), self.raw, input.options.messages)
            .unwrap_or(RowFormat::Lines);
        let chosen = if format == RowFormat::Batches { ReplayFormat::Csv } else { chosen };
        let has_several = input.paths.len() > 1 || input.paths.iter().any(|path| path.is_dir());
        let unit = if self.each_ply { Unit::Ply } else { Unit::Game };
        let exporter = ExportJob::new(
            unit,
            &self.columns(chosen, has_several),
            format,
            self.ply,
            &Default::default(),
        )?;
        input.perform(|run| {
            run.select(self.conditions);
            run.settings.only_game = self.game.map(NonZeroU64::get);
            let (destination, ExportCounts { games, shorter_games, .. }) =
                exporter.write(run, output)?;
            if let Some(number) = self.game {
                ensure(
                    run.listener.summary.tally.read > 0,
                    Misuse::NoSuchGame { number: number.get() },
                )?;
            }
            run.commit([destination])?;

            if let Some(ply) = self.ply.filter(|_| shorter_games > 0) {
                run.listener.conclude([Remark::EndedEarly {
                    games: Count(shorter_games, Noun::Game),
                    ply,
                }]);
            }
            Ok(Conclusion::new(games, [run.totals()]))
        })
    }

    fn columns(&self, format: ReplayFormat, has_several_inputs: bool) -> Vec<&'static str> {
        let is_table = format == ReplayFormat::Table;
        let own = match (format, self.each_ply) {
            (ReplayFormat::Fen, _) => "fen",
            (ReplayFormat::Table, true) => "game ply move fen",
            (_, true) => "file game offset ply number side move fen",
            (ReplayFormat::Table, _) if self.ply.is_some() => "game white black plies fen",
            (ReplayFormat::Table, _) => {
                "game white black variant plies result termination ruling valid"
            }
            (ReplayFormat::Jsonl, _) => {
                "file game line offset variant tags moves plies fen result ending ruling termination valid first_claim chess960"
            }
            (ReplayFormat::Csv | ReplayFormat::Parquet, _) => {
                "file game line offset variant white black moves plies fen result ending ruling termination valid first_claim chess960"
            }
        };
        let [file, theory, board] = [
            ("file", is_table && has_several_inputs),
            ("theory", self.solve),
            ("board", self.board),
        ];
        let wanted = |(name, is_wanted): (&'static str, bool)| is_wanted.then_some(name);
        wanted(file)
            .into_iter()
            .chain(own.split(' '))
            .chain(wanted(theory))
            .chain(wanted(board))
            .collect()
    }
}
