use std::num::NonZeroU64;

use anyhow::{Error, Result, ensure};

use super::args::Common;
use super::console::Console;
use super::export::write_rows;
use super::extension;
use super::run::Run;
use crate::export::{Export, Unit};
use crate::output::rows;
use crate::output::text::counted;
use crate::pipeline::Settings;

/// Say how each game ended, or step through one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet replay games.pgn
  scoresheet replay --format jsonl games.pdn
  scoresheet replay --game 3 --ply 20 --board games.pgn
  scoresheet replay --game 3 --each-ply --format fen games.pgn")]
pub struct Args {
    /// How to write verdicts; fen gives an empty line for a game without a position [default: by the extension of --output, or else table]
    #[arg(short, long)]
    format: Option<Format>,

    /// Only game N of each input, counting from 1
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    game: Option<NonZeroU64>,

    /// Show the moves and the position after N plies; the verdict is still the whole game's
    #[arg(long, value_name = "N")]
    ply: Option<usize>,

    /// Write a row for each ply of the main line
    #[arg(long)]
    each_ply: bool,

    /// Draw the board
    #[arg(long)]
    board: bool,

    /// Say who wins with best play, in English draughts with up to four pieces
    #[arg(long, conflicts_with = "each_ply")]
    solve: bool,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Table,
    Jsonl,
    Csv,
    Fen,
}

impl Args {
    fn columns(&self, format: Format, has_several_inputs: bool) -> Vec<&'static str> {
        let is_table = format == Format::Table;
        let own = match (format, self.each_ply) {
            (Format::Fen, _) => "fen",
            (Format::Table, true) => "game ply move fen",
            (_, true) => "file game offset ply number side move fen",
            (Format::Table, _) if self.ply.is_some() => "game white black plies fen",
            (Format::Table, _) => "game white black variant plies result termination ruling valid",
            (Format::Jsonl, _) => {
                "file game line offset variant tags moves plies fen result ending ruling termination valid first_claim chess960"
            }
            (Format::Csv, _) => {
                "file game line offset variant white black moves plies fen result ending ruling termination valid first_claim chess960"
            }
        };
        let [file, theory, board] = [
            ("file", is_table && has_several_inputs),
            ("theory", self.solve),
            ("board", self.board),
        ];
        let wanted = |(name, is_wanted): (&'static str, bool)| is_wanted.then_some(name);
        wanted(file)
            .into_iter()
            .chain(own.split(' '))
            .chain(wanted(theory))
            .chain(wanted(board))
            .collect()
    }
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let offered = [
        ("csv", Format::Csv),
        ("jsonl", Format::Jsonl),
        ("ndjson", Format::Jsonl),
        ("fen", Format::Fen),
    ];
    let chosen = extension::format(args.common.output.as_deref(), args.format, &offered)?;
    let chosen = chosen.unwrap_or(Format::Table);
    let format = match chosen {
        Format::Table => rows::Format::Table,
        Format::Jsonl => rows::Format::Jsonl,
        Format::Csv => rows::Format::Csv { raw: args.raw },
        Format::Fen => rows::Format::Lines,
    };
    let inputs = &args.common.inputs;
    let columns = args.columns(chosen, inputs.len() > 1 || inputs.iter().any(|path| path.is_dir()));
    let export =
        Export::new(if args.each_ply { Unit::Ply } else { Unit::Game }, &columns, format, args.ply)
            .map_err(Error::msg)?;
    let settings = Settings { only_game: args.game.map(NonZeroU64::get), ..Settings::default() };
    let mut run = Run::new(args.common, settings, console)?;
    let (destination, shorter_games) = write_rows(&mut run, console, &export)?;
    if let Some(number) = args.game {
        ensure!(run.games > 0, "there is no game {number}");
    }
    run.commit([destination])?;
    run.say_totals(console);
    if let Some(ply) = args.ply.filter(|_| shorter_games > 0) {
        console.say(&format!(
            "{} ended before ply {ply}; the last position is shown",
            counted(shorter_games, "game")
        ));
    }
    Ok(())
}
