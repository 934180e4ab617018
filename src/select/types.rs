//! Checks that the parts of an expression have the types that their operators need.

use regex::Regex;

use super::{Expression, Orders};
use crate::model::message::BadCondition;
use crate::read::date;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum OperandType {
    Number,
    Text,
    Truth,
    /// Text, or a number where one is wanted.
    Tag,
}

pub(super) struct Typed<'a> {
    pub expression: Expression,
    pub kind: OperandType,
    pub source: &'a str,
}

/// What is wrong, and with which part of the text.
pub(super) struct TypeFault<'a>(pub BadCondition, pub &'a str);

pub(super) type Checked<'a, T> = Result<T, TypeFault<'a>>;

/// A date that a user gives. Unlike a record's, all its parts must be possible.
pub fn date_bound(text: &str) -> Result<std::ops::RangeInclusive<i64>, BadCondition> {
    date::parse_strictly(text).and(date::seconds(text)).ok_or(BadCondition::BadDate)
}

pub fn regex(pattern: &str) -> Result<Regex, BadCondition> {
    let last_line = |error: regex::Error| {
        error.to_string().lines().last().unwrap_or_default().replace("error: ", "")
    };
    pattern.parse().map_err(|error| BadCondition::BadRegex { cause: last_line(error) })
}

impl<'a> Typed<'a> {
    fn unless(&self, is_fit: bool, cause: BadCondition) -> Checked<'a, Expression> {
        is_fit.then(|| self.expression.clone()).ok_or(TypeFault(cause, self.source))
    }

    /// A bare name is true if it has a value.
    pub fn as_condition(&self) -> Checked<'a, Expression> {
        self.unless(
            self.kind == OperandType::Truth || matches!(self.expression, Expression::Name(_)),
            BadCondition::NoCondition,
        )
    }

    pub fn as_number(&self) -> Checked<'a, Expression> {
        match self.kind {
            OperandType::Tag => Ok(Expression::AsNumber(self.expression.clone().into())),
            kind => self.unless(kind == OperandType::Number, BadCondition::NoNumber),
        }
    }

    pub fn as_text(&self) -> Checked<'a, Expression> {
        self.unless(matches!(self.kind, OperandType::Text | OperandType::Tag), BadCondition::NoText)
    }

    /// Whether a bound such as `'2025-05-01T09'` or `'2024-02-31'`, which is no date, sorts rightly as text.
    fn sorts_with(&self, bound: &str) -> bool {
        let is_iso = matches!(&self.expression, Expression::Name(name) if name.is_among(&["iso_date", "timestamp", "played_at"]));
        let rest = bound.trim_start_matches(|c: char| c.is_ascii_digit());
        bound.len() - rest.len() == 4 && rest.starts_with(if is_iso { '-' } else { '.' })
    }

    /// None unless a date is compared with another, or with one in quotes.
    fn compared_as_dates(&self, other: &Self, orders: Orders) -> Checked<'a, Option<Expression>> {
        let is_date =
            |side: &Self| matches!(&side.expression, Expression::Name(name) if name.is_date());
        let right = match &other.expression {
            _ if is_date(other) && !is_date(self) => {
                let Orders([less, equal, greater]) = orders;
                return other.compared_as_dates(self, Orders([greater, equal, less]));
            }
            _ if !is_date(self) => None,
            // `== '2024.??.??'` asks for those very signs.
            Expression::Text(text) if text.contains('?') && !orders.is_ordering() => None,
            Expression::Text(text) => match date_bound(text) {
                Err(cause) if orders.is_ordering() && !self.sorts_with(text) => {
                    return Err(TypeFault(cause, other.source));
                }
                bound => bound.ok().map(Expression::Date),
            },
            _ => is_date(other).then(|| other.expression.clone()),
        };
        Ok(right
            .map(|right| Expression::CompareDates([self.expression.clone(), right].into(), orders)))
    }

    pub fn compared(&self, other: Self, orders: Orders, place: &'a str) -> Checked<'a, Expression> {
        use OperandType::{Number, Tag, Text, Truth};
        for (name, literal) in [(self, &other), (&other, self)] {
            if let (Expression::Lower(_), Expression::Text(text)) =
                (&name.expression, &literal.expression)
                && crate::field::fold(text) != *text
            {
                return Err(TypeFault(
                    BadCondition::NotLower { lower: crate::field::fold(text) },
                    literal.source,
                ));
            }
            if let (Expression::Name(selector), Expression::Text(text)) =
                (&name.expression, &literal.expression)
                && let Some(values) =
                    selector.values().filter(|values| !values.contains(&text.as_str()))
            {
                return Err(TypeFault(
                    BadCondition::NotAmong {
                        name: name.source.to_owned(),
                        values: values.join(", "),
                    },
                    literal.source,
                ));
            }
        }
        if let Some(dates) = self.compared_as_dates(&other, orders)? {
            return Ok(dates);
        }
        let pair = match (self.kind, other.kind) {
            (Number, Number | Tag) | (Tag, Number) => [self.as_number()?, other.as_number()?],
            (Text | Tag, Text | Tag) | (Truth, Truth) => {
                [self.expression.clone(), other.expression]
            }
            (Truth, _) | (_, Truth) => {
                return Err(TypeFault(BadCondition::TruthCompared, place.trim()));
            }
            _ => return Err(TypeFault(BadCondition::TextWithNumber, place.trim())),
        };
        Ok(Expression::Compare(pair.into(), orders))
    }
}
