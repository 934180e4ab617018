//! The functions of the language. Each flag of `filter` is short for one of them, or for a comparison.

use std::str::FromStr;

use super::expression::Aggregate;
use super::pieces::PieceCount;
use super::types::{Checked, OperandType, TypeFault, Typed, check_square};
use super::{BoardTest, Expression};
use crate::field::Unit;
use crate::field::person::NameQuery;
use crate::model::message::BadCondition;

/// Each name, and how a call is written.
const FORMS: [(&str, &str); 20] = [
    ("abs", "abs(balance)"),
    ("all", "all(balance == 0)"),
    ("any", "any(capture and piece == 'queen')"),
    ("at", "at(16, balance != 0)"),
    ("count", "count(check)"),
    ("eco_in", "eco_in(eco, 'B20-B99')"),
    ("ever", "ever(material('KRP v KR'))"),
    ("first", "first(captured == 'queen')"),
    ("if", "if(side == 'white', balance, -balance)"),
    ("lower", "lower(event)"),
    ("material", "material('KRP v KR')"),
    ("named", "named(white, 'Tal')"),
    ("next", "next(capture), or next(capture, 2)"),
    ("on", "on('d5')"),
    ("pattern", "pattern('*/*/*/???N*/*/*/*/*')"),
    ("pieces", "pieces('Qq'), or pieces('B', 'light')"),
    ("position", "position('8/8/4k3/8/8/4K3/4P3/8 w')"),
    ("previous", "previous(check), or previous(check, 2)"),
    ("starts_with", "starts_with('1. e4 c5')"),
    ("streak", "streak(balance <= -3)"),
];

const MAX_DISTANCE: f64 = 1000.0;

pub(super) fn form(name: &str) -> Result<&'static str, BadCondition> {
    let found = FORMS.iter().find(|(own, _)| *own == name).map(|&(_, form)| form);
    found.ok_or_else(|| BadCondition::UnknownFunction {
        name: name.to_owned(),
        all: FORMS.map(|(own, _)| own).join(", "),
    })
}

pub(super) fn needs_ply(name: &str) -> bool {
    matches!(name, "next" | "previous")
}

/// None if the argument is about the same as the call.
pub(super) fn unit_of_argument(name: &str, index: usize, is_last: bool) -> Option<Unit> {
    match name {
        "any" | "all" | "count" | "first" | "streak" => Some(Unit::Ply),
        "at" if index > 0 || is_last => Some(Unit::Ply),
        "ever" => Some(Unit::Game),
        _ => None,
    }
}

/// `source` is the whole call.
pub(super) fn call<'a>(
    name: &str,
    arguments: &[Typed<'a>],
    source: &'a str,
) -> Checked<'a, (Expression, OperandType)> {
    use OperandType::{Number, Tag, Text, Truth};
    let misuse = || {
        TypeFault(
            form(name).map_or_else(|unknown| unknown, |form| BadCondition::Arguments { form }),
            source,
        )
    };
    let quoted = |argument: &Typed<'a>| match &argument.expression {
        Expression::Text(text) => Ok((text.clone(), argument.source)),
        _ => Err(misuse()),
    };
    let over = |aggregate, condition: &Typed<'a>| {
        Ok(Expression::OverPlies(aggregate, condition.as_condition()?.into()))
    };
    Ok(match (name, arguments) {
        ("any", [condition]) => (over(Aggregate::Any, condition)?, Truth),
        ("all", [condition]) => (over(Aggregate::All, condition)?, Truth),
        ("count", [condition]) => (over(Aggregate::Count, condition)?, Number),
        ("first", [condition]) => (over(Aggregate::First, condition)?, Number),
        ("streak", [condition]) => (over(Aggregate::Streak, condition)?, Number),
        ("ever", [condition]) => (Expression::Ever(condition.as_condition()?.into()), Truth),
        ("at", [ply, value]) => {
            (Expression::At([ply.as_number()?, value.expression.clone()].into()), value.kind)
        }
        ("next" | "previous", [value, rest @ ..]) => {
            let plies = match rest {
                [] => 1,
                &[Typed { expression: Expression::Number(plies @ 1.0..=MAX_DISTANCE), .. }]
                    if plies.fract() == 0.0 =>
                {
                    plies as isize
                }
                _ => return Err(misuse()),
            };
            (
                Expression::Beside(
                    if name == "next" { plies } else { -plies },
                    value.expression.clone().into(),
                ),
                value.kind,
            )
        }
        ("abs", [number]) => (Expression::Absolute(number.as_number()?.into()), Number),
        ("lower", [text]) => (Expression::Lower(text.as_text()?.into()), Text),
        ("if", [condition, one, other]) => {
            let (one, other, kind) = match (one.kind, other.kind) {
                (Number, Number | Tag) | (Tag, Number) => {
                    (one.as_number()?, other.as_number()?, Number)
                }
                (Text | Tag, Text) | (Text, Tag) => (one.as_text()?, other.as_text()?, Text),
                (kind, other_kind) if kind == other_kind => {
                    (one.expression.clone(), other.expression.clone(), kind)
                }
                _ => return Err(TypeFault(BadCondition::MixedBranches, source)),
            };
            (Expression::If([condition.as_condition()?, one, other].into()), kind)
        }
        ("named", [player, wanted, rest @ ..]) => {
            let is_whole = match rest {
                [] => false,
                &[Typed { expression: Expression::Truth(is_whole), .. }] => is_whole,
                _ => return Err(misuse()),
            };
            let query = NameQuery::new(&quoted(wanted)?.0, is_whole);
            (Expression::Named(player.as_text()?.into(), query), Truth)
        }
        ("eco_in", [code, range]) => {
            let range = parsed(quoted(range)?)?;
            (Expression::EcoIn(code.as_text()?.into(), range), Truth)
        }
        ("starts_with", [moves]) => {
            (Expression::StartsWith(Box::new(parsed(quoted(moves)?)?)), Truth)
        }
        ("material", [text]) => {
            (Expression::Board(BoardTest::Material(parsed(quoted(text)?)?)), Truth)
        }
        ("pattern", [text]) => {
            (Expression::Board(BoardTest::Pattern(parsed(quoted(text)?)?)), Truth)
        }
        ("position", [text]) => {
            (Expression::Board(BoardTest::Position(parsed(quoted(text)?)?)), Truth)
        }
        ("on", [square]) if square.kind != Truth => {
            if let Expression::Text(text) = &square.expression {
                check_square(text).map_err(|cause| TypeFault(cause, square.source))?;
            }
            (Expression::On(square.expression.clone().into()), Text)
        }
        ("pieces", [letters, rest @ ..]) if rest.len() < 2 => {
            let (letters, place) = quoted(letters)?;
            let mut count = PieceCount::new(&letters).map_err(|cause| TypeFault(cause, place))?;
            for area in rest {
                let text = if let Expression::Number(rank) = area.expression {
                    rank.to_string()
                } else {
                    quoted(area)?.0
                };
                count = count.within(&text).map_err(|cause| TypeFault(cause, area.source))?;
            }
            (Expression::Pieces(count), Number)
        }
        _ => return Err(misuse()),
    })
}

fn parsed<'a, T: FromStr<Err = BadCondition>>((text, source): (String, &'a str)) -> Checked<'a, T> {
    text.parse().map_err(|cause| TypeFault(cause, source))
}
