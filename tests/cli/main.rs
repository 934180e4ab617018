//! The real binary, as users run it.

mod cases;
mod convert;
mod docs;
mod export;
mod filter;
mod fix;
mod input;
mod limits;
mod replay;
mod stats;
mod support;
mod validate;
