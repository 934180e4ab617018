use anyhow::Result;

use super::args::{Classify, Common, one_of};
use super::conditions::Conditions;
use super::console::Console;
use crate::{OpeningTree, Status, TreeFormat, Unit};

/// Explore the openings of some games, merge them into one, or make a book of them
#[derive(clap::Args)]
#[command(
    mut_arg("classify", |arg| arg.hide(true)),
    after_help = "\
Examples:
  scoresheet tree --after '1. e4 c5' --depth 3 games.pgn
  scoresheet tree --after '1. e4 c5 2. c3' --top-games 3 games.pgn
  scoresheet tree -w --player Tal --colour black --min-games 3 --depth 12 -o repertoire.pgn games.pgn
  scoresheet tree --where 'min_elo >= 2500' --min-games 5 -o book.bin games.pgn"
)]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(TreeFormat::ALL, TreeFormat::name))]
    format: Option<TreeFormat>,

    /// Start from the position after these moves, however a game reached it
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Follow the games for N plies [default: 1; 20 for polyglot, and 1000 for pgn]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Leave out the moves that fewer than N games have
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,

    /// Count the moves of variations too, as a repertoire needs
    #[arg(long)]
    variations: bool,
    /// List up to N of the games behind each move, the highest rated first
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    top_games: usize,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, args.classify.options())?;
    let Args { format, after, fen, depth, min_games, raw, variations, top_games, .. } = args;
    let (input, output) = console.open_with(args.common, options)?;
    console.conclude(
        OpeningTree {
            format,
            after,
            fen,
            depth,
            min_games,
            conditions,
            raw,
            variations,
            top_games,
        }
        .run(input, output),
    )
}
