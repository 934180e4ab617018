//! Moves that are plainly legal. One of them answers "can this side move?" without listing all.

use shakmaty::{Bitboard, Chess, Move, Position as _, Role, Square};

use super::tables::TABLES;

/// Some of the legal moves that neither capture nor promote: free pawns' steps, then the king's.
#[inline]
pub fn moves(chess: &Chess) -> impl Iterator<Item = Move> {
    let (board, turn, empty) = (chess.board(), chess.turn(), !chess.board().occupied());
    let step = |role, from, to| Move::Normal { role, from, capture: None, to, promotion: None };
    // Standard chess always has both kings.
    let king = board.king_of(turn).unwrap_or(Square::A1);
    let is_safe = move |square| {
        !TABLES.is_attacked(square, !turn, |role| chess.their(role), board.occupied().without(king))
    };
    let (reach, forward) = (&TABLES.reach[0][king as usize], turn.fold_wb(8, -8));
    let unpinned = if is_safe(king) {
        chess.our(Role::Pawn) & !reach[Role::Queen as usize]
    } else {
        Bitboard::EMPTY
    };
    let advances = (unpinned.shift(forward) & empty & !Bitboard::BACKRANKS).into_iter();
    let advances = advances.filter_map(move |to| Some(step(Role::Pawn, to.offset(-forward)?, to)));
    let retreats = (reach[Role::King as usize] & empty).into_iter().filter(move |&to| is_safe(to));
    advances.chain(retreats.map(move |to| step(Role::King, king, to)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easy_move_is_legal() {
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200 {
            let mut chess = Chess::default();
            for _ in 0..200 {
                let legal = chess.legal_moves();
                found += moves(&chess)
                    .inspect(|easy| assert!(legal.contains(easy), "{easy} in {chess:?}"))
                    .count();
                let Some(played) = random.choice(legal) else { break };
                chess.play_unchecked(played);
            }
        }
        assert!(found > 100_000);
    }
}
