//! What must hold for any input. Seeded tests and the fuzz targets share these checks.

#[cfg(test)]
mod extracting;
#[cfg(test)]
mod generate;
mod importing;
mod invariants;
#[cfg(test)]
mod mending;
#[cfg(test)]
mod one_byte;
#[cfg(test)]
mod rereading;
#[cfg(test)]
mod tallies;
#[cfg(test)]
mod tests;

pub use importing::check_importing;
pub use invariants::{check_extracting, check_fen, check_move, check_reading, check_writing};
