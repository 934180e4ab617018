//! Statistics and standings. Statistics are sums of integers, so parts add up to exactly the whole.

mod group;
mod key;
pub mod standings;
mod summary;

pub use group::{Clocks, Group, Quality, Score};
pub use key::GroupKey;
pub use summary::{Counts, Statistics, VERSION};
