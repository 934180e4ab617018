//! From the name that a user gives to a field or a tag.

use std::borrow::Cow;

use super::definition::{Getter, PlyGetter};
use super::{Cell, Column, Cost, Field, OwnedCell, PlySubject, Subject, Type, Unit, game, ply};
use crate::model::message::BadCondition;
use crate::model::{Features, Game};

#[derive(Debug, Clone)]
pub enum Selector {
    Field(&'static Field),
    Tag(String),
    /// A tag that is read as an integer or a real number.
    Number(String, Type),
}

impl Field {
    /// The fields of a game, or those that only a move has.
    ///
    /// ```
    /// use scoresheet::{Field, Unit};
    ///
    /// assert!(Field::all(Unit::Ply).iter().any(|field| field.name == "clock"));
    /// ```
    pub fn all(unit: Unit) -> &'static [Self] {
        match unit {
            Unit::Game => game::FIELDS,
            Unit::Ply => ply::FIELDS,
        }
    }
}

impl Selector {
    /// Tags start with a capital, so a mistyped column is not taken for a tag that no game has.
    pub fn parse(name: &str, unit: Unit) -> Result<Self, BadCondition> {
        if let Some(tag) =
            name.strip_prefix("tag:").or(name.starts_with(char::is_uppercase).then_some(name))
        {
            return Ok(match tag.rsplit_once(':') {
                Some((tag, "integer" | "int")) => Self::Number(tag.to_owned(), Type::Integer),
                Some((tag, "real")) => Self::Number(tag.to_owned(), Type::Real),
                _ => Self::Tag(tag.to_owned()),
            });
        }
        let all = ply::FIELDS.iter().filter(|_| unit == Unit::Ply).chain(game::FIELDS);
        let wanted = name.replace('-', "_");
        all.clone()
            .find(|field| field.name.eq_ignore_ascii_case(&wanted))
            .map(Self::Field)
            .ok_or_else(|| {
                let nearest = all
                    .map(|field| field.name)
                    .min_by_key(|own| strsim::damerau_levenshtein(own, &wanted))
                    .unwrap_or_default();
                BadCondition::UnknownField { name: name.to_owned(), nearest }
            })
    }

    /// A field or tag that games can be compared or grouped by.
    pub fn key(name: &str) -> Result<Self, BadCondition> {
        let selector = Self::parse(name, Unit::Game)?;
        let is_tag_name = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || "_-+#:".contains(c))
        };
        match &selector {
            // Such as the `TimeControl>` of `TimeControl>=300`.
            Self::Tag(name) if !is_tag_name(name) => {
                Err(BadCondition::BadTagName { name: name.clone() })
            }
            _ if selector.cost() == Cost::Place => {
                Err(BadCondition::OnlyColumn { name: name.to_owned() })
            }
            _ => Ok(selector),
        }
    }

    pub fn column(&self) -> Column {
        match self {
            Self::Field(field) => Column {
                has_terms: field.values.is_some() || field.kind == Type::Boolean,
                ..Column::new(field.name, field.kind)
            },
            Self::Tag(name) => Column::new(name, Type::Text),
            Self::Number(name, kind) => Column::new(name, *kind),
        }
    }

    /// All that it can hold, if that is a few names.
    pub fn values(&self) -> Option<Vec<&'static str>> {
        if let Self::Field(field) = self { field.values.map(|values| values()) } else { None }
    }

    /// Whether it is one of these fields.
    pub fn is_among(&self, names: &[&str]) -> bool {
        matches!(self, Self::Field(field) if names.contains(&field.name))
    }

    /// Whether its text stands for a date.
    pub fn is_date(&self) -> bool {
        matches!(self, Self::Tag(name) if name.to_ascii_lowercase().ends_with("date"))
            || self.is_among(&["date", "iso_date", "timestamp", "played_at"])
    }

    pub const fn is_of_move(&self) -> bool {
        matches!(self, Self::Field(Field { getter: Getter::Ply(_), .. }))
    }

    pub fn cost(&self) -> Cost {
        if let Self::Field(field) = self { field.cost } else { Cost::Tags }
    }

    /// The tags of which a game needs one to have a value, where that is worth a warning.
    pub fn tags(&self) -> Vec<String> {
        match self {
            Self::Field(field) => field.tags.iter().map(|&name| name.to_owned()).collect(),
            Self::Tag(name) | Self::Number(name, _) => vec![name.clone()],
        }
    }

    /// Null for a field of a move.
    pub fn value<'a>(&self, subject: &Subject<'a>) -> OwnedCell<'a> {
        match self {
            Self::Field(Field { getter: Getter::Game(value), .. }) => value(subject),
            Self::Field(_) => OwnedCell::Cell(Cell::Null),
            Self::Tag(name) => OwnedCell::text(subject.game.value_named(name)),
            Self::Number(name, kind) => OwnedCell::Cell(match (subject.game.stated(name), kind) {
                (None, _) => Cell::Null,
                (Some(value), Type::Integer) => Cell::integer(value.parse::<i64>().ok()),
                (Some(value), _) => value
                    .parse()
                    .ok()
                    .filter(|real: &f64| real.is_finite())
                    .map_or(Cell::Null, Cell::Real),
            }),
        }
    }

    /// None unless it is a field of a move. `text` must be empty.
    #[inline]
    pub fn cell<'t>(&self, subject: &PlySubject<'_>, text: &'t mut String) -> Option<Cell<'t>> {
        self.is_of_move()
            .then(|| self.ply_getter(subject.game).map_or(Cell::Null, |get| get(subject, text)))
    }

    /// None unless the value can differ between the moves of this game.
    #[inline]
    pub fn ply_getter(&self, game: Game<'_>) -> Option<PlyGetter> {
        let Self::Field(&Field { getter: Getter::Ply(getter), is_in_comments, .. }) = *self else {
            return None;
        };
        (!is_in_comments || game.features.has(Features::COMMENT)).then_some(getter)
    }
}

impl<'a> Subject<'a> {
    pub fn text(&self, field: &str) -> Option<Cow<'a, str>> {
        let found = game::FIELDS.iter().find(|other| other.name == field);
        debug_assert!(found.is_some(), "{field}");
        Selector::Field(found?).value(self).into_text()
    }
}
