//! How a game of draughts ends: a win, a blockade, or one of the draw rules.

use super::geometry::Squares;
use super::position::Position;
use super::ruleset::{Goal, Holder, Limit};
use crate::model::{Ending, Outcome};
use crate::rules::Finish;

impl Position {
    /// `occurrences` is how often this position has now stood on the board.
    pub fn finish(&self, occurrences: u32) -> Option<Finish> {
        let when_stuck = |side| {
            Outcome::win_for(if self.rules.goal == Goal::FirstUnableToMove { side } else { !side })
        };
        if self.is_decided() {
            let winner = if self.theirs & self.kings != 0 { !self.turn } else { self.turn };
            Some(Finish::forced(Ending::VariantEnd, Outcome::win_for(winner)))
        } else if self.ours == 0 || self.theirs == 0 {
            Some(Finish::forced(
                Ending::NoPieces,
                when_stuck(if self.ours == 0 { self.turn } else { !self.turn }),
            ))
        } else if !self.can_move() {
            let is_blockade = self.rules.blockade_draws && !self.with_turn(!self.turn).can_move();
            let blocked = Finish::forced(Ending::Blocked, when_stuck(self.turn));
            Some(if is_blockade {
                Finish::forced(Ending::Blockade, Outcome::Draw)
            } else {
                blocked
            })
        } else {
            self.claimable_draw(occurrences).map(Finish::claimable)
        }
    }

    /// Sources differ on these rules, so none of them forces a result.
    pub fn claimable_draw(&self, occurrences: u32) -> Option<Ending> {
        if occurrences >= 3 && self.rules.repetition_draws {
            return Some(Ending::ThreefoldRepetition);
        }
        let mut limits = self.rules.limits.iter().zip(self.endgame_runs);
        limits.any(|(limit, run)| self.has_reached(limit, run)).then_some(Ending::MoveLimit)
    }

    fn has_reached(&self, limit: &Limit, run: u8) -> bool {
        let plies = |moves: u16| 2 * u32::from(moves);
        let is_one_each = || self.ours.is_power_of_two() && self.theirs.is_power_of_two();
        match limit {
            Limit::KingMoves(moves) => self.king_plies >= plies(*moves),
            Limit::SameMaterial(moves) => self.same_material_plies >= plies(*moves),
            Limit::SameEndgame { moves, pieces } => {
                self.same_material_plies >= plies(*moves)
                    && self.both_have_kings()
                    && pieces.contains(&(self.ours | self.theirs).count_ones())
            }
            Limit::LoneKing { moves, .. } => u32::from(run) > plies(*moves),
            Limit::KingAgainstKing => {
                is_one_each() && self.both_have_kings() && !self.is_capture_at_hand()
            }
            Limit::OnePieceEach => is_one_each(),
        }
    }

    fn is_capture_at_hand(&self) -> bool {
        let allows_capture = |played| {
            let mut next = self.clone();
            next.play(played);
            next.capturers() != 0
        };
        self.capturers() != 0 || self.legal_moves().into_iter().all(allows_capture)
    }

    #[inline]
    fn both_have_kings(&self) -> bool {
        self.ours & self.kings != 0 && self.theirs & self.kings != 0
    }

    /// Takes over the plies that a FEN says were made toward a move limit.
    pub(super) fn count_earlier_plies(&mut self, plies: u32) {
        (self.king_plies, self.same_material_plies) = (plies, plies);
        for run in self.endgame_runs.iter_mut().filter(|run| **run > 0) {
            *run = run.saturating_add(plies.try_into().unwrap_or(u8::MAX));
        }
    }

    #[inline]
    pub(super) fn count_endgames(&mut self) {
        if !self.both_have_kings() {
            self.endgame_runs = [0; _];
            return;
        }
        for (index, limit) in self.rules.limits.iter().enumerate() {
            let holds = self.is_lone_king(limit, self.ours, self.theirs)
                || self.is_lone_king(limit, self.theirs, self.ours);
            self.endgame_runs[index] =
                if holds { self.endgame_runs[index].saturating_add(1) } else { 0 };
        }
    }

    fn is_lone_king(&self, limit: &Limit, weaker: Squares, stronger: Squares) -> bool {
        let Limit::LoneKing { pieces, kings, long_diagonal, .. } = limit else { return false };
        weaker & (weaker - 1) == 0
            && pieces.contains(&stronger.count_ones())
            && (stronger & self.kings).count_ones() >= *kings
            && long_diagonal.is_none_or(|holder| {
                let holders = if holder == Holder::LoneKing { weaker } else { stronger };
                holders & self.rules.geometry.long_diagonal() != 0
            })
    }
}
