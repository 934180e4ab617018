//! What an expression says of a game, or of one of its moves.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{BoardTest, Expression, Orders};
use crate::field::{Cell, OwnedCell, PlySubject, Subject, fold};
use crate::read::{date, evaluation};
use crate::replay::{Board, Visit};

/// What an expression is evaluated on.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    game: &'a Subject<'a>,
    ply: Option<&'a PlySubject<'a>>,
    board: Option<&'a Board>,
    /// Whether first moves and positions are looked for in variations too.
    in_variations: bool,
}

impl<'a> Scope<'a> {
    pub const fn of_game(game: &'a Subject<'a>, in_variations: bool) -> Self {
        Self { game, ply: None, board: None, in_variations }
    }

    pub const fn of_move(game: &'a Subject<'a>, ply: &'a PlySubject<'a>) -> Self {
        Self { game, ply: Some(ply), board: Some(ply.ply.after), in_variations: false }
    }
}

#[derive(PartialEq, PartialOrd)]
enum Operand<'a> {
    Number(f64),
    Text(Cow<'a, str>),
    Truth(bool),
}

impl Expression {
    pub fn holds(&self, scope: Scope<'_>) -> bool {
        let (Subject { game, judge, .. }, holds) = (*scope.game, |part: &Self| part.holds(scope));
        match self {
            Self::Compare(pair, orders) => {
                let order = || match [pair[0].value(scope)?, pair[1].value(scope)?] {
                    // Two tags that are numbers compare as numbers.
                    [Operand::Text(one), Operand::Text(other)]
                        if orders.is_ordering()
                            && pair.iter().all(|part| matches!(part, Self::Name(_)))
                            && let Some((one, other)) = number(&one).zip(number(&other)) =>
                    {
                        one.partial_cmp(&other)
                    }
                    [one, other] => one.partial_cmp(&other),
                };
                order().is_some_and(|order| orders.0[(order as i8 + 1) as usize])
            }
            &Self::CompareDates(ref pair, Orders([allows_less, allows_equal, allows_greater])) => {
                pair[0].seconds(scope).zip(pair[1].seconds(scope)).is_some_and(|(one, other)| {
                    (allows_less || one.start() >= other.start())
                        && (allows_equal || one.end() < other.start() || one.start() > other.end())
                        && (allows_greater || one.end() <= other.end())
                })
            }
            Self::Matches(part, pattern) => {
                part.text(scope).is_some_and(|text| pattern.is_match(&text))
            }
            Self::Contains(pair) => pair[0]
                .text(scope)
                .zip(pair[1].text(scope))
                .is_some_and(|(whole, part)| whole.contains(&*part)),
            Self::Named(part, query) => part.text(scope).is_some_and(|name| query.matches(&name)),
            Self::EcoIn(part, range) => part.text(scope).is_some_and(|code| range.holds(&code)),
            Self::StartsWith(moves) if scope.in_variations => {
                moves.starts_a_line(game, &judge.replay)
            }
            Self::StartsWith(moves) => moves.starts(game, &judge.replay),
            Self::Board(test) => {
                scope.board.or(judge.replay.end.as_ref()).is_some_and(|board| test.holds(board))
            }
            Self::Ever(part) => part.ever_holds(scope),
            Self::AnyMove(part) | Self::OfMove(part) => {
                let (style, mut found) = (evaluation::EvaluationStyle::from_game(game), false);
                judge.replay.each_ply(game, |index, ply| {
                    let ply = PlySubject { game, judge, style, index, ply, variation: [0; 2] };
                    found = found || part.holds(Scope::of_move(scope.game, &ply));
                });
                found
            }
            Self::Not(part) => !holds(part),
            Self::All(parts) => parts.iter().all(holds),
            Self::Any(parts) => parts.iter().any(holds),
            _ => self.value(scope).is_some_and(|value| value != Operand::Truth(false)),
        }
    }

    fn ever_holds(&self, scope: Scope<'_>) -> bool {
        let (game, replay) = (scope.game.game, &scope.game.judge.replay);
        let test = |board: &Board| match self {
            Self::Board(test) => test.holds(board),
            _ => self.holds(Scope { board: Some(board), ..scope }),
        };
        let mut found = replay.start.as_ref().is_some_and(test);
        match scope.in_variations {
            true => replay.each_token(game, |visit| {
                found = found || matches!(visit, Visit::Move(ply) if test(ply.after))
            }),
            false => replay.each_ply(game, |_, ply| found = found || test(ply.after)),
        }
        found
    }

    fn seconds(&self, scope: Scope<'_>) -> Option<RangeInclusive<i64>> {
        match self {
            Self::Date(seconds) => Some(seconds.clone()),
            // UTCDate stands in for a missing Date.
            Self::Name(name) if name.is_among(&["date"]) => {
                Some(date::of_game(scope.game.game)?.seconds())
            }
            _ => date::seconds(&self.text(scope)?),
        }
    }

    fn text<'a>(&'a self, scope: Scope<'a>) -> Option<Cow<'a, str>> {
        Some(match self.value(scope)? {
            Operand::Text(text) => text,
            Operand::Number(number) => number.to_string().into(),
            Operand::Truth(truth) => truth.to_string().into(),
        })
    }

    /// None if it is missing.
    fn value<'a>(&'a self, scope: Scope<'a>) -> Option<Operand<'a>> {
        let as_number = |part: &'a Self| match part.value(scope)? {
            Operand::Number(number) => Some(number),
            Operand::Text(text) => number(&text),
            Operand::Truth(_) => None,
        };
        Some(match self {
            Self::Number(number) => Operand::Number(*number),
            Self::Text(text) => Operand::Text(text.into()),
            Self::Truth(truth) => Operand::Truth(*truth),
            Self::Date(seconds) => Operand::Number(*seconds.start() as f64),
            Self::Name(selector) => {
                let mut scratch = String::new();
                match scope.ply.and_then(|ply| selector.cell(ply, &mut scratch)) {
                    Some(cell) => operand(cell)?,
                    None => match selector.value(scope.game) {
                        OwnedCell::Text(text) => Operand::Text(text),
                        other => operand(other.cell())?,
                    },
                }
            }
            Self::AsNumber(part) => Operand::Number(as_number(part)?),
            Self::Lower(part) => Operand::Text(fold(&part.text(scope)?).into()),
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
                Operand::Number(result.filter(|result| result.is_finite())?)
            }
            _ => Operand::Truth(self.holds(scope)),
        })
    }
}

impl BoardTest {
    #[inline]
    fn holds(&self, board: &Board) -> bool {
        match self {
            Self::Position(position) => position.stands_on(board),
            Self::Material(material) => material.stands_on(board),
            Self::Pattern(pattern) => pattern.stands_on(board),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn operand(cell: Cell<'_>) -> Option<Operand<'static>> {
    Some(match cell {
        Cell::Null => return None,
        Cell::Boolean(truth) => Operand::Truth(truth),
        _ => cell.number().map_or_else(|| Operand::Text(cell.to_plain().into()), Operand::Number),
    })
}
