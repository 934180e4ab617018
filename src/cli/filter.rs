use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::args::{Classify, Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use super::locale::say;
use crate::{Expectation, Field, Filter, OutputEncoding, Split, Status, Unit};

/// Select games, and write them as they were read
#[derive(clap::Args)]
#[command(after_help = "\
All conditions must hold. A list, or a condition given twice, offers a choice.

Examples:
  scoresheet filter -w --player Tal --colour black --result win games.pgn
  scoresheet filter -w --player Tal --opponent Botvinnik games.pgn
  scoresheet filter --where 'white_elo + 200 < black_elo' --sample 10 games.pgn
  scoresheet filter --starts-with '1. e4 c5' --min-elo 2400 --count games.pgn.zst
  scoresheet filter --material 'KRP v KR' --from 2020 games.pgn -o rook-endings.pgn
  scoresheet filter --where \"any(promotion == 'knight')\" --mark Here games.pgn
  scoresheet filter --split-by Event -o events/ games.pgn")]
pub struct Args {
    /// Put this comment at the move that a condition finds
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["invert", "count"])]
    mark: Option<String>,

    /// Select the games that do not match
    #[arg(short = 'v', long)]
    invert: bool,

    /// Stop after N games have been selected
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// Only the games with these numbers in their input: 3,10-19,50-
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    games: Vec<RangeInclusive<u64>>,

    /// Take N of the selected games at random
    #[arg(long, value_name = "N")]
    sample: Option<u64>,

    /// The same seed gives the same sample
    #[arg(long, value_name = "S", default_value_t = 0, requires = "sample")]
    seed: u64,

    /// Exit with status 1 if the selection is otherwise
    #[arg(long, value_parser = one_of(Expectation::ALL, Expectation::name))]
    expect: Option<Expectation>,

    /// Write only the number of games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every"])]
    count: bool,

    /// Write a file for each value of these tags or fields into the folder that --output names
    #[arg(long, value_name = "KEYS", requires = "output")]
    split_by: Option<String>,

    /// Write files of N games into the folder that --output names
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "split_by")]
    split_every: Option<NonZeroU64>,

    /// The encoding to write [default: that of the inputs, or utf-8 if they differ]
    #[arg(long, value_name = "LABEL", value_parser = super::args::output_encoding)]
    output_encoding: Option<OutputEncoding>,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    common: Common,
}

fn numbers(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range =
        first.trim().parse()?..=if last.is_empty() { u64::MAX } else { last.trim().parse()? };
    ensure!(
        *range.start() > 0 && !range.is_empty(),
        say!("games count upwards from 1", "партии нумеруются по возрастанию, начиная с 1")
    );
    Ok(range)
}

/// One name that is also that of a tag, in any case, means the tag.
fn split_by(keys: String, defined: &[String]) -> Split {
    let is_field = Field::all(Unit::Game).iter().any(|field| field.name == keys.replace('-', "_"));
    match keys.contains(',')
        || defined.contains(&keys)
        || is_field && !["result", "variant", "termination", "fen"].contains(&&*keys)
    {
        true => Split::ByFields(keys.split(',').map(str::to_owned).collect()),
        false => Split::ByTag(keys),
    }
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let defined = args.conditions.defined_names();
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, args.classify.options())?;
    let filter = Filter {
        mark: args.mark,
        invert: args.invert,
        in_variations: false,
        limit: args.limit,
        count: args.count,
        games: args.games,
        sample: args.sample,
        seed: args.seed,
        expect: args.expect,
        conditions,
        split: args
            .split_by
            .map(|keys| split_by(keys, &defined))
            .or(args.split_every.map(Split::Every)),
        encoding: args.output_encoding,
    };
    let (input, output) = console.open_with(args.common, options)?;
    console.conclude(filter.run(input, output))
}
