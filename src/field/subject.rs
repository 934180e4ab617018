//! What fields are read from.

use super::Plies;
use crate::check::Judge;
use crate::model::{Finding, Game};

use crate::replay::Ply;

/// Where a game starts in its input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Location {
    pub line: Option<u64>,
    pub offset: u64,
}

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub game: Game<'a>,
    pub judge: &'a Judge,
    pub findings: &'a [Finding],
    pub file: &'a str,
    /// How many games come before it in its part.
    pub index: u32,
    pub location: Location,
    /// Positions and moves go no further than this.
    pub last_ply: usize,
}

pub struct PlySubject<'a> {
    pub game: Game<'a>,
    pub judge: &'a Judge,
    pub plies: &'a Plies<'a>,
    pub index: usize,
    pub ply: Ply<'a>,
    /// The number of its variation and of the one that this branches from. The main line is 0.
    pub variation: [usize; 2],
}
