use std::ops::RangeInclusive;

use super::{Definitions, Game};
use crate::field::person::NameQuery;
use crate::field::{Plies, Selector, Unit, fold};
use crate::model::Failure;
use crate::model::message::BadCondition;
use crate::select::{BoardTest, Expression, Orders, Scope, date_bound, regex};

/// Something that a [`Filter`](crate::Filter) asks of a game.
///
/// A key is the name of a [`Field`](crate::Field) of the game, or a tag: `WhiteTitle`, `tag:lower`.
/// A game without a value for it fails every comparison.
///
/// ```
/// use scoresheet::{Condition, Filter, Input, Options, Output};
///
/// let mut filter = Filter::default();
/// filter.conditions = vec![Condition::equals("ending", "checkmate")?, Condition::between("plies", 0..=4)?];
/// let input = Input::reader("1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n".as_bytes(), &Options::default());
/// assert_eq!(filter.run(input, Output::memory())?.lines, ["1 game selected of 2"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Condition(pub(crate) Expression);

/// Why some text is no condition.
///
/// ```
/// let error = scoresheet::Condition::equals("colour", "white").unwrap_err();
/// assert!(error.to_string().contains("no field \"colour\""));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConditionError(Failure);

impl From<ConditionError> for Failure {
    fn from(error: ConditionError) -> Self {
        error.0
    }
}

pub(super) fn refusal(cause: impl Into<Failure>) -> ConditionError {
    ConditionError(cause.into())
}

type Result<T> = std::result::Result<T, ConditionError>;

fn value(key: &str) -> Result<Box<Expression>> {
    Ok(Expression::Name(Selector::key(key).map_err(refusal)?).into())
}

fn parsed<T: std::str::FromStr<Err = BadCondition>>(text: &str) -> Result<T> {
    text.parse().map_err(refusal)
}

impl Condition {
    /// The whole value is this, in any case: `lower(key) == lower('value')`.
    pub fn equals(key: &str, wanted: &str) -> Result<Self> {
        Ok(Self(Expression::Compare(
            [Expression::Lower(value(key)?), Expression::Text(fold(wanted))].into(),
            Orders::EQUAL,
        )))
    }

    /// Part of the value is this, in any case: `lower('part') in lower(key)`.
    pub fn contains(key: &str, part: &str) -> Result<Self> {
        Ok(Self(Expression::Contains(
            [Expression::Lower(value(key)?), Expression::Text(fold(part))].into(),
        )))
    }

    /// The value matches a regular expression: `key ~ 'pattern'`.
    pub fn matches(key: &str, pattern: &str) -> Result<Self> {
        Ok(Self(Expression::Matches(value(key)?, regex(pattern).map_err(refusal)?)))
    }

    /// The value is a number in this range.
    pub fn between(key: &str, range: RangeInclusive<i64>) -> Result<Self> {
        let number = Expression::AsNumber(value(key)?);
        let bound = |(end, orders): (i64, _)| {
            Expression::Compare([number.clone(), Expression::Number(end as f64)].into(), orders)
        };
        let bounds = [(*range.start(), Orders::AT_LEAST), (*range.end(), Orders::AT_MOST)];
        Ok(Self(Expression::All(
            bounds
                .into_iter()
                .filter(|&(end, _)| end < i64::MAX || range.start() == range.end())
                .map(bound)
                .collect(),
        )))
    }

    /// The ECO code is `B90`, starts with `B`, or lies in `B20-B99`: `eco_in(eco, 'range')`.
    pub fn eco(range: &str) -> Result<Self> {
        Ok(Self(Expression::EcoIn(value("eco")?, parsed(range)?)))
    }

