//! What the commands do, with one file for each job.

mod chooser;
mod collector;
mod convert;
pub(crate) mod converter;
mod dedupe;

mod export;
mod exporter;
mod extract;
mod filter;
mod fix;
pub(crate) mod fixer;
mod input;
mod iteration;
mod listener;
mod names;
mod opening_table;
mod output;
mod replay;

mod run;
mod selection;
mod show;

mod sort;

mod standings;
mod stats;
mod tree;
mod validate;
mod watched;

use crate::api::Condition;
pub use convert::Convert;
pub use dedupe::Dedupe;
pub use export::{Export, ExportFormat};
pub use extract::Extract;
pub use filter::{Expectation, Filter, Split};
pub use fix::Fix;
pub use input::Input;
pub use iteration::ParallelGames;
pub use listener::{Event, Status, Summary};
pub use names::{Names, TableFormat};
pub use output::Output;
pub use replay::{Replay, ReplayFormat};
pub use show::{Show, ShowFormat};
pub use sort::Sort;
pub use standings::Standings;
pub use stats::Stats;
pub use tree::{OpeningTree, TreeFormat};
pub use validate::Validate;
