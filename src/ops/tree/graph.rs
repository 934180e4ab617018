//! How often each position led to each other one. Moves are worked out again only for output.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io::Result;

use super::ensure_room;
use super::forest::{Forest, Subtree};
use super::job::{GamePath, GamePaths, TreeJob};
use super::move_table::{Edge, MoveStats, MoveTable, MoveTableBuilder};
use super::top_games::{GameHeading, TopGames};
use crate::ops::run::Run;
use crate::replay::{Board, Move};
use crate::rules::Variant;

/// Each round goes over the whole tree. Games that it would take more to reach are reported as left out.
const MAX_ROUNDS: usize = 4;

/// The numbers of the subtrees whose moves count.
type Members = HashSet<u32>;

pub struct Graph {
    top_games: TopGames,
    table: MoveTable,
    /// None if no game comes to the root.
    tree: Option<Subtree<Members>>,
    depth: usize,
    min_games: u64,
}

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
    pub top_games: Vec<&'a GameHeading>,
}

/// A bit for each place in the table.
struct Marks(Vec<u64>);

impl Marks {
    fn new(table: &MoveTable) -> Self {
        Self(vec![0; table.len().div_ceil(64)])
    }

    fn has(&self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    fn set(&mut self, place: usize) {
        self.0[place / 64] |= 1 << (place % 64);
    }
}

impl Graph {
    pub fn collect(run: &mut Run<'_>, job: &TreeJob<'_>, min_games: u64) -> Result<Self> {
        let (mut forest, mut builder) = (Forest::new(), MoveTableBuilder::new());
        let mut top_games = TopGames::new(job.top_games);
        run.each_part(job, |part| {
            let GamePaths { list, edges, outside } = std::mem::take(&mut part.output);
            outside.into_iter().for_each(|variant| forest.add_outside(variant));
            for GamePath { entrance, edges: own, heading } in list {
                let number = forest.len() as u32;
                let members = forest.add(entrance, |_| Members::from([number]));
                let subtree = members.iter().next().map_or(number, |&own| own);
                if let Some(mut heading) = heading {
                    heading.game =
                        heading.game.zip(part.first_game).map(|(index, first)| first + index);
                    top_games.add(
                        *heading,
                        subtree,
                        edges[own.clone()].iter().map(|edge| edge.positions),
                    );
                }
                edges[own].iter().try_for_each(|edge| builder.add(Edge { subtree, ..*edge }))?;
            }
            ensure_room(forest.len() + top_games.held)
        })?;
        let mut table = builder.finish()?;
        let tree = forest.into_tree(
            |tree, others| absorb(&mut table, tree, others, job.depth),
            &mut run.listener,
        )?;
        Ok(Self { top_games, table, tree, depth: job.depth, min_games })
    }

    pub fn games(&self) -> u64 {
        self.tree.as_ref().map_or(0, |tree| tree.games)
    }

    pub fn variant(&self) -> Option<Variant> {
        self.tree.as_ref().map(|tree| tree.entrance.variant)
    }

    /// Each move, and then its continuations. A position is continued once, where the fewest plies
    /// lead to it. If `visit` says so, it is also given the next moves behind a transposition.
    pub fn walk(&mut self, mut visit: impl FnMut(Branch<'_>) -> Result<bool>) -> Result<()> {
        let Self { top_games, table, tree: Some(tree), depth, min_games } = self else {
            return Ok(());
        };
        let (start, members) = (&tree.entrance.board, &tree.moves);
        let mut owners = Marks::new(table);
        breadth_first(
            table,
            start.key(),
            *depth,
            |table, position| edges_from(table, members, position, *min_games),
            |place| owners.set(place),
        )?;
        let mut moves_from = |board: Board, is_repeat| {
            let edges = edges_from(table, members, board.key(), *min_games)?;
            Result::Ok((board.legal_moves(), board, edges.into_iter(), is_repeat))
        };
        let mut stack = vec![moves_from(start.clone(), false)?];
        while let (ply, Some((legal, before, edges, is_repeat))) = (stack.len(), stack.last_mut()) {
            let Some((place, edge)) = edges.next() else {
                stack.pop();
                continue;
            };
            let mut candidates = legal
                .iter()
                .filter(|&&played| edge.may_be(played))
                .map(|&played| (played, before.after(played)));
            let Some((played, after)) =
                candidates.find(|(_, after)| after.key() == edge.positions[1])
            else {
                continue;
            };
            let (transposes, is_repeat) = (!owners.has(place), *is_repeat);
            let is_wanted = visit(Branch {
                before,
                played,
                after: &after,
                ply,
                stats: edge.stats,
                top_games: top_games.behind(edge.positions, |subtree| members.contains(&subtree)),
                transposes,
            })?;
            if ply < *depth && !is_repeat && (is_wanted || !transposes) {
                stack.push(moves_from(after, transposes)?);
            }
        }
        Ok(())
    }
}

/// The most played first.
fn edges_from(
    table: &mut MoveTable,
    members: &Members,
    position: u64,
    min_games: u64,
) -> Result<Vec<(usize, Edge)>> {
    let mut edges: Vec<_> =
        table.moves_from(position)?.filter(|(_, edge)| members.contains(&edge.subtree)).collect();
    edges.dedup_by(|(_, next), (_, kept)| {
        (next.positions == kept.positions).then(|| kept.stats.add(&next.stats)).is_some()
    });
    edges.retain(|(_, edge)| u64::from(edge.stats.games) >= min_games);
    edges.sort_by_key(|(_, edge)| (Reverse(edge.stats.games), edge.spelling));
    Ok(edges)
}

/// Goes `depth` plies from `start`, and calls `reach` with the place of the first move that leads to each position.
fn breadth_first(
    table: &mut MoveTable,
    start: u64,
    depth: usize,
    mut edges_from: impl FnMut(&mut MoveTable, u64) -> Result<Vec<(usize, Edge)>>,
    mut reach: impl FnMut(usize),
) -> Result<()> {
    // A position is marked by its first move, so that only those without any take up room.
    let (mut seen, mut seen_ends) = (Marks::new(table), HashSet::new());
    let mut level = vec![(start, None)];
    for ply in 0..=depth {
        for (position, way) in std::mem::take(&mut level) {
            let is_new = match table.moves_from(position)?.next() {
                Some((first, _)) => (!seen.has(first)).then(|| seen.set(first)).is_some(),
                None => seen_ends.insert(position),
            };
            way.filter(|_| is_new).into_iter().for_each(&mut reach);
            if is_new && ply < depth {
                level.extend(
                    edges_from(table, position)?
                        .iter()
                        .map(|(place, edge)| (edge.positions[1], Some(*place))),
                );
            }
        }
    }
    Ok(())
}

/// Adds the games that start from a position within `depth` plies of the tree's root.
fn absorb(
    table: &mut MoveTable,
    tree: &mut Subtree<Members>,
    others: &mut Forest<Members>,
    depth: usize,
) -> Result<()> {
    let Subtree { entrance, games, moves: members, .. } = tree;
    // Their moves may lead back to a position that has been passed, and on from there.
    for _ in 0..MAX_ROUNDS {
        let before = *games;
        let edges = |table: &mut MoveTable, position| {
            members.extend(others.take(entrance.variant, position, games).into_iter().flatten());
            edges_from(table, members, position, 1)
        };
        breadth_first(table, entrance.board.key(), depth, edges, drop)?;
        if *games == before || others.len() == 0 {
            break;
        }
    }
    Ok(())
}
