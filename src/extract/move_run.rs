//! A run of moves in prose, and how it is laid out.

use std::ops::Range;

use crate::replay::Turn;

/// Moves on one line whose numbers agree, with nothing but punctuation between them.
#[derive(Debug, Clone, Default)]
pub struct MoveRun {
    pub span: Range<usize>,
    /// The tokens of its moves.
    pub moves: Vec<usize>,
    /// Of its first move, if that has a number.
    pub turn: Option<Turn>,
    /// How many brackets it stands in.
    pub depth: usize,
    /// Runs with no prose between them share one.
    pub block: usize,
    /// No prose stands before it on its line, or before the run that it continues.
    pub opens_line: bool,
    pub closes_line: bool,
    /// Whether it carries on the run that ends the line above.
    pub continues: bool,
    /// Whether no prose parts it from the run before.
    pub adjoins: bool,
    pub is_bold: bool,
    /// Whether a wide gap parts its moves.
    pub is_tabular: bool,
    /// Whether its moves name their start squares. None if they do not tell.
    pub is_long: Option<bool>,
    /// Whether White's moves touch their numbers, as in `1.e4`.
    pub is_tight: Option<bool>,
    /// Whether its sentence has said `if`, `better` or the like.
    pub is_supposed: bool,
    /// If it has no number, its plies and those of the lines that carry it on.
    pub bare_plies: usize,
    /// Whether its line is set in from the paragraph's margin, as a note between lines of moves is.
    pub is_inset: bool,
    /// How many of its moves stand in front of its last full stop.
    pub(super) ends_sentence: Option<usize>,
    /// How many numbered runs stand before it on its line.
    pub(super) column: usize,
    pub(super) paragraph: usize,
}

impl MoveRun {
    /// Whether it stands apart from the prose, as the moves of a game mostly do.
    pub fn is_set_off(&self) -> bool {
        self.depth == 0
            && (self.is_bold || self.opens_line && (self.closes_line || self.is_tabular))
    }

    /// The plies that its number gives it.
    pub fn plies(&self) -> Option<Range<u64>> {
        self.turn.map(|turn| turn.half_move()..turn.half_move() + self.moves.len() as u64)
    }
}
