//! What the commands do, with one file for each job.

mod accepted;
mod analyse;
mod analyse_job;
mod convert;
pub(crate) mod convert_job;
mod dedupe;
mod excuses;
mod exercises;
mod filter_job;
mod format;
mod known_findings;
mod rewriting;
mod stats_job;

mod export;
mod export_job;
mod extract;
mod filter;
mod fix;
pub(crate) mod fix_job;
mod input;
mod iteration;
mod listener;
mod names;
mod opening_table;
mod output;
mod replay;

mod revision;
mod row_picker;
mod run;
mod selection;
mod show;

mod sort;

mod selecting_job;
mod standings;
mod stats;
mod tree;
mod validate;

use crate::api::Condition;
pub use analyse::Analyse;
pub use convert::Convert;
pub use dedupe::Dedupe;
pub use export::{Export, ExportFormat};
pub use extract::Extract;
pub use filter::{Expectation, Filter, Split};
pub use fix::Fix;
pub use format::Format;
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
