//! The fast path through a line of play, for ordinary moves that are written correctly.
//!
//! The general rules spend their time on mispredicted branches on the kind of piece, and on cache
//! misses in the tables of sliding attacks. Here the kind is an index, and the tables are small.
//! Whatever is odd is left to the general rules.

pub mod easy;
pub mod fen;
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
use tables::{TABLES, Tables};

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
    castling_rooks: Bitboard,
    castling: CastlingMode,
    /// Only where the capture is legal.
    en_passant: Bitboard,
    /// A move that touches these needs a closer look: all of them under a threat, else the rooks that can castle.
    needs_full_check: Bitboard,
    is_check: bool,
    quiet_plies: u32,
    /// Without the en passant square.
    key: u64,
}

/// False if it played no move.
#[inline]
pub fn play<'a, T>(
    game: &mut FastGame,
    language: Language,
    mut moves: impl Iterator<Item = (T, &'a ChessText)>,
    mut visit: impl FnMut(T, Move, RepetitionKey),
) -> bool {
    let (letters, turn, mut plies) = (language.roles(), game.turn, 0);
    // With a copy of the code for each colour, every field has a fixed place.
    macro_rules! has_played {
        ($is_white:literal) => {
            if let Some((label, text)) = moves.next()
                && let Some(played) = game.play::<$is_white>(text, letters[text.piece.index()])
            {
                let key = game.key ^ game.en_passant.0;
                visit(label, played, RepetitionKey { key, reversible_plies: game.quiet_plies });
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
        let mut game = Self {
            turn: chess.turn(),
            fullmoves: chess.fullmoves(),
            tables: &TABLES,
            pieces: [[Bitboard::EMPTY; 8]; 2],
            sides: [board.black(), board.white()],
            roles: [None; 64],
            kings: [board.king_of(Color::Black)?, board.king_of(Color::White)?],
            castling_rooks,
            castling: chess.castles().mode(),
            en_passant,
            needs_full_check: Bitboard::FULL,
            is_check: false,
            quiet_plies: chess.halfmoves(),
            key: key ^ en_passant.0,
        };
        for role in Role::ALL {
            for side in 0..2 {
                game.pieces[side][role as usize] = board.by_role(role) & game.sides[side];
            }
            board.by_role(role).for_each(|square| game.roles[square as usize] = Some(role));
        }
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

    /// Doing this twice undoes it.
    #[inline(always)]
    fn toggle<const IS_WHITE: bool>(
        &mut self,
        role: Role,
        path: Bitboard,
        victim: Option<Role>,
        to: Square,
    ) {
        let (us, them) = (usize::from(IS_WHITE), usize::from(!IS_WHITE));
        self.pieces[us][role as usize] ^= path;
        self.pieces[them][index(victim)] ^= to;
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

    #[inline(always)]
    fn play<const IS_WHITE: bool>(
        &mut self,
        text: &ChessText,
        lettered: Option<Role>,
    ) -> Option<Move> {
        let (us, them, tables) = (usize::from(IS_WHITE), usize::from(!IS_WHITE), self.tables);
        let (role, is_capture) = match (text.form, text.link, text.promotion) {
            (Form::Normal, Link::Quiet | Link::Capture, Letter::NONE) => {
                (lettered?, text.link as u8 & 1 == 1)
            }
            (Form::CastleShort | Form::CastleLong, ..) => {
                return self.castle(Color::from_white(IS_WHITE), text);
            }
            _ => self.complete(text, lettered)?,
        };
        let (to, occupied) = (target(*text), self.sides[0] | self.sides[1]);
        let arrival = &tables.arrivals[us][role as usize][to as usize];
        let mut candidates = arrival.origins[usize::from(is_capture)]
            & origins(*text)
            & self.pieces[us][role as usize];
        if candidates.more_than_one() {
            candidates = candidates
                .into_iter()
                .filter(|&from| tables.is_clear(from, to, occupied))
                .collect();
            candidates.single_square()?;
        }
        let from = candidates.first()?;
        let barred = select_unpredictable(is_capture, !self.sides[them], occupied);
        if (tables.between[to as usize][from as usize] & occupied | barred & to).any() {
            return None;
        }

        let (path, victim) = (candidates ^ to, self.roles[to as usize]);
        self.toggle::<IS_WHITE>(role, path, victim, to);
        let (ours, theirs) = (self.sides[us] ^ path, self.sides[them].without(to));
        let their_king = self.kings[them];
        let uncovered = |king: Square, side: usize| {
            let [_, _, _, bishops, rooks, queens, ..] = self.pieces[side];
            tables.beyond[king as usize][from as usize] & (bishops | rooks | queens)
        };
        let doubts = uncovered(self.kings[us], them)
            | uncovered(their_king, us)
            | arrival.watched & self.pieces[them][Role::Pawn as usize]
            | path & self.needs_full_check;
        if doubts.any() | (role == Role::King) {
            cold_path();
            if self.check_legality::<IS_WHITE>(role, [from, to], ours | theirs, text.mark).is_none()
            {
                self.toggle::<IS_WHITE>(role, path, victim, to);
                return None;
            }
        } else {
            let is_check = arrival.attacks.contains(their_king)
                & tables.is_clear(to, their_king, ours | theirs);
            if is_check | (text.mark != Mark::None) {
                if !is_marked_right(text.mark, is_check) {
                    self.toggle::<IS_WHITE>(role, path, victim, to);
                    return None;
                }
                self.set_threats(is_check, Bitboard::EMPTY);
            }
        }
        (self.sides[us], self.sides[them]) = (ours, theirs);
        (self.roles[from as usize], self.roles[to as usize]) = (None, Some(role));
        let is_final = is_capture | (role == Role::Pawn);
        self.quiet_plies = select_unpredictable(is_final, 0, self.quiet_plies.saturating_add(1));
        let keys = &tables.keys[us][role as usize];
        self.key ^=
            keys[from as usize] ^ keys[to as usize] ^ tables.keys[them][index(victim)][to as usize];
        Some(Move::Normal { role, from, capture: victim, to, promotion: None })
    }

    #[inline(always)]
    fn set_threats(&mut self, is_check: bool, en_passant: Bitboard) {
        (self.is_check, self.en_passant) = (is_check, en_passant);
        self.needs_full_check =
            if is_check || en_passant.any() { Bitboard::FULL } else { self.castling_rooks };
    }

    /// Judges a move whose pieces have been toggled, and unless it fails, keeps what it does to kings and rights.
    #[inline(never)]
    fn check_legality<const IS_WHITE: bool>(
        &mut self,
        role: Role,
        [from, to]: [Square; 2],
        occupied: Bitboard,
        mark: Mark,
    ) -> Option<()> {
        let (turn, us, them) =
            (Color::from_white(IS_WHITE), usize::from(IS_WHITE), usize::from(!IS_WHITE));
        let king = if role == Role::King { to } else { self.kings[us] };
        let is_check = self.attacks(turn, self.kings[them], occupied);
        if self.attacks(!turn, king, occupied) || !is_marked_right(mark, is_check) {
            return None;
        }
        let mut en_passant = Bitboard::EMPTY;
        if role == Role::Pawn && from as u8 ^ to as u8 == 16 {
            let passed = self.tables.between[from as usize][to as usize];
            let takers = self.tables.arrivals[us][Role::Pawn as usize][to as usize].watched
                & self.pieces[them][Role::Pawn as usize];
            let is_legal =
                |taker| !self.attacks(turn, self.kings[them], occupied ^ taker ^ to ^ passed);
            if takers.into_iter().any(is_legal) {
                en_passant = passed;
            }
        }
        let own_rooks = if role == Role::King { self.sides[us] } else { Bitboard::EMPTY };
        self.lose_castling(own_rooks | from | to);
        self.kings[us] = king;
        self.set_threats(is_check, en_passant);
        Some(())
    }

    fn lose_castling(&mut self, rooks: Bitboard) {
        self.key ^= (self.castling_rooks & rooks).0;
        self.castling_rooks &= !rooks;
    }

    /// With the king and rooks where standard chess has them.
    #[inline(never)]
    fn castle(&mut self, turn: Color, text: &ChessText) -> Option<Move> {
        let files = if text.form == Form::CastleShort { [7, 5, 6] } else { [0, 3, 2] };
        let [rook, rook_to, king_to] = files.map(|file| Square::new(turn.fold_wb(0, 56) + file));
        let (us, occupied) = (turn as usize, self.sides[0] | self.sides[1]);
        let (king, their_king) = (self.kings[us], self.kings[!turn as usize]);
        let paths = [(Role::King, king, king_to), (Role::Rook, rook, rook_to)];
        let moved = Bitboard::from(king) ^ king_to ^ rook ^ rook_to;
        let is_check = self.tables.arrivals[us][Role::Rook as usize][rook_to as usize]
            .attacks
            .contains(their_king)
            && self.tables.is_clear(rook_to, their_king, occupied ^ moved);
        if self.is_check
            || self.castling != CastlingMode::Standard
            || !self.castling_rooks.contains(rook)
            || !self.tables.is_clear(king, rook, occupied)
            || [rook_to, king_to].into_iter().any(|square| self.attacks(!turn, square, occupied))
            || !is_marked_right(text.mark, is_check)
        {
            return None;
        }
        self.lose_castling(self.sides[us]);
        for (role, from, to) in paths {
            self.pieces[us][role as usize] ^= Bitboard::from(from) ^ to;
            (self.roles[from as usize], self.roles[to as usize]) = (None, Some(role));
            let keys = &self.tables.keys[us][role as usize];
            self.key ^= keys[from as usize] ^ keys[to as usize];
        }
        self.sides[us] ^= moved;
        (self.kings[us], self.quiet_plies) = (king_to, self.quiet_plies.saturating_add(1));
        self.set_threats(is_check, Bitboard::EMPTY);
        Some(Move::Castle { king, rook })
    }
}
