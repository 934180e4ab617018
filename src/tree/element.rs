//! The elements of movetext, as a record and a tree both give them.

use crate::model::{Game, Kind, Span};
use crate::replay::{Board, Ply, Turn, Visit};

#[derive(Clone, Copy)]
pub enum Element<'a> {
    Move(Ply<'a>),
    /// The position that a PDN set-up command makes.
    SetUp(&'a Board, Turn),
    Glyph(u8),
    /// A glyph that has no number, such as a draw offer.
    Sign(&'a str),
    /// Without its braces. Stray prose counts as one too.
    Comment(&'a str),
    /// A move that is illegal or that follows one, and where its record has it.
    Unplayed(&'a str, Span),
    OpenVariation,
    CloseVariation,
}

impl<'a> Element<'a> {
    /// None for move numbers, the result and punctuation.
    #[inline]
    pub fn from_visit(game: Game<'a>, visit: Visit<'a>) -> Option<Self> {
        Some(match visit {
            Visit::Move(ply) => Self::Move(ply),
            Visit::SetUp(board, turn) => Self::SetUp(board, turn),
            Visit::Other(token) => match token.kind {
                Kind::Number { .. } | Kind::Result(_) | Kind::Filler | Kind::Again => return None,
                Kind::Open => Self::OpenVariation,
                Kind::Close => Self::CloseVariation,
                Kind::Glyph(Some(number)) => Self::Glyph(number),
                Kind::Glyph(None) => Self::Sign(game.words_of(token)),
                kind if kind.is_move() => Self::Unplayed(game.words_of(token), token.span),
                _ => Self::Comment(game.words_of(token)),
            },
        })
    }
}
