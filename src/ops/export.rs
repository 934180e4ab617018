use std::io::Result;

use super::export_job::ExportJob;
use super::listener::Conclusion;
use super::selection::by_unit;
use super::{Condition, Input, Output, Summary};
use crate::field::Unit;
use crate::model::message::{Count, Misuse, Noun, Remark};
use crate::model::{Omission, ensure, named_enum};
use crate::output::extension;
use crate::render::rows::RowFormat;

const GAME_COLUMNS: &str = "file game offset variant event site date iso_date round white black \
    white_elo black_elo eco opening time_control result plies ending ruling termination valid fen";
const POSITION_COLUMNS: &str = "file game offset white black result moves fen";
const PLY_COLUMNS: &str = "file game offset ply side move uci fen piece capture check clock spent eval mate comment depth";

named_enum! {
    /// How rows are written. Parquet needs the `parquet` feature.
    ///
    /// ```
    /// assert_eq!("jsonl".parse(), Ok(scoresheet::ExportFormat::Jsonl));
    /// ```
    pub enum ExportFormat {
        Csv = "csv",
        Jsonl = "jsonl",
        Parquet = "parquet",
        /// A position on each line, without its move counters.
        Epd = "epd",
        /// A position on each line.
        Fen = "fen",
        /// For people.
        Table = "table",
    }
}

/// Writes a row for each game or each move.
///
/// ```
/// use scoresheet::{Export, Input, Options, Output, Unit};
///
/// let mut export = Export::default();
/// (export.unit, export.columns) = (Unit::Ply, vec!["game".to_owned(), "uci".to_owned()]);
/// let input = Input::reader("1. e4 c5 *".as_bytes(), &Options::default());
/// assert_eq!(export.run(input, Output::memory())?.output, b"game,uci\n1,e2e4\n1,c7c5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// What a row stands for.
    pub unit: Unit,
    /// `None` goes by the output's extension, or else is CSV.
    pub format: Option<ExportFormat>,
    /// Each a [`Field`](crate::Field) or a tag. Without any, the usual ones are written.
    pub columns: Vec<String>,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
    /// All must hold for a game, or a move, to get a row.
    pub conditions: Vec<Condition>,
    /// The moves of variations get rows too.
    pub variations: bool,
    /// The row of a game is about its position after so many plies. Shorter games get none.
    pub ply: Option<usize>,
    /// With `ply` or for moves, only the first row of each position is written.
    pub unique: bool,
    /// Take so many of the rows at random, in their order.
    pub sample: Option<u64>,
    /// The same seed gives the same sample.
    pub seed: u64,
}

impl Export {
    /// Errors in games fail nothing; the column `valid` shows them.
    ///
    /// ```
    /// use scoresheet::{Export, Input, Options, Output};
    ///
    /// let input = Input::reader("1. e5 *".as_bytes(), &Options::default());
    /// assert_eq!(Export::default().run(input, Output::memory())?.lines, ["1 game exported, 0 valid"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(mut self, input: Input<'_>, output: Output) -> Result<Summary> {
        use ExportFormat::{Epd, Fen};
        let usual_format = (self.ply.is_some() && self.columns.is_empty()).then_some(Epd);
        let format = extension::format(output.path(), self.format)?.or(usual_format);
        let is_bare = matches!(format, Some(Epd | Fen));
        let has_positions = self.ply.is_some() || self.unit == Unit::Ply;
        ensure(!is_bare || self.format.is_some() || has_positions, Misuse::PositionsWithoutPly)?;
        ensure(self.unit == Unit::Game || self.ply.is_none(), Misuse::PlyOfMoves)?;
        let definitions = &input.options.definitions.fields;
        ensure(!is_bare || self.columns.is_empty(), Misuse::PositionsHaveNoColumns)?;
        if self.columns.is_empty() {
            let usual = match (format, self.unit) {
                (Some(Epd), Unit::Ply) => "epd_after",
                (Some(format @ (Epd | Fen)), _) => format.name(),
                (_, Unit::Game) if self.ply.is_some() => POSITION_COLUMNS,
                (_, Unit::Game) => GAME_COLUMNS,
                (_, Unit::Ply) => PLY_COLUMNS,
            };
            let of_variations = ["variation", "parent"]
                .into_iter()
                .filter(|_| self.variations && self.unit == Unit::Ply);
            let more = of_variations.chain(definitions.usual_columns()).filter(|_| !is_bare);
            for name in usual.split(' ').chain(more).map(str::to_owned) {
                self.columns.extend((!self.columns.contains(&name)).then_some(name));
            }
        }
        let format = output
            .row_format(format.map_or("csv", ExportFormat::name), self.raw, input.options.messages)
            .unwrap_or(RowFormat::Lines);
        let mut exporter = ExportJob::new(self.unit, &self.columns, format, self.ply, definitions)?;
        (exporter.has_variations, exporter.needs_last_ply) = (self.variations, self.ply.is_some());
        (exporter.is_unique, exporter.sample) =
            (self.unique && has_positions, self.sample.map(|size| (size, self.seed)));
        let conditions;
        (conditions, exporter.move_tests) =
            if has_positions { by_unit(self.conditions) } else { (self.conditions, Vec::new()) };
        input.perform(|run| {
            run.ignore_invalid_games();
            run.select(conditions);
            exporter.notes_gaps = true;
            let (destination, exported) = exporter.write(run, output)?;
            run.commit([destination])?;
            let headline = Remark::Exported {
                games: Count(exported.games, Noun::Game),
                valid: Count(exported.valid, Noun::None),
            };
            let games = Count(run.listener.summary.tally.count(Omission::TooShort), Noun::None);
            if let Some(counts) = exported.rows.filter(|_| self.unit == Unit::Ply) {
                let [rows, all] = counts.map(|count| Count(count, Noun::None));
                run.listener.conclude([Remark::Rows { rows, all }]);
            }
            let too_short =
                self.ply.filter(|_| games.0 > 0).map(|ply| Remark::TooShort { games, ply });
            let explained: &[_] = if too_short.is_some() { &[Omission::TooShort] } else { &[] };
            Ok(Conclusion::new(exported.games, [headline].into_iter().chain(too_short))
                .explaining(explained))
        })
    }
}
