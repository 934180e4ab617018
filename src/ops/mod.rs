//! What the commands do, with one file for each job.

mod collector;
mod convert;
pub(crate) mod converter;
mod dedupe;
mod duplicates;
mod export;
mod exporter;
mod extract;
mod filter;
mod fix;
pub(crate) mod fixer;
mod input;
mod listener;
mod output;
mod replay;
mod run;
mod select;
mod stats;
mod validate;

pub use convert::Convert;
pub use dedupe::Dedupe;
pub use export::{Export, ExportFormat};
pub use extract::Extract;
pub use filter::{Filter, Split};
pub use fix::Fix;
pub use input::Input;
pub use listener::{Event, Status, Summary};
pub use output::Output;
pub use replay::{Replay, ReplayFormat};
pub use select::{Condition, ConditionError};
pub use stats::Stats;
pub use validate::Validate;
