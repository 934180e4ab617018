//! Where results go, and one file for each format that they take.

mod destination;
pub mod diff;
pub mod findings;
mod folder;
mod games;
mod pieces;
mod rewrite;
pub mod rows;
pub mod saved;
pub mod stats;
pub mod text;

pub use destination::Destination;
pub use folder::Folder;
pub use games::{GameWriter, Joiner};
pub use pieces::{Piece, Pieces};
pub use rewrite::Rewrite;
