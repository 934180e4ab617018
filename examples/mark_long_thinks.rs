//! Adds a comment to each move that took a quarter of the clock, and prints the games.
//!
//! `cargo run --example mark_long_thinks -- fixtures/clocks.pgn`

use scoresheet::{Convert, Games, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file of games")?;
    let mut options = Options::default();
    options.trees = true;
    for game in Games::open(path, &options) {
        let game = game?;
        let Some(mut tree) = game.tree else {
            eprintln!("game {} has errors, and is left out", game.number);
            continue;
        };
        let mut clocks = [None; 2];
        for (ply, node) in tree.line.moves.iter_mut().enumerate() {
            let before = std::mem::replace(&mut clocks[ply % 2], node.clock);
            if before.zip(node.clock).is_some_and(|(before, after)| after < before * 3 / 4) {
                node.comments.push("A long think.".to_owned());
            }
        }
        print!("{}", Convert::default().write(&tree)?);
    }
    Ok(())
}
