//! Lichess's names of openings, which the esca crate holds and reads on first use.

use super::Opening;
use crate::replay::Board;

/// Its longest line has 36 plies, and a game may take a few more to get there.
pub const MAX_PLIES: usize = 44;

pub fn name(board: &Board) -> Option<Opening> {
    board.as_chess()?;
    let opening = esca::openings::lookup(&esca::Position::from_fen(&board.fen()).ok()?)?;
    Some([opening.eco.into(), opening.name.into()])
}
