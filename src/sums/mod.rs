//! Statistics and standings. They are sums of integers, so parts add up to exactly the whole.

pub mod duel;
pub mod event;
mod group;
mod key;
pub mod ranking;
mod summary;

pub use group::{Clocks, Group, Score};
pub use key::Key;
pub use summary::{Counts, Sums, VERSION};
