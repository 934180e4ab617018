use std::num::NonZeroU64;

use anyhow::Result;

use super::args::{Common, one_of};
use super::conditions::Conditions;
use super::console::Console;
use crate::{Lettering, Options, Show, ShowFormat, Squares, Status, Unit};

/// Draw a position, or write games as a handout or as a page to step through
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet show --game 3 games.pgn
  scoresheet show --game 3 --ply 20 --flip -o position.svg games.pgn
  scoresheet show --fen 'W:W28,K46:B12,19' --variant international -o position.svg
  scoresheet show --exercises --player Ash -o sheet.html analysed.pgn
  scoresheet show --to ru --messages ru -o lesson.html games.pgn
  scoresheet show -o site/ archive.pgn")]
pub struct Args {
    /// [default: by the extension of --output, or else text]
    #[arg(short, long, value_parser = one_of(ShowFormat::ALL, ShowFormat::name))]
    format: Option<ShowFormat>,

    /// Only game N of each input
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    game: Option<NonZeroU64>,

    /// The position after N plies [default: the last, and in a page the first]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Show this position instead of games
    #[arg(long, conflicts_with_all = ["inputs", "game", "ply", "shard", "encoding"])]
    fen: Option<String>,

    /// Write the positions in which a player went wrong, with the answers at the end; --where may choose the moves
    #[arg(long)]
    exercises: bool,

    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,

    /// The notation for chess [default: en]
    #[arg(long, value_name = "NOTATION", value_parser = one_of(&Lettering::all(), Lettering::name))]
    to: Option<Lettering>,

    /// Name the start square of each chess move: Ng1-f3
    #[arg(long)]
    long: bool,

    /// How to name draughts squares [default: as the variant does]
    #[arg(long, value_name = "STYLE", value_parser = one_of(Squares::ALL, Squares::name))]
    squares: Option<Squares>,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(mut args: Args, console: &Console) -> Result<Status> {
    // The position is the input.
    args.common.inputs.extend(args.fen.as_ref().map(|_| "-".into()));
    let (conditions, options) = args.conditions.resolve(
        if args.exercises { Unit::Ply } else { Unit::Game },
        &args.common,
        Options::default(),
    )?;
    let (input, output) = console.open_with(args.common, options)?;
    let Args { format, game, ply, fen, flip, to, long, squares, exercises, .. } = args;
    console.conclude(
        Show { format, game, ply, fen, flip, to, long, squares, conditions, exercises }
            .run(input, output),
    )
}
