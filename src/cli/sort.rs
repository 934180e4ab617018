use anyhow::Result;

use super::args::Common;
use super::conditions::AllConditions;
use super::console::Console;
use crate::{Options, OutputEncoding, Sort, Status, Unit};

/// Put games in order, and write them as they were read
#[derive(clap::Args)]
#[command(after_help = "\
Games that are equal keep their order, and missing values come last.

Examples:
  scoresheet sort --by date,event,round games.pgn -o sorted.pgn
  scoresheet sort --by -min_elo --where 'plies < 50' archive/")]
pub struct Args {
    /// Fields or tags; - in front of one makes it fall
    #[arg(
        long,
        value_name = "KEYS",
        value_delimiter = ',',
        allow_hyphen_values = true,
        default_value = "date,event,round"
    )]
    by: Vec<String>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL", value_parser = super::args::output_encoding)]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, Options::default())?;
    let sort = Sort { by: args.by, conditions, encoding: args.output_encoding };
    let (input, output) = console.open_with(args.common, options)?;
    console.conclude(sort.run(input, output))
}
