//! Which games are wanted.

mod condition;
mod eco;
mod material;
mod opening;
mod pattern;
mod position;
mod sample;
mod test;

pub use condition::{Condition, ConditionError, Selection};
pub use opening::Opening;
pub use sample::Sample;
