//! The rules of chess and its variants, on top of shakmaty.

pub mod chess960;
pub mod descriptive;
mod diagram;
mod exchange;
mod fast;
mod giveaway;
mod position;
mod refusal;
mod resolve;
mod spell;
mod squares;
pub mod start;
#[cfg(feature = "chasolver")]
mod unwinnable;
pub mod winnable;

pub use position::{Move, Position};
pub use resolve::Chess;
pub use spell::{Lettering, Style};
