//! Small lookup tables for the fast path and for repetition.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Chess, Color, Position as _, Rank, Role, Square, attacks};

use crate::rules::chess::squares::{FILES, RANKS, push_origins};

/// By `kind` and square.
type ByKind<T> = [[T; 64]; 7];

/// Pieces of both colours move alike, but for pawns. So Black's have the place in front of the roles.
#[inline(always)]
pub fn kind(side: Color, role: Role) -> usize {
    role as usize - usize::from(side.is_black() & (role == Role::Pawn))
}

/// What is known of a piece that comes to a square on an empty board.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Arrival {
    /// Where it can come from without a capture, and with one. A promotion has no origins.
    pub origins: [Bitboard; 2],

    /// Where a pawn could take it en passant.
    pub watched: Bitboard,
    /// Its Zobrist key. Pawns have none, since they stand still between two equal positions.
    key: u64,
}

/// What lies between a king and each square.
pub struct KingView {
    /// What must be empty for a piece to give check, which is the whole board where it never can.
    pub lines: ByKind<Bitboard>,
    /// Past each square, as seen from the king.
    pub beyond: [Bitboard; 64],
}

pub struct Tables {
    pub arrivals: ByKind<Arrival>,
    /// From where the pieces of each role bear on a square, by their colour and that square.
    pub reach: [[[Bitboard; 8]; 64]; 2],

    /// By the file and the rank that a move names as its start.
    pub origins: [[Bitboard; 16]; 2],
    pub initial_roles: [Option<Role>; 64],
    pub between: [[Bitboard; 64]; 64],
    /// By the square of a king.
    pub views: Box<[KingView]>,
    pub initial_key: u64,
}

const SIDES: [Color; 2] = [Color::Black, Color::White];

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut random = fastrand::Rng::with_seed(960);

    let mut tables = Tables {
        arrivals: by_kind(|side, role, to| Arrival::new(side, role, to, random.u64(..))),
        reach: SIDES.map(|side| {
            let of_role = |to, kind| {
                Role::try_from(kind).map_or(Bitboard::EMPTY, |role| reach(side, role, to))
            };
            Square::ALL.map(|to| std::array::from_fn(|kind| of_role(to, kind)))
        }),
        origins: [FILES, RANKS],
        initial_roles: Square::ALL.map(|square| shakmaty::Board::new().role_at(square)),
        between: Square::ALL.map(|from| Square::ALL.map(|to| attacks::between(from, to))),
        views: Square::ALL.into_iter().map(KingView::new).collect(),
        initial_key: 0,
    };
    tables.initial_key = tables.key_of(&shakmaty::Board::new());
    tables
});

impl KingView {
    fn new(king: Square) -> Self {
        let lines = by_kind(|side, role, from| match reach(side, role, king).contains(from) {
            true => attacks::between(king, from),
            false => Bitboard::FULL,
        });
        let beyond = Square::ALL.map(|near| {
            attacks::ray(king, near)
                .into_iter()
                .filter(|&past| attacks::between(king, past).contains(near))
                .collect()
        });
        Self { lines, beyond }
    }

    #[inline(always)]
    pub fn is_checked(&self, kind: usize, from: Square, occupied: Bitboard) -> bool {
        (self.lines[kind][from as usize] & occupied).is_empty()
    }
}

fn reach(side: Color, role: Role, to: Square) -> Bitboard {
    attacks::attacks(to, role.of(!side), Bitboard::EMPTY)
}

impl Arrival {
    fn new(side: Color, role: Role, to: Square, key: u64) -> Self {
        let attacks = attacks::attacks(to, role.of(side), Bitboard::EMPTY);
        let is_double_step = role == Role::Pawn && to.rank() == side.relative_rank(Rank::Fourth);
        let watched =
            if is_double_step { attacks::king_attacks(to) & to.rank() } else { Bitboard::EMPTY };
        let origins = match role {
            Role::Pawn if Bitboard::BACKRANKS.contains(to) => [Bitboard::EMPTY; 2],
            Role::Pawn => [push_origins(side, to, Bitboard::EMPTY), reach(side, role, to)],
            _ => [attacks; 2],
        };
        Self { origins, watched, key: if role == Role::Pawn { 0 } else { key } }
    }
}

impl Tables {
    pub fn key_of(&self, board: &shakmaty::Board) -> u64 {
        let mut key = 0;
        for role in &Role::ALL[1..] {
            for square in board.by_role(*role) {
                key ^= self.key(board.white().contains(square).into(), *role as usize, square);
            }
        }
        key
    }
    #[inline(always)]
    pub fn key(&self, side: usize, kind: usize, square: Square) -> u64 {
        self.arrivals[kind][square as usize].key.rotate_left(29 * side as u32)
    }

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

fn by_kind<T>(mut value: impl FnMut(Color, Role, Square) -> T) -> ByKind<T> {
    std::array::from_fn(|kind| {
        let (side, role) =
            Role::try_from(kind).map_or((Color::Black, Role::Pawn), |role| (Color::White, role));
        Square::ALL.map(|square| value(side, role, square))
    })
}
