//! The fast path through a line of play, for ordinary moves that are written correctly.
//!
//! The general rules spend their time on mispredicted branches on the kind of piece, and on cache
//! misses in the tables of sliding attacks. Here the kind is an index, and the tables are small.
//! Whatever is odd is left to the general rules.

pub mod easy;
pub mod fen;
mod special;
pub mod tables;

use std::hint::{cold_path, select_unpredictable};
use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, FromSetup, Move, Position as _,
    PositionError, Role, Setup, Square,
};

use super::squares::{origins, rights, target};
use crate::model::{ANY, ChessText, Form, Language, Letter, Link, Mark};
use crate::rules::RepetitionKey;
use tables::{KingView, TABLES, Tables, kind};

/// Pairs are indexed by `Color`.
#[derive(Clone)]
pub struct FastGame {
    turn: Color,
    fullmoves: NonZeroU32,
    tables: &'static Tables,
    /// Indexed by `Role`. What is written to index 0 is never read.
    pieces: [[Bitboard; 8]; 2],
    sides: [Bitboard; 2],
    roles: [Option<Role>; 64],
    kings: [Square; 2],
    views: [&'static KingView; 2],
    castling_rooks: Bitboard,
    castling: CastlingMode,
    /// Only where the capture is legal.
    en_passant: Bitboard,
    /// A move that touches these needs a closer look: the rooks that can castle, or all while en passant is possible.
    needs_full_check: Bitboard,
    is_check: bool,
    quiet_plies: u32,
    /// Without the en passant square.
    key: u64,
}

/// False if it played no move.
#[inline(always)]
pub fn play<'a, T>(
    game: &mut FastGame,
    language: Language,
    mut moves: impl Iterator<Item = (T, &'a ChessText)>,
    mut visit: impl FnMut(T, Move, RepetitionKey),
) -> bool {
    let (letters, turn, tables, mut plies) = (*language.roles(), game.turn, game.tables, 0);

    // With a copy of the code for each colour, every field has a fixed place.
    macro_rules! has_played {
        ($is_white:literal) => {
            if let Some((label, text)) = moves.next()
                && let Some(played) = game
                    .play::<$is_white>(tables, text, letters[text.piece.index()])
                    .or_else(|| game.play_special(Color::from_white($is_white), text, language))
            {
                visit(
                    label,
                    played,
                    RepetitionKey {
                        key: game.key ^ game.en_passant.0,
                        reversible_plies: game.quiet_plies,
                    },
                );
                plies += 1;
                true
            } else {
                false
            }
        };
    }
    if turn.is_white() || has_played!(false) {
        while has_played!(true) && has_played!(false) {}
    }
    let half_moves = plies + u32::from(turn.is_black());
    game.turn = Color::from_white(half_moves % 2 == 0);
    game.fullmoves = game.fullmoves.saturating_add(half_moves / 2);
    plies > 0
}

#[inline(always)]
fn is_marked_right(mark: Mark, is_check: bool) -> bool {
    mark as u8 == u8::from(is_check) || mark == Mark::Unstated
}

#[inline(always)]
fn index(role: Option<Role>) -> usize {
    role.map_or(0, |role| role as usize)
}

impl FastGame {
    /// `key` is the repetition key of the position.
    pub fn from_shakmaty(chess: &Chess, key: u64) -> Option<Self> {
        let (board, castling_rooks) = (chess.board(), chess.castles().castling_rights());
        let en_passant = rights(chess) & !castling_rooks;
        // No record is long enough to make a smaller count overflow.
        (chess.halfmoves() < u32::MAX / 2).then_some(())?;
        let kings = [board.king_of(Color::Black)?, board.king_of(Color::White)?];
        let mut game = Self {
            turn: chess.turn(),
            fullmoves: chess.fullmoves(),
            tables: &TABLES,
            pieces: [[Bitboard::EMPTY; 8]; 2],
            sides: [board.black(), board.white()],
            roles: TABLES.initial_roles,
            kings,
            views: kings.map(|king| &TABLES.views[king as usize]),
            castling_rooks,
            castling: chess.castles().mode(),
            en_passant,
            needs_full_check: Bitboard::FULL,
            is_check: false,
            quiet_plies: chess.halfmoves(),
            key: key ^ en_passant.0,
        };
        let mut changed = Bitboard::EMPTY;
        for role in Role::ALL {
            for side in 0..2 {
                game.pieces[side][role as usize] = board.by_role(role) & game.sides[side];
            }
            changed |= board.by_role(role) ^ Board::new().by_role(role);
        }
        changed.for_each(|square| game.roles[square as usize] = board.role_at(square));
        game.is_check =
            game.attacks(!chess.turn(), game.kings[chess.turn() as usize], board.occupied());
        Some(game)
    }

