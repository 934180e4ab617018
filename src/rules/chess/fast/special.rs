//! Castling, promotion and en passant on the fast board.

use shakmaty::{Bitboard, CastlingMode, Color, Move, Role, Square};

use super::{FastGame, is_marked_right};
use crate::model::{ChessText, Form, Language, Link};
use crate::rules::chess::squares::{origins, push_origins, target};

impl FastGame {
    /// None, with nothing changed, unless `text` is one of these, legal and marked correctly.
    #[inline(never)]
    pub(super) fn play_special(
        &mut self,
        turn: Color,
        text: &ChessText,
        language: Language,
    ) -> Option<Move> {
        match text.form {
            Form::CastleShort => self.castle(turn, [7, 5, 6], text),
            Form::CastleLong => self.castle(turn, [0, 3, 2], text),
            Form::Normal | Form::Coordinates if language.role(text.piece)? == Role::Pawn => {
                let promotion =
                    Some(language.role(text.promotion)?).filter(|&role| role != Role::Pawn);
                let (mut next, played) = (self.clone(), self.pawn_move(turn, text, promotion)?);
                next.finish_pawn_move(turn, played, text)?;
                *self = next;
                Some(played)
            }
            _ => None,
        }
    }

    /// Puts a piece on an empty square, or takes it off again.
    #[inline]
    fn flip(&mut self, side: Color, role: Role, square: Square) {
        self.pieces[side as usize][role as usize] ^= square;
        self.sides[side as usize] ^= square;
        self.roles[square as usize] = self.roles[square as usize].xor(Some(role));
        self.key ^= self.tables.key(side as usize, role as usize, square);
    }

    /// With the king and rooks where standard chess has them. `files` are those of the rook, of
    /// its new square, and of the king's.
    #[inline]
    fn castle(&mut self, turn: Color, files: [u32; 3], text: &ChessText) -> Option<Move> {
        let [rook, rook_to, king_to] = files.map(|file| Square::new(turn.fold_wb(0, 56) + file));
        let (us, occupied) = (turn as usize, self.sides[0] | self.sides[1]);
        let king = self.kings[us];
        let moved = Bitboard::from(king) ^ king_to ^ rook ^ rook_to;
        let is_check =
            self.views[!turn as usize].is_checked(Role::Rook as usize, rook_to, occupied ^ moved);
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
        for (role, square) in
            [(Role::King, king), (Role::Rook, rook), (Role::King, king_to), (Role::Rook, rook_to)]
        {
            self.flip(turn, role, square);
        }
        (self.kings[us], self.views[us]) = (king_to, &self.tables.views[king_to as usize]);
        self.quiet_plies += 1;
        self.set_threats(is_check, Bitboard::EMPTY);
        Some(Move::Castle { king, rook })
    }

    /// The promotion or the capture en passant that `text` names, whatever it does to the king.
    fn pawn_move(&self, turn: Color, text: &ChessText, promotion: Option<Role>) -> Option<Move> {
        let (to, pawns) = (target(*text), self.pieces[turn as usize][Role::Pawn as usize]);
        let sources = match text.link {
            Link::Quiet if self.roles[to as usize].is_none() => {
                push_origins(turn, to, Bitboard::FULL)
            }
            Link::Capture if (self.sides[!turn as usize] | self.en_passant).contains(to) => {
                self.tables.reach[turn as usize][to as usize][Role::Pawn as usize]
            }
            _ => return None,
        };
        let from = (sources & pawns & origins(*text)).single_square()?;
        match promotion {
            None if text.link == Link::Capture && self.en_passant.contains(to) => {
                Some(Move::EnPassant { from, to })
            }
            Some(role) if role != Role::King && Bitboard::BACKRANKS.contains(to) => {
                Some(Move::Normal {
                    role: Role::Pawn,
                    from,
                    capture: self.roles[to as usize],
                    to,
                    promotion,
                })
            }
            _ => None,
        }
    }

    /// If it fails, the board is of no more use.
    fn finish_pawn_move(&mut self, turn: Color, played: Move, text: &ChessText) -> Option<()> {
        let (from, to) = (played.from()?, played.to());
        if let Some(victim) = played.capture() {
            let rank = if played.is_en_passant() { from.rank() } else { to.rank() };
            self.flip(!turn, victim, Square::from_coords(to.file(), rank));
        }
        self.flip(turn, Role::Pawn, from);
        self.flip(turn, played.promotion().unwrap_or(Role::Pawn), to);
        let occupied = self.sides[0] | self.sides[1];
        let is_check = self.attacks(turn, self.kings[!turn as usize], occupied);
        self.lose_castling(to.into());
        self.set_threats(is_check, Bitboard::EMPTY);
        self.quiet_plies = 0;
        (!self.attacks(!turn, self.kings[turn as usize], occupied)
            && is_marked_right(text.mark, is_check))
        .then_some(())
    }
}
