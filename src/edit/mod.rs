//! The jobs that turn games into other games.

pub mod convert;
pub mod fix;
