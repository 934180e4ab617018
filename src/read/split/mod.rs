//! Cuts bytes into whole games without parsing them, so that the pieces can be read in parallel.

mod batch;
pub mod boundary;
mod segment;
mod shard;

pub use batch::{BATCH_BYTES, Batch, Batcher, Content};
pub use segment::{Decoder, Segment};
pub use shard::Shard;
