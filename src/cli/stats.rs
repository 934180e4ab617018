use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow, ensure};

use super::args::{Common, one_of};
use super::console::Console;
use super::extension;
use super::run::{Run, tolerant};
use crate::input::{Input, SourceOptions, Sources};
use crate::output::saved;
use crate::output::stats::{self as writer, Format};
use crate::stats::{Collector, Grouping, Key, Summary, VERSION};

/// How many groups a person is shown unless `--top` says otherwise.
const USUAL_TOP: usize = 25;

/// Summarise results, endings, lengths, players and clocks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet stats games.pgn
  scoresheet stats --by player --min-games 10 --format csv archive/
  scoresheet stats --by opening -o report.html games.pgn
  scoresheet stats --merge january.json february.json")]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,

    /// Group the games; rating means bands of 200 by the players' mean
    #[arg(long, value_name = "KEY", value_parser = one_of(Key::ALL, Key::name))]
    by: Option<Key>,

    /// Name openings by their first N plies [default: the Opening tag, or else 6 plies]
    #[arg(long, value_name = "N")]
    opening_plies: Option<NonZeroUsize>,

    /// Show only the N groups with the most games [default: all, or 25 in table and html]
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Show only groups with at least N games
    #[arg(long, value_name = "N")]
    min_games: Option<u64>,

    /// Read the JSON of earlier runs instead of games, and add it up
    #[arg(long, conflicts_with_all = ["opening_plies", "shard", "variant", "language"])]
    merge: bool,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    ensure!(
        args.opening_plies.is_none() || args.by == Some(Key::Opening),
        "--opening-plies needs --by opening"
    );
    let is_limited = args.top.is_some() || args.min_games.is_some();
    ensure!(!is_limited || args.by.is_some() || args.merge, "--top and --min-games need --by");
    let offered = [
        ("json", Format::Json),
        ("csv", Format::Csv),
        ("html", Format::Html),
        ("htm", Format::Html),
    ];
    let format = extension::format(args.common.output.as_deref(), args.format, &offered)?;
    let format = format.unwrap_or(Format::Table);
    let grouping = args
        .by
        .map(|key| Grouping { key, opening_plies: args.opening_plies.map(NonZeroUsize::get) });
    let mut run = Run::new(args.common, tolerant(), console)?;
    let destination = run.destination(console)?;

    let mut summary = Summary::new(grouping);
    if args.merge {
        summary = merge(&run.inputs)?;
        ensure!(
            args.by.is_none() || args.by == summary.key(),
            "these statistics were saved with another --by"
        );
    } else {
        run.each_part(console, &Collector { grouping }, |part| {
            summary.add(std::mem::take(&mut part.output));
            Ok(())
        })?;
    }
    let is_for_people =
        matches!(format, Format::Table | Format::Html) && !summary.key().is_some_and(Key::is_scale);
    summary.limit(
        args.top.unwrap_or(if is_for_people { USUAL_TOP } else { usize::MAX }),
        args.min_games.unwrap_or(0),
    );
    console.progress.finish_and_clear();
    let has_colour = console.colours(&destination);
    run.commit([writer::write(&summary, format, has_colour, args.raw, destination)?])
}

fn merge(inputs: &[Input]) -> Result<Summary> {
    let mut sum: Option<Summary> = None;
    for source in Sources::new(inputs, SourceOptions::default()) {
        let (mut source, mut json) = (source.map_err(|failure| anyhow!("{failure}"))?, Vec::new());
        source.reader.read_to_end(&mut json).with_context(|| source.name.clone())?;
        let named = |cause: &str| anyhow!("{}: {cause}", source.name);
        let saved: Summary =
            saved::parse(&json, "a file of statistics", VERSION).map_err(|cause| named(&cause))?;
        let empty = || Summary {
            by: saved.by.clone(),
            opening_plies: saved.opening_plies,
            ..Summary::new(None)
        };
        sum.get_or_insert_with(empty).merge(saved).map_err(named)?;
    }
    sum.context("there is nothing to merge")
}
