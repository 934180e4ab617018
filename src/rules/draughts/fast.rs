//! The fast path through a main line, on the diagonal boards that fit in 64 bits. It plays quiet
//! moves, and captures by men that have no choice of route. All else is left to the general rules.

use super::geometry::{MARGIN, Square, Squares, bit};
use super::ruleset::{CaptureWays, Goal};
use super::{Draughts, Move, Position};
use crate::model::{DraughtsText, Link};
use crate::rules::RepetitionKey;

/// A board as the side to move sees it.
struct FastBoard {
    /// The two diagonal steps upward.
    steps: [u32; 2],
    /// Masks that say whether men capture downward, and upward.
    ways: [u64; 2],
    prey: u64,
    empty: u64,
}

fn narrow(squares: Squares) -> u64 {
    (squares >> MARGIN) as u64
}

impl Draughts {
    /// Plays `moves` for as long as they are ordinary and marked correctly, and calls `visit` with each.
    #[inline]
    pub fn play_fast<T>(
        &self,
        position: &mut Position,
        moves: impl Iterator<Item = (T, DraughtsText)>,
        mut visit: impl FnMut(T, Move, RepetitionKey),
    ) {
        let rules = self.rules;
        let &[.., left @ (2..), right] = rules.geometry.all_ways() else { return };
        if rules.geometry.squares >> MARGIN > u64::MAX.into()
            || rules.capture_ways == CaptureWays::EightWays
            || rules.goal == Goal::FirstKing
            || rules.lifts_at_once
        {
            return;
        }
        for (label, text) in moves {
            let Some(played) = self.plain_move(position, [left as u32, right as u32], text) else {
                return;
            };
            position.play(played);
            visit(label, played, position.repetition_key());
        }
    }

    #[inline(always)]
    fn plain_move(&self, position: &Position, steps: [u32; 2], text: DraughtsText) -> Option<Move> {
        let (from, to) = (self.square(text.from)?, self.square(text.to)?);
        let [start, end] = [from, to].map(|square| 1 << (square.wrapping_sub(MARGIN) % 64));
        let (kings, is_white) = (narrow(position.kings), position.turn.is_white());
        let men = narrow(position.ours) & !kings;
        let is_free = self.rules.capture_ways == CaptureWays::AllWays;
        let board = FastBoard {
            steps,
            ways: [!is_white, is_white]
                .map(|is_forward| u64::from(is_forward | is_free).wrapping_neg()),
            prey: narrow(position.theirs) & if self.rules.men_take_kings { !0 } else { !kings },
            empty: narrow(position.empty()),
        };
        let capturers = board.launches() & men;
        let has_kings = men != narrow(position.ours);
        if text.has_landings || has_kings && narrow(position.capturers()) != capturers {
            return None;
        }
        if capturers != 0 {
            let is_marked = text.link != Link::Quiet || self.rules.captures_with_dash;
            return is_marked.then(|| board.capture(position, capturers, [from, to]))?;
        }
        let ahead = if is_white {
            start << steps[0] | start << steps[1]
        } else {
            start >> steps[0] | start >> steps[1]
        };
        let is_legal = match men & start {
            0 => position.ours & bit(from) != 0 && position.quiet_targets(from) & bit(to) != 0,
            _ => ahead & board.empty & end != 0,
        };
        (is_legal && text.link != Link::Capture).then(|| position.quiet_move(from, to))
    }
}

impl FastBoard {
    /// The squares from which a man could jump.
    #[inline(always)]
    fn launches(&self) -> u64 {
        let down = |step| (self.empty << step & self.prey) << step;
        let up = |step| (self.empty >> step & self.prey) >> step;
        let [one, other] = self.steps;
        (down(one) | down(other)) & self.ways[0] | (up(one) | up(other)) & self.ways[1]
    }

    /// The end and the victims of the only route from `start`, unless it forks or touches `last_row`.
    fn route(&self, start: u64, last_row: u64) -> Option<(u64, u64)> {
        let (mut at, mut victims) = (start, 0);
        loop {
            let (prey, empty) = (self.prey & !victims, self.empty | start);
            let (mut taken, mut landings) = (0, 0);
            for step in self.steps {
                let down = (at >> step & prey) >> step & empty & self.ways[0];
                let up = (at << step & prey) << step & empty & self.ways[1];
                (taken, landings) = (taken | down << step | up >> step, landings | down | up);
            }
            if landings == 0 {
                return Some((at, victims));
            } else if !landings.is_power_of_two() || landings & last_row != 0 {
                return None;
            }
            (at, victims) = (landings, victims | taken);
        }
    }

    /// Every rule of priority allows a capture if no other takes more pieces, or any king.
    #[inline(never)]
    fn capture(
        &self,
        position: &Position,
        capturers: u64,
        [from, to]: [Square; 2],
    ) -> Option<Move> {
        let (start, kings) = (narrow(bit(from)) & capturers, narrow(position.kings));
        let last_row = narrow(position.rules.geometry.crowning_row(position.turn));
        let (end, victims) = self.route(start, last_row).filter(|_| start != 0)?;
        let mut others = capturers & !start;
        while others != 0 {
            let (_, rival) = self.route(others & others.wrapping_neg(), last_row)?;
            if rival & kings != 0 || rival.count_ones() > victims.count_ones() {
                return None;
            }
            others &= others - 1;
        }
        (end == narrow(bit(to)))
            .then(|| Move::new(from, to, Squares::from(victims) << MARGIN, false))
    }
}
