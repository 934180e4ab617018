//! The one way that games travel: batches go to all cores, and results come back in order.

mod batches;
mod fingerprint;
mod job;
mod order;
mod pairings;
mod pool;
mod record;
mod report;
mod serial;
mod settings;
mod worker;

use batches::Batches;
pub use batches::Origin;
pub use fingerprint::{Fingerprint, Fingerprinters};
pub use job::{Job, Outlet, Part, PartOrFailure};
pub use order::lock;
pub use pool::Pipeline;
pub use record::Record;
pub use report::{Excerpt, Report, Spot};
pub use serial::Serial;
pub use settings::Settings;
use worker::{Sequencer, Worker};
