//! The functions of the language. Each flag of `filter` is short for one of them, or for a comparison.

use std::str::FromStr;

use super::types::{Checked, OperandType, TypeFault, Typed};
use super::{BoardTest, Expression};
use crate::field::person::NameQuery;
use crate::model::message::BadCondition;

/// Each name, and how a call is written.
const FORMS: [(&str, &str); 9] = [
    ("any", "any(capture and piece == 'queen')"),
    ("eco_in", "eco_in(eco, 'B20-B99')"),
    ("ever", "ever(material('KRP v KR'))"),
    ("lower", "lower(event)"),
    ("material", "material('KRP v KR')"),
    ("named", "named(white, 'Tal')"),
    ("pattern", "pattern('*/*/*/???N*/*/*/*/*')"),
    ("position", "position('8/8/4k3/8/8/4K3/4P3/8 w')"),
    ("starts_with", "starts_with('1. e4 c5')"),
];

pub(super) fn form(name: &str) -> Result<&'static str, BadCondition> {
    let found = FORMS.iter().find(|(own, _)| *own == name).map(|&(_, form)| form);
    found.ok_or_else(|| BadCondition::UnknownFunction {
        name: name.to_owned(),
        all: FORMS.map(|(own, _)| own).join(", "),
    })
}

/// `source` is the whole call.
pub(super) fn call<'a>(
    name: &str,
    arguments: &[Typed<'a>],
    source: &'a str,
) -> Checked<'a, (Expression, OperandType)> {
    let misuse = || {
        TypeFault(
            form(name).map_or_else(|unknown| unknown, |form| BadCondition::Arguments { form }),
            source,
        )
    };
    let last_text = arguments.iter().rev().find_map(|argument| match &argument.expression {
        Expression::Text(text) => Some((text.as_str(), argument.source)),
        _ => None,
    });
    let test = match (name, arguments, last_text) {
        ("lower", [text], _) => {
            return Ok((Expression::Lower(text.as_text()?.into()), OperandType::Text));
        }
        ("any", [condition], _) => Expression::AnyMove(condition.as_condition()?.into()),
        ("ever", [condition], _) => Expression::Ever(condition.as_condition()?.into()),
        ("named", [player, _], Some((name, _))) => {
            Expression::Named(player.as_text()?.into(), NameQuery::new(name, false))
        }
        (
            "named",
            [player, _, Typed { expression: Expression::Truth(whole), .. }],
            Some((name, _)),
        ) => Expression::Named(player.as_text()?.into(), NameQuery::new(name, *whole)),
        ("eco_in", [code, _], Some(text)) => {
            Expression::EcoIn(code.as_text()?.into(), parsed(text)?)
        }
        ("starts_with", [_], Some(text)) => Expression::StartsWith(Box::new(parsed(text)?)),
        ("material", [_], Some(text)) => Expression::Board(BoardTest::Material(parsed(text)?)),
        ("pattern", [_], Some(text)) => Expression::Board(BoardTest::Pattern(parsed(text)?)),
        ("position", [_], Some(text)) => Expression::Board(BoardTest::Position(parsed(text)?)),
        _ => return Err(misuse()),
    };
    // What is looked for comes second, and in quotes.
    match (&test, arguments) {
        (Expression::Named(..) | Expression::EcoIn(..), [_, wanted, ..])
            if !matches!(wanted.expression, Expression::Text(_)) =>
        {
            Err(misuse())
        }
        _ => Ok((test, OperandType::Truth)),
    }
}

fn parsed<'a, T: FromStr<Err = BadCondition>>((text, source): (&str, &'a str)) -> Checked<'a, T> {
    text.parse().map_err(|cause| TypeFault(cause, source))
}
