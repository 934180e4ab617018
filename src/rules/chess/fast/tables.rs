//! Small lookup tables for the fast path and for repetition.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::rules::chess::squares::push_origins;

/// Stands for a pawn's advance where a `Role` stands for how that piece captures.
pub const ADVANCE: usize = 0;

/// By a square, a colour and a `Role`.
type ByPiece<T> = [[[T; 8]; 2]; 64];

#[derive(Clone, Copy)]
pub struct Line {
    pub between: Bitboard,
    /// Past the second square, as seen from the first.
    pub beyond: Bitboard,
}

pub struct Tables {
    /// From where a piece could reach the square on an empty board.
    pub reach: ByPiece<Bitboard>,
    /// Zobrist keys. Pawns have none, since they stand still between two equal positions.
    pub keys: ByPiece<u64>,
    pub lines: [[Line; 64]; 64],
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(960);
    let line = |from: Square, to: Square| Line {
        between: attacks::between(from, to),
        beyond: attacks::ray(from, to)
            .into_iter()
            .filter(|&past| attacks::between(from, past).contains(to))
            .collect(),
    };
    Tables {
        reach: by_piece(|to, mover, role| match role {
            Some(role) => attacks::attacks(to, role.of(!mover), Bitboard::EMPTY),
            None => push_origins(mover, to, Bitboard::EMPTY),
        }),
        keys: by_piece(|_, _, role| if role > Some(Role::Pawn) { random.u64(..) } else { 0 }),
        lines: Square::ALL.map(|from| Square::ALL.map(|to| line(from, to))),
    }
});

impl Tables {
    #[inline(always)]
    pub fn is_clear(&self, from: Square, to: Square, occupied: Bitboard) -> bool {
        (self.lines[to as usize][from as usize].between & occupied).is_empty()
    }

    /// Whether a piece of `side` bears on `square`. `pieces` gives that side's pieces of a role.
    #[inline(always)]
    pub fn is_attacked(
        &self,
        square: Square,
        side: Color,
        pieces: impl Fn(Role) -> Bitboard,
        occupied: Bitboard,
    ) -> bool {
        let reach = &self.reach[square as usize][side as usize];
        let aiming = Role::ALL
            .into_iter()
            .fold(Bitboard::EMPTY, |all, role| all | reach[role as usize] & pieces(role));
        aiming.into_iter().any(|from| self.is_clear(from, square, occupied))
    }
}

fn by_piece<T>(mut value: impl FnMut(Square, Color, Option<Role>) -> T) -> ByPiece<T> {
    Square::ALL.map(|square| {
        [Color::Black, Color::White]
            .map(|side| std::array::from_fn(|kind| value(square, side, Role::try_from(kind).ok())))
    })
}
