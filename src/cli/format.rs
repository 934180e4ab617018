use anyhow::Result;

use super::args::Common;
use super::console::Console;
use super::{config, signals};
use crate::{Format, Options, Status};

/// Give games one layout, and keep their notation, comments, encoding and line ends
#[derive(clap::Args)]
#[command(after_help = "\
Only white space and move numbers change. A game with an error stays as it is.

Examples:
  scoresheet format --diff games.pgn
  scoresheet format --in-place archive/
  scoresheet format --check archive/")]
pub struct Args {
    /// Replace each file that needs it, keeping its permissions and compression
    #[arg(short, long, conflicts_with_all = ["output", "shard", "diff", "check"])]
    in_place: bool,

    /// Write the changes instead of the games, as a diff for `patch -p0`
    #[arg(long, conflicts_with = "shard")]
    diff: bool,

    /// Write no games, and exit with status 1 if anything would change
    #[arg(long)]
    check: bool,

    /// Wrap moves at N characters; 0 keeps them on one line [default: 79]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    #[command(flatten)]
    config: config::Source,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let config = args.config.load(&args.common.inputs)?;
    if config.passes_stdin_over(&args.common, !args.diff && !args.check)? {
        return Ok(Status::Clean);
    }
    let width = args.width.or(config.width).unwrap_or(Format::default().width);
    let format =
        Format { width, diff: args.diff, check: args.check, baseline: config.baseline.clone() };
    let (input, output) =
        config.open(console, args.common, Options::default(), config.unreported_errors())?;
    if args.in_place {
        signals::clean_up_on_interrupt();
        return console.conclude(format.run_in_place(input));
    }
    console.conclude(format.run(input, output))
}
