//! Which games are wanted, and which have been seen before.

mod criteria;
pub mod duplicates;
mod material;
mod opening;
mod position;
mod tags;

pub use criteria::{Criteria, Players, Wanted};
pub use material::Material;
pub use opening::Opening;
pub use position::Target;
pub use tags::{EcoRange, TagTest, fold, tag_name};
