//! Looks for the fewest and likeliest changes after which the whole main line replays.
//!
//! An attempt is the written line with some changes. It is played until it breaks. Each further
//! change up to that point is tried, and kept if play then gets farther.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::Effort;
use super::entries::WrittenMoves;
use super::evidence::{
    Evidence, FAR, FREE_CHOICE, MoveOf, NEAR, ONE_SIGN, Penalty, PositionOf, SLIP, WeighedPly,
    typing,
};
use crate::replay::{TrialSearch, WordReader};
use crate::rules::Rules;

/// In plies played, so that the outcome is the same on any machine.
const BUDGET: usize = 500_000;
const GLANCE_BUDGET: usize = 600;
const MAX_SLIPS: usize = 4;
/// A change that costs this much more than the best cannot win on sense, and is not tried.
const MARGIN: Penalty = 75;
/// How far before the break a pair is looked for, unless the numbers show the gap.
const PAIR_REACH: usize = 40;
const OMISSION: Penalty = SLIP + NEAR;
/// The same for a single ply. Behind the gap each side has the other's moves, so few are legal.
const PLY_REACH: usize = 8;
/// For each further pair in the wrong columns. A long stretch of them reads just like a lost ply.
const STAYING: Penalty = 9;

/// One ply of an attempt.
#[derive(Debug, Clone, Copy)]
pub struct SearchItem<M> {
    /// The entry that it stands at, or in front of.
    pub place: usize,
    /// The entry that it was written as.
    pub source: Option<usize>,
    /// The move, if it is not what that entry says.
    pub given: Option<M>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    Replaced,
    /// With the entry this many plies on.
    Swapped(usize),
    /// In this many pairs.
    Columns(usize),
    Dropped(usize),
    Added(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub place: usize,
    pub kind: ChangeKind,
}

#[derive(Clone)]
pub struct MendAttempt<M> {
    pub items: Vec<SearchItem<M>>,
    pub changes: Vec<Change>,
    pub slips: Penalty,
    /// Up to the break.
    pub marks: Penalty,
    /// Whether it explains away an illegal move that may really have been played.
    pub is_doubtful: bool,
}

impl<M> MendAttempt<M> {
    pub fn as_written(written: &WrittenMoves<'_>) -> Self {
        let item = |place| SearchItem { place, source: Some(place), given: None };
        let items = (0..written.list.len()).map(item).collect();
        Self { items, changes: Vec::new(), slips: 0, marks: 0, is_doubtful: false }
    }
}

/// The changes of an attempt are tried in these groups, the cheap and likely ones first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Likely,
    Unlikely,
    Pairs,
}

impl Tier {
    const fn least_cost(self) -> Penalty {
        match self {
            Self::Likely => SLIP,
            Self::Unlikely => SLIP + ONE_SIGN,
            Self::Pairs => OMISSION + 2 * FREE_CHOICE,
        }
    }
}

/// An attempt, with the position and the cost of marks before each ply up to its break.
struct Trail<'a, E: Evidence> {
    attempt: &'a MendAttempt<MoveOf<E>>,
    points: Vec<(PositionOf<E>, Penalty)>,
    moves: Vec<MoveOf<E>>,
    is_doubtful: bool,
}

pub struct MendSearch<'a, E: Evidence> {
    evidence: &'a E,
    written: &'a WrittenMoves<'a>,
    start: &'a PositionOf<E>,
    look_ahead: TrialSearch<'a, E::Rules>,
    max_slips: usize,
    budget: usize,
    /// The least cost of slips and marks among the solutions.
    best: Penalty,
    attempts: Vec<Rc<MendAttempt<MoveOf<E>>>>,
    queue: BinaryHeap<Reverse<(Penalty, usize, Tier)>>,
    pub solutions: Vec<MendAttempt<MoveOf<E>>>,
    /// Of the line as it is written: its legal moves, what their marks cost, and whether the move
    /// that breaks it may really have been played.
    pub legal_moves: Vec<MoveOf<E>>,
    pub usual_marks: Penalty,
    pub may_have_stood: bool,
}

