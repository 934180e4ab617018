use super::{ChessText, Described, DraughtsText, Outcome, Score, Span};

/// A piece of a record other than a tag. Only white space lies between tokens and tags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: Kind,
}

/// The move tree is kept flat: `Open` and `Close` bracket a variation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// `12.`, or `12...` before the second mover's move.
    Number {
        value: u32,
        ellipsis: bool,
    },
    Chess(ChessText),
    Draughts(DraughtsText),
    Described(Described),
    /// Looks like a move but is none: `Nf9`.
    Unreadable,
    /// A dash in place of a move that nobody recorded.
    UnknownMove,
    /// `$1`, `!?`, `+-`. Runs such as `!?!` have no number.
    Glyph(Option<u8>),
    /// In braces. It stands next to `Glyph`, so that the fast path tests for both at once.
    Comment,
    /// `(=)`.
    DrawOffer,
    /// From `;`, or in draughts from `%`, to the end of the line.
    LineComment,
    /// A line that starts with `%`.
    Escape,
    Open,
    /// The `*` of `(* …)`. It stands for the last move again, so that the variation continues it.
    Again,
    Close,
    /// `/FEN "…"/`.
    SetUp,
    Result(Score),
    /// `Белые сдались`, where it takes the place of the terminator.
    ResultInWords(Outcome),
    /// Words outside a comment.
    Stray,
    /// Punctuation that carries nothing, such as a comma after a move.
    Filler,
}

impl Kind {
    /// Whether it stands for a turn of play, readable or not.
    #[inline]
    pub const fn is_move(self) -> bool {
        self.is_readable_move() || matches!(self, Self::Unreadable | Self::UnknownMove)
    }

    pub const fn is_readable_move(self) -> bool {
        matches!(self, Self::Chess(_) | Self::Draughts(_) | Self::Described(_))
    }

    pub const fn is_comment(self) -> bool {
        matches!(self, Self::Comment | Self::LineComment)
    }
}
