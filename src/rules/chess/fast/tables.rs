//! Small lookup tables for the fast path and for repetition.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Chess, Color, Position as _, Rank, Role, Square, attacks};

use crate::rules::chess::squares::push_origins;

/// By a `Color`, a `Role` and a square.
type ByPiece<T> = [[[T; 64]; 7]; 2];

/// What is known of a piece that comes to a square on an empty board.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Arrival {
    /// Where it can come from without a capture, and with one. A promotion has no origins.
    pub origins: [Bitboard; 2],
    pub attacks: Bitboard,
    /// Where a pawn could take it en passant.
    pub watched: Bitboard,
}

pub struct Tables {
    pub arrivals: ByPiece<Arrival>,
    /// From where the pieces of each role bear on a square, by their colour and that square.
    pub reach: [[[Bitboard; 8]; 64]; 2],
    /// Zobrist keys. Pawns have none, since they stand still between two equal positions.
    pub keys: ByPiece<u64>,
    pub between: [[Bitboard; 64]; 64],
    /// Past the second square, as seen from the first.
    pub beyond: [[Bitboard; 64]; 64],
}

const SIDES: [Color; 2] = [Color::Black, Color::White];

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(960);
    let by_pair = |value: fn(Square, Square) -> Bitboard| {
        Square::ALL.map(|from| Square::ALL.map(|to| value(from, to)))
    };
    Tables {
        arrivals: by_piece(|side, role, to| {
            role.map(|role| Arrival::new(side, role, to)).unwrap_or_default()
        }),
        reach: SIDES.map(|side| {
            let of_role = |to, kind| {
                Role::try_from(kind).map_or(Bitboard::EMPTY, |role| reach(side, role, to))
            };
            Square::ALL.map(|to| std::array::from_fn(|kind| of_role(to, kind)))
        }),
        keys: by_piece(|_, role, _| if role > Some(Role::Pawn) { random.u64(..) } else { 0 }),
        between: by_pair(attacks::between),
        beyond: by_pair(|from, to| {
            let ray = attacks::ray(from, to).into_iter();
            ray.filter(|&past| attacks::between(from, past).contains(to)).collect()
        }),
    }
});

fn reach(side: Color, role: Role, to: Square) -> Bitboard {
    attacks::attacks(to, role.of(!side), Bitboard::EMPTY)
}

impl Arrival {
    fn new(side: Color, role: Role, to: Square) -> Self {
        let attacks = attacks::attacks(to, role.of(side), Bitboard::EMPTY);
        let is_double_step = role == Role::Pawn && to.rank() == side.relative_rank(Rank::Fourth);
        let watched =
            if is_double_step { attacks::king_attacks(to) & to.rank() } else { Bitboard::EMPTY };
        let origins = match role {
            Role::Pawn if Bitboard::BACKRANKS.contains(to) => [Bitboard::EMPTY; 2],
            Role::Pawn => [push_origins(side, to, Bitboard::EMPTY), reach(side, role, to)],
            _ => [attacks; 2],
        };
        Self { origins, attacks, watched }
    }
}

impl Tables {
    #[inline(always)]
    pub fn is_clear(&self, from: Square, to: Square, occupied: Bitboard) -> bool {
        (self.between[to as usize][from as usize] & occupied).is_empty()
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
        let reach = &self.reach[side as usize][square as usize];
        let aiming = Role::ALL
            .into_iter()
            .fold(Bitboard::EMPTY, |all, role| all | reach[role as usize] & pieces(role));
        aiming.into_iter().any(|from| self.is_clear(from, square, occupied))
    }

    /// Unlike shakmaty's own answer, this needs no table that is larger than a core's cache.
    #[inline]
    pub fn is_check(&self, chess: &Chess) -> bool {
        let is_attacked = |king| {
            self.is_attacked(
                king,
                !chess.turn(),
                |role| chess.their(role),
                chess.board().occupied(),
            )
        };
        chess.our(Role::King).first().is_some_and(is_attacked)
    }
}

fn by_piece<T>(mut value: impl FnMut(Color, Option<Role>, Square) -> T) -> ByPiece<T> {
    SIDES.map(|side| {
        std::array::from_fn(|kind| {
            Square::ALL.map(|square| value(side, Role::try_from(kind).ok(), square))
        })
    })
}
