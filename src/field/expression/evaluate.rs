//! What an expression says of a game, or of one of its moves.

use std::borrow::Cow;

use super::Expression;
use crate::field::{Cell, PlySubject, Subject, Value};
use crate::read::date;

#[derive(PartialEq, PartialOrd)]
enum Datum<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    Truth(bool),
}

impl Expression {
    pub fn holds(&self, game: &Subject<'_>, ply: Option<&PlySubject<'_>>) -> bool {
        let holds = |part: &Self| part.holds(game, ply);
        let text = |part| match Self::value(part, game, ply) {
            Some(Datum::Text(text)) => Some(text),
            _ => None,
        };
        match self {
            Self::Compare(pair, orders) => {
                let order = || match [pair[0].value(game, ply)?, pair[1].value(game, ply)?] {
                    // Two tags that are numbers compare as numbers.
                    [Datum::Text(one), Datum::Text(other)]
                        if orders[0] != orders[2]
                            && pair.iter().all(|part| matches!(part, Self::Name(_)))
                            && let Some((one, other)) = number(&one).zip(number(&other)) =>
                    {
                        one.partial_cmp(&other)
                    }
                    [one, other] => one.partial_cmp(&other),
                };
                order().is_some_and(|order| orders[(order as i8 + 1) as usize])
            }
            Self::CompareDates(pair, [allows_less, allows_equal, allows_greater]) => {
                let seconds = |part: &Self| match part {
                    // As for `--from`, UTCDate stands in for a missing Date.
                    Self::Name(name) if name.is_among(&["date"]) => {
                        date::seconds(&date::of(game.game)?.to_string())
                    }
                    _ => date::seconds(&match part.value(game, ply)? {
                        Datum::Text(text) => text,
                        _ => return None,
                    }),
                };
                seconds(&pair[0]).zip(seconds(&pair[1])).is_some_and(|(one, other)| {
                    (*allows_less || one.start() >= other.start())
                        && (*allows_equal || one.end() < other.start() || one.start() > other.end())
                        && (*allows_greater || one.end() <= other.end())
                })
            }
            Self::Matches(part, pattern) => text(part).is_some_and(|text| pattern.is_match(&text)),
            Self::Contains(pair) => text(&pair[0])
                .zip(text(&pair[1]))
                .is_some_and(|(whole, part)| whole.contains(&*part)),
            Self::Not(part) => !holds(part),
            Self::All(parts) => parts.iter().all(holds),
            Self::Any(parts) => parts.iter().any(holds),
            _ => self.value(game, ply).is_some_and(|value| value != Datum::Truth(false)),
        }
    }

    /// None if it is missing.
    fn value<'a>(&'a self, game: &Subject<'a>, ply: Option<&PlySubject<'_>>) -> Option<Datum<'a>> {
        let as_number = |part: &'a Self| match part.value(game, ply)? {
            Datum::Number(number) => Some(number),
            Datum::Text(text) => number(&text),
            Datum::Truth(_) => None,
        };
        Some(match self {
            Self::Number(number) => Datum::Number(*number),
            Self::Text(text) => Datum::Text(text.into()),
            Self::Truth(truth) => Datum::Truth(*truth),
            Self::Name(selector) => {
                let mut scratch = String::new();
                match ply.and_then(|ply| selector.cell(ply, &mut scratch)) {
                    Some(cell) => datum(cell)?,
                    None => match selector.value(game) {
                        Value::Text(text) => Datum::Text(text),
                        other => datum(other.cell())?,
                    },
                }
            }
            Self::AsNumber(part) => Datum::Number(as_number(part)?),
            Self::Arithmetic(first, rest) => {
                let result = rest.iter().try_fold(as_number(first)?, |left, (sign, part)| {
                    let right = as_number(part)?;
                    Some(match sign {
                        '+' => left + right,
                        '-' => left - right,
                        '*' => left * right,
                        '/' => left / right,
                        _ => left % right,
                    })
                });
                Datum::Number(result.filter(|result| result.is_finite())?)
            }
            _ => Datum::Truth(self.holds(game, ply)),
        })
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn datum(cell: Cell<'_>) -> Option<Datum<'static>> {
    Some(match cell {
        Cell::Null => return None,
        Cell::Boolean(truth) => Datum::Truth(truth),
        _ => cell.number().map_or_else(|| Datum::Text(cell.to_plain().into()), Datum::Number),
    })
}
