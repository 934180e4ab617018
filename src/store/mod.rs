//! The files that users keep: games that read back as they went in, baselines and statistics.

mod baseline;
mod folder;
mod games;
mod joiner;
mod pieces;
pub mod renames;
mod rewrite;
mod sample;
pub mod saved;
mod stage;

pub use baseline::Baseline;
pub use folder::Folder;
#[cfg(any(test, fuzzing))]
pub use games::GameFile;
pub use games::{GameOptions, GameWriter};
use joiner::Joiner;
pub use pieces::{Piece, Pieces, Shape};
pub use rewrite::Rewrite;
pub use sample::Sample;
pub use stage::{Entry, Stage};
