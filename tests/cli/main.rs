//! The real binary, as users run it.

mod archive;
mod cases;
mod convert;
mod damage;
mod dedupe;
mod descriptive;
mod docs;
mod engines;
mod export;
mod extract;
mod filter;
mod fix;
mod input;
mod limits;
mod mend;
mod messages;
mod openings;
mod outputs;
mod queries;
mod replay;
mod show;
mod standard;
mod standings;
mod stats;
mod support;
mod validate;
