//! From paths and streams to batches of whole games, and from bytes to text.

mod archive;
mod batch;
pub mod boundary;
mod charset;
mod compression;
mod detect;
mod lines;
mod paths;
mod prefetch;
mod segment;
mod shard;
mod source;
mod utf16;

pub use batch::{BATCH_BYTES, Batch, Batcher, Content};
pub use charset::{Charset, OutputEncoding};
pub use compression::Compression;
pub use lines::{Locator, line_end, line_start};
pub use paths::{Input, PassedOver, content_extension, expand, is_game_file};
pub use segment::{Decoder, Segment};
pub use shard::Shard;
pub use source::{PREFIX_BYTES, SourceOptions, Sources};

/// An input that could not be read to its end.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct InputError {
    pub name: String,
    pub cause: std::io::Error,
}

impl InputError {
    pub fn new(name: impl ToString, cause: std::io::Error) -> Self {
        Self { name: name.to_string(), cause }
    }
}
