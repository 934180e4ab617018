//! Every named value of a game or a move, defined once: a column, a condition and a group.

mod batch;
mod definition;
mod game;
mod names;
mod openings;
mod order;
pub mod person;
mod player;
mod plies;
mod ply;
mod ply_notes;
mod quality;
mod repertoire;
mod selector;
mod subject;
mod value;

pub use batch::{Batch, CELL_BYTES, Value, Vector};
pub use definition::{Cost, Field, Unit};
pub use game::TIME_CONTROL;
pub use names::fold;
pub use openings::{Opening, Openings};
pub use order::{SortKey, write_sortable};
pub use person::NameQuery;
pub use player::PlayerQuery;
pub use plies::Plies;
pub use quality::{Judgement, MoveQuality};
pub use repertoire::Repertoire;
pub use selector::VIEW_FIELDS;
pub use selector::{DefinedField, DefinedGetter, Selector};
pub use subject::{Location, PlySubject, Subject};
pub use value::{Cell, Column, OwnedCell, Type};
