//! The position that a tree starts from.

use crate::model::message::Misuse;
use crate::model::{Failure, Game, Omission};
use crate::replay::{Board, Replay};
use crate::rules::Variant;
use crate::run::Record;
use crate::select::FirstMoves;

pub enum Root {
    /// Where most games start.
    Start,
    Given {
        moves: Option<Box<FirstMoves>>,
        /// For each variant that has such a position.
        boards: Vec<(Variant, Board)>,
    },
}

/// A position from which a game's moves are counted.
pub struct StartPosition {
    pub variant: Variant,
    pub board: Board,
    /// If not, the moves count only where the tree comes to this position.
    pub may_be_root: bool,
}

impl Root {
    pub fn new(after: Option<&str>, fen: Option<&str>) -> Result<Self, Failure> {
        if after.is_none() && fen.is_none() {
            return Ok(Self::Start);
        }
        let moves = after.map(str::parse::<FirstMoves>).transpose()?.map(Box::new);
        let reached = |&variant: &Variant| {
            let start = Board::new(variant, fen).ok()?;
            Some((
                variant,
                moves.as_ref().map_or(Some(start.clone()), |moves| moves.played_from(start))?,
            ))
        };
        let boards: Vec<_> = Variant::ALL.iter().filter_map(reached).collect();
        match (boards.is_empty(), after) {
            (false, _) => Ok(Self::Given { moves, boards }),
            (true, Some(moves)) => Err(Misuse::UnplayableMoves { moves: moves.to_owned() }.into()),
            (true, None) => Err(Misuse::FenOfNoVariant.into()),
        }
    }

    /// The positions to try for a game, the best first. A chapter that starts from a later position
    /// never passes the root, and is kept under its own start.
    pub fn entrances(&self, game: Game<'_>, replay: &Replay) -> Vec<StartPosition> {
        let Some((variant, start)) = replay.variant.zip(replay.start.as_ref()) else {
            return Vec::new();
        };
        let own = |may_be_root| StartPosition { variant, board: start.clone(), may_be_root };
        let Self::Given { moves, boards } = self else { return vec![own(true)] };
        let is_asked = moves.as_ref().is_none_or(|moves| moves.suits(game, start));
        let Some((_, board)) = boards.iter().find(|(own, _)| *own == variant && is_asked) else {
            return Vec::new();
        };
        let is_set_up = start.key() != Board::initial(variant).key();
        [StartPosition { variant, board: board.clone(), may_be_root: true }]
            .into_iter()
            .chain(is_set_up.then(|| own(false)))
            .collect()
    }
}

/// Replays a game. None, with the reason in the tally, if it has no position to start from.
pub fn replayed(record: &mut Record<'_>) -> Option<Variant> {
    if !record.game.is_game {
        return None;
    }
    record.replay();
    match record.judge.replay.variant {
        _ if record.is_oversized => record.leave_out(Omission::TooLong),
        Some(variant) if record.judge.replay.start.is_some() => return Some(variant),
        _ => record.leave_out(Omission::Invalid),
    }
    None
}
