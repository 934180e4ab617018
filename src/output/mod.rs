//! Where results go, and one file for each format that they take.

mod claims;
mod destination;
pub mod diff;
pub mod findings;
mod folder;
mod games;
mod joiner;
mod pieces;
mod rewrite;
pub mod rows;
pub mod saved;
mod staged;
pub mod stats;
pub mod text;

pub use claims::{Claims, Target};
pub use destination::Destination;
pub use folder::Folder;
#[cfg(any(test, fuzzing))]
pub use games::GameFile;
pub use games::{GameOptions, GameWriter};
pub use joiner::Joiner;
pub use pieces::{Piece, Pieces, Shape};
pub use rewrite::Rewrite;
pub use staged::abandon_all;
