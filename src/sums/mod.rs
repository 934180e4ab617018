//! Statistics as sums of integers, so that parts and saved runs add up to exactly the whole.

mod group;
mod key;
mod summary;

pub use group::{Clocks, Group, Score};
pub use key::Key;
pub use summary::{Counts, Sums, VERSION};
