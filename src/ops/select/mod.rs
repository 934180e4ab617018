//! Which games are wanted.

mod condition;
mod eco;
mod material;
mod opening;
mod position;
mod test;

pub use condition::{Condition, ConditionError, Selection};
