use std::num::NonZeroU64;

use anyhow::Result;

use super::args::{Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use crate::{Options, Replay, ReplayFormat, Status, Unit};

/// Say how each game ended, or step through one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet replay games.pgn
  scoresheet replay --format jsonl games.pdn
  scoresheet replay --game 3 --ply 20 --board games.pgn
  scoresheet replay --game 3 --each-ply --format fen games.pgn")]
pub struct Args {
    /// How to write verdicts; fen gives an empty line for a game without a position [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(ReplayFormat::ALL, ReplayFormat::name))]
    format: Option<ReplayFormat>,

    /// Only game N of each input, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    game: Option<NonZeroU64>,

    /// Show the moves and the position after N plies; the verdict is still the whole game's
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Write a row for each ply of the main line
    #[arg(long)]
    each_ply: bool,

    /// Draw the board
    #[arg(long)]
    board: bool,

    /// Say who wins with best play, in English draughts with up to four pieces
    #[arg(long, conflicts_with = "each_ply")]
    solve: bool,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, Options::default())?;
    let (input, output) = console.open_with(args.common, options)?;
    if args.each_ply {
        super::export::keep_freed_memory();
    }
    let replay = Replay {
        format: args.format,
        game: args.game,
        ply: args.ply,
        each_ply: args.each_ply,
        board: args.board,
        solve: args.solve,
        raw: args.raw,
        conditions,
    };
    console.conclude(replay.run(input, output))
}
