//! The rules, through the library.

mod draughts;
mod move_limits;
mod reading;

use scoresheet::{Game, Games, Options};

fn games(text: impl Into<Vec<u8>>) -> Vec<Game> {
    Games::from_reader(std::io::Cursor::new(text.into()), &Options::default())
        .map(Result::unwrap)
        .collect()
}

fn game(text: impl Into<Vec<u8>>) -> Game {
    let [game] = games(text).try_into().unwrap();
    game
}

fn set_up(variant: &str, fen: &str, moves: &str) -> Game {
    game(format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *\n"))
}
