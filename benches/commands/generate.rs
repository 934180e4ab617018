//! Seeded random games, so that the benchmark needs no download.

use scoresheet::{Position, Variant};

pub fn games(variant: Variant, count: usize) -> String {
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), String::new());
    for round in 1..=count {
        text += &format!(
            "[Event \"Random\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{round}\"]\n"
        );
        text += "[White \"Random\"]\n[Black \"Random\"]\n[Result \"*\"]\n";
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
        }
        text += " *\n\n";
    }
    text
}
