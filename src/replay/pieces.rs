//! What stands where, and what a move does to it, in the same terms for chess and draughts.

use std::fmt::Write;

use shakmaty::{CastlingSide, Color, File, Rank, Square};

use super::{Board, Move, Ply};
use crate::model::message::Man;
use crate::read::draughts_move;
use crate::rules::chess;

impl Board {
    /// Files and ranks.
    pub fn size(&self) -> (u8, u8) {
        match self {
            Self::Chess(..) => (8, 8),
            Self::Draughts(_, position) => position.size(),
        }
    }

    /// The file and the rank of a square that is named as in a move. None if the board lacks it.
    pub fn place(&self, name: &str) -> Option<(u8, u8)> {
        match self {
            Self::Chess(..) => {
                name.parse::<Square>().ok().map(|square| (square.file() as u8, square.rank() as u8))
            }
            Self::Draughts(_, position) => {
                let notation = position.notation();
                Some(notation.place(
                    notation.square(draughts_move::square_name(name)?)?,
                    notation.own_style(),
                ))
            }
        }
    }

    /// As in a FEN. In draughts `w` and `b` are men, and `W` and `B` kings.
    #[inline]
    pub fn letter_at(&self, (file, rank): (u8, u8)) -> Option<char> {
        match self {
            Self::Chess(_, position) => {
                let square = Square::from_coords(File::new(file.into()), Rank::new(rank.into()));
                position.board().piece_at(square).map(|piece| piece.char())
            }
            Self::Draughts(_, position) => position.letter_at(file, rank),
        }
    }

    /// White's material minus Black's, in pawns or men.
    pub fn balance(&self) -> i64 {
        let worth = if self.as_chess().is_some() { [1, 3, 3, 5, 9, 0] } else { [1, 0, 0, 0, 0, 3] };
        let [white, black] = Color::ALL.map(|side| self.material(side));
        (0..6).map(|role| worth[role] * (i64::from(white[role]) - i64::from(black[role]))).sum()
    }

    /// What each side has, White first: `KRP v KR`.
    pub fn armies(&self) -> String {
        let letters = if self.as_chess().is_some() { "PNBRQK" } else { "M    K" };
        let army = |side| {
            let counts = letters.chars().rev().zip(self.material(side).into_iter().rev());
            counts
                .flat_map(|(letter, count)| std::iter::repeat_n(letter, count.into()))
                .collect::<String>()
        };
        Color::ALL.map(army).join(" v ")
    }
}

impl Ply<'_> {
    #[inline]
    fn chess_move(&self) -> Option<shakmaty::Move> {
        match self.step.played {
            Move::Chess(chess::Move::Real(real)) => Some(real),
            _ => None,
        }
    }

    /// Appends the square that the piece leaves (0) or arrives on (1). In castling they are the king's.
    #[inline]
    pub fn write_square(&self, end: usize, out: &mut String) {
        if let (Board::Draughts(_, position), Move::Draughts(played)) =
            (self.before, self.step.played)
        {
            let notation = position.notation();
            write!(out, "{}", notation.ends(played, notation.own_style())[end]).unwrap_or_default();
        } else if let Some(real) = self.chess_move() {
            let to = self.castling().map_or(real.to(), |wing| wing.king_to(self.before.turn()));
            if let Some(square) = [real.from(), Some(to)][end] {
                out.push(square.file().char());
                out.push(square.rank().char());
            }
        }
    }

    #[inline]
    pub fn castling(&self) -> Option<CastlingSide> {
        self.chess_move()?.castling_side()
    }

    /// How many pieces the move takes. An explosion in atomic chess counts as one.
    pub fn taken(&self) -> u32 {
        match self.step.played {
            Move::Draughts(played) => played.victim_count(),
            played => played.is_capture().into(),
        }
    }

    /// The most valuable of them.
    #[inline]
    pub fn captured(&self) -> Option<Man> {
        if self.before.as_chess().is_some() {
            return self.chess_move()?.capture().map(Man::Chess);
        }
        let kings = |board: &Board| board.material(!self.before.turn())[5];
        self.step
            .played
            .is_capture()
            .then(|| Man::Draughts { is_king: kings(self.after) < kings(self.before) })
    }

    pub fn promotion(&self) -> Option<Man> {
        match self.step.played {
            Move::Draughts(played) => {
                played.is_crowning().then_some(Man::Draughts { is_king: true })
            }
            Move::Chess(_) => self.chess_move()?.promotion().map(Man::Chess),
        }
    }

    /// It goes by the position before the move, and by the move number.
    pub fn phase(&self) -> &'static str {
        let count = |board: &Board, roles: std::ops::Range<usize>| -> usize {
            Color::ALL
                .iter()
                .flat_map(|&side| {
                    board.material(side).into_iter().take(roles.end).skip(roles.start)
                })
                .map(usize::from)
                .sum()
        };
        let (is_endgame, is_crowded) = match self.before {
            Board::Chess(..) => {
                let pieces = count(self.before, 1..5);
                (pieces <= 6, pieces > 10)
            }
            Board::Draughts(_, position) => {
                let [now, start] = [self.before, &Board::initial(position.variant())]
                    .map(|board| count(board, 0..6));
                (3 * now <= start, 3 * now > 2 * start)
            }
        };
        match () {
            () if is_endgame => "endgame",
            () if is_crowded && self.turn.number() <= 12 => "opening",
            () => "middlegame",
        }
    }
}
