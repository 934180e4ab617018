//! How often each position led to each other one. Moves are worked out again only for output.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::io::Result;
use std::ops::Range;

use shakmaty::{ByColor, Color};

use super::ensure_room;
use super::forest::{Forest, Subtree};
use super::root::{self, Root, StartPosition};
use crate::archive::duplicates::Identity;
use crate::model::{Caveat, Game, Outcome};
use crate::ops::run::Run;
use crate::read::date;
use crate::replay::{Board, Move, Ply, Replay, Visit};
use crate::rules::{RepetitionKey, Variant};
use crate::run::{Job, Outlet, Record};

/// Each round goes over the whole tree. Games that it would take more to reach are reported as left out.
const MAX_ROUNDS: usize = 4;

type MoveTable<T> = HashMap<u64, T, BuildHasherDefault<Identity>>;

/// What the games that have one move add up to.
#[derive(Clone, Copy, Default)]
pub struct MoveStats {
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

impl MoveStats {
    fn of_game(result: Option<Outcome>, rating: Option<u32>, year: u16) -> Self {
        let is = |outcome| u32::from(result == Some(outcome));
        Self {
            games: 1,
            white: is(Outcome::White),
            draw: is(Outcome::Draw),
            black: is(Outcome::Black),
            ratings: rating.unwrap_or(0).into(),
            rated: rating.is_some().into(),
            year,
            last_game: 0,
        }
    }

    fn add(&mut self, other: &Self) {
        let counts = [
            (&mut self.games, other.games),
            (&mut self.white, other.white),
            (&mut self.draw, other.draw),
            (&mut self.black, other.black),
            (&mut self.rated, other.rated),
        ];
        counts.into_iter().for_each(|(count, more)| *count = count.saturating_add(more));
        (self.ratings, self.year) = (self.ratings + other.ratings, self.year.max(other.year));
    }

    /// Two for a win and one for a draw.
    pub fn points(&self, side: Color) -> u64 {
        2 * u64::from(side.fold_wb(self.white, self.black)) + u64::from(self.draw)
    }
}

/// A move, as the two positions that it joins.
struct Edge {
    key: u64,
    mover: Color,
    /// A move in a variation says nothing of the game's result or of its players.
    is_played: bool,
}

/// The moves of one game.
struct GamePath {
    entrance: StartPosition,
    edges: Range<usize>,
    result: Option<Outcome>,
    ratings: ByColor<Option<u32>>,
    year: u16,
}

#[derive(Default)]
pub struct GamePaths {
    list: Vec<GamePath>,
    edges: Vec<Edge>,
    /// The variant of each game that does not come to the root.
    outside: Vec<Variant>,
}

pub struct TreeJob<'a> {
    pub root: &'a Root,
    pub depth: usize,
    pub has_variations: bool,
}

fn edge(from: u64, to: u64) -> u64 {
    RepetitionKey::mix(from, to, 0)
}

impl TreeJob<'_> {
    /// Adds the moves that follow the position `root`. False if the game never has it.
    fn follow(&self, root: u64, game: Game<'_>, replay: &Replay, edges: &mut Vec<Edge>) -> bool {
        // The key of a position, and how many plies it lies behind the root.
        type GraphPoint = (u64, Option<usize>);
        let point = |board: &Board, plies: Option<usize>| {
            (board.key(), plies.or((board.key() == root).then_some(0)))
        };
        let Some(start) = replay.start.as_ref().map(|start| point(start, None)) else {
            return false;
        };
        let (first, mut is_reached) = (edges.len(), start.1.is_some());
        let mut play = |(from, plies): GraphPoint, ply: Ply<'_>, is_played| {
            if plies == Some(self.depth) {
                return (from, plies);
            }
            let next = point(ply.after, plies.map(|plies| plies + 1));
            edges.extend(plies.map(|_| Edge {
                key: edge(from, next.0),
                mover: ply.before.turn(),
                is_played,
            }));
            is_reached |= next.1.is_some();
            next
        };
        if !self.has_variations || replay.side_steps.is_empty() {
            let (mut now, last) = (start, if start.1.is_some() { self.depth } else { usize::MAX });
            replay.each_ply_up_to(last, game, |_, ply| now = play(now, ply, true));
            return is_reached;
        }
        replay.follow_lines(game, start, |state, visit, [line, _]| match visit {
            Visit::Move(ply) => play(state, ply, line == 0),
            Visit::SetUp(board, _) => (board.key(), None),
            Visit::Other(_) => state,
        });
        // A game counts once for a move, and as played if it was.
        edges[first..].sort_by_key(|edge| !edge.is_played);
        is_reached
    }
}

impl Job for TreeJob<'_> {
    type Output = GamePaths;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, GamePaths>) {
        let Some(variant) = root::replayed(record) else { return };
        let (game, replay, first) = (record.game, &record.judge.replay, out.edges.len());
        record
            .tally
            .note(Caveat::Variations, !self.has_variations && !replay.side_steps.is_empty());
        let mut entrances = self.root.entrances(game, replay).into_iter();
        let Some(entrance) = entrances
            .find(|entrance| self.follow(entrance.board.key(), game, replay, &mut out.edges))
        else {
            return out.outside.push(variant);
        };
        record.tally.note(
            Caveat::BrokenOff,
            !replay.is_complete && (self.has_variations || out.edges.len() - first < self.depth)
                || self.has_variations && record.findings.has_refused_move(),
        );
        let ratings = ByColor::new_with(|side| game.rating(side, replay.first_mover));
        let (edges, year) =
            (first..out.edges.len(), date::of_game(game).map_or(0, |date| date.year));
        out.list.push(GamePath {
            entrance,
            edges,
            result: record.judge.verdict.result,
            ratings,
            year,
        });
    }
}

