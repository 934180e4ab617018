//! How a game ended.

use crate::model::{Ending, Outcome, Termination};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    /// As recorded.
    pub result: Option<Outcome>,
    pub ending: Option<Ending>,
    /// The result that the rules force.
    pub ruling: Option<Outcome>,
    pub termination: Termination,
    pub is_valid: bool,
}

impl Default for Verdict {
    fn default() -> Self {
        Self {
            result: None,
            ending: None,
            ruling: None,
            termination: Termination::Unfinished,
            is_valid: false,
        }
    }
}
