//! Which games are wanted: one language of conditions, for `--where` and for every flag that selects.

mod definitions;
mod eco;
mod evaluate;
mod expression;
mod first_moves;
mod functions;
mod mark;
mod material;
mod parse;
mod pattern;
mod pieces;
mod position;
mod sieve;
mod types;

pub use definitions::FieldDefinitions;
pub use evaluate::Scope;
pub use expression::{BoardTest, Expression, Orders};
pub use first_moves::FirstMoves;
pub use types::{date_bound, regex};
