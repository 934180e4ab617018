//! The squares that a written move names, and other small sets of squares.

use shakmaty::{Bitboard, Color, Position as _, Square};

use crate::model::{ANY, ChessText};

/// Indexed by file or rank, where `ANY` selects the whole board.
pub static FILES: [Bitboard; 16] = lines(0x0101_0101_0101_0101, 1);
pub static RANKS: [Bitboard; 16] = lines(0xff, 8);

const fn lines(first: u64, step: usize) -> [Bitboard; 16] {
    let mut lines = [Bitboard::FULL; 16];
    let mut index = 0;
    while index < ANY as usize {
        lines[index] = Bitboard(first << (step * index));
        index += 1;
    }
    lines
}

#[inline]
pub fn origins(text: ChessText) -> Bitboard {
    FILES[usize::from(text.from_file & 15)] & RANKS[usize::from(text.from_rank & 15)]
}

pub fn targets(text: ChessText) -> Bitboard {
    FILES[usize::from(text.to_file & 15)] & RANKS[usize::from(text.to_rank & 15)]
}

/// Meaningful only for forms that name a whole square.
#[inline]
pub fn target(text: ChessText) -> Square {
    Square::new(u32::from(text.to_rank & 7) * 8 + u32::from(text.to_file & 7))
}

/// The squares from which a pawn could advance to `to`.
pub fn push_origins(turn: Color, to: Square, occupied: Bitboard) -> Bitboard {
    let back = |squares: Bitboard| Bitboard(squares.0.rotate_left(turn.fold_wb(56, 8)));
    let one = back(Bitboard::from(to));
    let third_rank = RANKS[turn.fold_wb(2, 5)];
    one | back(one & third_rank & !occupied)
}

/// Castling rights lie on the back ranks and en passant squares do not, so they share a word.
pub fn rights(chess: &shakmaty::Chess) -> Bitboard {
    chess.castles().castling_rights()
        | chess.legal_ep_square().map_or(Bitboard::EMPTY, Bitboard::from)
}
