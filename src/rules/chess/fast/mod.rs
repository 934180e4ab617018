//! The fast path through a main line, for ordinary moves that are written correctly.
//!
//! The general rules spend their time on mispredicted branches on the kind of piece, and on cache
//! misses in the tables of sliding attacks. Here the kind is an index, and the tables are small.
//! Whatever is odd is left to the general rules.

pub mod easy;
pub mod tables;

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, FromSetup, Move, Position as _,
    PositionError, Role, Setup, Square, attacks,
};

use super::squares::{origins, rights, target};
use crate::model::{ANY, ChessText, Form, Language, Letter, Link, Mark};
use crate::rules::RepetitionKey;
use tables::{ADVANCE, TABLES, Tables};

/// All that a move changes but the roles on the squares, which are too large to copy.
#[derive(Clone, Copy)]
struct Sides {
    ours: Bitboard,
    theirs: Bitboard,
    our_king: Square,
    their_king: Square,
    castling_rooks: Bitboard,
    turn: Color,
    is_check: bool,
    quiet_plies: u32,
    piece_key: u64,
}

struct Pieces {
    tables: &'static Tables,
    /// Indexed by `Role`. What is written to index 0 is never read.
    by_role: [Bitboard; 8],
    /// Stale on squares that are empty.
    roles: [Role; 64],
}

#[inline]
pub fn play<'a, T>(
    chess: &mut Chess,
    language: Language,
    key: u64,
    moves: impl Iterator<Item = (T, &'a ChessText)>,
    mut visit: impl FnMut(T, Move, RepetitionKey),
) -> Option<()> {
    let (mut pieces, mut sides) = (Pieces::of(chess.board()), Sides::of(chess, key)?);
    let (mut plies, letters) = (0, language.roles());
    let is_standard = chess.castles().mode() == CastlingMode::Standard;
    for (label, text) in moves {
        let step = match text.form {
            Form::Normal | Form::Coordinates => {
                pieces.play(sides, text, letters[text.piece.index()])
            }
            _ if is_standard => pieces.castle(sides, text),
            _ => None,
        };
        let Some((after, played)) = step else { break };
        (sides, plies) = (after, plies + 1);
        visit(
            label,
            played,
            RepetitionKey {
                key: sides.piece_key ^ sides.castling_rooks.0,
                reversible_plies: sides.quiet_plies,
            },
        );
    }
    if plies > 0 {
        plies += u32::from(chess.turn().is_black());
        *chess = pieces.to_chess(
            sides,
            chess.fullmoves().saturating_add(plies / 2),
            chess.castles().mode(),
        )?;
    }
    Some(())
}

impl Sides {
    fn of(chess: &Chess, key: u64) -> Option<Self> {
        Some(Self {
            ours: chess.us(),
            theirs: chess.them(),
            our_king: chess.board().king_of(chess.turn())?,
            their_king: chess.board().king_of(!chess.turn())?,
            castling_rooks: chess.castles().castling_rights(),
            turn: chess.turn(),
            is_check: chess.is_check(),
            quiet_plies: chess.halfmoves(),
            piece_key: key ^ rights(chess).0,
        })
    }
}

/// Without a branch, since the condition is as often true as not.
#[inline(always)]
fn only_if(condition: bool, squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 & u64::from(condition).wrapping_neg())
}

#[inline(always)]
fn is_marked_right(mark: Mark, is_check: bool) -> bool {
    mark as u8 == u8::from(is_check) || mark == Mark::Unstated
}

impl Pieces {
    fn of(board: &Board) -> Self {
        let mut pieces =
            Self { tables: &TABLES, by_role: [Bitboard::EMPTY; 8], roles: [Role::Pawn; 64] };
        for role in Role::ALL {
            pieces.by_role[role as usize] = board.by_role(role);
            (board.by_role(role) & !board.pawns())
                .for_each(|square| pieces.roles[square as usize] = role);
        }
        pieces
    }

    fn to_chess(&self, sides: Sides, fullmoves: NonZeroU32, mode: CastlingMode) -> Option<Chess> {
        let by_colour =
            ByColor::new_with(|side| if side == sides.turn { sides.ours } else { sides.theirs });
        let setup = Setup {
            board: Board::try_from_bitboards(ByRole::new_with(|role| self.all(role)), by_colour)
                .ok()?,
            turn: sides.turn,
            castling_rights: sides.castling_rooks,
            halfmoves: sides.quiet_plies,
            fullmoves,
            ..Setup::empty()
        };
        Chess::from_setup(setup, mode).or_else(PositionError::ignore_too_much_material).ok()
    }

