//! The ratings that are most likely to give the results, on the logistic scale.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use shakmaty::Color;

use super::event::Tournament;
use super::{ELO_SCALE, REACH};
use crate::model::message::OverLimit;

/// Each margin takes a pass over the whole event.
pub const MAX_RATED_PLAYERS: usize = 5_000;

pub struct RatingList {
    /// In the order of the event's names.
    pub players: Vec<Rating>,
    /// How many groups have ratings. Those of different groups cannot be compared.
    pub groups: usize,
}

#[derive(Clone, Default)]
pub struct Rating {
    /// None if no finite rating fits, as after a perfect score.
    pub elo: Option<f64>,
    pub margin: Option<f64>,
    /// From 1.
    pub group: Option<usize>,
    /// The longest chain of groups above this one, each of which won every game against the next.
    depth: i64,
}

impl Rating {
    /// The greater, the better.
    pub(super) fn strength(&self) -> (i64, i64) {
        (-self.depth, (1000.0 * self.elo.unwrap_or(0.0)).round() as i64)
    }
}

/// All games of two players, from the first one's side.
#[derive(Clone, Copy, Default)]
struct Link {
    players: [usize; 2],
    games: f64,
    points: f64,
    squared_points: f64,
}

impl RatingList {
    pub fn new(event: &Tournament) -> Result<Self, OverLimit> {
        let count = event.names.len();
        if count > MAX_RATED_PLAYERS {
            return Err(OverLimit::Ratings { players: MAX_RATED_PLAYERS as u64 });
        }
        let links = links(event);
        // Ratings are finite only among players who are joined both ways by "scored against".
        let mut scored = DiGraph::<(), (), usize>::default();
        (0..count).for_each(|_| _ = scored.add_node(()));
        for &Link { players: [one, other], games, points, .. } in &links {
            scored.extend_with_edges((points > 0.0).then_some((one, other)));
            scored.extend_with_edges((points < games).then_some((other, one)));
        }
        let mut components = kosaraju_scc(&scored);
        components.reverse();
        let mut places = vec![(0, 0); count];
        for (component, members) in components.iter().enumerate() {
            members
                .iter()
                .enumerate()
                .for_each(|(at, node)| places[node.index()] = (component, at));
        }
        let (mut inner, mut depths) =
            (vec![Vec::new(); components.len()], vec![0; components.len()]);
        for link in links {
            let [one, other] = link.players.map(|player| places[player]);
            inner[one.0]
                .extend((one.0 == other.0).then_some(Link { players: [one.1, other.1], ..link }));
        }
        let mut list = Self { players: vec![Rating::default(); count], groups: 0 };
        for (component, members) in components.iter().enumerate() {
            let beaten = members.iter().flat_map(|&node| scored.neighbors(node));
            for below in
                beaten.map(|node| places[node.index()].0).filter(|&other| other != component)
            {
                depths[below] = depths[below].max(depths[component] + 1);
            }
            list.rate(members, &inner[component], depths[component]);
        }
        Ok(list)
    }

    fn rate(&mut self, members: &[NodeIndex<usize>], links: &[Link], depth: i64) {
        members.iter().for_each(|node| self.players[node.index()].depth = depth);
        if links.is_empty() {
            return;
        }
        self.groups += 1;
        let strengths = fit(members.len(), links);
        let (information, spread) =
            (Information::at(&strengths, links), dispersion(&strengths, links));
        for (at, node) in members.iter().enumerate() {
            let mut against_mean = vec![-1.0 / members.len() as f64; members.len()];
            against_mean[at] += 1.0;
            let margin = |spread: f64| {
                let variance = dot(&against_mean, &information.solve(&against_mean));
                REACH * ELO_SCALE * (spread * variance).sqrt()
            };
            // Rounding keeps noise such as -1e-14 out of the table.
            let elo = (1e6 * ELO_SCALE * strengths[at]).round() / 1e6 + 0.0;
            self.players[node.index()] = Rating {
                elo: Some(elo),
                margin: spread.map(margin),
                group: Some(self.groups),
                depth,
            };
        }
    }
}

