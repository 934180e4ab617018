use shakmaty::Color;

use super::named_enum;

named_enum! {
    /// Who won a game.
    ///
    /// ```
    /// assert_eq!("draw".parse(), Ok(scoresheet::Outcome::Draw));
    /// ```
    pub enum Outcome {
        White = "white",
        Black = "black",
        Draw = "draw",
        DoubleForfeit = "double-forfeit",
        /// An arbiter gave White half a point and Black none.
        WhiteHalf = "white-half",
        /// An arbiter gave Black half a point and White none.
        BlackHalf = "black-half",
    }
}

impl Outcome {
    pub(crate) const fn win_for(side: Color) -> Self {
        match side {
            Color::White => Self::White,
            Color::Black => Self::Black,
        }
    }

    pub(crate) const fn winner(self) -> Option<Color> {
        match self {
            Self::White => Some(Color::White),
            Self::Black => Some(Color::Black),
            Self::Draw | Self::DoubleForfeit | Self::WhiteHalf | Self::BlackHalf => None,
        }
    }

    const fn half_for(side: Color) -> Self {
        match side {
            Color::White => Self::WhiteHalf,
            Color::Black => Self::BlackHalf,
        }
    }

    /// Whether the points add up to less than a whole game, which only an arbiter can decide.
    pub(crate) const fn is_penalty(self) -> bool {
        matches!(self, Self::DoubleForfeit | Self::WhiteHalf | Self::BlackHalf)
    }

    /// 2 for a win.
    pub(crate) fn half_points(self, side: Color) -> u64 {
        match self {
            _ if self.winner() == Some(side) => 2,
            Self::Draw => 1,
            _ => (self == Self::half_for(side)).into(),
        }
    }
}

/// A result as written. It names the first or second mover, whose colour depends on the variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Open,
    First,
    Second,
    Draw,
    Neither,
    /// `1/2-0`.
    HalfFirst,
    /// `0-1/2`.
    HalfSecond,
}

impl Score {
    pub fn outcome(self, first_mover: Color) -> Option<Outcome> {
        match self {
            Self::Open => None,
            Self::First => Some(Outcome::win_for(first_mover)),
            Self::Second => Some(Outcome::win_for(!first_mover)),
            Self::Draw => Some(Outcome::Draw),
            Self::Neither => Some(Outcome::DoubleForfeit),
            Self::HalfFirst => Some(Outcome::half_for(first_mover)),
            Self::HalfSecond => Some(Outcome::half_for(!first_mover)),
        }
    }

    pub fn from_outcome(outcome: Option<Outcome>, first_mover: Color) -> Self {
        match outcome {
            None => Self::Open,
            Some(Outcome::Draw) => Self::Draw,
            Some(Outcome::DoubleForfeit) => Self::Neither,
            Some(half) if half == Outcome::half_for(first_mover) => Self::HalfFirst,
            Some(Outcome::WhiteHalf | Outcome::BlackHalf) => Self::HalfSecond,
            Some(win) if win.winner() == Some(first_mover) => Self::First,
            Some(_) => Self::Second,
        }
    }

    /// As PGN writes it, with one point for a win.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Open => "*",
            Self::First => "1-0",
            Self::Second => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Neither => "0-0",
            Self::HalfFirst => "1/2-0",
            Self::HalfSecond => "0-1/2",
        }
    }

    /// Whether PGN has no terminator for it, so that only the Result tag can hold it.
    pub const fn is_tag_only(self) -> bool {
        matches!(self, Self::Neither | Self::HalfFirst | Self::HalfSecond)
    }

    pub const fn terminator(self) -> &'static str {
        if self.is_tag_only() { "*" } else { self.text() }
    }

    /// With two points for a win, as in international draughts.
    pub const fn two_point_text(self) -> &'static str {
        match self {
            Self::First => "2-0",
            Self::Second => "0-2",
            Self::Draw => "1-1",
            _ => self.text(),
        }
    }
}

named_enum! {
    /// What the final position of a game shows.
    ///
    /// ```
    /// assert_eq!(scoresheet::Ending::FiftyMoves.name(), "fifty-moves");
    /// ```
    pub enum Ending {
        Checkmate = "checkmate",
        Stalemate = "stalemate",
        InsufficientMaterial = "insufficient-material",
        FivefoldRepetition = "fivefold-repetition",
        SeventyFiveMoves = "seventy-five-moves",
        ThreefoldRepetition = "threefold-repetition",
        FiftyMoves = "fifty-moves",
        NoPieces = "no-pieces",
        Blockade = "blockade",
        Blocked = "blocked",
        MoveLimit = "move-limit",
        VariantEnd = "variant-end",
    }
}

/// Why play stopped.
///
/// ```
/// use scoresheet::{Ending, Termination};
///
/// assert_eq!(Termination::Ending(Ending::Checkmate).name(), "checkmate");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Termination {
    /// The record says that a flag fell.
    Timeout,
    /// The record says that an arbiter or a program decided.
    Adjudication,
    /// The record says that a player left.
    Abandoned,
    /// The record says that the game was forfeited.
    Forfeit,
    /// The final position explains the result.
    Ending(Ending),
    /// Presumed, for a win that nothing else explains.
    Resignation,
    /// Presumed, for a draw that nothing else explains.
    Agreement,
    /// There is no result.
    Unfinished,
}

impl Termination {
    /// Every value. Later releases may add more.
    ///
    /// ```
    /// use scoresheet::Termination;
    ///
    /// assert!(Termination::all().contains(&Termination::Timeout));
    /// ```
    pub fn all() -> Vec<Self> {
        let stated = [Self::Timeout, Self::Adjudication, Self::Abandoned, Self::Forfeit];
        let presumed = [Self::Resignation, Self::Agreement, Self::Unfinished];
        stated
            .into_iter()
            .chain(Ending::ALL.iter().copied().map(Self::Ending))
            .chain(presumed)
            .collect()
    }

    /// The name used in flags and output.
    ///
    /// ```
    /// assert_eq!(scoresheet::Termination::Timeout.name(), "timeout");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Adjudication => "adjudication",
            Self::Abandoned => "abandoned",
            Self::Forfeit => "forfeit",
            Self::Ending(ending) => ending.name(),
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Unfinished => "unfinished",
        }
    }
}

impl std::fmt::Display for Termination {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(self.name())
    }
}
