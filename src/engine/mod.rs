//! Has a UCI engine look at games, and writes what it says into their records.

mod annotate;
mod process;
mod review;
mod uci;

pub use annotate::edits;
pub use review::Review;
pub use uci::{Engine, EngineSetup, Halt, SearchLimit};