impl<'a, E: Evidence> MendSearch<'a, E> {
    pub fn new(evidence: &'a E, written: &'a WrittenMoves<'a>, start: &'a PositionOf<E>) -> Self {
        Self {
            evidence,
            written,
            start,
            look_ahead: TrialSearch::with_budget(evidence.rules(), written.game, BUDGET),
            // With slips closer together than this, a text is no record of a game.
            max_slips: (written.list.len() / 6).clamp(1, MAX_SLIPS),
            budget: BUDGET,
            best: Penalty::MAX / 2,
            attempts: Vec::new(),
            queue: BinaryHeap::new(),
            solutions: Vec::new(),
            legal_moves: Vec::new(),
            usual_marks: 0,
            may_have_stood: false,
        }
    }

    /// Reads the words by `reader`, where the rules alone would refuse them.
    pub fn reading_by(mut self, reader: WordReader<'a, E::Rules>) -> Self {
        self.look_ahead.reader = Some(reader);
        self
    }

    /// False if the budget ran out while a rival of the best solution could still be found.
    pub fn run(&mut self, effort: Effort) -> bool {
        let root = MendAttempt::as_written(self.written);
        if effort == Effort::Glance {
            (self.budget, self.max_slips) = (GLANCE_BUDGET, 1);
            self.expand(&root, Tier::Likely);
            return true;
        }
        self.enqueue(root, self.written.legal);
        while let Some(Reverse((_, index, tier))) = self.queue.pop() {
            let attempt = self.attempts[index].clone();
            let least = attempt.slips + tier.least_cost();
            if self.is_worth(least + attempt.marks.saturating_sub(2 * ONE_SIGN).max(0)) {
                if self.budget == 0 {
                    return least > self.best;
                }
                self.expand(&attempt, tier);
            }
        }
        self.budget > 0 || !self.solutions.is_empty()
    }

    fn is_worth(&self, cost: Penalty) -> bool {
        cost <= self.best + MARGIN
    }

    /// Each ply that an attempt survives speaks for it.
    fn enqueue(&mut self, attempt: MendAttempt<MoveOf<E>>, reach: usize) {
        let left = (attempt.items.len() - reach) as Penalty;
        let rank = attempt.slips + attempt.marks + 2 * left;
        for tier in [Tier::Likely, Tier::Unlikely, Tier::Pairs] {
            let rank = if attempt.changes.is_empty() { Penalty::MIN } else { rank };
            self.queue.push(Reverse((rank + tier.least_cost(), self.attempts.len(), tier)));
        }
        self.attempts.push(attempt.into());
    }

    /// Plays one item, and returns its move and what its marks cost.
    fn step(
        &mut self,
        position: &mut PositionOf<E>,
        item: SearchItem<MoveOf<E>>,
        is_known_legal: bool,
    ) -> Option<(MoveOf<E>, Penalty)> {
        let (rules, entry) = (self.evidence.rules(), item.source.map(|at| self.written.list[at]));
        self.budget = self.budget.saturating_sub(1);
        let played = match (item.given, entry) {
            (Some(given), _) if is_known_legal || rules.legal_moves(position).contains(&given) => {
                given
            }
            (None, Some(entry)) => {
                let (played, last) = self.look_ahead.meaning(position, entry.token)?;
                (last == entry.last).then_some(played)?
            }
            _ => return None,
        };
        let before = position.clone();
        rules.play(position, played);
        let ply = || WeighedPly { before: &before, played, after: position };
        Some((played, entry.map_or(0, |entry| self.evidence.marks(ply(), entry.token))))
    }

    /// Gives the look ahead a new budget. False if it had spent the last one, and so refused moves
    /// that it could have settled.
    pub fn renew(&mut self) -> bool {
        let mut fresh = TrialSearch::with_budget(self.evidence.rules(), self.written.game, BUDGET);
        fresh.reader = self.look_ahead.reader;
        !std::mem::replace(&mut self.look_ahead, fresh).is_spent()
    }

    /// None if the look ahead runs out before the last move.
    pub fn moves(&mut self, attempt: &MendAttempt<MoveOf<E>>) -> Option<Vec<MoveOf<E>>> {
        let mut position = self.start.clone();
        attempt.items.iter().map(|&item| Some(self.step(&mut position, item, true)?.0)).collect()
    }

