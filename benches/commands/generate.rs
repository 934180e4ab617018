//! Seeded random games, so that the benchmark needs no download.

use fastrand::Rng;
use scoresheet::{Position, Variant};

/// Gives the comment on a ply, or nothing.
pub type Note = fn(usize, &mut Rng) -> String;

pub const PLAIN: Note = |_, _| String::new();
pub const LICHESS: Note = |ply, _| format!(" {{ [%clk {}] }}", clock(ply));
pub const EVALUATED: Note =
    |ply, random| format!(" {{ [%eval {:.2}] [%clk {}] }}", random.f64() * 6.0 - 3.0, clock(ply));
pub const CHESS_COM: Note =
    |ply, random| format!(" {{[%clk {}.{}]}}", clock(ply), random.u8(1..10));
pub const BOOK: Note = |_, random| match random.usize(..4) {
    0 => String::new(),
    length => format!(" {{{}}}", "A sentence about the plan behind this move. ".repeat(length)),
};

fn clock(ply: usize) -> String {
    let seconds = 600 - 2 * ply;
    format!("0:{:02}:{:02}", seconds / 60, seconds % 60)
}

pub fn games(variant: Variant, count: usize, note: Note) -> String {
    let (mut random, mut text) = (Rng::with_seed(1), String::new());
    for round in 1..=count {
        text += &format!(
            "[Event \"Random\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{round}\"]\n"
        );
        text += "[White \"Random\"]\n[Black \"Random\"]\n[Result \"*\"]\n[TimeControl \"600\"]\n";
        if variant != Variant::Chess {
            text += &format!("[Variant \"{variant}\"]\n");
        }
        let mut position = Position::new(variant);
        for ply in 0..random.usize(40..120) {
            let Some(played) = random.choice(position.legal_moves()) else { break };
            // A game that is over would need its result, so it stops a move short.
            if position.play(&played).is_err() || position.legal_moves().is_empty() {
                break;
            }
            text += if ply % 12 == 0 { "\n" } else { " " };
            text += &if ply % 2 == 0 { format!("{}. {played}", ply / 2 + 1) } else { played };
            text += &note(ply, &mut random);
        }
        text += " *\n\n";
    }
    text
}
