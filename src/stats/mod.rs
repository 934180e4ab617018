//! Statistics as sums of integers, so that parts and saved runs add up to exactly the whole.

mod collect;
mod group;
mod grouping;
mod summary;

pub use collect::Collector;
pub use group::{Clocks, Group};
pub use grouping::{Grouping, Key};
pub use summary::{Counts, Summary, VERSION};
