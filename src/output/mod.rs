//! Where bytes go: one way to write a file whole or not at all.

pub mod background;
mod claims;
mod destination;
pub mod extension;
mod gzip;
mod staged;
mod text;

pub use claims::{Claims, Target};
pub use destination::{BatchSink, Destination, Writer};
pub use staged::{Staged, abandon_outputs, failure};
pub use text::printable;
