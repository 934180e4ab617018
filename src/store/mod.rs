//! The files that users keep: games that read back as they went in, baselines and statistics.

mod baseline;
mod chunks;
mod external_sort;
mod folder;
mod games;
mod joiner;
pub mod renames;
mod rewrite;
mod sample;
pub mod saved;

pub use baseline::Baseline;
pub use chunks::{ChunkShape, RecordChunk, RecordChunks};
pub use external_sort::{ExternalSort, SortedEntry};
pub use folder::SplitFolder;
#[cfg(any(test, fuzzing))]
pub use games::GameFile;
pub use games::{GameOptions, GameWriter};
use joiner::Joiner;
pub use rewrite::InPlaceRewrite;
pub use sample::Sample;
