use std::path::PathBuf;

use anyhow::Result;

use super::args::Common;
use super::console::Console;
use crate::{Dedupe, OutputEncoding, Status};

/// Drop the games that an earlier copy holds whole
#[derive(clap::Args)]
#[command(after_help = "\
Copies have the same players, start, moves and result, in any notation; under 20 plies, also the
same event, date and round. A copy with a comment or variation of its own is kept.

Examples:
  scoresheet dedupe old.pgn new.pgn -o merged.pgn
  scoresheet dedupe --similar --explain --against base.pgn week.pgn
  scoresheet dedupe --moves-only --duplicates dropped.pgn archive/")]
pub struct Args {
    /// Compare the start and the main line, and nothing else
    #[arg(long)]
    moves_only: bool,

    /// Also drop copies that are cut short or spell names otherwise; the best one is kept, and gets the tags that it lacks
    #[arg(long, conflicts_with = "moves_only")]
    similar: bool,

    /// Also drop the games that FILE already has
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Say of each dropped game which one it is a copy of
    #[arg(long)]
    explain: bool,

    /// Write the dropped games to FILE
    #[arg(long, value_name = "FILE")]
    duplicates: Option<PathBuf>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL", value_parser = super::args::output_encoding)]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (input, output) = console.open(args.common)?;
    let dedupe = Dedupe {
        moves_only: args.moves_only,
        similar: args.similar,
        against: args.against,
        explain: args.explain,
        duplicates: args.duplicates.map(|path| console.output(path)),
        encoding: args.output_encoding,
    };
    console.conclude(dedupe.run(input, output))
}
