//! Cuts bytes into whole games without parsing them, so that the pieces can be read in parallel.

mod batch;
pub mod boundary;
mod segment;
mod shard;

pub use batch::{BATCH_BYTES, BatchContent, Batcher, InputBatch};
pub use segment::{Decoder, Segment};
pub use shard::Shard;
