use anyhow::Result;

use super::args::{Classify, Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use super::fields::long_about;
use crate::{Export, ExportFormat, Status, Unit};

/// Write a row for each game, move or position, as CSV, JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet export games games.pgn -o games.csv
  scoresheet export moves games.pgn -o moves.parquet")]
pub struct Args {
    #[command(subcommand)]
    rows: Rows,
}

#[derive(clap::Subcommand)]
enum Rows {
    /// Write a row for each game
    #[command(long_about = long_about("Write a row for each game", Unit::Game))]
    #[command(after_help = "\
Examples:
  scoresheet export games games.pgn -o games.parquet
  scoresheet export games --columns white,black,result,WhiteTitle games.pgn")]
    Games(Options),

    /// Write a row for each legal ply of the main line
    #[command(long_about = long_about("Write a row for each legal ply of the main line", Unit::Ply))]
    #[command(after_help = "\
Examples:
  scoresheet export moves --format jsonl games.pgn
  scoresheet export moves --columns game,white_elo,ply,move,spent --where 'spent >= 60' games.pgn
  scoresheet export moves --where \"phase == 'endgame'\" --unique --sample 1000 -o endings.epd games.pgn")]
    Moves {
        /// Also write the moves of variations
        #[arg(long)]
        variations: bool,

        /// Write each position once, whatever its move counters
        #[arg(long)]
        unique: bool,

        #[command(flatten)]
        options: Options,
    },

    /// Write the position that each game has after some plies, by default as EPD
    #[command(after_help = "\
Examples:
  scoresheet export positions --ply 16 --unique --where 'balance == 0' games.pgn -o book.epd
  scoresheet export positions --ply 40 --columns fen,result games.pgn")]
    Positions {
        /// Shorter games give no position
        #[arg(long, value_name = "N")]
        ply: usize,

        /// Write each position once, whatever its move counters
        #[arg(long)]
        unique: bool,

        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
struct Options {
    /// [default: by the extension of --output, or else csv]
    #[arg(short, long, value_parser = one_of(ExportFormat::ALL, ExportFormat::name))]
    format: Option<ExportFormat>,

    /// The columns, in order; a name with a capital, such as WhiteTitle, is a tag, and WhiteFideId:integer one that is a number
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    /// Take N of the rows at random
    #[arg(long, value_name = "N")]
    sample: Option<u64>,

    /// The same seed gives the same sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    common: Common,
}

/// glibc returns the memory of each batch of rows to the system, and faulting it in again takes a
/// third of the time. It stops once a larger block has been freed (see `M_MMAP_THRESHOLD` in mallopt(3)).
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(24 << 20)));
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (own, args) = match args.rows {
        Rows::Games(options) => (Export::default(), options),
        Rows::Moves { variations, unique, options } => {
            keep_freed_memory();
            (Export { unit: Unit::Ply, variations, unique, ..Export::default() }, options)
        }
        Rows::Positions { ply, unique, options } => {
            (Export { ply: Some(ply), unique, ..Export::default() }, options)
        }
    };
    let unit = if own.ply.is_some() { Unit::Ply } else { own.unit };
    let (conditions, options) =
        args.conditions.resolve(unit, &args.common, args.classify.options())?;
    let (input, output) = console.open_with(args.common, options)?;
    let Options { format, columns, raw, sample, seed, .. } = args;
    let export = Export { format, columns, raw, conditions, sample, seed, ..own };
    console.conclude(export.run(input, output))
}
