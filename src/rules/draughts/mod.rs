//! The rules of draughts: one bitboard generator, and a constant per variant.

mod capture;
mod diagram;
mod ending;
mod fast;
#[cfg(test)]
mod naive;
mod notation;
mod position;
mod refusal;
mod resolve;
pub mod solve;
mod start;

pub use notation::{Draughts, Style};
pub use position::{Move, Position};
pub use resolve::Written;

use super::variants::{geometry, ruleset};