    /// The game was surely played within these dates, such as `2024`, `2024-03` or `09.03.2024`:
    /// `date >= 'from' and date <= 'until'`.
    pub fn played(from: Option<&str>, until: Option<&str>) -> Result<Self> {
        let [from, until] =
            [from, until].map(|text| text.map(date_bound).transpose().map_err(refusal));
        let (from, until, date) = (from?, until?, *value("date")?);
        if from.as_ref().zip(until.as_ref()).is_some_and(|(from, until)| from.start() > until.end())
        {
            return Err(refusal(BadCondition::DatesReversed));
        }
        let bounds =
            [(from.or(Some(i64::MIN..=i64::MIN)), Orders::AT_LEAST), (until, Orders::AT_MOST)];
        let compared = |(bound, orders): (Option<_>, _)| {
            Some(Expression::CompareDates([date.clone(), Expression::Date(bound?)].into(), orders))
        };
        Ok(Self(Expression::All(bounds.into_iter().filter_map(compared).collect())))
    }

    /// The game opens with these moves, in any notation: `starts_with('moves')`.
    pub fn starts_with(moves: &str) -> Result<Self> {
        Ok(Self(Expression::StartsWith(Box::new(parsed(moves)?))))
    }

    fn ever(test: BoardTest) -> Self {
        Self(Expression::Ever(Expression::Board(test).into()))
    }

    /// The main line reaches this position: `ever(position('fen'))`. Only pieces and the side to move are compared.
    pub fn reaches(fen: &str) -> Result<Self> {
        Ok(Self::ever(BoardTest::Position(parsed(fen)?)))
    }

    /// The main line reaches this material, such as `KRP v KR`, for either colour: `ever(material('balance'))`.
    /// In draughts `M` is a man.
    pub fn material(balance: &str) -> Result<Self> {
        Ok(Self::ever(BoardTest::Material(parsed(balance)?)))
    }

    /// Some position of the main line fits this board, in which `?` is any square and `*` any run of
    /// squares: `ever(pattern('board'))`.
    pub fn pattern(board: &str) -> Result<Self> {
        Ok(Self::ever(BoardTest::Pattern(parsed(board)?)))
    }

    /// The field or tag holds this name, whatever the accents, the script and the order of words:
    /// `named(key, 'name', whole_words)`.
    pub fn name(key: &str, name: &str, whole_words: bool) -> Result<Self> {
        Ok(Self(Expression::Named(value(key)?, NameQuery::new(name, whole_words))))
    }

    /// Whether it holds for a game.
    ///
    /// ```
    /// use scoresheet::{Condition, Games, Options};
    ///
    /// let text = "[White \"Réti, Richard\"]\n[ECO \"A09\"]\n[Date \"1924.03.22\"]\n\n1. Nf3 d5 2. c4 *";
    /// let game = Games::from_reader(text.as_bytes(), &Options::default()).next().unwrap()?;
    /// assert!(Condition::name("white", "Рети", true)?.holds(&game));
    /// assert!(Condition::all([Condition::eco("A")?, Condition::starts_with("1. Кf3")?]).holds(&game));
    /// assert!(!Condition::played(Some("1924-04"), None)?.holds(&game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn holds(&self, game: &Game) -> bool {
        game.replayed(|subject| self.0.holds(Scope::of_game(&Plies::new(subject))))
    }

    /// The same condition, with first moves, positions and material looked for in variations too.
    pub fn in_variations(self) -> Self {
        Self(Expression::InVariations(self.0.into()))
    }

    /// An expression as `--where` takes it. With [`Unit::Ply`] it may name the fields of a move,
    /// and holds if it does for some move; an export of moves then has just those.
    ///
    /// ```
    /// use scoresheet::{Condition, Unit};
    ///
    /// assert!(Condition::expression("white_elo - black_elo > 200 and not valid", Unit::Game).is_ok());
    /// let error = Condition::expression("spnt > 60", Unit::Ply).unwrap_err();
    /// assert!(error.to_string().contains("did you mean spent?"));
    /// ```
    pub fn expression(text: &str, unit: Unit) -> Result<Self> {
        Definitions::default().condition(text, unit)
    }

    /// At least one of them holds.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Expression::Any(conditions.into_iter().map(|condition| condition.0).collect()))
    }

    /// Each of them holds.
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Expression::All(conditions.into_iter().map(|condition| condition.0).collect()))
    }
}
