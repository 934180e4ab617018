//! What a condition asks of a game.

use std::ops::RangeInclusive;

use regex::Regex;

use super::eco::EcoRange;
use super::material::Material;
use super::opening::Opening;
use super::pattern::Pattern;
use super::position::Target;
use crate::field::person::NameQuery;
use crate::field::{Cost, Expression, PlySubject, Selector, Subject, Value, fold};
use crate::read::date::{self, Date};
use crate::read::evaluation;
use crate::replay::{Board, Visit};

#[derive(Debug, Clone)]
pub enum Test {
    Field(Selector, Comparison),
    /// From and until.
    Dates(Option<Date>, Option<Date>),
    StartsWith(Box<Opening>),
    Reaches(Target),
    Material(Material),
    Pattern(Pattern),
    Expression(Expression),
    /// It holds for some move.
    OfMove(Expression),
    Any(Vec<Test>),
    All(Vec<Test>),
}

/// Texts are folded already.
#[derive(Debug, Clone)]
pub enum Comparison {
    Equals(String),
    Contains(String),
    Matches(Regex),
    Between(RangeInclusive<i64>),
    Eco(EcoRange),
    Name(NameQuery),
}

impl Test {
    pub fn cost(&self) -> Cost {
        match self {
            Self::Field(selector, _) => selector.cost(),
            Self::Dates(..) => Cost::Tags,
            Self::StartsWith(_)
            | Self::Reaches(_)
            | Self::Material(_)
            | Self::Pattern(_)
            | Self::OfMove(_) => Cost::Replay,
            Self::Expression(expression) => expression.cost(),
            Self::Any(tests) | Self::All(tests) => {
                tests.iter().map(Self::cost).max().unwrap_or(Cost::Tags)
            }
        }
    }

    /// The tags that it looks at. Of the names in one entry, any will do.
    pub fn tags(&self) -> Vec<Vec<String>> {
        match self {
            Self::Field(selector, _) => vec![selector.tags()],
            Self::Dates(..) => vec![["Date", "UTCDate", "Data"].map(str::to_owned).into()],
            Self::Any(tests) | Self::All(tests) => tests.iter().flat_map(Self::tags).collect(),
            Self::Expression(expression) | Self::OfMove(expression) => {
                expression.selectors().into_iter().map(Selector::tags).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn holds(&self, subject: &Subject<'_>, in_variations: bool) -> bool {
        let replay = &subject.judge.replay;
        let ever = |test: &dyn Fn(&Board) -> bool| {
            let mut found = replay.start.as_ref().is_some_and(test);
            match in_variations {
                true => replay.each_token(subject.game, |visit| {
                    found = found || matches!(visit, Visit::Move(ply) if test(ply.after))
                }),
                false => replay.each_ply(subject.game, |_, ply| found = found || test(ply.after)),
            }
            found
        };
        match self {
            Self::Field(selector, comparison) => comparison.holds(selector.value(subject)),
            Self::Dates(from, until) => date::of(subject.game).is_some_and(|date| {
                from.is_none_or(|from| from.earliest() <= date.earliest())
                    && until.is_none_or(|until| date.latest() <= until.latest())
            }),
            Self::StartsWith(opening) if in_variations => {
                opening.starts_a_line(subject.game, replay)
            }
            Self::StartsWith(opening) => opening.starts(subject.game, replay),
            Self::Reaches(target) => ever(&|board| target.stands_on(board)),
            Self::Material(material) => ever(&|board| material.stands_on(board)),
            Self::Pattern(pattern) => ever(&|board| pattern.stands_on(board)),
            Self::Expression(expression) => expression.holds(subject, None),
            Self::OfMove(expression) => {
                let (Subject { game, judge, .. }, mut found) = (*subject, false);
                let style = evaluation::Style::of(game);
                replay.each_ply(game, |index, ply| {
                    found = found
                        || expression.holds(
                            subject,
                            Some(&PlySubject { game, judge, style, index, ply, variation: [0; 2] }),
                        )
                });
                found
            }
            Self::Any(tests) => tests.iter().any(|test| test.holds(subject, in_variations)),
            Self::All(tests) => tests.iter().all(|test| test.holds(subject, in_variations)),
        }
    }
}

impl Comparison {
    fn holds(&self, value: Value<'_>) -> bool {
        if let (Self::Between(range), Some(number)) = (self, value.cell().number()) {
            return (*range.start() as f64..=*range.end() as f64).contains(&number);
        }
        value.into_text().is_some_and(|text| match self {
            Self::Equals(wanted) => fold(&text) == *wanted,
            Self::Contains(part) => fold(&text).contains(part),
            Self::Matches(pattern) => pattern.is_match(&text),
            Self::Between(range) => text.trim().parse().is_ok_and(|number| range.contains(&number)),
            Self::Eco(range) => range.holds(&text),
            Self::Name(query) => query.matches(&text),
        })
    }
}
