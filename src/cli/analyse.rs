use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::args::{Common, pair};
use super::console::Console;
use super::signals;
use crate::{Analyse, SearchLimit, Status};

/// Have a UCI engine evaluate every move, and mark the errors with better lines
#[derive(clap::Args)]
#[command(after_help = "\
Ctrl-C keeps the finished games and writes the others as they are. Run it on its own output to go on.

Examples:
  scoresheet analyse --engine stockfish games.pgn -o analysed.pgn
  scoresheet analyse --engine /usr/games/stockfish --depth 18 --option Hash=256 -j 4 games.pgn")]
pub struct Args {
    /// The engine's program; each thread starts one
    #[arg(long, value_name = "PATH")]
    engine: PathBuf,

    /// Search N nodes in each position [default: 1000000]
    #[arg(long, value_name = "N", group = "limit")]
    nodes: Option<NonZeroU64>,

    /// Search each position N plies deep
    #[arg(long, value_name = "N", group = "limit")]
    depth: Option<NonZeroU32>,

    /// Search each position for so many milliseconds
    #[arg(long, value_name = "MS", group = "limit")]
    movetime: Option<NonZeroU64>,

    /// Set an option of the engine, such as Hash=256
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    option: Vec<(String, String)>,

    /// Replace the evaluations that the games have
    #[arg(long)]
    again: bool,

    /// Give up on an engine that takes longer over one answer [default: 30, and more for a high limit]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU64>,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let limits = [
        args.nodes.map(|nodes| SearchLimit::Nodes(nodes.get())),
        args.depth.map(|plies| SearchLimit::Depth(plies.get())),
        args.movetime.map(|time| SearchLimit::Time(Duration::from_millis(time.get()))),
    ];
    let (input, output) = console.open(args.common)?;
    signals::finish_on_interrupt(|interrupt| {
        let analyse = Analyse {
            engine: args.engine,
            limit: limits.into_iter().flatten().next().unwrap_or_default(),
            options: args.option,
            again: args.again,
            timeout: args.timeout.map(|seconds| Duration::from_secs(seconds.get())),
            interrupt,
        };
        console.conclude(analyse.run(input, output))
    })
}
