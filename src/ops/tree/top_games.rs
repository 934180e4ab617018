//! The highest-rated games behind each move of a tree.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use serde::Serialize;
use shakmaty::Color;

use crate::field::Subject;
use crate::output::printable;

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameHeading {
    file: String,
    /// Its index in its part, until the part is numbered.
    pub game: Option<u64>,
    white: Option<String>,
    white_elo: Option<u32>,
    black: Option<String>,
    black_elo: Option<u32>,
    score: String,
    date: Option<String>,
    event: Option<String>,
}

impl GameHeading {
    pub fn new(subject: &Subject<'_>) -> Self {
        let text = |field| subject.text(field).map(String::from);
        let [white_elo, black_elo] =
            Color::ALL.map(|side| subject.game.rating(side, subject.judge.replay.first_mover));
        Self {
            file: subject.file.to_owned(),
            game: Some(subject.index.into()),
            white: text("white"),
            white_elo,
            black: text("black"),
            black_elo,
            score: text("score").unwrap_or_default(),
            date: text("date"),
            event: text("event"),
        }
    }

    /// For people. `is_white_first` is false where the score starts with Black's points.
    pub fn line(&self, is_white_first: bool) -> String {
        let mut players =
            [(&self.white, self.white_elo), (&self.black, self.black_elo)].map(|(name, rating)| {
                name.as_deref().unwrap_or("?").to_owned()
                    + &rating.map(|rating| format!(" ({rating})")).unwrap_or_default()
            });
        players.rotate_left(usize::from(!is_white_first));
        let facts: Vec<_> = [&self.event, &self.date]
            .into_iter()
            .flatten()
            .map(|fact| fact.trim_end_matches(['?', '.']))
            .filter(|fact| !fact.is_empty())
            .collect();
        let number = self.game.map(|number| format!(" #{number}")).unwrap_or_default();
        printable(&format!(
            "    {:7}  {}  {}  [{}{number}]",
            self.score,
            players.join(" – "),
            facts.join(", "),
            self.file
        ))
        .into_owned()
    }
}

/// The better game is the lesser: the sum of the ratings, and then the order of the input.
type Ranked = (Reverse<u32>, u64, Arc<GameHeading>);

pub struct TopGames {
    most: usize,
    games: u64,
    /// How many it holds over all moves.
    pub held: usize,
    /// By the two positions of a move, and its subtree.
    lists: BTreeMap<([u64; 2], u32), BinaryHeap<Ranked>>,
}

impl TopGames {
    pub fn new(most: usize) -> Self {
        Self { most, games: 0, held: 0, lists: BTreeMap::new() }
    }

    pub fn add(
        &mut self,
        heading: GameHeading,
        subtree: u32,
        moves: impl Iterator<Item = [u64; 2]>,
    ) {
        self.games += 1;
        let ranked = (
            Reverse(heading.white_elo.unwrap_or(0) + heading.black_elo.unwrap_or(0)),
            self.games,
            Arc::new(heading),
        );
        for positions in moves {
            let list = self.lists.entry((positions, subtree)).or_default();
            list.push(ranked.clone());
            self.held += usize::from(list.len() <= self.most || list.pop().is_none());
        }
    }

    pub fn behind(
        &self,
        positions: [u64; 2],
        is_member: impl Fn(u32) -> bool,
    ) -> Vec<&GameHeading> {
        let lists = self
            .lists
            .range((positions, 0)..=(positions, u32::MAX))
            .filter(|&(&(_, subtree), _)| is_member(subtree));
        let mut all: Vec<_> = lists.flat_map(|(_, list)| list).collect();
        all.sort();
        all.into_iter().take(self.most).map(|(.., heading)| &**heading).collect()
    }
}
