//! The rules of chess and its variants, on top of shakmaty.

pub mod chess960;
mod cursor;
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

pub use cursor::Cursor;
pub use position::{Move, Position};
pub use resolve::{Chess, with_candidates};
pub use spell::{Lettering, Style};
