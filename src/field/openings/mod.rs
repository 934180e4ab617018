//! Names openings by position, so that transpositions count.

#[cfg(feature = "openings")]
mod lichess;

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::Game;
use crate::replay::{Board, Replay};
use crate::rules::Variant;

/// An ECO code and a name. Either may be empty.
pub type Opening = [Arc<str>; 2];

pub enum Openings {
    #[cfg(feature = "openings")]
    Lichess,
    /// By variant and the key of the position.
    Own(HashMap<(Variant, u64), Opening>),
}

impl Openings {
    pub const fn built_in() -> Option<Self> {
        #[cfg(feature = "openings")]
        return Some(Self::Lichess);
        #[cfg(not(feature = "openings"))]
        None
    }

    pub fn at(&self, variant: Variant, board: &Board) -> Option<Opening> {
        match self {
            #[cfg(feature = "openings")]
            Self::Lichess => lichess::name(board).filter(|_| variant == Variant::Chess),
            Self::Own(table) => table.get(&(variant, board.key())).cloned(),
        }
    }

    /// That of the last position in the main line that has a name.
    pub fn classify(&self, game: Game<'_>, replay: &Replay) -> Option<Opening> {
        let (variant, mut last) = (replay.variant?, None);
        let plies = match self {
            #[cfg(feature = "openings")]
            Self::Lichess => lichess::MAX_PLIES,
            Self::Own(_) => usize::MAX,
        };
        replay.each_ply_up_to(plies, game, |_, ply| {
            last = self.at(variant, ply.after).or(last.take())
        });
        last.or_else(|| self.at(variant, replay.start.as_ref()?))
    }
}
