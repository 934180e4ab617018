//! The language of `--where`: typed conditions over fields and tags.

mod evaluate;
mod parse;

use regex::Regex;

use super::{Cost, Selector};

#[derive(Debug, Clone)]
pub enum Expression {
    Number(f64),
    Text(String),
    Truth(bool),
    Name(Selector),
    /// A tag where a number is wanted.
    AsNumber(Box<Self>),
    /// From left to right, each with `+`, `-`, `*`, `/` or `%`.
    Arithmetic(Box<Self>, Vec<(char, Self)>),
    /// It holds if the two compare as one of less, equal or greater that is marked.
    Compare(Box<[Self; 2]>, [bool; 3]),
    /// The same for dates, where it must hold for every day that the first could stand for.
    CompareDates(Box<[Self; 2]>, [bool; 3]),
    Matches(Box<Self>, Regex),
    /// The second text is a part of the first.
    Contains(Box<[Self; 2]>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Expression {
    pub fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Number(_) | Self::Text(_) | Self::Truth(_) => Vec::new(),
            Self::Name(selector) => vec![selector],
            Self::AsNumber(inner) | Self::Matches(inner, _) | Self::Not(inner) => inner.selectors(),
            Self::Arithmetic(first, rest) => rest
                .iter()
                .map(|(_, operand)| operand)
                .chain([&**first])
                .flat_map(Self::selectors)
                .collect(),
            Self::Compare(pair, _) | Self::CompareDates(pair, _) | Self::Contains(pair) => {
                pair.iter().flat_map(Self::selectors).collect()
            }
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::selectors).collect(),
        }
    }

    pub fn cost(&self) -> Cost {
        self.selectors().into_iter().map(Selector::cost).max().unwrap_or(Cost::Tags)
    }

    /// The parts that must all hold, so that the cheap ones can be asked first.
    pub fn into_conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts.into_iter().flat_map(Self::into_conjuncts).collect(),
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
            ("plies + 1", "no condition", "^^^^^^^^^"),
            ("game < 5", "--games", "^^^^"),
            ("date > '3/4/2024'", "expected a real date", "       ^^^^^^^^^^"),
        ] {
            let error = Expression::parse(text, Unit::Game).unwrap_err();
            assert!(
                error.contains(message) && error.ends_with(&format!("\n  {carets}")),
                "{error}"
            );
        }
        let deep = format!("{}valid{}", "(".repeat(65), ")".repeat(65));
        assert!(Expression::parse(&deep, Unit::Game).unwrap_err().contains("more than 64 deep"));
        assert!(Expression::parse(&deep[1..deep.len() - 1], Unit::Game).is_ok());
    }

    #[test]
    fn only_the_parts_that_need_it_cost_a_replay() {
        let parts = Expression::parse("plies > 3 and (eco ~ '^B' and Site)", Unit::Game)
            .unwrap()
            .into_conjuncts();
        assert_eq!(
            parts.iter().map(Expression::cost).collect::<Vec<_>>(),
            [Cost::Replay, Cost::Tags, Cost::Tags]
        );
    }
}
