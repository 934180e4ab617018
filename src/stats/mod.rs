//! Statistics and standings. They are sums of integers, so parts add up to exactly the whole.

pub mod event;
mod group;
mod key;
pub mod match_elo;
pub mod ranking;
mod summary;

pub use group::{Clocks, Group, Quality, Score};
pub use key::GroupKey;
pub use summary::{Counts, Statistics, VERSION};
