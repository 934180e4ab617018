//! The columns that `replay` and `export` offer, and the job that fills them.

mod game;
mod ply;

use std::borrow::Cow;

pub use game::GameField;
pub use ply::PlyField;

use crate::output::rows::{Cell, Column, Format, Layout, Rows, Type};
use crate::pipeline::{Job, Outlet, Record};
use crate::read::evaluation;
use crate::replay::Board;

/// More than the rows of an ordinary batch, which would otherwise wait for their turn.
const MAX_HELD_BYTES: usize = 6 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Game,
    Ply,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Field {
    Game(GameField),
    Ply(PlyField),
    Tag(String),
}

impl Field {
    /// Tags start with a capital, so a mistyped column is not taken for a tag that no game has.
    fn parse(name: &str, unit: Unit) -> Result<Self, String> {
        if let Some(tag) =
            name.strip_prefix("tag:").or(name.starts_with(char::is_uppercase).then_some(name))
        {
            return Ok(Self::Tag(tag.to_owned()));
        }
        let of_ply = name.parse().ok().filter(|_| unit == Unit::Ply).map(Self::Ply);
        of_ply.or(name.parse().ok().map(Self::Game)).ok_or_else(|| {
            let of_plies =
                PlyField::ALL.iter().filter(|_| unit == Unit::Ply).map(|field| field.name());
            let names: Vec<_> =
                of_plies.chain(GameField::ALL.iter().map(|field| field.name())).collect();
            format!(
                "there is no column {name:?}; name a tag (WhiteTitle, tag:lower) or one of {}",
                names.join(", ")
            )
        })
    }

    fn column(&self) -> Column {
        match self {
            Self::Game(field) => Column::new(field.name(), field.kind()),
            Self::Ply(field) => Column::new(field.name(), field.kind()),
            Self::Tag(name) => Column::new(name, Type::Text),
        }
    }
}

pub struct Export {
    pub layout: Layout,
    fields: Vec<Field>,
    unit: Unit,
    /// Positions and moves go no further than this.
    last_ply: usize,
}

#[derive(Default)]
pub struct Output {
    pub rows: Rows,
    /// Games that end before the ply that was asked for.
    pub shorter_games: u64,
    scratch: String,
}

impl Export {
    pub fn new(
        unit: Unit,
        columns: &[impl AsRef<str>],
        format: Format,
        last_ply: Option<usize>,
    ) -> Result<Self, String> {
        let mut fields = Vec::new();
        for name in columns {
            let field = Field::parse(name.as_ref().trim(), unit)?;
            if fields.iter().any(|earlier: &Field| earlier.column().name == field.column().name) {
                return Err(format!("the column {} is named twice", field.column().name));
            }
            fields.push(field);
        }
        let layout = Layout::new(format, fields.iter().map(Field::column).collect());
        Ok(Self { layout, fields, unit, last_ply: last_ply.unwrap_or(usize::MAX) })
    }

    /// The columns that are tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.fields
            .iter()
            .filter_map(|field| if let Field::Tag(name) = field { Some(&**name) } else { None })
    }
}

impl Job for Export {
    type Output = Output;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Output>) {
        if !record.game.is_game {
            return;
        }
        record.rule();
        let place = record.place();
        let (game, judge) = (record.game, &*record.judge);
        out.shorter_games +=
            u64::from(self.last_ply != usize::MAX && judge.replay.steps.len() < self.last_ply);
        let subject =
            game::Subject { record, place, plies: judge.replay.steps.len().min(self.last_ply) };
        let value_of = |field: &Field| match field {
            Field::Game(field) => subject.value(*field),
            Field::Tag(name) => Value::text(game.value_named(name)),
            Field::Ply(_) => Value::Cell(Cell::Null),
        };
        if self.unit == Unit::Game {
            return self
                .fields
                .iter()
                .for_each(|field| self.layout.push(&mut out.rows, value_of(field).cell()));
        }
        let values: Vec<_> = self.fields.iter().map(value_of).collect();
        let has_evaluations = self.fields.contains(&Field::Ply(PlyField::Eval));
        let unit =
            if has_evaluations { evaluation::Unit::of(game) } else { evaluation::Unit::Pawns };
        judge.replay.each_ply_up_to(self.last_ply, game, |index, ply| {
            if out.rows.size() > MAX_HELD_BYTES {
                out.hand_on();
            }
            let (subject, out) = (ply::Subject { game, judge, unit, index, ply }, &mut **out);
            for (field, value) in self.fields.iter().zip(&values) {
                out.scratch.clear();
                let cell = if let Field::Ply(field) = field {
                    subject.cell(*field, &mut out.scratch)
                } else {
                    value.cell()
                };
                self.layout.push(&mut out.rows, cell);
            }
        });
    }
}

/// A cell that may own its text.
enum Value<'a> {
    Cell(Cell<'a>),
    Text(Cow<'a, str>),
    Block(String),
    Words(String),
    Json(Vec<u8>),
}

impl<'a> Value<'a> {
    fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Cell(Cell::Null), |text| Self::Text(text.into()))
    }

    fn diagram(board: Option<&Board>) -> Self {
        board.map_or(Self::Cell(Cell::Null), |board| Self::Block(board.diagram()))
    }

    fn cell(&self) -> Cell<'_> {
        match self {
            Self::Cell(cell) => *cell,
            Self::Text(text) => Cell::Text(text),
            Self::Block(text) => Cell::Block(text),
            Self::Words(text) => Cell::Words(text),
            Self::Json(bytes) => Cell::Json(bytes),
        }
    }
}
