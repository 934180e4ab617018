//! The position that a tree starts from.

use crate::model::Game;
use crate::ops::select::Opening;
use crate::replay::{Board, Replay};
use crate::rules::Variant;

pub enum Root {
    Start,
    /// For each variant that has such a position.
    Given(Vec<(Variant, Board, u64)>),
}

impl Root {
    pub fn new(after: Option<&str>, fen: Option<&str>) -> Result<Self, String> {
        if after.is_none() && fen.is_none() {
            return Ok(Self::Start);
        }
        let moves = after.map(str::parse::<Opening>).transpose()?;
        let reached = |&variant: &Variant| {
            let start = Board::new(variant, fen).ok()?;
            let board =
                moves.as_ref().map_or(Some(start.clone()), |moves| moves.played_from(start))?;
            Some((variant, board.clone(), board.key()))
        };
        let boards: Vec<_> = Variant::ALL.iter().filter_map(reached).collect();
        match (boards.is_empty(), after) {
            (false, _) => Ok(Self::Given(boards)),
            (true, Some(moves)) => Err(format!("{moves:?} cannot be played in any variant")),
            (true, None) => Err("this FEN is no position in any variant".to_owned()),
        }
    }

    /// After how many plies a game first stands there, and the position.
    pub fn find<'a>(&'a self, game: Game<'_>, replay: &'a Replay) -> Option<(usize, &'a Board)> {
        let Self::Given(boards) = self else { return Some((0, replay.start.as_ref()?)) };
        let (_, board, key) =
            boards.iter().find(|(variant, ..)| Some(*variant) == replay.variant)?;
        let mut found = (replay.start.as_ref()?.key() == *key).then_some(0);
        replay.each_ply(game, |index, ply| {
            found = found.or_else(|| (ply.after.key() == *key).then_some(index + 1))
        });
        Some((found?, board))
    }
}
