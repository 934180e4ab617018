use anyhow::Result;

use super::args::{Common, one_of};
use super::console::Console;
use crate::{Names, Status, TableFormat};

/// Propose one spelling for each player, as a CSV table to review
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet names archive/ -o names.csv
  scoresheet convert --rename names.csv archive/ -o renamed.pgn")]
pub struct Args {
    /// [default: by the extension of --output, or else csv]
    #[arg(short, long, value_parser = one_of(TableFormat::ALL, TableFormat::name))]
    format: Option<TableFormat>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    /// Leave out the players who have only one spelling
    #[arg(long)]
    changes: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (input, output) = console.open(args.common)?;
    console.conclude(
        Names { only_changes: args.changes, format: args.format, raw: args.raw }.run(input, output),
    )
}
