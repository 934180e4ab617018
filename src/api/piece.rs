use shakmaty::Color;

use crate::model::named_enum;

named_enum! {
    /// The colour of a player's pieces.
    ///
    /// ```
    /// use scoresheet::{Position, Side, Variant};
    ///
    /// assert_eq!(Position::new(Variant::English).turn(), Side::Black);
    /// ```
    pub enum Side {
        White = "white",
        Black = "black",
    }
}

named_enum! {
    /// A kind of piece. Draughts has `Man` and `King`.
    ///
    /// ```
    /// assert_eq!(scoresheet::Role::Knight.name(), "knight");
    /// ```
    pub enum Role {
        Pawn = "pawn",
        Knight = "knight",
        Bishop = "bishop",
        Rook = "rook",
        Queen = "queen",
        King = "king",
        Man = "man",
    }
}

/// What stands on a square. See [`Position::piece_at`](crate::Position::piece_at).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub role: Role,
}

impl Side {
    pub(super) fn from_color(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl Piece {
    pub(super) fn from_chess(piece: shakmaty::Piece) -> Self {
        Self { side: Side::from_color(piece.color), role: Role::ALL[piece.role as usize - 1] }
    }

    /// From a letter of a diagram: `w` and `b` are men, and `W` and `B` kings.
    pub(super) fn from_draughts(letter: char) -> Self {
        let side = if letter.eq_ignore_ascii_case(&'w') { Side::White } else { Side::Black };
        Self { side, role: if letter.is_ascii_uppercase() { Role::King } else { Role::Man } }
    }
}
