//! What a row of the two tables of fields holds.

use shakmaty::Color;

use super::repertoire::BookExit;
use super::{Cell, OwnedCell, PlySubject, Subject, Type};
use crate::model::named_enum;

named_enum! {
    /// What a row stands for.
    ///
    /// ```
    /// assert_eq!("moves".parse(), Ok(scoresheet::Unit::Ply));
    /// ```
    #[derive(Default)]
    pub enum Unit {
        #[default]
        Game = "games",
        Ply = "moves",
    }
}

/// What has to be done to a game before a field can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Tags,
    /// Finding the variant, which says who moves first.
    Variant,
    Replay,
    /// Counting what comes before the game, so that it can only be a column.
    Place,
}

/// A named value of a game or a move.
///
/// ```
/// use scoresheet::{Field, Unit};
///
/// let plies = Field::all(Unit::Game).iter().find(|field| field.name == "plies").unwrap();
/// assert!(plies.help.contains("legal"));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Field {
    /// As columns, conditions and groups call it.
    pub name: &'static str,
    /// What it holds, on one line.
    pub help: &'static str,
    pub(crate) kind: Type,
    pub(crate) cost: Cost,
    /// If no game has one of these tags, a condition on the field earns a warning.
    pub(super) tags: &'static [&'static str],
    /// All that it can hold, if that is a few names.
    pub(super) values: Option<fn() -> Vec<&'static str>>,
    /// Whether it is null throughout a game without comments.
    pub(super) is_in_comments: bool,
    pub(super) getter: Getter,
}

#[derive(Debug, Clone, Copy)]
pub enum Getter {
    Game(for<'a> fn(&Subject<'a>) -> OwnedCell<'a>),
    Ply(PlyGetter),
    /// It needs the side that a player has.
    Player(for<'a> fn(&Subject<'a>, Color) -> OwnedCell<'a>),
    /// It needs a repertoire.
    Book(for<'a> fn(&Subject<'a>, &BookExit<'_>) -> OwnedCell<'a>),
}

/// Builds any text in the string, which must be empty.
pub type PlyGetter = for<'t> fn(&PlySubject<'_>, &'t mut String) -> Cell<'t>;

impl Field {
    pub(super) const fn new(
        name: &'static str,
        kind: Type,
        cost: Cost,
        help: &'static str,
        getter: Getter,
    ) -> Self {
        Self { name, help, kind, cost, tags: &[], values: None, is_in_comments: false, getter }
    }

    pub(super) const fn of_game(
        name: &'static str,
        kind: Type,
        cost: Cost,
        help: &'static str,
        value: for<'a> fn(&Subject<'a>) -> OwnedCell<'a>,
    ) -> Self {
        Self::new(name, kind, cost, help, Getter::Game(value))
    }

    pub(super) const fn of_ply(
        name: &'static str,
        kind: Type,
        help: &'static str,
        cell: PlyGetter,
    ) -> Self {
        Self::new(name, kind, Cost::Replay, help, Getter::Ply(cell))
    }

    pub(super) const fn in_comments(self) -> Self {
        Self { is_in_comments: true, ..self }
    }

    pub(super) const fn one_of(self, values: fn() -> Vec<&'static str>) -> Self {
        Self { values: Some(values), ..self }
    }

    /// `text`, `integer`, `real`, `boolean`, `date` or `timestamp`.
    ///
    /// ```
    /// assert_eq!(scoresheet::Field::all(scoresheet::Unit::Ply)[0].type_name(), "integer");
    /// ```
    pub const fn type_name(&self) -> &'static str {
        self.kind.name()
    }

    pub(super) const fn needing(self, tags: &'static [&'static str]) -> Self {
        Self { tags, ..self }
    }
}
