//! Follows every reading of a scoresheet's words at once, so that a habit costs as one slip.

use super::entries::WrittenMoves;
use super::evidence::{Evidence, MoveOf, NEAR, Penalty, PositionOf, SLIP, WeighedPly};
use super::habits::{Habits, Readings};
use super::search::SearchItem;
use crate::replay::MoveReader;
use crate::rules::{Fit, Rules};

/// A move that a word may mean.
#[derive(Debug, Clone, Copy)]
pub struct Meaning<M> {
    pub played: M,
    pub habits: Habits,
    /// The spelling that says this move and no other.
    pub spelling: Option<usize>,
    /// Whether the word could have meant another move there.
    pub has_rivals: bool,
    cost: Penalty,
}

impl<M> Meaning<M> {
    const fn new(played: M, habits: Habits, spelling: Option<usize>, cost: Penalty) -> Self {
        Self { played, habits, spelling, has_rivals: false, cost }
    }
}

pub struct Line<M> {
    pub plies: Vec<Meaning<M>>,
    /// Of its habits, its marks and its choices.
    pub cost: Penalty,
}

impl<M> Line<M> {
    pub fn habits(&self) -> Habits {
        self.plies.iter().fold(Habits::NONE, |all, ply| all | ply.habits)
    }
}

/// The lines that get farthest, the cheapest first.
pub struct Lines<M> {
    pub list: Vec<Line<M>>,
    /// Whether some were dropped for want of room.
    pub is_partial: bool,
}

struct Branch<P> {
    position: P,
    cost: Penalty,
    habits: Habits,
    /// Its entry in the trail.
    last: Option<usize>,
}

pub struct HabitReader<'a, E> {
    pub evidence: &'a E,
    pub readings: &'a Readings,
    pub written: &'a WrittenMoves<'a>,
}

impl<E: Evidence> HabitReader<'_, E> {
    fn meanings(&self, position: &PositionOf<E>, token: usize) -> Vec<Meaning<MoveOf<E>>> {
        let (spelled, game) = (self.readings.spelled(), self.written.game);
        let (word, mut all) = (game.slice(game.tokens[token].span), Vec::<Meaning<_>>::new());
        for (rank, (own, habits)) in self.readings.of(token).enumerate() {
            // In `с:d4`, a Russian letter in front of a Latin file is rather a piece.
            let is_mixed = rank > 0
                && word.starts_with(|first: char| !first.is_ascii())
                && word.contains(|file| matches!(file, 'a'..='h'))
                && spelled.slice(spelled.tokens[own].span).is_ascii();
            let cost = if is_mixed { NEAR } else { 0 };
            let (moves, habits, spelling) =
                match self.evidence.rules().resolve(position, spelled, own).0 {
                    Fit::One(played) => (vec![played], habits, Some(own)),
                    Fit::Several { candidates, .. } => (candidates, habits, None),
                    Fit::None => {
                        let moves = self.evidence.unnamed(position, spelled.tokens[own].kind);
                        (moves, habits | Habits::UNNAMED_PIECE, None)
                    }
                };
            for played in moves {
                if all.iter().all(|known| known.played != played) {
                    all.push(Meaning::new(played, habits, spelling, cost));
                }
            }
        }
        all
    }

    /// For the search for slips, which looks ahead to choose.
    pub fn fit(&self, position: &PositionOf<E>, token: usize) -> Fit<MoveOf<E>> {
        let candidates: Vec<_> =
            self.meanings(position, token).iter().map(|one| one.played).collect();
        match candidates[..] {
            [] => Fit::None,
            [played] => Fit::One(played),
            [first, ..] => Fit::Several { candidates, literal: Some(first) },
        }
    }

    fn choices(
        &self,
        position: &PositionOf<E>,
        item: SearchItem<MoveOf<E>>,
    ) -> Vec<Meaning<MoveOf<E>>> {
        let legal = || self.evidence.rules().legal_moves(position).into_iter();
        let mut all: Vec<_> = match (item.given, item.source) {
            (None, Some(source)) if self.written.is_blank(source) => {
                legal().map(|played| Meaning::new(played, Habits::GAPS, None, 0)).collect()
            }
            (None, Some(source)) => self.meanings(position, self.written.list[source].token),
            (given, _) => {
                let own = legal().filter(|&played| Some(played) == given);
                own.map(|played| Meaning::new(played, Habits::NONE, None, 0)).collect()
            }
        };
        if all.len() > 1 {
            for one in &mut all {
                let share = if one.habits == Habits::GAPS { 1 } else { 2 };
                one.cost += self.evidence.oddness(position, one.played) / share;
                one.has_rivals = true;
            }
        }
        all
    }

    /// Keeps `width` lines side by side.
    pub fn lines(
        &self,
        start: &PositionOf<E>,
        items: &[SearchItem<MoveOf<E>>],
        width: usize,
    ) -> Lines<MoveOf<E>> {
        let root = Branch { position: start.clone(), cost: 0, habits: Habits::NONE, last: None };
        let (mut branches, mut trail, mut is_partial) = (vec![root], Vec::new(), false);
        for &item in items {
            let mut longer = Vec::new();
            for branch in &branches {
                for meaning in self.choices(&branch.position, item) {
                    let (before, played) = (&branch.position, meaning.played);
                    let mut position = before.clone();
                    self.evidence.rules().play(&mut position, played);
                    let marks = item.source.map_or(0, |source| {
                        let ply = WeighedPly { before, played, after: &position };
                        self.evidence.marks(ply, self.written.list[source].token)
                    });
                    let new_habits = meaning.habits.without(branch.habits).count() as Penalty;
                    let cost = branch.cost + meaning.cost + marks + SLIP * new_habits;
                    let habits = branch.habits | meaning.habits;
                    longer.push((Branch { position, cost, habits, last: branch.last }, meaning));
                }
            }
            if longer.is_empty() {
                break;
            }
            longer.sort_by_key(|(branch, _)| branch.cost);
            is_partial |= longer.len() > width;
            let link = |(branch, meaning): (Branch<_>, _)| {
                trail.push((meaning, branch.last));
                Branch { last: Some(trail.len() - 1), ..branch }
            };
            branches = longer.into_iter().take(width).map(link).collect();
        }
        let line = |branch: &Branch<_>| {
            let entries = std::iter::successors(branch.last, |&entry| trail[entry].1);
            let mut plies: Vec<_> = entries.map(|entry| trail[entry].0).collect();
            plies.reverse();
            Line { plies, cost: branch.cost }
        };
        Lines { list: branches.iter().map(line).collect(), is_partial }
    }

    /// Whether the line shows a habit, as against a slip or two.
    pub fn is_habitual(&self, line: &Line<MoveOf<E>>) -> bool {
        let uses = |habits| line.plies.iter().filter(|ply| ply.habits.meets(habits)).count();
        let others = line.habits().without(Habits::UNNAMED_PIECE);
        self.readings.has_gaps
            || uses(others) + uses(Habits::UNNAMED_PIECE).saturating_sub(self.readings.named_pieces)
                > 1
    }
}
