//! A condition, or a part of one.

use std::ops::RangeInclusive;

use regex::Regex;

use super::eco::EcoRange;
use super::first_moves::FirstMoves;
use super::material::Material;
use super::pattern::Pattern;
use super::pieces::{LETTERS, PieceCount};
use super::position::PositionQuery;
use crate::field::person::NameQuery;
use crate::field::{Cost, Selector, Type};

/// Whether a comparison holds when its left side is less, equal or greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Orders(pub [bool; 3]);

impl Orders {
    pub const EQUAL: Self = Self([false, true, false]);
    pub const AT_LEAST: Self = Self([false, true, true]);
    pub const AT_MOST: Self = Self([true, true, false]);

    /// Not `==` or `!=`.
    pub const fn is_ordering(self) -> bool {
        self.0[0] != self.0[2]
    }
}

#[derive(Debug, Clone)]
pub enum BoardTest {
    Position(PositionQuery),
    Material(Material),
    Pattern(Pattern),
}

/// What is asked of a condition over all plies of the main line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aggregate {
    Any,
    All,
    Count,
    First,
    Streak,
}

#[derive(Debug, Clone)]
pub enum Expression {
    Number(f64),
    Text(String),
    Truth(bool),
    /// The seconds since 1970 that a date in quotes stands for.
    Date(RangeInclusive<i64>),
    Name(Selector),
    /// A tag where a number is wanted.
    AsNumber(Box<Self>),
    /// Text in the form in which case does not count.
    Lower(Box<Self>),
    /// From left to right, each with `+`, `-`, `*`, `/` or `%`.
    Arithmetic(Box<Self>, Vec<(char, Self)>),
    Compare(Box<[Self; 2]>, Orders),
    /// It must hold for every day that the first date could stand for.
    CompareDates(Box<[Self; 2]>, Orders),
    Matches(Box<Self>, Regex),
    /// The second text is a part of the first.
    Contains(Box<[Self; 2]>),
    Named(Box<Self>, NameQuery),
    EcoIn(Box<Self>, EcoRange),
    StartsWith(Box<FirstMoves>),
    /// Of the position in hand, or else of the last one.
    Board(BoardTest),
    /// It holds in the first position or in a later one.
    Ever(Box<Self>),
    /// The letter of the piece on a square.
    On(Box<Self>),
    Pieces(PieceCount),
    OverPlies(Aggregate, Box<Self>),
    /// As `any`, except that an export of moves takes just those moves.
    OfMove(Box<Self>),
    /// The second at the ply that the first gives.
    At(Box<[Self; 2]>),
    /// At the ply so many later or earlier.
    Beside(isize, Box<Self>),
    Absolute(Box<Self>),
    /// A condition, and the values if it holds and if not.
    If(Box<[Self; 3]>),
    /// First moves and positions are looked for in variations too.
    InVariations(Box<Self>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Expression {
    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_)
            | Self::Text(_)
            | Self::Truth(_)
            | Self::Date(_)
            | Self::Name(_)
            | Self::StartsWith(_)
            | Self::Pieces(_)
            | Self::Board(_) => Vec::new(),
            Self::If(parts) => parts.iter().collect(),
            Self::AsNumber(inner)
            | Self::Lower(inner)
            | Self::Matches(inner, _)
            | Self::Named(inner, _)
            | Self::EcoIn(inner, _)
            | Self::Ever(inner)
            | Self::OverPlies(_, inner)
            | Self::On(inner)
            | Self::Beside(_, inner)
            | Self::Absolute(inner)
            | Self::InVariations(inner)
            | Self::OfMove(inner)
            | Self::Not(inner) => vec![inner],
            Self::Arithmetic(first, rest) => {
                rest.iter().map(|(_, operand)| operand).chain([&**first]).collect()
            }
            Self::Compare(pair, _)
            | Self::CompareDates(pair, _)
            | Self::At(pair)
            | Self::Contains(pair) => pair.iter().collect(),
            Self::All(parts) | Self::Any(parts) => parts.iter().collect(),
        }
    }

    pub fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Name(selector) => vec![selector],
            _ => self.parts().into_iter().flat_map(Self::selectors).collect(),
        }
    }

    /// The tags that it looks at. Of the names in one entry, any will do.
    pub fn tags(&self) -> Vec<Vec<String>> {
        match self {
            Self::CompareDates(pair, _) if matches!(&pair[0], Self::Name(name) if name.is_among(&["date"])) =>
            {
                vec![["Date", "UTCDate", "Data"].map(str::to_owned).into()]
            }
            Self::Name(selector) => vec![selector.tags()],
            _ => self.parts().into_iter().flat_map(Self::tags).collect(),
        }
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::Name(selector) => selector.cost(),
            Self::StartsWith(_)
            | Self::Board(_)
            | Self::Ever(_)
            | Self::OverPlies(..)
            | Self::On(_)
            | Self::Pieces(_)
            | Self::At(_)
            | Self::Beside(..)
            | Self::OfMove(_) => Cost::Replay,
            _ => self.parts().into_iter().map(Self::cost).max().unwrap_or(Cost::Tags),
        }
    }

    /// Whether its value changes from move to move.
    pub fn is_of_move(&self) -> bool {
        match self {
            Self::Name(selector) => selector.is_of_move(),
            Self::Board(_) | Self::On(_) | Self::Pieces(_) | Self::Beside(..) => true,
            Self::Ever(_) | Self::OverPlies(..) | Self::OfMove(_) => false,
            Self::At(pair) => pair[0].is_of_move(),
            _ => self.parts().into_iter().any(Self::is_of_move),
        }
    }

    /// Whether it looks through the moves, and so misses what follows an illegal one.
    pub fn searches_moves(&self) -> bool {
        matches!(self, Self::OverPlies(..) | Self::At(_) | Self::Ever(_))
            || self.parts().into_iter().any(Self::searches_moves)
    }

    /// The field or the square whose value it passes on.
    pub(super) fn source(&self) -> &Self {
        match self {
            Self::At(pair) => pair[1].source(),
            Self::Beside(_, inner) => inner.source(),
            other => other,
        }
    }

    /// All that it can give, if that is a few names.
    pub(super) fn values(&self) -> Option<Vec<&'static str>> {
        match self.source() {
            Self::Name(selector) => selector.values(),
            Self::On(_) => Some(LETTERS.into()),
            _ => None,
        }
    }

    /// For a number: whether it never has a fraction.
    pub(super) fn is_whole(&self) -> bool {
        match self.source() {
            Self::Number(number) => number.fract() == 0.0,
            Self::Name(selector) => selector.column().kind == Type::Integer,
            Self::Arithmetic(first, rest) => {
                first.is_whole() && rest.iter().all(|(sign, part)| *sign != '/' && part.is_whole())
            }
            Self::Absolute(inner) => inner.is_whole(),
            Self::If(parts) => parts[1..].iter().all(Self::is_whole),
            other => matches!(other, Self::OverPlies(..) | Self::Pieces(_)),
        }
    }

    /// The parts that must all hold, so that the cheap ones can be asked first.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.into_iter().flat_map(Self::into_conjuncts).collect(),
            Self::InVariations(inner) => {
                let wrapped = |part| match part {
                    Self::OfMove(_) => part,
                    _ => Self::InVariations(part.into()),
                };
                inner.into_conjuncts().into_iter().map(wrapped).collect()
            }
            other => vec![other],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::Unit;

    #[test]
    fn a_mistake_is_shown_where_it_stands() {
        for (text, message, carets) in [
            ("white_eol > 1", "did you mean white_elo?", "^^^^^^^^^"),
            ("plies > 1 and", "expected a value", "             ^"),
            ("eco = 'B90'", "write ==", "    ^"),
            ("event > 3", "text with a number", "^^^^^^^^^"),
            ("result == '1-0'", "one of white, black", "          ^^^^^"),
            ("eco ~ '('", "unclosed group", "      ^^^"),
            ("white == 'Таль", "never closed", "         ^^^^^"),
            ("named(white)", "named(white, 'Tal')", "^^^^^^^^^^^^"),
            ("ever(material('KR'))", "two sides", "              ^^^^"),
            ("plies + 1", "no condition", "^^^^^^^^^"),
            ("eval_loss > 1", "inside any(", "^^^^^^^^^"),
            ("next(capture)", "inside any(", "^^^^"),
            ("count > 3", "count(check)", "^^^^^"),
            ("any(material == 'K v K')", "material_after", "    ^^^^^^^^"),
            ("any(next(piece) == 'Queen')", "one of pawn", "                   ^^^^^^^"),
            ("any(to_square == 'G5')", "expected a square", "                 ^^^^"),
            ("any(move == '0-0')", "English SAN", "            ^^^^^"),
            ("on('d5') == 'knight'", "one of P, N", "            ^^^^^^^^"),
            ("on('z9')", "expected a square", "   ^^^^"),
            ("pieces('B', 'white') > 0", "'light'", "            ^^^^^^^"),
            ("streak(check)", "no condition", "^^^^^^^^^^^^^"),
            ("at(check)", "at(16, ", "^^^^^^^^^"),
            ("outcome == 'win'", "without a player", "^^^^^^^"),
            ("any(check = true)", "write ==", "          ^"),
            ("any(taken)", "no condition", "    ^^^^^"),
            ("any(move == 'e2e4')", "English SAN", "            ^^^^^^"),
            ("any(to_square > '28')", "no number", "                ^^^^"),
            ("material == 'KRvK'", "material('", "            ^^^^^^"),
            (
                "epd == '4k3/8/8/8/4P3/8/8/4K3 b - e3'",
                "position('",
                "       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",
            ),
            ("game < 5", "only be a column", "^^^^"),
            ("date > '3/4/2024'", "expected a real date", "       ^^^^^^^^^^"),
        ] {
            let error =
                Expression::parse(text, Unit::Game, &Default::default()).unwrap_err().to_string();
            assert!(
                error.contains(message) && error.ends_with(&format!("\n  {carets}")),
                "{error}"
            );
        }
        let deep = format!("{}valid{}", "(".repeat(65), ")".repeat(65));
        assert!(
            Expression::parse(&deep, Unit::Game, &Default::default())
                .unwrap_err()
                .to_string()
                .contains("more than 64 deep")
        );
        assert!(
            Expression::parse(&deep[1..deep.len() - 1], Unit::Game, &Default::default()).is_ok()
        );
    }

    #[test]
    fn only_the_parts_that_need_it_cost_a_replay() {
        let parts = Expression::parse(
            "plies > 3 and (eco ~ '^B' and Site)",
            Unit::Game,
            &Default::default(),
        )
        .unwrap()
        .into_conjuncts();
        assert_eq!(
            parts.iter().map(Expression::cost).collect::<Vec<_>>(),
            [Cost::Replay, Cost::Tags, Cost::Tags]
        );
    }
}