/// None if no game comes to the root.
pub struct Graph(Option<Subtree<MoveTable<MoveStats>>>);

/// A move in the tree.
pub struct Branch<'a> {
    pub before: &'a Board,
    pub played: Move,
    pub after: &'a Board,
    /// From 1.
    pub ply: usize,
    pub stats: MoveStats,
    /// Whether another branch leads to the same position, and has its continuations.
    pub transposes: bool,
}

impl Graph {
    pub fn collect(run: &mut Run<'_>, job: &TreeJob<'_>) -> Result<Self> {
        let (mut forest, mut games, mut moves) = (Forest::new(), 0u32, 0);
        run.each_part(job, |part| {
            let GamePaths { list, edges, outside } = std::mem::take(&mut part.output);
            outside.into_iter().for_each(|variant| forest.add_outside(variant));
            for GamePath { entrance, edges: own, result, ratings, year } in list {
                games = games.wrapping_add(1);
                let table = forest.add(entrance, |_| MoveTable::<MoveStats>::default());
                for edge in &edges[own] {
                    let stats = table.entry(edge.key).or_default();
                    moves += usize::from(stats.games == 0);
                    if std::mem::replace(&mut stats.last_game, games) != games {
                        stats.add(&match edge.is_played {
                            true => MoveStats::of_game(result, ratings[edge.mover], year),
                            false => MoveStats::of_game(None, None, 0),
                        });
                    }
                }
            }
            ensure_room(moves + 4 * forest.len())
        })?;
        Ok(Self(
            forest.into_tree(|tree, others| absorb(tree, others, job.depth), &mut run.listener),
        ))
    }

    pub fn games(&self) -> u64 {
        self.0.as_ref().map_or(0, |tree| tree.games)
    }

    pub fn variant(&self) -> Option<Variant> {
        self.0.as_ref().map(|tree| tree.entrance.variant)
    }

    /// Each move, and then its continuations. A position is continued once, where the fewest plies lead to it.
    pub fn walk(
        &self,
        depth: usize,
        min_games: u64,
        mut visit: impl FnMut(Branch<'_>) -> Result<()>,
    ) -> Result<()> {
        let Some(Subtree { entrance: StartPosition { board: start, .. }, moves: table, .. }) =
            &self.0
        else {
            return Ok(());
        };
        // For each position, the one from which it was first reached.
        let (mut owners, mut level) =
            (MoveTable::from_iter([(start.key(), 0)]), vec![start.clone()]);
        for _ in 0..depth {
            for board in std::mem::take(&mut level) {
                for (_, after, _) in moves_from(table, &board, min_games) {
                    owners.entry(after.key()).or_insert_with(|| {
                        level.push(after.clone());
                        board.key()
                    });
                }
            }
        }
        let mut stack = vec![(start.clone(), moves_from(table, start, min_games).into_iter())];
        while let (ply, Some((before, moves))) = (stack.len(), stack.last_mut()) {
            let Some((played, after, stats)) = moves.next() else {
                stack.pop();
                continue;
            };
            let transposes = owners.get(&after.key()) != Some(&before.key());
            visit(Branch { before, played, after: &after, ply, stats, transposes })?;
            if !transposes && ply < depth {
                let moves = moves_from(table, &after, min_games).into_iter();
                stack.push((after, moves));
            }
        }
        Ok(())
    }
}

/// The most played first.
fn moves_from(
    table: &MoveTable<MoveStats>,
    board: &Board,
    min_games: u64,
) -> Vec<(Move, Board, MoveStats)> {
    let from = board.key();
    let counted = |played| {
        let after = board.after(played);
        let stats = *table.get(&edge(from, after.key()))?;
        (u64::from(stats.games) >= min_games).then_some((played, after, stats))
    };
    let mut moves: Vec<_> = board.legal_moves().into_iter().filter_map(counted).collect();
    moves.sort_by_cached_key(|&(played, _, stats)| (Reverse(stats.games), board.spelled(played)));
    moves.dedup_by_key(|(_, after, _)| after.key());
    moves
}

/// Adds the games that start from a position within `depth` plies of the tree's root.
fn absorb(
    tree: &mut Subtree<MoveTable<MoveStats>>,
    others: &mut Forest<MoveTable<MoveStats>>,
    depth: usize,
) {
    let Subtree { entrance, games, moves: table, .. } = tree;
    // Their moves may lead back to a position that has been passed, and on from there.
    for _ in 0..MAX_ROUNDS {
        let (before, mut seen, mut level) =
            (*games, MoveTable::default(), vec![entrance.board.clone()]);
        for _ in 0..depth {
            for board in std::mem::take(&mut level) {
                for (key, stats) in
                    others.take(entrance.variant, &board, games).into_iter().flatten()
                {
                    table.entry(key).or_default().add(&stats);
                }
                let next = moves_from(table, &board, 1).into_iter().map(|(_, after, _)| after);
                level.extend(next.filter(|after| seen.insert(after.key(), ()).is_none()));
            }
        }
        if *games == before || others.len() == 0 {
            break;
        }
    }
}
