//! Castling in giveaway, which is otherwise antichess and has no rules of its own in shakmaty.

use shakmaty::{Bitboard, CastlingSide, File, Move, Position as _, Role, Square, attacks};

use super::Position;

impl Position {
    /// Of the rooks in `claimed`, keeps the rights of those at home beside their king.
    pub(super) fn with_giveaway_castling(mut self, claimed: Bitboard) -> Self {
        let board = self.board();
        let is_at_home = |&rook: &Square| {
            let (side, king) = (board.color_at(rook), Square::from_coords(File::E, rook.rank()));
            side.is_some_and(|side| {
                side.backrank() == rook.rank() && board.piece_at(king) == Some(side.king())
            })
        };
        self.giveaway_rooks =
            (claimed & Bitboard::CORNERS & board.rooks()).into_iter().filter(is_at_home).collect();
        self
    }

    /// There is no check to respect, but a capture comes first.
    pub(super) fn giveaway_castling(&self, side: CastlingSide) -> Option<Move> {
        let rank = self.turn().backrank();
        let king = Square::from_coords(File::E, rank);
        let rook = Square::from_coords(if side.is_king_side() { File::H } else { File::A }, rank);
        let is_allowed = self.giveaway_rooks.contains(rook)
            && (attacks::between(king, rook) & self.board().occupied()).is_empty()
            && self.inner.capture_moves().is_empty();
        is_allowed.then_some(Move::Castle { king, rook })
    }

    #[cold]
    pub(super) fn drop_giveaway_rights(&mut self, played: Move) {
        let home = Square::from_coords(File::E, self.turn().backrank());
        let their_home = home.flip_vertical();
        self.giveaway_rooks &=
            !played.from().into_iter().chain([played.to()]).collect::<Bitboard>();
        for king in [home, their_home] {
            if played.from() == Some(king) && played.role() == Role::King || played.to() == king {
                self.giveaway_rooks &= !Bitboard::from_rank(king.rank());
            }
        }
    }
}
