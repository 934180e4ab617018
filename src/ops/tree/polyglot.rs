//! The opening book that most chess engines read: 16 bytes for each move, sorted by position.

use std::io::{Result, Write};

use super::graph::Graph;
use crate::model::ensure;
use crate::model::message::Misuse;
use crate::replay::Move;
use crate::rules::{Variant, chess};
use crate::store::ExternalSort;

pub fn write(graph: &mut Graph, out: &mut impl Write) -> Result<()> {
    let is_chess = matches!(graph.variant(), None | Some(Variant::Chess | Variant::Chess960));
    ensure(is_chess, Misuse::BookVariant)?;
    let mut sorter = ExternalSort::new();
    graph.walk(|branch| {
        if let Move::Chess(chess::Move::Real(real)) = branch.played {
            // Castling is the king's move onto its rook, as in shakmaty.
            let (from, promotion) = (
                real.from().map_or(0, u16::from),
                real.promotion().map_or(0, |role| role as u16 - 1),
            );
            let code = promotion << 12 | from << 6 | u16::from(real.to());
            let points = branch.stats.points(branch.before.turn());
            sorter.add(
                [branch.before.lasting_hash(), !points, code.into()]
                    .map(u64::to_be_bytes)
                    .as_flattened(),
                &[],
            )?;
        }
        // Polyglot's key counts an en passant capture that is pinned, so two ways to one position may give two keys.
        Ok(branch.transposes)
    })?;
    let (mut last, mut scale, mut bytes) = (None, 1, Vec::new());
    sorter.drain(|entry, _| {
        let [key, points, code] =
            [0, 1, 2].map(|index| u64::from_be_bytes(entry.as_chunks().0[index]));
        match last.replace((key, points, code)) {
            Some(earlier) if earlier == (key, points, code) => return Ok(()),
            Some((earlier, ..)) if earlier == key => {}
            _ => scale = (!points).div_ceil(u16::MAX.into()).max(1),
        }
        // Readers take a weight of 0 for a deleted move.
        let weight = (!points / scale).max(1);
        bytes.extend([key, code << 48 | weight << 32].map(u64::to_be_bytes).as_flattened());
        if bytes.len() < 1 << 16 { Ok(()) } else { out.write_all(&std::mem::take(&mut bytes)) }
    })?;
    out.write_all(&bytes)
}
