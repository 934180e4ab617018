//! From a move as written to a move on the board. Moves are matched by their squares alone.

use super::capture::Route;
use super::geometry::{Square, Squares, bit, each};
use super::notation::Draughts;
use super::position::{Move, Position};
use crate::model::{DraughtsText, SquareName};
use crate::rules::{Fit, RepetitionKey, Rules};

#[derive(Debug, Clone, Copy)]
pub struct Written<'a> {
    pub text: DraughtsText,
    /// The squares named after the first; empty when only the ends are given.
    pub landings: &'a [SquareName],
}

impl Rules for Draughts {
    type Position = Position;
    type Move = Move;
    type Written<'a> = Written<'a>;

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        position.legal_moves()
    }

    #[inline]
    fn fit(&self, position: &Position, written: Written<'_>) -> Fit<Move> {
        let Some(wanted) = WantedMove::new(self, written).ok().filter(|_| !position.is_decided())
        else {
            return Fit::None;
        };
        match position.capturers() {
            0 => quiet(position, &wanted),
            capturers => capture(position, capturers, &wanted),
        }
    }

    #[inline]
    fn play(&self, position: &mut Position, played: Move) {
        position.play(played);
    }

    #[inline]
    fn repetition_key(&self, position: &Position) -> RepetitionKey {
        position.repetition_key()
    }
}

/// A written move with its squares found on the board.
pub struct WantedMove {
    /// One square, or a whole file.
    pub origins: Squares,
    pub to: Square,
    /// The landing squares named, with `to` last; empty when only the ends are given.
    pub landings: Vec<Square>,
}

impl WantedMove {
    /// Fails with a name that is no square of this board.
    #[inline]
    pub fn new(
        draughts: &Draughts,
        Written { text, landings }: Written<'_>,
    ) -> Result<Self, SquareName> {
        let find = |name| draughts.square(name).ok_or(name);
        let origins = match text.from {
            SquareName::File(file) => {
                let squares = (0..draughts.rules.geometry.height)
                    .filter_map(|rank| draughts.square(SquareName::Lettered { file, rank }));
                squares.fold(0, |all, square| all | bit(square))
            }
            whole => bit(find(whole)?),
        };
        let landings = landings.iter().copied().map(find).collect::<Result<_, _>>()?;
        Ok(Self { origins, to: find(text.to)?, landings })
    }

    pub fn admits(&self, route: &Route<'_>) -> bool {
        let mut visited = route.landings.iter();
        self.origins & bit(route.played.from) != 0
            && route.played.to == self.to
            && self.landings.iter().all(|named| visited.any(|landing| landing == named))
    }

    fn names_every_landing(&self, route: &Route<'_>) -> bool {
        route.landings.len() == self.landings.len().max(1)
    }
}

#[inline]
fn quiet(position: &Position, wanted: &WantedMove) -> Fit<Move> {
    let mut movers = each(wanted.origins & position.ours)
        .filter(|&from| position.quiet_targets(from) & bit(wanted.to) != 0);
    match (movers.next(), movers.next()) {
        (Some(from), None) if wanted.landings.is_empty() => {
            Fit::One(position.quiet_move(from, wanted.to))
        }
        (Some(first), Some(second)) => {
            let candidates =
                vec![position.quiet_move(first, wanted.to), position.quiet_move(second, wanted.to)];
            Fit::Several { candidates, literal: None }
        }
        _ => Fit::None,
    }
}

fn capture(position: &Position, capturers: Squares, wanted: &WantedMove) -> Fit<Move> {
    let (mut best, mut first, mut others, mut literal) = (0, None, Vec::new(), None);
    let search = position.routes(capturers, |route| {
        if route.priority > best {
            (best, first, literal) = (route.priority, None, None);
            others.clear();
        }
        if route.priority == best && wanted.admits(&route) {
            if !first.get_or_insert(route.played).is_same_as(route.played) {
                others.push(route.played);
            }
            if wanted.names_every_landing(&route) && wanted.origins.is_power_of_two() {
                literal = Some(route.played);
            }
        }
    });
    match (first, literal) {
        _ if search.is_err() => Fit::None,
        (None, _) => Fit::None,
        (Some(played), _) if others.is_empty() => Fit::One(played),
        // A path with all its landings means itself, even if it is also part of a longer one.
        (_, Some(played)) if !wanted.landings.is_empty() => Fit::One(played),
        (Some(first), _) => {
            others.push(first);
            others.sort_unstable();
            others.dedup_by(|left, right| left.is_same_as(*right));
            Fit::Several { candidates: others, literal }
        }
    }
}