    fn expand(&mut self, attempt: &MendAttempt<MoveOf<E>>, tier: Tier) {
        let (mut position, mut marks) = (self.start.clone(), 0);
        let mut trail = Trail::<E> {
            attempt,
            points: Vec::new(),
            moves: Vec::new(),
            is_doubtful: attempt.is_doubtful,
        };
        for &item in &attempt.items {
            trail.points.push((position.clone(), marks));
            let Some((played, cost)) = self.step(&mut position, item, false) else {
                let token = item.source.map(|at| self.written.list[at].token);
                trail.is_doubtful |=
                    token.is_some_and(|token| self.evidence.may_have_stood(&position, token));
                break;
            };
            trail.moves.push(played);
            marks += cost;
        }
        if attempt.changes.is_empty() {
            self.legal_moves.clone_from(&trail.moves);
            (self.usual_marks, self.may_have_stood) = (marks, trail.is_doubtful);
        }
        for at in (0..trail.points.len()).rev().filter(|&at| trail.is_untouched(at..at + 1)) {
            if self.budget == 0 {
                return;
            }
            if tier != Tier::Pairs {
                self.replace(&trail, at, tier);
            }
            if tier == Tier::Likely {
                self.reorder(&trail, at);
            }
            self.add_or_drop(&trail, at, tier);
        }
    }

    fn replace(&mut self, trail: &Trail<'_, E>, at: usize, tier: Tier) {
        let (item, position) = (trail.attempt.items[at], &trail.points[at].0);
        let (evidence, written, place) = (self.evidence, self.written, item.place);
        for played in evidence.rules().legal_moves(position) {
            let likeness = match evidence.likeness(position, played, written.list[place].token) {
                _ if trail.moves.get(at) == Some(&played) => continue,
                Some(likeness) => likeness,
                None if written.is_blank(place) => FREE_CHOICE,
                None => typing(written.text(place), &evidence.spell(position, played)),
            };
            if (likeness < ONE_SIGN) == (tier == Tier::Likely) {
                let is_free = likeness == FAR || written.is_blank(place);
                let oddness = evidence.oddness(position, played) / if is_free { 1 } else { 2 };
                let new = [SearchItem { given: Some(played), ..item }];
                self.try_change(trail, at, ChangeKind::Replaced, &new, SLIP + likeness + oddness);
            }
        }
    }

    fn reorder(&mut self, trail: &Trail<'_, E>, at: usize) {
        let items = &trail.attempt.items;
        let moved = |from: usize, to: usize| SearchItem { place: items[to].place, ..items[from] };
        if trail.is_untouched(at..at + 3) {
            let new = [moved(at + 2, at), items[at + 1], moved(at, at + 2)];
            self.try_change(trail, at, ChangeKind::Swapped(2), &new, SLIP + NEAR);
        }
        // Whoever has started in the wrong column may stay there for a while.
        let (mut position, mut new) = (trail.points[at].0.clone(), Vec::new());
        while let next = at + new.len()
            && trail.is_untouched(next..next + 2)
            && let pair = [moved(next + 1, next), moved(next, next + 1)]
            && pair.iter().all(|&item| self.step(&mut position, item, false).is_some())
        {
            new.extend(pair);
            let across_lines = if self.written.turn(at).is_second() { 15 } else { 0 };
            let pairs = new.len() / 2;
            let cost = SLIP + NEAR + across_lines + STAYING * (pairs.min(8) as Penalty - 1);
            self.try_change(trail, at, ChangeKind::Columns(pairs), &new, cost);
        }
    }

