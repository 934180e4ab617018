//! From the name that a user gives to a field or a tag.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::definition::{Getter, PlyGetter};
use super::{
    Cell, Column, Cost, Field, OwnedCell, PlayerQuery, PlySubject, Repertoire, Subject, Type, Unit,
    game, player, ply, repertoire,
};
use crate::model::message::BadCondition;
use crate::model::{Features, Game};

#[derive(Debug, Clone)]
pub enum Selector {
    Field(&'static Field),
    Tag(String),
    /// A tag that is read as an integer or a real number.
    Number(String, Type),
    Defined(Arc<DefinedField>),
}

/// The fields that need a player or a repertoire.
pub static VIEW_FIELDS: LazyLock<Vec<Field>> =
    LazyLock::new(|| [player::FIELDS, repertoire::FIELDS].concat());

/// A field whose meaning the user has given.
pub struct DefinedField {
    pub column: Column,
    pub cost: Cost,
    pub values: Option<Vec<&'static str>>,
    /// The fields and tags that it reads.
    pub parts: Vec<Selector>,
    pub getter: DefinedGetter,
}

type DefinedGameGetter = dyn for<'a> Fn(&Subject<'a>) -> OwnedCell<'a> + Send + Sync;
type DefinedPlyGetter = dyn for<'t> Fn(&PlySubject<'_>, &'t mut String) -> Cell<'t> + Send + Sync;

pub enum DefinedGetter {
    Game(Box<DefinedGameGetter>),
    Ply(Box<DefinedPlyGetter>),
}

impl std::fmt::Debug for DefinedField {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.column.name)
    }
}

// A getter only reads what it holds, so a panic cannot leave it half changed.
impl std::panic::RefUnwindSafe for DefinedField {}

/// What reads a field of a move.
#[derive(Clone, Copy)]
pub enum PlyReader<'a> {
    Field(PlyGetter),
    Defined(&'a DefinedPlyGetter),
}

impl PlyReader<'_> {
    /// `text` must be empty.
    #[inline(always)]
    pub fn read<'t>(self, subject: &PlySubject<'_>, text: &'t mut String) -> Cell<'t> {
        match self {
            Self::Field(get) => get(subject, text),
            Self::Defined(get) => get(subject, text),
        }
    }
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
        let (all, wanted) = (
            ply::FIELDS.iter().filter(|_| unit == Unit::Ply).chain(game::FIELDS),
            name.replace('-', "_"),
        );
        let (is_it, name) =
            (|field: &&Field| field.name.eq_ignore_ascii_case(&wanted), name.to_owned());
        all.clone().find(is_it).map(Self::Field).ok_or_else(|| {
            match VIEW_FIELDS.iter().chain(ply::FIELDS).find(is_it).map(|field| field.getter) {
                Some(Getter::Player(_)) => BadCondition::NoPlayer { name },
                Some(Getter::Book(_)) => BadCondition::NoRepertoire { name },
                Some(_) => BadCondition::OfMove { name },
                None => {
                    let names = all.chain(&*VIEW_FIELDS).map(|field| field.name);
                    let nearest = names.min_by_key(|own| strsim::damerau_levenshtein(own, &wanted));
                    BadCondition::UnknownField {
                        name,
                        nearest: nearest.unwrap_or_default().to_owned(),
                    }
                }
            }
        })
    }

    /// One of `VIEW_FIELDS`, if what it needs is given.
    pub fn of_view(
        name: &str,
        player: Option<&Arc<PlayerQuery>>,
        book: Option<&Arc<Repertoire>>,
    ) -> Option<Self> {
        let field = VIEW_FIELDS.iter().find(|field| field.name == name)?;

        let getter: Box<DefinedGameGetter> = match (field.getter, player.cloned(), book.cloned()) {
            (Getter::Player(get), Some(player), _) => Box::new(move |of| {
                player.side(of).map_or(OwnedCell::Cell(Cell::Null), |side| get(of, side))
            }),
            (Getter::Book(get), _, Some(book)) => Box::new(move |of| {
                book.exit(of).map_or(OwnedCell::Cell(Cell::Null), |exit| get(of, &exit))
            }),
            _ => return None,
        };
        let own = Self::Field(field);
        let (column, values, getter) = (own.column(), own.values(), DefinedGetter::Game(getter));
        Some(Self::Defined(
            DefinedField { column, cost: field.cost, values, parts: Vec::new(), getter }.into(),
        ))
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
            Self::Defined(field) => field.column.clone(),
        }
    }

    /// All that it can hold, if that is a few names.
    pub fn values(&self) -> Option<Vec<&'static str>> {
        match self {
            Self::Field(field) => field.values.map(|values| values()),
            Self::Defined(field) => field.values.clone(),
            _ => None,
        }
    }

    /// Itself, or the fields and tags that it is defined by.
    pub fn parts(&self) -> &[Self] {
        if let Self::Defined(field) = self { &field.parts } else { std::slice::from_ref(self) }
    }

    /// Whether it is one of these fields.
    pub fn is_among(&self, names: &[&str]) -> bool {
        matches!(self, Self::Field(field) if names.contains(&field.name))
    }

    /// Whether its text stands for a date.
    pub fn is_date(&self) -> bool {
        matches!(self, Self::Tag(name) if name.to_ascii_lowercase().ends_with("date"))
            || self.is_among(&["date", "iso_date", "timestamp", "played_at", "month"])
    }

    #[inline]
    pub fn is_of_move(&self) -> bool {
        match self {
            Self::Defined(field) => matches!(field.getter, DefinedGetter::Ply(_)),
            _ => matches!(self, Self::Field(Field { getter: Getter::Ply(_), .. })),
        }
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::Field(field) => field.cost,
            Self::Defined(field) => field.cost,
            _ => Cost::Tags,
        }
    }

    /// The tags of which a game needs one to have a value, where that is worth a warning.
    pub fn tags(&self) -> Vec<String> {
        match self {
            Self::Field(field) => field.tags.iter().map(|&name| name.to_owned()).collect(),
            Self::Tag(name) | Self::Number(name, _) => vec![name.clone()],
            Self::Defined(_) => Vec::new(),
        }
    }

    /// Null for a field of a move.
    pub fn value<'a>(&self, subject: &Subject<'a>) -> OwnedCell<'a> {
        match self {
            Self::Field(Field { getter: Getter::Game(value), .. }) => value(subject),
            Self::Defined(field) if let DefinedGetter::Game(value) = &field.getter => {
                value(subject)
            }
            Self::Field(_) | Self::Defined(_) => OwnedCell::Cell(Cell::Null),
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

    /// None unless the value can differ between the moves of this game.
    #[inline]
    pub fn ply_reader(&self, game: Game<'_>) -> Option<PlyReader<'_>> {
        match self {
            &Self::Field(&Field { getter: Getter::Ply(getter), is_in_comments, .. }) => {
                (!is_in_comments || game.features.has(Features::COMMENT))
                    .then_some(PlyReader::Field(getter))
            }
            Self::Defined(field) if let DefinedGetter::Ply(getter) = &field.getter => {
                Some(PlyReader::Defined(&**getter))
            }
            _ => None,
        }
    }
}

impl<'a> Subject<'a> {
    pub fn text(&self, field: &str) -> Option<Cow<'a, str>> {
        let found = game::FIELDS.iter().find(|other| other.name == field);
        debug_assert!(found.is_some(), "{field}");
        Selector::Field(found?).value(self).into_text()
    }
}
