//! The suggestions that a person has chosen, by the numbers of their games.

use std::collections::BTreeMap;
use std::io::Result;
use std::sync::Mutex;

use crate::model::message::Misuse;
use crate::run::{Record, lock};

/// It counts the games itself, so they must come in order, on one thread.
#[derive(Default)]
pub struct Accepted {
    /// Both count from 1.
    suggestions: BTreeMap<u64, usize>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    input: Option<String>,
    games: u64,
    refusal: Option<Misuse>,
}

impl Accepted {
    pub fn new(pairs: &[(u64, usize)]) -> Result<Self> {
        let mut all = Self::default();
        for &(game, chosen) in pairs {
            if all.suggestions.insert(game, chosen).is_some_and(|other| other != chosen) {
                return Err(Misuse::AcceptedTwice { game }.into());
            }
        }
        Ok(all)
    }

    /// Makes the chosen suggestion the only clear one, if this game has one.
    pub fn choose(&self, record: &mut Record<'_>) -> bool {
        if self.suggestions.is_empty() || !record.game.is_game {
            return false;
        }
        let progress = &mut *lock(&self.progress);
        if *progress.input.get_or_insert_with(|| record.origin.name.clone()) != record.origin.name {
            progress.refusal = Some(Misuse::AcceptedInSeveral);
            return false;
        }
        progress.games += 1;
        let Some(&chosen) = self.suggestions.get(&progress.games) else { return false };
        let mut count = 0;
        for suggestion in record.findings.list.iter_mut().flat_map(|found| &mut found.suggestions) {
            count += 1;
            suggestion.is_clear = count == chosen;
        }
        if !(1..=count).contains(&chosen) {
            progress.refusal =
                Some(Misuse::NoSuchSuggestion { game: progress.games, chosen, count });
        }
        true
    }

    /// Fails unless each choice has found its game and its suggestion.
    pub fn check(&self) -> Result<()> {
        let progress = lock(&self.progress);
        let absent = self.suggestions.keys().find(|game| !(1..=progress.games).contains(game));
        let refusal =
            progress.refusal.clone().or(absent.map(|&number| Misuse::NoSuchGame { number }));
        refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
    }
}
