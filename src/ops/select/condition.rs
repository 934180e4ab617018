use std::ops::RangeInclusive;

use super::test::{Comparison, Test};
use crate::field::person::NameQuery;
use crate::field::{Cost, Expression, Selector, Unit, fold};
use crate::read::date::{self, Date};
use crate::run::Record;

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
pub struct Condition(Test);

/// Why some text is no condition.
///
/// ```
/// let error = scoresheet::Condition::equals("colour", "white").unwrap_err();
/// assert!(error.to_string().contains("no field \"colour\""));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConditionError(String);

type Result<T> = std::result::Result<T, ConditionError>;

fn refusal(cause: impl ToString) -> ConditionError {
    ConditionError(cause.to_string())
}

impl Condition {
    fn compare(key: &str, comparison: Comparison) -> Result<Self> {
        Ok(Self(Test::Field(Selector::key(key).map_err(refusal)?, comparison)))
    }

    /// The whole value is this, in any case.
    ///
    /// ```
    /// assert!(scoresheet::Condition::equals("WhiteTitle", "gm").is_ok());
    /// ```
    pub fn equals(key: &str, value: &str) -> Result<Self> {
        Self::compare(key, Comparison::Equals(fold(value)))
    }

    /// Part of the value is this, in any case.
    ///
    /// ```
    /// assert!(scoresheet::Condition::contains("white", "алехин").is_ok());
    /// ```
    pub fn contains(key: &str, part: &str) -> Result<Self> {
        Self::compare(key, Comparison::Contains(fold(part)))
    }

    /// The value matches a regular expression.
    ///
    /// ```
    /// assert!(scoresheet::Condition::matches("event", "^Rated (Blitz|Bullet)").is_ok());
    /// ```
    pub fn matches(key: &str, pattern: &str) -> Result<Self> {
        Self::compare(key, Comparison::Matches(pattern.parse().map_err(refusal)?))
    }

    /// The value is a whole number in this range.
    ///
    /// ```
    /// assert!(scoresheet::Condition::between("year", 1950..=1959).is_ok());
    /// ```
    pub fn between(key: &str, range: RangeInclusive<i64>) -> Result<Self> {
        Self::compare(key, Comparison::Between(range))
    }

    /// The ECO code is `B90`, starts with `B`, or lies in `B20-B99`.
    ///
    /// ```
    /// assert!(scoresheet::Condition::eco("C99-B20").is_err());
    /// ```
    pub fn eco(range: &str) -> Result<Self> {
        Self::compare("eco", Comparison::Eco(range.parse().map_err(refusal)?))
    }

    /// The game was surely played within these dates, such as `2024`, `2024-03` or `09.03.2024`.
    ///
    /// ```
    /// assert!(scoresheet::Condition::played(Some("2024-03"), None).is_ok());
    /// ```
    pub fn played(from: Option<&str>, until: Option<&str>) -> Result<Self> {
        match (from.map(whole_date).transpose()?, until.map(whole_date).transpose()?) {
            (Some(from), Some(until)) if from.earliest() > until.latest() => {
                Err(refusal("--from is later than --until"))
            }
            (from, until) => Ok(Self(Test::Dates(from, until))),
        }
    }

    /// The game opens with these moves, in any notation.
    ///
    /// ```
    /// assert!(scoresheet::Condition::starts_with("1. e4 c5 2. Кf3").is_ok());
    /// ```
    pub fn starts_with(moves: &str) -> Result<Self> {
        Ok(Self(Test::StartsWith(Box::new(moves.parse().map_err(refusal)?))))
    }

    /// The main line reaches this position. Only pieces and the side to move are compared.
    ///
    /// ```
    /// assert!(scoresheet::Condition::reaches("W:WK46:BK5").is_ok());
    /// ```
    pub fn reaches(fen: &str) -> Result<Self> {
        Ok(Self(Test::Reaches(fen.parse().map_err(refusal)?)))
    }

    /// The main line reaches this material, for either colour. In draughts `M` is a man.
    ///
    /// ```
    /// assert!(scoresheet::Condition::material("KRP v KR").is_ok());
    /// ```
    pub fn material(balance: &str) -> Result<Self> {
        Ok(Self(Test::Material(balance.parse().map_err(refusal)?)))
    }

