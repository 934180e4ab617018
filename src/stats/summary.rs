//! All that `stats` knows of some games. Its JSON form is a file format that users keep.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Clocks, Group, GroupKey};
use crate::field::Selector;
use crate::model::message::Misuse;

pub const VERSION: u32 = 1;

pub type Counts = BTreeMap<String, u64>;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    pub version: u32,
    pub games: u64,
    pub valid: u64,
    pub plies: u64,
    pub results: Counts,
    pub endings: Counts,
    pub terminations: Counts,
    pub variants: Counts,
    pub findings: Counts,
    /// How many games have each number of plies.
    pub lengths: BTreeMap<u64, u64>,
    pub clocks: Clocks,
    pub by: Option<String>,
    pub opening_plies: Option<usize>,
    /// The names of the player from whose side the groups are counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Vec<String>>,
    /// Whether the groups hold moves. Their `games` are then those with such a move.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub of_moves: bool,
    /// The named expressions, if games are grouped by one of them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub definitions: BTreeMap<String, String>,
    /// The place of each group in the order that the user chose.
    #[serde(skip)]
    pub ranks: BTreeMap<String, usize>,
    /// How many groups `--top` and `--min-games` have left out.
    pub omitted_groups: u64,
    pub groups: BTreeMap<String, Group>,
}

fn add_counts<K: Ord>(sum: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    for (key, count) in more {
        let total = sum.entry(key).or_default();
        *total = total.saturating_add(count);
    }
}

impl Statistics {
    pub fn new(by: Option<String>, opening_plies: Option<usize>) -> Self {
        Self {
            version: VERSION,
            results: ["white", "draw", "black"].map(|name| (name.to_owned(), 0)).into(),
            by,
            opening_plies,
            ..Self::default()
        }
    }

    pub fn key(&self) -> Option<GroupKey<'_>> {
        self.by.as_deref().map(GroupKey)
    }

    pub fn add(&mut self, other: Self) {
        self.games = self.games.saturating_add(other.games);
        self.valid = self.valid.saturating_add(other.valid);
        self.plies = self.plies.saturating_add(other.plies);
        add_counts(&mut self.results, other.results);
        add_counts(&mut self.endings, other.endings);
        add_counts(&mut self.terminations, other.terminations);
        add_counts(&mut self.variants, other.variants);
        add_counts(&mut self.findings, other.findings);
        add_counts(&mut self.lengths, other.lengths);
        self.clocks += other.clocks;
        for (name, group) in other.groups {
            *self.groups.entry(name).or_default() += group;
        }
    }

    /// Adds a saved run, unless the sum would not be what one run gives.
    pub fn merge(&mut self, saved: Self) -> Result<(), Misuse> {
        if saved.omitted_groups > 0 {
            return Err(Misuse::SavedInPart);
        }
        if (saved.key(), saved.opening_plies) != (self.key(), self.opening_plies) {
            return Err(Misuse::OtherGroups);
        }
        if saved.player != self.player || saved.definitions != self.definitions {
            return Err(Misuse::OtherPlayer);
        }
        self.add(saved);
        Ok(())
    }

    /// Whether the figures of a group are from a player's side, and not from White's.
    pub fn is_personal(&self) -> bool {
        self.player.is_some() || self.key().is_some_and(GroupKey::has_player)
    }

    pub fn has_quality(&self) -> bool {
        self.groups.values().any(|group| !group.quality.is_empty())
    }

    /// Whether groups have an order of their own, as numbers and months do.
    pub fn is_scale(&self) -> bool {
        let Some(key) = self.key() else { return false };
        let has_numbers = || {
            self.groups
                .keys()
                .all(|name| name == "?" || name.parse::<f64>().is_ok_and(f64::is_finite))
        };
        key.is_scale()
            || self.of_moves
                && key.names().any(|name| ["phase", "time_left", "time-left"].contains(&name))
            || Selector::key(key.0).is_err() && !key.has_player() && has_numbers()
    }

    /// Keeps the `top` groups by rank or else by games, of those that have at least `min_games`.
    pub fn limit(&mut self, top: usize, min_games: u64) {
        let mut groups: Vec<_> = std::mem::take(&mut self.groups).into_iter().collect();
        let before = groups.len();
        groups.retain(|(_, group)| group.games >= min_games);
        groups.sort_by_key(|(name, group)| (self.ranks.get(name), Reverse(group.games)));
        self.groups = groups.into_iter().take(top).collect();
        self.omitted_groups += (before - self.groups.len()) as u64;
    }

    /// In the order in which they are shown.
    pub fn ranked_groups(&self) -> Vec<(&str, &Group)> {
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, group)| (name.as_str(), group)).collect();
        groups.sort_by_key(|&(name, group)| (self.ranks.get(name), Reverse(group.games)));
        groups
    }

    /// The lower of the two middle lengths, where there are two.
    pub fn median_plies(&self) -> Option<u64> {
        let mut seen = 0u64;
        let is_past_half = |&(_, &count): &(_, &u64)| {
            seen = seen.saturating_add(count);
            seen >= self.games.div_ceil(2)
        };
        self.lengths.iter().find(is_past_half).map(|(&plies, _)| plies)
    }
}
