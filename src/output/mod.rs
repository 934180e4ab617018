//! Where bytes go: one way to write a file whole or not at all.

pub mod background;
mod destination;
pub mod extension;
mod gzip;
mod paths;
mod staged;
mod text;

pub use destination::{BatchSink, Destination, Writer};
pub use paths::{PathsInUse, Target};
pub use staged::{StagedFile, abandon_outputs, failure};
pub use text::printable;
