//! Where bytes go: one way to write a file whole or not at all.

mod claims;
mod destination;
pub mod extension;
mod staged;
mod text;

pub use claims::{Claims, Target};
pub use destination::{Destination, Writer};
pub use staged::{Staged, abandon_outputs, failure};
pub use text::printable;
