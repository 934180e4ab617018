//! Findings, rows, statistics and differences, in one file for each format.

pub mod diff;
pub mod explain;
pub mod findings;
pub mod rows;
pub mod stats;
