use std::num::NonZeroUsize;

use anyhow::Result;

use super::args::{Classify, Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use crate::{Stats, StatsFormat, Status, Unit};

/// Summarise results, endings, lengths, players and clocks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet stats games.pgn
  scoresheet stats --by player --min-games 10 --format csv archive/
  scoresheet stats --by opening -o report.html games.pgn
  scoresheet stats --by year,speed --where 'min_elo >= 2000' games.pgn
  scoresheet stats -w --player Tal --by opening,colour --min-games 5 --sort score games.pgn
  scoresheet stats --merge january.json february.json")]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(StatsFormat::ALL, StatsFormat::name))]
    format: Option<StatsFormat>,

    /// Group by player, opening, eco, year, event, variant, time-control, rating (bands of 200), any other field or a tag, or by several of them; phase, time-left and other fields of a move group moves
    #[arg(long, value_name = "KEYS")]
    by: Option<String>,

    /// Name openings by their first N plies [default: the Opening tag, or else 6 plies]
    #[arg(long, value_name = "N")]
    opening_plies: Option<NonZeroUsize>,

    /// Order the groups by these columns; - in front of one makes it fall [default: -games]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', allow_hyphen_values = true)]
    sort: Vec<String>,

    /// Show only the first N groups [default: all, or 25 in table and html]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Show only groups with at least N games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,

    /// Read the JSON of earlier runs instead of games, and add it up
    #[arg(long, conflicts_with_all = ["opening_plies", "shard", "variant", "language"])]
    merge: bool,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, args.classify.options())?;
    let (input, output) = console.open_with(args.common, options)?;
    let stats = Stats {
        format: args.format,
        by: args.by,
        opening_plies: args.opening_plies,
        top: args.top,
        min_games: args.min_games,
        merge: args.merge,
        raw: args.raw,
        conditions,
        sort: args.sort,
    };
    console.conclude(stats.run(input, output))
}