fn links(event: &Tournament) -> Vec<Link> {
    let mut links = BTreeMap::<_, Link>::new();
    for game in event.meetings.iter().filter(|game| game.is_played()) {
        let Some((white, black)) = game.players.white.zip(game.players.black) else { continue };
        let (players, side) =
            ([white.min(black), white.max(black)], Color::from_white(white < black));
        let lead =
            game.play.score(side).unwrap_or(0) as f64 - game.play.score(!side).unwrap_or(0) as f64;
        let (link, points) =
            (links.entry(players).or_insert(Link { players, ..Link::default() }), 0.5 + lead / 4.0);
        link.games += 1.0;
        link.points += points;
        link.squared_points += points * points;
    }
    links.into_values().collect()
}

impl Link {
    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }
}

/// Newton's method, in natural units with a mean of 0.
fn fit(players: usize, links: &[Link]) -> Vec<f64> {
    let mut strengths = vec![0.0; players];
    for _ in 0..200 {
        let mut surplus = vec![0.0; players];
        for link in links {
            let points = link.points - link.games * link.expected(&strengths);
            surplus[link.players[0]] += points;
            surplus[link.players[1]] -= points;
        }
        let step = Information::at(&strengths, links).solve(&surplus);
        let changes =
            links.iter().map(|link| (step[link.players[0]] - step[link.players[1]]).abs());
        let (greatest, mean) =
            (changes.fold(0.0, f64::max), step.iter().sum::<f64>() / players as f64);
        // A long step may overshoot.
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(own, step)| *own += (step - mean) / greatest.max(1.0));
        if greatest < 1e-9 {
            break;
        }
    }
    strengths
}

/// How much the scores vary, compared with games that cannot be drawn. None if the games do not tell.
fn dispersion(strengths: &[f64], links: &[Link]) -> Option<f64> {
    let (mut seen, mut due, mut games) = (0.0, 0.0, 0.0);
    for link in links {
        let expected = link.expected(strengths);
        seen +=
            link.squared_points - 2.0 * expected * link.points + link.games * expected * expected;
        due += link.games * expected * (1.0 - expected);
        games += link.games;
    }
    let freedom = games - (strengths.len() - 1) as f64;
    (seen > 1e-6 && freedom > 0.0).then(|| seen / due * games / freedom)
}

/// The Fisher information, which is the Laplacian of the graph of games.
struct Information {
    weights: Vec<([usize; 2], f64)>,
    diagonal: Vec<f64>,
}

impl Information {
    fn at(strengths: &[f64], links: &[Link]) -> Self {
        let mut diagonal = vec![0.0; strengths.len()];
        let weight = |link: &Link| {
            let expected = link.expected(strengths);
            let weight = (link.games * expected * (1.0 - expected)).max(1e-12);
            link.players.iter().for_each(|&player| diagonal[player] += weight);
            (link.players, weight)
        };
        Self { weights: links.iter().map(weight).collect(), diagonal }
    }

    /// By conjugate gradients, which need no dense matrix. `target` must add up to 0.
    fn solve(&self, target: &[f64]) -> Vec<f64> {
        let size = target.len();
        let scaled = |rest: &[f64]| {
            rest.iter().zip(&self.diagonal).map(|(rest, own)| rest / own).collect::<Vec<_>>()
        };
        let mean = target.iter().sum::<f64>() / size as f64;
        let (mut answer, mut rest) =
            (vec![0.0; size], target.iter().map(|one| one - mean).collect::<Vec<_>>());
        let mut direction = scaled(&rest);
        let mut error = dot(&rest, &direction);
        let enough = (1e-12 * error).max(1e-30);
        for _ in 0..2 * size {
            if error <= enough {
                break;
            }
            let mut image = vec![0.0; size];
            for &([one, other], weight) in &self.weights {
                let flow = weight * (direction[one] - direction[other]);
                image[one] += flow;
                image[other] -= flow;
            }
            let length = error / dot(&direction, &image);
            for at in 0..size {
                answer[at] += length * direction[at];
                rest[at] -= length * image[at];
            }
            let next = scaled(&rest);
            let before = std::mem::replace(&mut error, dot(&rest, &next));
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(own, next)| *own = next + error / before * *own);
        }
        answer
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}
