//! From a move as written to a move on the board. Moves are matched by their squares alone.

use super::capture::Route;
use super::geometry::{Square, Squares, bit, each};
use super::notation::Draughts;
use super::position::{Move, Position};
use crate::model::{ANY, DraughtsText, Game, Kind, Resolution, SquareName};
use crate::read::draughts_move;

/// The draughts reading of a token. `c3-d4` and `cd4` are read as chess first.
#[inline]
pub fn written(kind: Kind) -> Option<DraughtsText> {
    match kind {
        Kind::Draughts(text) => Some(text),
        Kind::Chess(text) if text.has_draughts_shape() => {
            let (file, rank) = (text.from_file, text.from_rank);
            let from = if rank == ANY {
                SquareName::File(file)
            } else {
                SquareName::Lettered { file, rank }
            };
            let to = SquareName::Lettered { file: text.to_file, rank: text.to_rank };
            Some(DraughtsText { from, to, link: text.link, has_landings: false })
        }
        _ => None,
    }
}

/// A written move with its squares found on the board.
pub struct Wanted {
    /// One square, or a whole file.
    pub origins: Squares,
    pub to: Square,
    /// The landing squares named, with `to` last; empty when only the ends are given.
    pub landings: Vec<Square>,
}

impl Wanted {
    /// Fails with a name that is no square of this board.
    #[inline]
    pub fn new(draughts: &Draughts, text: DraughtsText, source: &str) -> Result<Self, SquareName> {
        let find = |name| draughts.square(name).ok_or(name);
        let origins = match text.from {
            SquareName::File(file) => {
                let squares = (0..draughts.rules.geometry.height)
                    .filter_map(|rank| draughts.square(SquareName::Lettered { file, rank }));
                squares.fold(0, |all, square| all | bit(square))
            }
            whole => bit(find(whole)?),
        };
        let landings = match text.has_landings {
            true => {
                draughts_move::landings(source).into_iter().map(find).collect::<Result<_, _>>()?
            }
            false => Vec::new(),
        };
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
pub fn resolve(
    draughts: &Draughts,
    position: &Position,
    game: Game<'_>,
    token: usize,
) -> Resolution<Move> {
    let Some(wanted) = wanted_at(draughts, game, token).filter(|_| !position.is_decided()) else {
        return Resolution::None;
    };
    let capturers = position.capturers();
    if capturers == 0 {
        return quiet(position, &wanted, token);
    }
    if let Some((joined, last)) = joined_hops(draughts, game, token, &wanted)
        && let found @ Resolution::One { .. } = capture(position, capturers, &joined, last)
    {
        return found;
    }
    capture(position, capturers, &wanted, token)
}

#[inline]
fn wanted_at(draughts: &Draughts, game: Game<'_>, token: usize) -> Option<Wanted> {
    let token = game.tokens.get(token)?;
    let text = written(token.kind)?;
    Wanted::new(draughts, text, if text.has_landings { game.slice(token.span) } else { "" }).ok()
}

#[inline]
fn quiet(position: &Position, wanted: &Wanted, token: usize) -> Resolution<Move> {
    let mut movers = each(wanted.origins & position.ours)
        .filter(|&from| position.quiet_targets(from) & bit(wanted.to) != 0);
    match (movers.next(), movers.next()) {
        (Some(from), None) if wanted.landings.is_empty() => {
            Resolution::One { played: position.quiet_move(from, wanted.to), last: token }
        }
        (Some(first), Some(second)) => {
            let candidates =
                vec![position.quiet_move(first, wanted.to), position.quiet_move(second, wanted.to)];
            Resolution::Several { candidates, literal: None }
        }
        _ => Resolution::None,
    }
}

/// `10x19 19x26` as one capture. The opponent could never move from where the piece landed.
fn joined_hops(
    draughts: &Draughts,
    game: Game<'_>,
    first: usize,
    wanted: &Wanted,
) -> Option<(Wanted, usize)> {
    let (mut to, mut last, mut landings) = (wanted.to, first, Vec::new());
    // Sites that number each hop as a move put numbers and clocks between them.
    let next_after = |last: usize| {
        let is_between = |kind: Kind| kind.is_comment() || matches!(kind, Kind::Number { .. });
        last + 1
            + game.tokens[last + 1..]
                .iter()
                .take(3)
                .take_while(|token| is_between(token.kind))
                .count()
    };
    while let Some(hop) = wanted_at(draughts, game, next_after(last))
        .filter(|hop| hop.origins == bit(to) && landings.len() < 72)
    {
        landings.push(to);
        (to, last) = (hop.to, next_after(last));
    }
    (last > first).then(|| {
        landings.push(to);
        (Wanted { origins: wanted.origins, to, landings }, last)
    })
}

fn capture(
    position: &Position,
    capturers: Squares,
    wanted: &Wanted,
    last: usize,
) -> Resolution<Move> {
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
        _ if search.is_err() => Resolution::None,
        (None, _) => Resolution::None,
        (Some(played), _) if others.is_empty() => Resolution::One { played, last },
        // A path with all its landings means itself, even if it is also part of a longer one.
        (_, Some(played)) if !wanted.landings.is_empty() => Resolution::One { played, last },
        (Some(first), _) => {
            others.push(first);
            others.sort_unstable();
            others.dedup_by(|left, right| left.is_same_as(*right));
            Resolution::Several { candidates: others, literal }
        }
    }
}
