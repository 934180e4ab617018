//! Findings, rows, statistics, standings, pictures and differences, in one file for each format.

pub mod diff;
pub mod explain;
pub mod findings;
pub mod rows;
pub mod show;
pub mod standings;
pub mod stats;
