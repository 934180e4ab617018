//! Writes games: anew in some notation, or as they were with small repairs.

mod export;
mod layout;
mod movetext;
mod options;
pub mod reading_tags;
pub mod repair;
mod tags;

pub use export::{write_game, write_interlude};
pub use layout::Lines;
pub use options::{Options, ResultStyle, Squares, Strip};
pub use tags::write_tag;
