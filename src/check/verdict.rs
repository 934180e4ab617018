//! How a game ended.

use shakmaty::Color;

use crate::model::message::AbnormalEnd;
use crate::model::{Ending, Outcome, Span, Termination};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    /// As recorded.
    pub result: Option<Outcome>,
    pub ending: Option<Ending>,
    /// The result that the rules force.
    pub ruling: Option<Outcome>,
    pub termination: Termination,
    /// With the side that it befell, and the words that say so.
    pub abnormal_end: Option<(AbnormalEnd, Color, Span)>,
    pub is_valid: bool,
}

impl Default for Verdict {
    fn default() -> Self {
        Self {
            result: None,
            ending: None,
            ruling: None,
            termination: Termination::Unfinished,
            abnormal_end: None,
            is_valid: false,
        }
    }
}
