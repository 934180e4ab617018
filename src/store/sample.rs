//! A random choice of games that is the same for any number of threads.

use std::collections::{BinaryHeap, HashSet};
use std::io::Result;

use super::{ExternalSort, RecordChunk, SortedEntry};

/// Each game draws a lot, and the lowest lots win.
pub struct Sample {
    size: u64,
    random: fastrand::Rng,
    /// The lots that lead so far, each with the index of its game.
    leaders: BinaryHeap<(u64, u64)>,
    is_leading: bool,
    /// Every game that has ever led.
    stage: ExternalSort,
}

impl Sample {
    pub fn new(size: u64, seed: u64) -> Self {
        Self {
            size,
            random: fastrand::Rng::with_seed(seed),
            leaders: BinaryHeap::new(),
            is_leading: false,
            stage: ExternalSort::new(),
        }
    }

    /// `note` comes back with the game.
    pub fn offer<L>(&mut self, index: u64, chunk: &RecordChunk<'_, L>, note: &[u8]) -> Result<()> {
        if chunk.label.is_some() {
            let own = (self.random.u64(..), index);
            self.leaders.push(own);
            self.is_leading =
                self.leaders.len() as u64 <= self.size || self.leaders.pop() != Some(own);
        }
        match self.is_leading {
            true => self.stage.add_chunk(&[&index.to_be_bytes(), note].concat(), chunk),
            false => Ok(()),
        }
    }

    /// Gives the winners in their input order, and counts them.
    pub fn finish(
        self,
        mut visit: impl FnMut(&RecordChunk<'_, ()>, &[u8], u64) -> Result<()>,
    ) -> Result<u64> {
        let winners: HashSet<_> =
            self.leaders.into_iter().map(|(_, index)| index.to_be_bytes()).collect();
        let mut count = 0;
        self.stage.drain(|key, entry| match (key.split_first_chunk(), entry) {
            (Some((index, note)), SortedEntry::Chunk(chunk)) if winners.contains(index) => {
                count += u64::from(chunk.label.is_some());
                visit(&chunk, note, count - 1)
            }
            _ => Ok(()),
        })?;
        Ok(count)
    }
}
