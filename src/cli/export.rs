use anyhow::Result;

use super::args::{Common, one_of};
use super::console::Console;
use crate::{Export, ExportFormat, Field, Status, Unit};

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
    #[command(long_about = fields(Unit::Game))]
    #[command(after_help = "\
Examples:
  scoresheet export games games.pgn -o games.parquet
  scoresheet export games --columns white,black,result,WhiteTitle games.pgn")]
    Games(Options),

    /// Write a row for each legal ply of the main line
    #[command(long_about = fields(Unit::Ply))]
    #[command(after_help = "\
Examples:
  scoresheet export moves --format jsonl games.pgn
  scoresheet export moves --columns game,white_elo,ply,move,spent games.pgn")]
    Moves(Options),
}

#[derive(clap::Args)]
struct Options {
    /// [default: by the extension of --output, or else csv]
    #[arg(short, long, value_parser = one_of(ExportFormat::ALL, ExportFormat::name))]
    format: Option<ExportFormat>,

    /// The columns, in order; a name with a capital, such as WhiteTitle, is a tag
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    common: Common,
}

fn fields(unit: Unit) -> String {
    let line = |field: &Field| format!("\n  {:14}{}", field.name, field.help);
    let list = |unit| Field::all(unit).iter().map(line).collect::<String>();
    let of_moves = if unit == Unit::Ply {
        format!("Columns of a move:{}\n\n", list(unit))
    } else {
        String::new()
    };
    format!(
        "Write a row for each {}\n\n{of_moves}Columns of a game:{}",
        if unit == Unit::Ply { "legal ply of the main line" } else { "game" },
        list(Unit::Game)
    )
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (unit, args) = match args.rows {
        Rows::Games(options) => (Unit::Game, options),
        Rows::Moves(options) => (Unit::Ply, options),
    };
    let (input, output) = console.open(args.common)?;
    let export = Export { format: args.format, columns: args.columns, raw: args.raw, unit };
    console.conclude(export.run(input, output))
}