    #[inline(always)]
    fn all(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    #[inline(always)]
    fn key(&self, square: Square, side: Color, role: Option<Role>) -> u64 {
        self.tables.keys[square as usize][side as usize][role.map_or(0, |role| role as usize)]
    }

    #[inline(never)]
    fn is_attacked(
        &self,
        square: Square,
        side: Color,
        attackers: Bitboard,
        occupied: Bitboard,
    ) -> bool {
        self.tables.is_attacked(square, side, |role| self.all(role) & attackers, occupied)
    }

    /// Doing this twice undoes it.
    #[inline(always)]
    fn toggle(&mut self, role: Role, path: Bitboard, victim: Option<Role>, to: Square) {
        self.by_role[role as usize] ^= path;
        self.by_role[victim.map_or(0, |victim| victim as usize)] ^= Bitboard::from(to);
    }

    #[inline(always)]
    fn play(
        &mut self,
        now: Sides,
        text: &ChessText,
        lettered: Option<Role>,
    ) -> Option<(Sides, Move)> {
        let (to, named, occupied) =
            (target(*text), origins(*text) & now.ours, now.ours | now.theirs);
        let role = if text.form == Form::Coordinates {
            self.roles[named.first()? as usize]
        } else {
            lettered?
        };
        let (is_capture, is_pawn) = (now.theirs.contains(to), role == Role::Pawn);
        let kind = std::hint::select_unpredictable(is_pawn & !is_capture, ADVANCE, role as usize);
        let mut candidates =
            self.tables.reach[to as usize][now.turn as usize][kind] & named & self.all(role);
        if candidates.more_than_one() {
            candidates = candidates
                .into_iter()
                .filter(|&from| self.tables.is_clear(from, to, occupied))
                .collect();
        }
        let from = candidates.single_square()?;

        let beside = Bitboard(Bitboard::from(to).0 << 1 | Bitboard::from(to).0 >> 1);
        let en_passant_takers =
            only_if((from as u8 ^ to as u8) == 16, beside & self.all(Role::Pawn) & now.theirs);
        let odd = self.tables.lines[to as usize][from as usize].between & occupied
            | now.ours & to
            | only_if(is_pawn, en_passant_takers | Bitboard::BACKRANKS & to);
        // `d5` never means `exd5`.
        let is_link_open = || text.link == Link::Unstated && text.from_file != ANY;
        if odd.any()
            || text.promotion != Letter::NONE
            || text.link as u8 != u8::from(is_capture) && !is_link_open()
        {
            return None;
        }

        let (path, is_king) = (candidates ^ to, role == Role::King);
        let victim =
            std::hint::select_unpredictable(is_capture, Some(self.roles[to as usize]), None);
        self.toggle(role, path, victim, to);
        let (movers, others) = (now.ours ^ path, now.theirs.without(to));
        let (king, occupied) =
            (std::hint::select_unpredictable(is_king, to, now.our_king), movers | others);
        let aims_at_king = self.tables.reach[now.their_king as usize][now.turn as usize]
            [role as usize]
            .contains(to);
        let mut is_check = aims_at_king & self.tables.is_clear(to, now.their_king, occupied);
        let beyond = |king: Square| self.tables.lines[king as usize][from as usize].beyond;
        let sliders = self.all(Role::Bishop) | self.all(Role::Rook) | self.all(Role::Queen);
        let uncovered = (beyond(king) & others | beyond(now.their_king) & movers) & sliders;
        let mut is_legal = true;
        if (uncovered | only_if(is_king | now.is_check, Bitboard::FULL)).any() {
            is_legal = !self.is_attacked(king, !now.turn, others, occupied);
            is_check = self.is_attacked(now.their_king, now.turn, movers, occupied);
        }
        if !is_legal || !is_marked_right(text.mark, is_check) {
            self.toggle(role, path, victim, to);
            return None;
        }
        self.roles[to as usize] = role;
        let after = Sides {
            ours: others,
            theirs: movers,
            our_king: now.their_king,
            their_king: king,
            castling_rooks: now.castling_rooks & !(path | only_if(is_king, movers)),
            turn: !now.turn,
            is_check,
            quiet_plies: std::hint::select_unpredictable(
                is_pawn | is_capture,
                0,
                now.quiet_plies.saturating_add(1),
            ),
            piece_key: now.piece_key
                ^ self.key(from, now.turn, Some(role))
                ^ self.key(to, now.turn, Some(role))
                ^ self.key(to, !now.turn, victim),
        };
        Some((after, Move::Normal { role, from, capture: victim, to, promotion: None }))
    }

    /// With the king and rooks where standard chess has them.
    #[inline(always)]
    fn castle(&mut self, now: Sides, text: &ChessText) -> Option<(Sides, Move)> {
        let files = match text.form {
            Form::CastleShort => [7, 5, 6],
            Form::CastleLong => [0, 3, 2],
            _ => return None,
        };
        let [rook, rook_to, king_to] =
            files.map(|file| Square::new(now.turn.fold_wb(0, 56) + file));
        let (king, occupied) = (now.our_king, now.ours | now.theirs);
        let is_attacked = |square| self.is_attacked(square, !now.turn, now.theirs, occupied);
        if now.is_check
            || !now.castling_rooks.contains(rook)
            || !self.tables.is_clear(king, rook, occupied)
            || [rook_to, king_to].into_iter().any(is_attacked)
        {
            return None;
        }
        let (king_path, rook_path) =
            (Bitboard::from(king) ^ king_to, Bitboard::from(rook) ^ rook_to);
        let movers = now.ours ^ king_path ^ rook_path;
        let is_check = attacks::rook_attacks(rook_to, movers | now.theirs).contains(now.their_king);
        if !is_marked_right(text.mark, is_check) {
            return None;
        }
        self.by_role[Role::King as usize] ^= king_path;
        self.by_role[Role::Rook as usize] ^= rook_path;
        (self.roles[king_to as usize], self.roles[rook_to as usize]) = (Role::King, Role::Rook);
        let after = Sides {
            ours: now.theirs,
            theirs: movers,
            our_king: now.their_king,
            their_king: king_to,
            castling_rooks: now.castling_rooks & now.theirs,
            turn: !now.turn,
            is_check,
            quiet_plies: now.quiet_plies.saturating_add(1),
            piece_key: [
                (king, Role::King),
                (king_to, Role::King),
                (rook, Role::Rook),
                (rook_to, Role::Rook),
            ]
            .into_iter()
            .fold(now.piece_key, |key, (square, role)| {
                key ^ self.key(square, now.turn, Some(role))
            }),
        };
        Some((after, Move::Castle { king, rook }))
    }
}