    /// It is never None, since legal moves lead from a position that shakmaty took to no fault that is not excused here.
    pub fn to_shakmaty(&self) -> Option<Chess> {
        let by_role =
            ByRole::new_with(|role| self.pieces[0][role as usize] | self.pieces[1][role as usize]);
        let by_colour = ByColor::new_with(|side| self.sides[side as usize]);
        let setup = Setup {
            board: Board::try_from_bitboards(by_role, by_colour).ok()?,
            turn: self.turn,
            castling_rights: self.castling_rooks,
            ep_square: self.en_passant.first(),
            halfmoves: self.quiet_plies,
            fullmoves: self.fullmoves,
            ..Setup::empty()
        };
        Chess::from_setup(setup, self.castling)
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check)
            .ok()
    }

    /// Only pieces on `occupied` count.
    #[inline(always)]
    fn attacks(&self, side: Color, square: Square, occupied: Bitboard) -> bool {
        let pieces = |role| self.pieces[side as usize][role as usize] & occupied;
        self.tables.is_attacked(square, side, pieces, occupied)
    }

    /// The piece that moves and whether it captures, where the text leaves either to the board.
    #[cold]
    fn complete(&self, text: &ChessText, lettered: Option<Role>) -> Option<(Role, bool)> {
        let role = match text.form {
            Form::Normal => lettered?,
            Form::Coordinates => self.roles[origins(*text).first()? as usize]?,
            _ => return None,
        };
        let is_capture = match text.link {
            // `d5` never means `exd5`.
            Link::Unstated if text.from_file != ANY => self.roles[target(*text) as usize].is_some(),
            Link::Unstated => return None,
            link => link == Link::Capture,
        };
        (text.promotion == Letter::NONE).then_some((role, is_capture))
    }

    /// Plays a move that is no castling, promotion or capture en passant.
    #[inline(always)]
    fn play<const IS_WHITE: bool>(
        &mut self,
        tables: &Tables,
        text: &ChessText,
        lettered: Option<Role>,
    ) -> Option<Move> {
        let (us, them) = (usize::from(IS_WHITE), usize::from(!IS_WHITE));
        let (role, is_capture) = match (text.form, text.link, text.promotion) {
            (Form::Normal, Link::Quiet | Link::Capture, Letter::NONE) => {
                (lettered?, text.link as u8 & 1 == 1)
            }

            _ => self.complete(text, lettered)?,
        };
        let (to, occupied) = (target(*text), self.sides[0] | self.sides[1]);
        let kind = kind(Color::from_white(IS_WHITE), role);
        let arrival = &tables.arrivals[kind][to as usize];
        let mut candidates = arrival.origins[usize::from(is_capture)]
            & tables.origins[0][usize::from(text.from_file & 15)]
            & tables.origins[1][usize::from(text.from_rank & 15)]
            & self.pieces[us][role as usize];
        if candidates.more_than_one() {
            candidates = candidates
                .into_iter()
                .filter(|&from| tables.is_clear(from, to, occupied))
                .collect();
            candidates.single_square()?;
        }
        let from = candidates.first()?;
        let landing = Bitboard::from(to);
        let barred = select_unpredictable(is_capture, !self.sides[them], occupied);
        if (tables.between[to as usize][from as usize] & occupied | barred & landing).any() {
            return None;
        }
        let uncovered = |king: usize, side: usize| {
            let [_, _, _, bishops, rooks, queens, ..] = self.pieces[side];
            self.views[king].beyond[from as usize] & (bishops | rooks | queens)
        };
        let doubts = uncovered(us, them)
            | uncovered(them, us)
            | arrival.watched & self.pieces[them][Role::Pawn as usize]
            | (candidates | landing) & self.needs_full_check;
        // The piece cannot be in its own way, or it would have given check before.
        let is_check = self.views[them].is_checked(kind, to, occupied);
        if role == Role::King || self.is_check || doubts.any() {
            cold_path();
            self.check_legality::<IS_WHITE>(role, [from, to], text.mark)?;
        } else if is_check || text.mark != Mark::None {
            cold_path();
            is_marked_right(text.mark, is_check).then_some(())?;
            self.is_check = is_check;
        }
        let (path, victim) = (candidates ^ landing, self.roles[to as usize]);
        self.pieces[us][role as usize] ^= path;
        self.pieces[them][index(victim)] ^= landing;
        self.sides[us] ^= path;
        self.sides[them] &= !landing;
        (self.roles[from as usize], self.roles[to as usize]) = (None, Some(role));
        self.quiet_plies =
            select_unpredictable(is_capture | (role == Role::Pawn), 0, self.quiet_plies + 1);
        self.key ^= tables.key(us, kind, to)
            ^ tables.key(us, kind, from)
            ^ tables.key(them, index(victim), to);
        Some(Move::Normal { role, from, capture: victim, to, promotion: None })
    }

