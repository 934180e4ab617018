//! The public API as a program uses it, and the shape of the source tree.

mod jobs;
mod layers;
mod trees;
