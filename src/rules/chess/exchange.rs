//! What a capture wins once both sides have taken back on its square.

use shakmaty::variant::VariantPosition;
use shakmaty::{Bitboard, Board, Color, Position as _, Role, Square};

use super::{Move, Position};

/// In pawns.
const fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 100,
    }
}

impl Move {
    /// What it takes, in pawns.
    pub fn booty(self) -> i32 {
        match self {
            Self::Real(real) => real.capture().map_or(0, worth),
            Self::Pass => 0,
        }
    }
}

impl Position {
    /// The most that the side to move can win by a capture, in pawns. Variants value pieces
    /// otherwise, and give 0.
    pub fn best_exchange(&self) -> i32 {
        let VariantPosition::Chess(chess) = &self.inner else { return 0 };
        let board = chess.board();
        let gains = chess.capture_moves().into_iter().filter_map(|capture| {
            let occupied = board.occupied().without(capture.from()?);
            let answer = retake(board, occupied, capture.to(), !chess.turn(), capture.role());
            Some(worth(capture.capture()?) - answer)
        });
        gains.fold(0, i32::max)
    }
}

/// What `side` wins by taking `victim` with its least piece, if it wants to.
fn retake(board: &Board, occupied: Bitboard, square: Square, side: Color, victim: Role) -> i32 {
    let attackers = board.attacks_to(square, side, occupied) & occupied;
    let least = Role::ALL
        .into_iter()
        .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
    least.map_or(0, |(role, from)| {
        (worth(victim) - retake(board, occupied.without(from), square, !side, role)).max(0)
    })
}

#[cfg(test)]
mod tests {
    use crate::rules::chess::start::{Castling, from_fen};

    #[test]
    fn a_defended_piece_wins_only_the_difference() {
        let best = |fen| from_fen(fen, None, Castling::Usual).unwrap().position.best_exchange();
        assert_eq!(best("4k3/8/8/3r4/8/4N3/8/4K3 w - - 0 1"), 5);
        assert_eq!(best("4k3/8/4p3/3r4/8/4N3/8/4K3 w - - 0 1"), 2);
        assert_eq!(best("4k3/8/4p3/3p4/8/4N3/8/4K3 w - - 0 1"), 0);
        assert_eq!(best("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1"), 1);
    }
}
