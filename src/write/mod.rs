//! Writes games: anew in some notation, or as they were with small repairs.

pub mod completion;
mod export;
pub mod format;
mod header;
mod layout;
pub mod letters;
mod movetext;
mod options;
pub mod reading_tags;
pub mod repair;
pub mod reshape;
mod tag_changes;
mod tags;

pub use crate::model::write_tag;
pub use export::{write_game, write_interlude, write_tree};
pub use header::Header;
pub use layout::Lines;
pub use movetext::spell;
pub use options::{Glyphs, ResultStyle, Squares, Strip, WriteOptions};
pub use tag_changes::{TagChanges, is_blank};
