//! Checks that the parts of an expression have the types that their operators need.

use regex::Regex;
use shakmaty::Role;
use shakmaty::san::{San, SanPlus};

use super::expression::Aggregate;
use super::{Expression, Orders};
use crate::field::{Selector, Unit};
use crate::model::message::BadCondition;
use crate::read::{date, draughts_move};
use crate::replay::Board;
use crate::rules::Variant;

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

pub(super) fn check_square(text: &str) -> Result<(), BadCondition> {
    let is_standard = draughts_move::square_name(text).is_some_and(|name| name.to_string() == text);
    is_standard.then_some(()).ok_or(BadCondition::BadSquare)
}

fn standard_chess_move(text: &str) -> Option<San> {
    let san = text.parse::<SanPlus>().ok().filter(|san| san.to_string() == text)?.san;
    let is_coordinates = matches!(san, San::Normal { role: Role::Pawn, rank: Some(_), .. });
    (!is_coordinates).then_some(san)
}

/// Refuses a text that `value` can never be.
fn check_literal(value: &Typed<'_>, text: &str, orders: Orders) -> Result<(), BadCondition> {
    if let Some(values) = value.expression.values().filter(|values| !values.contains(&text)) {
        return Err(BadCondition::NotAmong {
            name: value.source.to_owned(),
            values: values.join(", "),
        });
    }
    match value.expression.source() {
        Expression::Lower(_) if crate::field::fold(text) != text => {
            Err(BadCondition::NotLower { lower: crate::field::fold(text) })
        }
        Expression::Name(name) if name.is_among(&["from_square", "to_square"]) => {
            if orders.is_ordering() { Err(BadCondition::NoNumber) } else { check_square(text) }
        }
        _ if orders.is_ordering() => Ok(()),
        Expression::Name(name) if name.is_among(&["material", "material_after"]) => {
            let is_army = |army: &str| {
                army.chars().all(|letter| "KQRBNPM".contains(letter))
                    && army.chars().is_sorted_by_key(|letter| "KQRBNPM".find(letter))
            };
            let is_written = text
                .split_once(" v ")
                .is_some_and(|(white, black)| is_army(white) && is_army(black));
            is_written.then_some(()).ok_or(BadCondition::OtherForm { form: "material('KRP v KR')" })
        }
        Expression::Name(name)
            if name.is_among(&["fen", "fen_before", "start_fen", "epd", "epd_after"]) =>
        {
            let Ok(board) = Board::new(Variant::Chess, Some(text)) else { return Ok(()) };
            let own = if name.column().name.starts_with("epd") {
                board.fen_without_counters()
            } else {
                board.fen()
            };
            (own.split(' ').skip(3).eq(text.split(' ').skip(3)))
                .then_some(())
                .ok_or(BadCondition::OtherForm { form: "position('FEN')" })
        }
        Expression::Name(name) if name.is_among(&["move"]) => {
            let is_draughts = text.contains(['-', 'x', ':'])
                && text
                    .split(['-', 'x', ':'])
                    .all(|square| square != "0" && check_square(square).is_ok());
            (is_draughts || standard_chess_move(text).is_some())
                .then_some(())
                .ok_or(BadCondition::BadStandardMove)
        }
        _ => Ok(()),
    }
}

/// Spelling a move costs more than looking at its target, which rules out nearly all.
fn target_test(pair: &[Expression; 2]) -> Option<Expression> {
    let [Expression::Name(name), Expression::Text(text)] = pair else { return None };
    let Some(San::Normal { to, .. }) =
        standard_chess_move(text).filter(|_| name.is_among(&["move"]))
    else {
        return None;
    };
    let target = Expression::Name(Selector::parse("to_square", Unit::Ply).ok()?);
    Some(Expression::Compare([target, Expression::Text(to.to_string())].into(), Orders::EQUAL))
}

impl<'a> Typed<'a> {
    fn unless(&self, is_fit: bool, cause: BadCondition) -> Checked<'a, Expression> {
        is_fit.then(|| self.expression.clone()).ok_or(TypeFault(cause, self.source))
    }

    /// A bare name is true if it has a value.
    pub fn as_condition(&self) -> Checked<'a, Expression> {
        // Every move has these, so they would always be true.
        if matches!(self.expression.source(), Expression::Name(name) if name.is_among(&["taken", "balance"]))
        {
            return Err(TypeFault(BadCondition::NoCondition, self.source));
        }
        self.unless(
            self.kind == OperandType::Truth
                || matches!(
                    self.expression.source(),
                    Expression::Name(_)
                        | Expression::On(_)
                        | Expression::OverPlies(Aggregate::First, _)
                ),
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
        let is_iso = matches!(&self.expression, Expression::Name(name) if name.is_among(&["iso_date", "timestamp", "played_at", "month"]));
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
            if let Expression::Text(text) = &literal.expression {
                check_literal(name, text, orders)
                    .map_err(|cause| TypeFault(cause, literal.source))?;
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
        let first = target_test(&pair).filter(|_| orders == Orders::EQUAL);
        let comparison = Expression::Compare(pair.into(), orders);
        Ok(match first {
            Some(first) => Expression::All(vec![first, comparison]),
            None => comparison,
        })
    }
}
