//! Works out what kind of game a record is, and plays its moves by the rules.

mod board;
mod context;
mod family;
mod hints;
mod identify;
mod language;
mod lookahead;
mod numbering;
mod profile;
mod record;
mod start;
mod tree;
mod walk;

pub use board::{Board, Move};
pub use context::{Context, Overrides};
pub use numbering::Turn;
pub use profile::VOTERS;
pub use record::{Reading, Replay, Step};
pub use tree::{Ply, Visit};
