use anyhow::{Error, Result};

use super::args::Common;
use super::console::Console;
use super::extension;
use super::run::{Run, tolerant};
use crate::export::{Export, Unit};
use crate::output::Destination;
use crate::output::rows::{self, RowWriter};
use crate::output::text::{counted, grouped};

const GAME_COLUMNS: &str = "file,game,offset,variant,event,site,date,iso_date,round,white,black,white_elo,black_elo,eco,opening,time_control,result,plies,ending,ruling,termination,valid,fen";
const PLY_COLUMNS: &str =
    "file,game,offset,ply,side,move,uci,fen,piece,capture,check,clock,spent,eval,mate,comment";

/// Write a row for each game or each move, as CSV, JSON Lines or Parquet
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet export games games.pgn -o games.csv
  scoresheet export moves games.pgn -o moves.parquet")]
pub struct Args {
    #[command(subcommand)]
    rows: Rows,
}

#[derive(clap::Subcommand)]
enum Rows {
    /// Write a row for each game
    #[command(after_help = "\
Examples:
  scoresheet export games games.pgn -o games.parquet
  scoresheet export games --columns white,black,result,WhiteTitle games.pgn")]
    Games(Options),

    /// Write a row for each legal ply of the main line
    #[command(after_help = "\
Examples:
  scoresheet export moves --format jsonl games.pgn
  scoresheet export moves --columns game,white_elo,ply,move,spent games.pgn")]
    Moves(Options),
}

#[derive(clap::Args)]
struct Options {
    /// [default: by the extension of --output, or else csv]
    #[arg(short, long)]
    format: Option<Format>,

    /// The columns, in order; a name with a capital, such as WhiteTitle, is a tag
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Jsonl,
    Parquet,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let (unit, usual, mut options) = match args.rows {
        Rows::Games(options) => (Unit::Game, GAME_COLUMNS, options),
        Rows::Moves(options) => (Unit::Ply, PLY_COLUMNS, options),
    };
    if options.columns.is_empty() {
        options.columns = usual.split(',').map(str::to_owned).collect();
    }
    let offered = [
        ("csv", Format::Csv),
        ("jsonl", Format::Jsonl),
        ("ndjson", Format::Jsonl),
        ("parquet", Format::Parquet),
    ];
    let format =
        match extension::format(options.common.output.as_deref(), options.format, &offered)? {
            Some(Format::Csv) | None => rows::Format::Csv { raw: options.raw },
            Some(Format::Jsonl) => rows::Format::Jsonl,
            Some(Format::Parquet) => rows::Format::Parquet,
        };
    let export = Export::new(unit, &options.columns, format, None).map_err(Error::msg)?;
    let mut run = Run::new(options.common, tolerant(), console)?;
    export.tags().for_each(|name| run.watch_tag(vec![name.to_owned()]));
    let (destination, _) = write_rows(&mut run, console, &export)?;
    run.commit([destination])?;
    console.say(&format!(
        "{} exported, {} valid",
        counted(run.games, "game"),
        grouped(run.games - run.invalid)
    ));
    Ok(())
}

/// Also counts the games that end before the ply that was asked for.
pub fn write_rows(
    run: &mut Run,
    console: &mut Console,
    export: &Export,
) -> Result<(Destination, u64)> {
    let destination = run.destination(console)?;
    let (has_colour, mut shorter_games) = (console.colours(&destination), 0);
    let mut writer = RowWriter::new(&export.layout, destination, has_colour)?;
    run.each_part(console, export, |part| {
        shorter_games += part.output.shorter_games;
        writer.write(std::mem::take(&mut part.output.rows), part.first_game)
    })?;
    Ok((writer.finish()?, shorter_games))
}
