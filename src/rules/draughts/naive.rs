//! A square-by-square move generator that shares no code with the bitboard one, to test it.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::{ByColor, Color};

use super::geometry::{Flip, bit, each};
use super::position::Position;
use super::ruleset::{CaptureWays, Kings, Priority, Ruleset};

use crate::rules::Variant;

type NaiveSquare = (i32, i32);
/// From, to and victims.
type PlainMove = (NaiveSquare, NaiveSquare, BTreeSet<NaiveSquare>);

#[derive(Clone)]
struct NaiveBoard {
    rules: &'static Ruleset,
    turn: Color,
    /// The side of each piece, and whether it is a king.
    pieces: BTreeMap<NaiveSquare, (Color, bool)>,
}

impl NaiveBoard {
    fn is_free(&self, (x, y): NaiveSquare) -> bool {
        let geometry = self.rules.geometry;
        (0..geometry.width.into()).contains(&x)
            && (0..geometry.height.into()).contains(&y)
            && !self.pieces.contains_key(&(x, y))
    }

    fn directions(&self, is_king: bool, capturing: bool) -> Vec<NaiveSquare> {
        let mut all = match Variant::with(self.rules) {
            Variant::Turkish => vec![(1, 0), (-1, 0), (0, 1), (0, -1)],
            _ => vec![(1, 1), (1, -1), (-1, 1), (-1, -1)],
        };
        if capturing && self.rules.capture_ways == CaptureWays::EightWays {
            all.extend([(2, 0), (-2, 0), (0, 2), (0, -2)]);
        }
        let may_go_back =
            is_king || capturing && self.rules.capture_ways != CaptureWays::MenForward;
        all.retain(|&(_, dy)| may_go_back || dy * self.turn.fold_wb(1, -1) >= 0);
        all
    }

    fn free_run(
        &self,
        (x, y): NaiveSquare,
        (dx, dy): NaiveSquare,
        most: usize,
    ) -> Vec<NaiveSquare> {
        (1..)
            .map(|n| (x + n * dx, y + n * dy))
            .take_while(|&cell| self.is_free(cell))
            .take(most)
            .collect()
    }

    /// The ends and victims of every way to go on from `at`.
    fn hops(
        &self,
        at: NaiveSquare,
        is_king: bool,
        taken: &[(NaiveSquare, bool)],
        came: NaiveSquare,
    ) -> Vec<(NaiveSquare, Vec<(NaiveSquare, bool)>)> {
        let mut found = Vec::new();
        for way in self.directions(is_king, true) {
            let run_up = self.free_run(
                at,
                way,
                if is_king && self.rules.kings != Kings::Short { 99 } else { 0 },
            );
            let launch = run_up.last().copied().unwrap_or(at);
            let victim = (launch.0 + way.0, launch.1 + way.1);
            let Some(&(side, victim_is_king)) = self.pieces.get(&victim) else { continue };
            let is_spared = victim_is_king && !is_king && !self.rules.men_take_kings;
            let is_u_turn = self.rules.forbids_u_turn && way == (-came.0, -came.1);
            if side == self.turn
                || is_spared
                || is_u_turn
                || taken.iter().any(|&(cell, _)| cell == victim)
            {
                continue;
            }
            let mut after = self.clone();
            if self.rules.lifts_at_once {
                after.pieces.remove(&victim);
            }
            let taken = [taken, &[(victim, victim_is_king)]].concat();
            let landings = self.free_run(
                victim,
                way,
                if is_king && self.rules.kings == Kings::Flying { 99 } else { 1 },
            );
            let last_row = self.turn.fold_wb(i32::from(self.rules.geometry.height) - 1, 0);
            let go_on = |&cell: &NaiveSquare| {
                after.hops(
                    cell,
                    is_king || self.rules.crowns_in_passing && cell.1 == last_row,
                    &taken,
                    way,
                )
            };
            let longer: Vec<_> = landings.iter().flat_map(go_on).collect();
            found.extend(
                landings.iter().filter(|_| longer.is_empty()).map(|&cell| (cell, taken.clone())),
            );
            found.extend(longer);
        }
        found
    }

    fn moves(&self) -> BTreeSet<PlainMove> {
        let (mut quiet, mut captures) =
            (BTreeSet::new(), BTreeMap::<_, BTreeSet<PlainMove>>::new());
        for (&from, &(_, is_king)) in self.pieces.iter().filter(|(_, piece)| piece.0 == self.turn) {
            let reach = if is_king && self.rules.kings != Kings::Short { 99 } else { 1 };
            let targets = self
                .directions(is_king, false)
                .into_iter()
                .flat_map(|way| self.free_run(from, way, reach));
            quiet.extend(targets.map(|to| (from, to, BTreeSet::new())));
            let mut lifted = self.clone();
            lifted.pieces.remove(&from);
            for (to, taken) in lifted.hops(from, is_king, &[], (0, 0)) {
                let order: Vec<usize> = taken.iter().map(|&(_, king)| king.into()).collect();
                let (count, kings, by_king) =
                    (taken.len(), order.iter().sum::<usize>(), usize::from(is_king));
                let rank = match self.rules.priority {
                    Priority::Free => vec![],
                    Priority::KingFirst => vec![by_king],
                    Priority::MostPieces => vec![count],
                    Priority::Spanish => vec![count, kings],
                    Priority::Italian => [vec![count, by_king, kings], order].concat(),
                    Priority::Frisian => vec![100 * (count - kings) + 199 * kings, by_king],
                };
                captures.entry(rank).or_default().insert((
                    from,
                    to,
                    taken.iter().map(|&(cell, _)| cell).collect(),
                ));
            }
        }
        captures.pop_last().map_or(quiet, |(_, best)| best)
    }
}

#[test]
fn the_bitboard_generator_agrees_on_random_positions() {
    let mut random = fastrand::Rng::with_seed(3);
    for rules in Variant::ALL
        .iter()
        .filter(|&&variant| variant != Variant::Breakthrough)
        .filter_map(|variant| variant.ruleset())
    {
        let cell = |square| {
            let (x, y) = rules.geometry.coordinates(square, Flip::NONE);
            (i32::from(x), i32::from(y))
        };
        let mut long_captures = 0;
        for _ in 0..300 {
            let mut board = NaiveBoard {
                rules,
                turn: Color::from_white(random.bool()),
                pieces: BTreeMap::new(),
            };
            let (mut sides, mut kings) = (ByColor::<u128>::default(), 0);
            let count = random.usize(2..18);
            for square in random.choose_multiple(each(rules.geometry.squares), count) {
                let side = if random.u8(..3) == 0 { board.turn } else { !board.turn };
                let is_king =
                    random.u8(..3) == 0 || rules.geometry.crowning_row(side) & bit(square) != 0;
                board.pieces.insert(cell(square), (side, is_king));
                *sides.get_mut(side) |= bit(square);
                kings |= if is_king { bit(square) } else { 0 };
            }
            let moves = Position::new(rules, board.turn, sides, kings).legal_moves();
            let plain: Vec<PlainMove> = moves
                .iter()
                .map(|m| (cell(m.from), cell(m.to), each(m.victims()).map(cell).collect()))
                .collect();
            assert_eq!(
                plain.iter().cloned().collect::<BTreeSet<_>>(),
                board.moves(),
                "{} {:?}",
                Variant::with(rules),
                board.pieces
            );
            assert_eq!(plain.len(), board.moves().len());
            long_captures += plain.iter().filter(|(.., victims)| victims.len() > 1).count();
        }
        assert!(long_captures > 10, "{}", Variant::with(rules));
    }
}
