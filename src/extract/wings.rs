//! In old books the king's rook stays the king's rook, wherever it goes.

use shakmaty::Bitboard;

use crate::model::{Game, Kind, Token};
use crate::replay::{Board, Move};
use crate::rules::chess::{self, Style};

/// The squares of the pieces that began on the queen's wing.
#[derive(Clone, Copy)]
pub struct Wings(Bitboard);

impl Wings {
    pub const START: Self = Self(Bitboard(0x0f00_0000_0000_000f));

    pub fn after(self, played: Move) -> Self {
        let (from, to) = match played {
            Move::Chess(chess::Move::Real(real)) => match real.castling_side() {
                Some(side) => (
                    Some(real.to()),
                    shakmaty::Square::from_coords(side.rook_to_file(), real.to().rank()),
                ),
                None => (real.from(), real.to()),
            },
            _ => return self,
        };
        match from.filter(|&from| self.0.contains(from)) {
            Some(from) => Self(self.0.without(from).with(to)),
            None => Self(self.0.without(to)),
        }
    }

    /// Of several moves, the one whose pieces began on the wings that the token names.
    pub fn only_named(self, game: Game<'_>, token: usize, moves: &[Move]) -> Option<Move> {
        let Token { kind, span } = game.tokens[token];
        let (Kind::Described(text), [_, _, ..]) = (kind, moves) else { return None };
        // Books that write signs for these words name a piece by where it stands now.
        [" to ", " take"].into_iter().find(|word| game.slice(span).contains(word))?;
        let is_named = |played: &&Move| {
            let Move::Chess(chess::Move::Real(real)) = played else { return false };
            let parties = [(text.mover.wing, real.from()), (text.target.wing, Some(real.to()))];
            let mut named =
                parties.into_iter().filter_map(|(wing, square)| wing.zip(square)).peekable();
            named.peek().is_some()
                && named.all(|(wing, square)| wing.is_queen_side() == self.0.contains(square))
        };
        let mut named = moves.iter().filter(is_named);
        named.next().copied().filter(|_| named.next().is_none())
    }
}

/// A chess move in the algebraic notation of the board's language.
pub fn exactly(board: &Board, played: Move) -> String {
    match (board, played) {
        (Board::Chess(rules, position), Move::Chess(played)) => {
            position.spelled(played, Style::short(rules.language))
        }
        _ => board.spelled(played),
    }
}
