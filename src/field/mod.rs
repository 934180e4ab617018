//! Every named value of a game or a move, defined once: a column, a condition and a group.

mod definition;
mod game;
mod names;
mod ply;
mod selector;
mod subject;
mod value;

pub use definition::{Cost, Field, Unit};
pub use names::fold;
pub use selector::Selector;
pub use subject::{Location, PlySubject, Subject};
pub use value::{Cell, Column, Type, Value};
