use anyhow::Result;

use super::args::Common;
use super::console::Console;
use crate::{Names, Status};

/// Propose one spelling for each player, as a CSV table to review
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet names archive/ -o names.csv
  scoresheet convert --rename names.csv archive/ -o renamed.pgn")]
pub struct Args {
    /// Leave out the players who have only one spelling
    #[arg(long)]
    changes: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (input, output) = console.open(args.common)?;
    console.conclude(Names { only_changes: args.changes }.run(input, output))
}
