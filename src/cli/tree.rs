use anyhow::Result;

use super::args::{Classify, Common, Where, one_of};
use super::console::Console;
use crate::{Condition, OpeningTree, Status, TreeFormat};

/// Explore the openings of some games, merge them into one, or make a book of them
#[derive(clap::Args)]
#[command(
    mut_arg("classify", |arg| arg.hide(true)),
    after_help = "\
Examples:
  scoresheet tree --after '1. e4 c5' --depth 3 games.pgn
  scoresheet tree -w --player Tal --colour black --min-games 3 --depth 12 -o repertoire.pgn games.pgn
  scoresheet tree --where 'min_elo >= 2500' --min-games 5 -o book.bin games.pgn"
)]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(TreeFormat::ALL, TreeFormat::name))]
    format: Option<TreeFormat>,

    /// Start from the position after these moves, however a game reached it
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Follow the games for N plies [default: 1; 20 for polyglot, and 1000 for pgn]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Leave out the moves that fewer than N games have
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,

    /// Count the moves of variations too, as a repertoire needs
    #[arg(long)]
    variations: bool,
    /// Only this player's games
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,

    /// The colour that --player has
    #[arg(long, requires = "player", value_parser = ["white", "black"])]
    colour: Option<String>,

    /// Names must be whole words, so that Tal is not found in Vitaly
    #[arg(short, long)]
    whole_words: bool,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    selection: Where,

    #[command(flatten)]
    classify: Classify,

    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let sides = ["white", "black"]
        .into_iter()
        .filter(|side| args.colour.as_ref().is_none_or(|wanted| wanted == side));
    let players = sides.flat_map(|side| {
        args.player.iter().map(move |name| Condition::name(side, name, args.whole_words))
    });
    let (players, mut conditions) =
        (players.collect::<Result<Vec<_>, _>>()?, args.selection.conditions);
    conditions.extend((!players.is_empty()).then(|| Condition::any(players)));
    let Args { format, after, fen, depth, min_games, raw, variations, .. } = args;
    let (input, output) = console.open_with(args.common, args.classify.options())?;
    console.conclude(
        OpeningTree { format, after, fen, depth, min_games, conditions, raw, variations }
            .run(input, output),
    )
}
