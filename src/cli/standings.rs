use anyhow::Result;

use super::args::{Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use crate::{Options, Standings, StandingsFormat, Status, Tiebreak, Unit};

/// Make the table of each tournament or match
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet standings club.pgn
  scoresheet standings --tiebreak direct,wins -o table.html club.pgn
  scoresheet standings --format json --where 'year == 2024' engines.pgn")]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(StandingsFormat::ALL, StandingsFormat::name))]
    format: Option<StandingsFormat>,

    /// What breaks ties, in order [default: sonneborn-berger,wins; in a Swiss, buchholz,sonneborn-berger]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = one_of(Tiebreak::ALL, Tiebreak::name))]
    tiebreak: Vec<Tiebreak>,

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
    let Args { format, tiebreak: tiebreaks, raw, .. } = args;
    console.conclude(Standings { format, tiebreaks, raw, conditions }.run(input, output))
}
