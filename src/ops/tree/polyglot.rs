//! The opening book that most chess engines read: 16 bytes for each move, sorted by position.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::Result;

use super::graph::Graph;
use crate::model::ensure;
use crate::model::message::Misuse;
use crate::replay::Move;
use crate::rules::{Variant, chess};

pub fn book(graph: &Graph, depth: usize, min_games: u64) -> Result<Vec<u8>> {
    let is_chess = matches!(graph.variant(), None | Some(Variant::Chess | Variant::Chess960));
    ensure(is_chess, Misuse::BookVariant)?;
    // Polyglot's key counts an en passant capture that is pinned, so two ways to one position may give two keys.
    let (mut entries, mut other_keys) = (Vec::new(), BTreeSet::new());
    graph.walk(depth, min_games, |branch| {
        if branch.transposes {
            other_keys.insert((branch.after.key(), branch.after.lasting_hash()));
        }
        if let Move::Chess(chess::Move::Real(real)) = branch.played {
            // Castling is the king's move onto its rook, as in shakmaty.
            let (from, promotion) = (
                real.from().map_or(0, u16::from),
                real.promotion().map_or(0, |role| role as u16 - 1),
            );
            let code = promotion << 12 | from << 6 | u16::from(real.to());
            entries.push((
                branch.before.lasting_hash(),
                Reverse(branch.stats.points(branch.before.turn())),
                code,
                branch.before.key(),
            ));
        }
        Ok(())
    })?;
    let copies = entries.iter().flat_map(|&(_, points, code, position)| {
        other_keys
            .range((position, 0)..=(position, u64::MAX))
            .map(move |&(_, key)| (key, points, code, position))
    });
    entries.extend(copies.collect::<Vec<_>>());
    entries.sort_unstable();
    entries.dedup();
    let mut bytes = Vec::with_capacity(16 * entries.len());
    for position in entries.chunk_by(|one, next| one.0 == next.0) {
        let scale = position[0].1.0.div_ceil(u16::MAX.into()).max(1);
        for &(key, Reverse(points), code, _) in position {
            // Readers take a weight of 0 for a deleted move.
            let weight = (points / scale).max(1) as u16;
            bytes.extend(
                [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]]
                    .concat(),
            );
        }
    }
    Ok(bytes)
}