    fn add_or_drop(&mut self, trail: &Trail<'_, E>, at: usize, tier: Tier) {
        let (written, place) = (self.written, trail.attempt.items[at].place);
        let jump = written.list[place].jump;
        // A single ply more or less would put every later number out of step.
        let unnumbered = if written.has_numbers { FAR } else { NEAR };
        for count in [1, 2].into_iter().filter(|&count| trail.is_untouched(at..at + count)) {
            let is_copy =
                |place| place >= count && written.text(place) == written.text(place - count);
            let is_counted =
                written.list.get(place + count).is_some_and(|next| next.jump == -(count as i64))
                    || jump == -(count as i64);
            let cost = match (place..place + count).all(is_copy) {
                true => 0,
                false if is_counted => ONE_SIGN,
                false => FAR + if count == 1 { unnumbered } else { 20 },
            };
            // Any line is legal once its end is dropped.
            let is_followed = cost == 0 || at + count + 4 < trail.attempt.items.len();
            if tier == Tier::Likely && is_followed {
                self.try_change(trail, at, ChangeKind::Dropped(count), &[], SLIP + cost);
            }
        }
        let is_near = trail.points.len() - at <= PAIR_REACH && !written.turn(at).is_second();
        match (tier, jump) {
            (Tier::Likely, 1 | 2) => self.add(trail, at, jump as usize, 0),
            // Whoever types a game may number it afresh, so even steady numbers allow a lost ply.
            (Tier::Unlikely, _) if jump != 1 && trail.points.len() - at <= PLY_REACH => {
                self.add(trail, at, 1, OMISSION + if written.has_numbers { 10 } else { 0 });
            }
            (Tier::Pairs, _) if jump != 2 && is_near => self.add(trail, at, 2, OMISSION),
            _ => {}
        }
    }

    fn add(&mut self, trail: &Trail<'_, E>, at: usize, count: usize, cost: Penalty) {
        let (evidence, place) = (self.evidence, trail.attempt.items[at].place);
        let choices = |position: &PositionOf<E>| -> Vec<(SearchItem<_>, Penalty)> {
            let choice = |played| {
                let item = SearchItem { place, source: None, given: Some(played) };
                (item, FREE_CHOICE + evidence.oddness(position, played))
            };
            evidence.rules().legal_moves(position).into_iter().map(choice).collect()
        };
        for (first, first_cost) in choices(&trail.points[at].0) {
            let mut position = trail.points[at].0.clone();
            if count == 1 {
                self.try_change(trail, at, ChangeKind::Added(1), &[first], cost + first_cost);
            } else if self.step(&mut position, first, true).is_some() {
                for (second, second_cost) in choices(&position) {
                    let cost = cost + first_cost + second_cost;
                    self.try_change(trail, at, ChangeKind::Added(2), &[first, second], cost);
                }
            }
        }
    }

    fn try_change(
        &mut self,
        trail: &Trail<'_, E>,
        at: usize,
        kind: ChangeKind,
        new: &[SearchItem<MoveOf<E>>],
        cost: Penalty,
    ) {
        let (old, slips) = (&trail.attempt.items, trail.attempt.slips + cost);
        let (mut position, mut marks) = trail.points[at].clone();
        let resumes = at
            + match kind {
                ChangeKind::Dropped(count) => count,
                ChangeKind::Added(_) => 0,
                _ => new.len(),
            };
        let is_last_slip = trail.attempt.changes.len() + 1 >= self.max_slips;
        let mut reach = at;
        for (index, &item) in new.iter().chain(&old[resumes..]).enumerate() {
            if !self.is_worth(slips + marks - trail.points[at].1) {
                return;
            }
            let Some((_, cost)) = self.step(&mut position, item, index < new.len()) else { break };
            (reach, marks) = (reach + 1, marks + cost);
        }
        let length = old.len() + at + new.len() - resumes;
        let gets_farther =
            reach >= at + new.len() && length - reach < old.len() - trail.moves.len();
        let is_solution = reach == length;
        if !is_solution && (is_last_slip || !gets_farther || !self.is_worth(slips + SLIP)) {
            return;
        }
        let attempt = MendAttempt {
            items: [&old[..at], new, &old[resumes..]].concat(),
            changes: [&trail.attempt.changes[..], &[Change { place: old[at].place, kind }]]
                .concat(),
            slips,
            marks,
            is_doubtful: trail.is_doubtful,
        };
        // Copying a long line is work too, and this bounds the memory.
        self.budget = self.budget.saturating_sub(length / 8);
        if is_solution {
            self.best = self.best.min(slips + marks);
            self.solutions.push(attempt);
        } else {
            self.enqueue(attempt, reach);
        }
    }
}

impl<E: Evidence> Trail<'_, E> {
    /// Whether these plies exist, and stand together as they were written.
    fn is_untouched(&self, plies: std::ops::Range<usize>) -> bool {
        self.attempt.items.get(plies).is_some_and(|items| {
            let places = items.iter().zip(items[0].place..);
            places.into_iter().all(|(item, place)| {
                item.given.is_none() && item.place == place && item.source == Some(place)
            })
        })
    }
}