    /// Some position of the main line fits this board, in which `?` is any square and `*` any run.
    ///
    /// ```
    /// assert!(scoresheet::Condition::pattern("*/*/*/???N*/*/*/*/*").is_ok());
    /// ```
    pub fn pattern(board: &str) -> Result<Self> {
        Ok(Self(Test::Pattern(board.parse().map_err(refusal)?)))
    }

    /// The field or tag holds this name, whatever the accents, the script and the order of words.
    ///
    /// ```
    /// assert!(scoresheet::Condition::name("white", "Richard Reti", true).is_ok());
    /// ```
    pub fn name(key: &str, name: &str, whole_words: bool) -> Result<Self> {
        Self::compare(key, Comparison::Name(NameQuery::new(name, whole_words)))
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
        let parts = Expression::parse(text, unit).map_err(refusal)?.into_conjuncts();
        let (of_move, of_game): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| part.selectors().iter().any(|own| own.is_of_move()));
        let of_move = (!of_move.is_empty()).then_some(Test::OfMove(Expression::All(of_move)));
        Ok(Self(Test::All(of_game.into_iter().map(Test::Expression).chain(of_move).collect())))
    }

    /// The parts that must all hold.
    fn into_parts(self) -> Vec<Test> {
        match self.0 {
            Test::All(parts) => parts.into_iter().map(Self).flat_map(Self::into_parts).collect(),
            other => vec![other],
        }
    }

    /// Parts the conditions on games from those on single moves.
    pub(in crate::ops) fn by_unit(conditions: Vec<Self>) -> (Vec<Self>, Vec<Expression>) {
        let (mut of_game, mut of_move) = (Vec::new(), Vec::new());
        for test in conditions.into_iter().flat_map(Self::into_parts) {
            match test {
                Test::OfMove(expression) => of_move.push(expression),
                other => of_game.push(Self(other)),
            }
        }
        (of_game, of_move)
    }

    /// At least one of them holds.
    ///
    /// ```
    /// use scoresheet::Condition;
    ///
    /// let tal = Condition::any([Condition::contains("white", "Tal")?, Condition::contains("black", "Tal")?]);
    /// # Ok::<(), scoresheet::ConditionError>(())
    /// ```
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Test::Any(conditions.into_iter().map(|condition| condition.0).collect()))
    }

    /// Each of them holds.
    ///
    /// ```
    /// use scoresheet::Condition;
    ///
    /// let win = Condition::all([Condition::contains("white", "Tal")?, Condition::equals("result", "white")?]);
    /// # Ok::<(), scoresheet::ConditionError>(())
    /// ```
    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self(Test::All(conditions.into_iter().map(|condition| condition.0).collect()))
    }
}

fn whole_date(text: &str) -> Result<Date> {
    date::parse_strictly(text).ok_or_else(|| {
        refusal("expected a real date such as 2024, 2024-03, 2024-03-09 or 09.03.2024")
    })
}

/// Conditions that must all hold, the cheapest first.
pub struct Selection {
    tests: Vec<(Cost, Test)>,
    /// Whether moves and positions are looked for in variations too.
    pub in_variations: bool,
}

impl Selection {
    pub fn new(conditions: Vec<Condition>) -> Self {
        let mut tests: Vec<_> = conditions
            .into_iter()
            .flat_map(Condition::into_parts)
            .map(|test| (test.cost(), test))
            .collect();
        // Guesses about a game whose tags pass are reported, even if it is only counted.
        tests.push((Cost::Variant, Test::All(Vec::new())));
        tests.sort_by_key(|&(cost, _)| cost);
        Self { tests, in_variations: false }
    }

    pub fn tags(&self) -> Vec<Vec<String>> {
        let mut tags: Vec<_> = self.tests.iter().flat_map(|(_, test)| test.tags()).collect();
        tags.dedup();
        tags
    }

    pub fn holds(&self, record: &mut Record<'_>) -> bool {
        self.tests.iter().all(|(cost, test)| test.holds(&record.subject(*cost), self.in_variations))
    }
}
