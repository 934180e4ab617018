//! Positions, legal moves, which of them fit a written move, and how play ends.

pub mod chess;
pub mod draughts;
mod interface;
mod variants;

pub use interface::{Finish, Fit, Refusal, RepetitionKey, Rules};
pub use variants::{Family, Variant};
