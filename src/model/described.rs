//! A move in descriptive notation, English or Spanish, as it was written.

use shakmaty::CastlingSide;

use super::{ANY, ChessText, Form, Letter, Link, Mark};

/// What is said of a piece, or of a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Party {
    /// None for a square, or for whatever stands on it. A pawn is its figurine.
    pub piece: Letter,
    /// The `K` of `KR` or `KB`.
    pub wing: Option<CastlingSide>,
    /// A bit for each file that it may stand on.
    pub files: u8,
    /// From 0, as the mover sees it.
    pub rank: u8,
}

impl Party {
    pub const ANY: Self = Self { piece: Letter::NONE, wing: None, files: u8::MAX, rank: ANY };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DescribedAction {
    Moves,
    Takes,
    TakesInPassing,
    /// `B. checks`, `P. Queens`: with or without a capture.
    Either,
    /// `P. one`.
    Steps,
    /// On the mover's wing, if that is said.
    Castles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Described {
    pub mover: Party,
    pub action: DescribedAction,
    pub target: Party,
    pub promotion: Letter,
    pub mark: Mark,
}

impl Described {
    /// An algebraic move that says nothing but the same mark.
    pub const fn marks(self) -> ChessText {
        ChessText { mark: self.mark, link: Link::Unstated, ..ChessText::of_form(Form::Normal) }
    }
}
