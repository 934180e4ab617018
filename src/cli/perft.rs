use anyhow::Result;

use super::args::one_of;
use super::console::Console;
use crate::{Position, Status, Variant};

/// Count the move sequences of a given length, to test the rules against another program
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet perft --variant international --depth 7
  scoresheet perft --variant english --depth 5 --fen B:W18,24,27:B12,K16 --divide")]
pub struct Args {
    /// The rules
    #[arg(long, value_name = "NAME", default_value = "chess", value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Variant,

    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,

    /// Where to start [default: the variant's start]
    #[arg(long)]
    fen: Option<String>,

    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let start = args
        .fen
        .map_or(Ok(Position::new(args.variant)), |fen| Position::from_fen(args.variant, &fen))?;
    let Some(rest) = args.depth.checked_sub(1) else { return console.print("1\n") };
    let counts = start.divide(rest);
    let lines: String = counts
        .iter()
        .filter(|_| args.divide)
        .map(|(name, count)| format!("{name} {count}\n"))
        .collect();
    console.print(format!("{lines}{}\n", counts.iter().map(|(_, count)| count).sum::<u64>()))
}
