//! Findings, in one file for each format.

mod github;
pub mod human;
mod junit;
mod look;
mod records;
pub mod short;
mod tally;
mod writer;

pub use look::Appearance;
pub use tally::{Admission, FindingCounts};
pub use writer::{FindingFormat, FindingOptions, FindingWriter};
