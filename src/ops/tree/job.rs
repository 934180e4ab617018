//! Finds the moves that each game adds to a tree.

use shakmaty::ByColor;
use std::ops::Range;

use super::move_table::{Edge, MoveStats};
use super::root::{self, Root, StartPosition};
use super::top_games::GameHeading;
use crate::field::Cost;
use crate::model::{Caveat, Game};
use crate::read::date;
use crate::replay::{Board, Move, Ply, Replay, Visit};
use crate::rules::{Variant, chess};
use crate::run::{Job, Outlet, Record};

/// The moves of one game.
pub struct GamePath {
    pub entrance: StartPosition,
    pub edges: Range<usize>,
    /// Only if games are listed.
    pub heading: Option<Box<GameHeading>>,
}

#[derive(Default)]
pub struct GamePaths {
    pub list: Vec<GamePath>,
    pub edges: Vec<Edge>,
    /// The variant of each game that does not come to the root.
    pub outside: Vec<Variant>,
}

pub struct TreeJob<'a> {
    pub root: &'a Root,
    pub depth: usize,
    pub has_variations: bool,
    pub top_games: usize,
}

impl TreeJob<'_> {
    /// Adds the moves that follow the position `root`. False if the game never has it.
    fn follow(
        &self,
        root: u64,
        game: Game<'_>,
        replay: &Replay,
        stats: ByColor<MoveStats>,
        edges: &mut Vec<Edge>,
    ) -> bool {
        // The key of a position, and how many plies it lies behind the root.
        type GraphPoint = (u64, Option<usize>);
        let point = |board: &Board, plies: Option<usize>| {
            (board.key(), plies.or((board.key() == root).then_some(0)))
        };
        let Some(start) = replay.start.as_ref().map(|start| point(start, None)) else {
            return false;
        };
        let (mut is_reached, mut spelled) = (start.1.is_some(), String::new());
        let mut play = |(from, plies): GraphPoint, ply: Ply<'_>, is_played| {
            if plies == Some(self.depth) {
                return (from, plies);
            }
            let next = point(ply.after, plies.map(|plies| plies + 1));
            if plies.is_some() && ply.step.played != Move::Chess(chess::Move::Pass) {
                spelled.clear();
                ply.write(&mut spelled);
                // A move in a variation says nothing of the game's result or of its players.
                let stats = if is_played {
                    stats[ply.before.turn()]
                } else {
                    MoveStats::of_game(None, None, 0)
                };
                edges.push(Edge::new([from, next.0], ply.step.played, &spelled, is_played, stats));
            }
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
        let (result, year) =
            (record.judge.verdict.result, date::of_game(game).map_or(0, |date| date.year));
        let stats = ByColor::new_with(|side| {
            MoveStats::of_game(result, game.rating(side, replay.first_mover), year)
        });
        let mut entrances = self.root.entrances(game, replay).into_iter();
        let Some(entrance) = entrances.find(|entrance| {
            self.follow(entrance.board.key(), game, replay, stats, &mut out.edges)
        }) else {
            return out.outside.push(variant);
        };
        record.tally.note(
            Caveat::BrokenOff,
            !replay.is_complete && (self.has_variations || out.edges.len() - first < self.depth)
                || self.has_variations && record.findings.has_refused_move(),
        );
        // A game counts once for a move, and as played if it was.
        let mut own = out.edges.split_off(first);
        own.sort_unstable_by_key(|edge| (edge.positions, !edge.is_played));
        own.dedup_by_key(|edge| edge.positions);
        out.edges.append(&mut own);
        let edges = first..out.edges.len();
        let heading =
            (self.top_games > 0).then(|| GameHeading::new(&record.subject(Cost::Replay)).into());
        out.list.push(GamePath { entrance, edges, heading });
    }
}
