use std::num::NonZeroU64;

use anyhow::Result;

use super::args::Common;
use super::conditions::Conditions;
use super::console::Console;
use crate::{Filter, OutputEncoding, Split, Status};

/// Select games, and write them as they were read
#[derive(clap::Args)]
#[command(after_help = "\
All conditions must hold. A list, or a condition given twice, offers a choice.

Examples:
  scoresheet filter --player Tal --colour black --result win games.pgn
  scoresheet filter --starts-with '1. e4 c5' --min-elo 2400 --count games.pgn.zst
  scoresheet filter --material 'KRP v KR' --from 2020 games.pgn -o rook-endings.pgn
  scoresheet filter --split-by Event -o events/ games.pgn")]
pub struct Args {
    /// Select the games that do not match
    #[arg(short = 'v', long)]
    invert: bool,

    /// Stop after N games have been selected
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Write only the number of games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every"])]
    count: bool,

    /// Write a file for each value of TAG into the folder that --output names
    #[arg(long, value_name = "TAG", requires = "output")]
    split_by: Option<String>,

    /// Write files of N games into the folder that --output names
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL")]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let filter = Filter {
        invert: args.invert,
        limit: args.limit,
        count: args.count,
        conditions: args.conditions.into_list()?,
        split: args.split_by.map(Split::ByTag).or(args.split_every.map(Split::Every)),
        encoding: args.output_encoding,
    };
    let (input, output) = console.open(args.common)?;
    console.conclude(filter.run(input, output))
}