    #[inline(always)]
    fn set_threats(&mut self, is_check: bool, en_passant: Bitboard) {
        (self.is_check, self.en_passant) = (is_check, en_passant);
        self.needs_full_check = if en_passant.any() { Bitboard::FULL } else { self.castling_rooks };
    }

    /// Judges a move that is about to be made, and unless it fails, keeps what it does to kings and rights.
    #[inline(never)]
    fn check_legality<const IS_WHITE: bool>(
        &mut self,
        role: Role,
        [from, to]: [Square; 2],
        mark: Mark,
    ) -> Option<()> {
        let (turn, us, them) =
            (Color::from_white(IS_WHITE), usize::from(IS_WHITE), usize::from(!IS_WHITE));
        // With `to` left empty, neither the mover nor its victim counts as an attacker.
        let (others, tables) =
            ((self.sides[0] | self.sides[1]).without(from).without(to), self.tables);
        let is_attacked = |side: Color, king, others: Bitboard, blocker: Bitboard| {
            tables.is_attacked(
                king,
                side,
                |role| self.pieces[side as usize][role as usize] & others,
                others | blocker,
            )
        };
        let (king, their_king) =
            (if role == Role::King { to } else { self.kings[us] }, self.kings[them]);
        let is_check = self.views[them].is_checked(kind(turn, role), to, others)
            || self.views[them].beyond[from as usize].any()
                && is_attacked(turn, their_king, others, to.into());
        if is_attacked(!turn, king, others, to.into()) || !is_marked_right(mark, is_check) {
            return None;
        }
        let mut en_passant = Bitboard::EMPTY;
        if role == Role::Pawn && from as u8 ^ to as u8 == 16 {
            let passed = tables.between[from as usize][to as usize];
            let takers = tables.arrivals[kind(turn, role)][to as usize].watched
                & self.pieces[them][Role::Pawn as usize];
            let is_legal = |taker: Square| !is_attacked(turn, their_king, others ^ taker, passed);
            if takers.into_iter().any(is_legal) {
                en_passant = passed;
            }
        }
        let own_rooks = if role == Role::King { self.sides[us] } else { Bitboard::EMPTY };
        self.lose_castling(own_rooks | from | to);
        (self.kings[us], self.views[us]) = (king, &tables.views[king as usize]);
        self.set_threats(is_check, en_passant);
        Some(())
    }

    fn lose_castling(&mut self, rooks: Bitboard) {
        self.key ^= (self.castling_rooks & rooks).0;
        self.castling_rooks &= !rooks;
    }
}
