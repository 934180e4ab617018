//! How often each position led to each other one. Moves are worked out again only for output.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::io::Result;
use std::ops::Range;

use shakmaty::Color;

use super::ensure_room;
use super::root::Root;
use crate::model::Outcome;
use crate::ops::duplicates::Identity;
use crate::ops::run::Run;
use crate::read::date;
use crate::replay::{Board, Move};
use crate::rules::{RepetitionKey, Variant};
use crate::run::{Job, Outlet, Record};

type Table<T> = HashMap<u64, T, BuildHasherDefault<Identity>>;

/// What the games that have one move add up to.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub games: u32,
    pub white: u32,
    pub draw: u32,
    pub black: u32,
    /// Of those who played the move.
    pub ratings: u64,
    pub rated: u32,
    pub year: u16,
    /// So that a game which repeats the move counts once.
    last_game: u32,
}

impl Tally {
    /// Two for a win and one for a draw.
    pub fn points(&self, side: Color) -> u64 {
        2 * u64::from(side.fold_wb(self.white, self.black)) + u64::from(self.draw)
    }
}

struct Path {
    root: u64,
    edges: Range<usize>,
    result: Option<Outcome>,
    /// Of the side that moves first from the root, and of the other.
    ratings: [Option<u32>; 2],
    year: u16,
}

#[derive(Default)]
struct Paths {
    list: Vec<Path>,
    edges: Vec<u64>,
    roots: Table<(Variant, Board)>,
}

struct Follow<'a> {
    root: &'a Root,
    depth: usize,
}

/// Games from other starts, or in other variants, have edges of their own.
fn edge(root: u64, from: u64, to: u64) -> u64 {
    RepetitionKey::mix(from, to, root)
}

impl Job for Follow<'_> {
    type Output = Paths;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Paths>) {
        if !record.game.is_game || record.is_oversized {
            return;
        }
        record.replay();
        let (game, replay) = (record.game, &record.judge.replay);
        let (Some((from, board)), Some(variant)) = (self.root.find(game, replay), replay.variant)
        else {
            return;
        };
        let (mut key, start) = (board.key(), out.edges.len());
        let root = RepetitionKey::mix(key, variant as u64, 0);
        replay.each_ply_up_to(from + self.depth, game, |index, ply| {
            if index >= from {
                let to = ply.after.key();
                out.edges.push(edge(root, std::mem::replace(&mut key, to), to));
            }
        });
        out.roots.entry(root).or_insert_with(|| (variant, board.clone()));
        let ratings =
            [board.turn(), !board.turn()].map(|side| game.rating(side, replay.first_mover));
        let (edges, year) = (start..out.edges.len(), date::of(game).map_or(0, |date| date.year));
        out.list.push(Path { root, edges, result: record.judge.verdict.result, ratings, year });
    }
}

pub struct Graph {
    tallies: Table<Tally>,
    /// The position that most games start from, with its key and their number.
    root: Option<(u64, Variant, Board, u64)>,
}

/// A move in the tree.
pub struct Branch<'a> {
    pub before: &'a Board,
    pub played: Move,
    pub after: &'a Board,
    /// From 1.
    pub ply: usize,
    pub tally: Tally,
    /// Whether another branch leads to the same position, and has its continuations.
    pub transposes: bool,
}

impl Graph {
    pub fn collect(run: &mut Run<'_>, root: &Root, depth: usize) -> Result<Self> {
        let (mut tallies, mut roots, mut games) =
            (Table::<Tally>::default(), Table::default(), 0u32);
        run.each_part(&Follow { root, depth }, |part| {
            let Paths { list, edges, roots: own_roots } = &mut part.output;
            for path in list {
                games = games.wrapping_add(1);
                if let Some((variant, board)) = own_roots.remove(&path.root) {
                    roots.entry(path.root).or_insert((variant, board, 0, Reverse(games)));
                }
                roots.entry(path.root).and_modify(|root| root.2 += 1);
                for (index, &edge) in edges[path.edges.clone()].iter().enumerate() {
                    let tally = tallies.entry(edge).or_default();
                    if std::mem::replace(&mut tally.last_game, games) != games {
                        add(tally, path, path.ratings[index % 2]);
                    }
                }
            }
            ensure_room(tallies.len() + 4 * roots.len())
        })?;
        let root = roots.into_iter().max_by_key(|&(_, (.., games, first))| (games, first));
        Ok(Self {
            tallies,
            root: root.map(|(key, (variant, board, games, _))| (key, variant, board, games)),
        })
    }

    pub fn games(&self) -> u64 {
        self.root.as_ref().map_or(0, |root| root.3)
    }

    pub fn variant(&self) -> Option<Variant> {
        self.root.as_ref().map(|root| root.1)
    }

    /// The most played first.
    fn moves_from(&self, root: u64, board: &Board, min_games: u64) -> Vec<(Move, Board, Tally)> {
        let from = board.key();
        let counted = |played| {
            let after = board.after(played);
            let tally = *self.tallies.get(&edge(root, from, after.key()))?;
            (u64::from(tally.games) >= min_games).then_some((played, after, tally))
        };
        let mut moves: Vec<_> = board.legal_moves().into_iter().filter_map(counted).collect();
        moves.sort_by_cached_key(|&(played, _, tally)| {
            (Reverse(tally.games), board.spelled(played))
        });
        moves.dedup_by_key(|(_, after, _)| after.key());
        moves
    }

    /// Each move, and then its continuations. A position is continued once, where the fewest plies lead to it.
    pub fn walk(
        &self,
        depth: usize,
        min_games: u64,
        mut visit: impl FnMut(Branch<'_>) -> Result<()>,
    ) -> Result<()> {
        let Some((root, _, start, _)) = &self.root else { return Ok(()) };
        // For each position, the one from which it was first reached.
        let (mut owners, mut level) = (Table::from_iter([(start.key(), 0)]), vec![start.clone()]);
        for _ in 0..depth {
            for board in std::mem::take(&mut level) {
                for (_, after, _) in self.moves_from(*root, &board, min_games) {
                    owners.entry(after.key()).or_insert_with(|| {
                        level.push(after.clone());
                        board.key()
                    });
                }
            }
        }
        let mut stack = vec![(start.clone(), self.moves_from(*root, start, min_games).into_iter())];
        while let (ply, Some((before, moves))) = (stack.len(), stack.last_mut()) {
            let Some((played, after, tally)) = moves.next() else {
                stack.pop();
                continue;
            };
            let transposes = owners.get(&after.key()) != Some(&before.key());
            visit(Branch { before, played, after: &after, ply, tally, transposes })?;
            if !transposes && ply < depth {
                let moves = self.moves_from(*root, &after, min_games).into_iter();
                stack.push((after, moves));
            }
        }
        Ok(())
    }
}

fn add(tally: &mut Tally, path: &Path, rating: Option<u32>) {
    let counts = [
        (&mut tally.games, true),
        (&mut tally.white, path.result == Some(Outcome::White)),
        (&mut tally.draw, path.result == Some(Outcome::Draw)),
        (&mut tally.black, path.result == Some(Outcome::Black)),
        (&mut tally.rated, rating.is_some()),
    ];
    counts.into_iter().for_each(|(count, holds)| *count = count.saturating_add(holds.into()));
    (tally.ratings, tally.year) =
        (tally.ratings + u64::from(rating.unwrap_or(0)), tally.year.max(path.year));
}
