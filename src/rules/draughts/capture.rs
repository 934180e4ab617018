//! Finds captures, hop by hop.

use super::geometry::{Direction, Square, Squares, bit, each, shift};
use super::position::{Move, Position};
use super::ruleset::{Kings, Priority};

/// A composed position can have astronomically many routes. No game comes near this.
const MAX_HOPS_TRIED: u32 = 200_000;

/// One finished way to capture.
#[derive(Debug, Clone, Copy)]
pub struct Route<'a> {
    pub played: Move,
    /// Every square landed on, the last included.
    pub landings: &'a [Square],
    /// Only the routes with the highest are legal.
    pub priority: u64,
}

/// The search was cut off at `MAX_HOPS_TRIED`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooManyRoutes;

impl Position {
    /// Our pieces that have a capture.
    #[inline]
    pub(super) fn capturers(&self) -> Squares {
        let (empty, rules) = (self.empty(), self.rules);
        let jumps = |prey: Squares, step: Direction| shift(shift(empty, -step) & prey, -step);
        let steps = rules.capture_steps(self.turn, false).iter();
        let prey = self.prey(false);
        let mut capturers =
            steps.fold(0, |all, &step| all | jumps(prey, step)) & self.ours & !self.kings;
        let kings = self.ours & self.kings;
        if kings != 0 {
            for &step in rules.capture_steps(self.turn, true) {
                let mut launch = jumps(self.theirs, step);
                while launch != 0 {
                    capturers |= launch & kings;
                    launch =
                        if rules.kings == Kings::Short { 0 } else { shift(launch & empty, -step) };
                }
            }
        }
        capturers
    }

    #[inline]
    fn prey(&self, is_king: bool) -> Squares {
        if is_king || self.rules.men_take_kings { self.theirs } else { self.theirs & !self.kings }
    }

    /// Visits every finished route of `pieces`, whatever its priority. On a straight run the
    /// route that lands right behind each victim comes first.
    pub(super) fn routes(
        &self,
        pieces: Squares,
        visit: impl FnMut(Route<'_>),
    ) -> Result<(), TooManyRoutes> {
        let mut search =
            CaptureSearch { position: self, visit, from: 0, landings: [0; 72], hops_tried: 0 };
        for from in each(pieces) {
            search.from = from;
            let is_king = self.kings & bit(from) != 0;
            search.extend(Leg {
                at: bit(from),
                is_king,
                victims: 0,
                count: 0,
                king_order: 0,
                last_step: 0,
            });
        }
        if search.hops_tried > MAX_HOPS_TRIED { Err(TooManyRoutes) } else { Ok(()) }
    }

    pub(super) fn best_captures(&self, moves: &mut Vec<Move>) {
        let mut best = 0;
        // Replay has its own check for a cut-off search; a list can only offer what was found.
        let _ = self.routes(self.capturers(), |route| {
            if route.priority > best {
                best = route.priority;
                moves.clear();
            }
            if route.priority == best {
                moves.push(route.played);
            }
        });
        moves.sort_unstable();
        moves.dedup_by(|left, right| left.is_same_as(*right));
    }

    /// Whether the search for captures reaches its end here.
    pub fn is_searchable(&self) -> bool {
        self.routes(self.capturers(), |_| {}).is_ok()
    }
}

/// A capture in progress.
#[derive(Clone, Copy)]
struct Leg {
    at: Squares,
    is_king: bool,
    victims: Squares,
    count: usize,
    /// A bit per victim, set for a king, the first victim's being the highest.
    king_order: u32,
    last_step: Direction,
}

struct CaptureSearch<'a, V> {
    position: &'a Position,
    visit: V,
    from: Square,
    landings: [Square; 72],
    hops_tried: u32,
}

impl<V: FnMut(Route<'_>)> CaptureSearch<'_, V> {
    /// Follows every hop from `leg`, and says whether there was one.
    fn extend(&mut self, leg: Leg) -> bool {
        self.hops_tried += 1;
        if self.hops_tried > MAX_HOPS_TRIED {
            return true;
        }
        let (position, rules) = (self.position, self.position.rules);
        let empty =
            position.empty() | bit(self.from) | if rules.lifts_at_once { leg.victims } else { 0 };
        let prey = position.prey(leg.is_king) & !leg.victims;
        let mut can_hop = false;
        for &step in rules.capture_steps(position.turn, leg.is_king) {
            let mut victim = shift(leg.at, step);
            while leg.is_king && rules.kings != Kings::Short && victim & empty != 0 {
                victim = shift(victim, step);
            }
            let behind = shift(victim & prey, step) & empty;
            if behind == 0 || rules.forbids_u_turn && step == -leg.last_step {
                continue;
            }
            can_hop = true;
            let king_bit = u32::from(victim & position.kings != 0) << 31;
            let next = Leg {
                victims: leg.victims | victim,
                count: leg.count + 1,
                king_order: leg.king_order | king_bit.unbounded_shr(leg.count as u32),
                last_step: step,
                ..leg
            };
            let flies_on = leg.is_king && rules.kings == Kings::Flying;
            let landings = std::iter::successors(Some(behind), |&at| {
                Some(shift(at, step) & empty).filter(|&at| flies_on && at != 0)
            });
            // A king must land where it can go on capturing, if there is such a square.
            let goes_on = landings.clone().fold(false, |goes_on, at| {
                let landed = self.land(next, at);
                self.extend(landed) | goes_on
            });
            for at in landings.take_while(|_| !goes_on) {
                let landed = self.land(next, at);
                self.finish(landed);
            }
        }
        can_hop
    }

    fn land(&mut self, leg: Leg, at: Squares) -> Leg {
        let rules = self.position.rules;
        self.landings[leg.count - 1] = at.trailing_zeros() as Square;
        let is_crowned =
            rules.crowns_in_passing && at & rules.geometry.crowning_row(self.position.turn) != 0;
        Leg { at, is_king: leg.is_king || is_crowned, ..leg }
    }

    fn finish(&mut self, leg: Leg) {
        let position = self.position;
        let by_king = position.kings & bit(self.from) != 0;
        let crowns = !by_king
            && (leg.is_king || leg.at & position.rules.geometry.crowning_row(position.turn) != 0);
        let (pieces, by_king) = (leg.count as u64, u64::from(by_king));
        let kings = || u64::from((leg.victims & position.kings).count_ones());
        let priority = match position.rules.priority {
            Priority::Free => 0,
            Priority::KingFirst => by_king,
            Priority::MostPieces => pieces,
            Priority::Spanish => pieces << 8 | kings(),
            Priority::Italian => {
                pieces << 48 | by_king << 40 | kings() << 32 | u64::from(leg.king_order)
            }
            Priority::Frisian => (100 * pieces + 99 * kings()) << 1 | by_king,
        };
        let played = Move::new(self.from, self.landings[leg.count - 1], leg.victims, crowns);
        (self.visit)(Route { played, landings: &self.landings[..leg.count], priority });
    }
}
