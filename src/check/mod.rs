//! Rules on a replayed game: its result, its clocks, its draws and its form.

mod clocks;
mod code_set;
pub mod draws;
pub mod explain;
mod judge;
pub mod portable;
pub mod results;
mod standard;
mod tag_values;
mod termination;
pub mod time_controls;
mod timeouts;

pub use clocks::Tick;
pub use code_set::CodeSet;
pub use judge::{Judge, Verdict};
pub use standard::ROSTER;
