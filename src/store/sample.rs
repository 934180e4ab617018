//! A random choice of games or rows that is the same for any number of threads.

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

    fn draw(&mut self, index: u64) {
        let own = (self.random.u64(..), index);
        self.leaders.push(own);
        self.is_leading = self.leaders.len() as u64 <= self.size || self.leaders.pop() != Some(own);
    }

    pub fn offer_bytes(&mut self, index: u64, bytes: &[u8]) -> Result<()> {
        self.draw(index);
        if self.is_leading { self.stage.add(&index.to_be_bytes(), bytes) } else { Ok(()) }
    }

    /// `note` comes back with the game.
    pub fn offer<L>(&mut self, index: u64, chunk: &RecordChunk<'_, L>, note: &[u8]) -> Result<()> {
        if chunk.label.is_some() {
            self.draw(index);
        }
        match self.is_leading {
            true => self.stage.add_chunk(&[&index.to_be_bytes(), note].concat(), chunk),
            false => Ok(()),
        }
    }

    /// Gives the winners in their input order, each with its note.
    pub fn finish(self, mut visit: impl FnMut(SortedEntry<'_>, &[u8]) -> Result<()>) -> Result<()> {
        let winners: HashSet<_> =
            self.leaders.into_iter().map(|(_, index)| index.to_be_bytes()).collect();
        self.stage.drain(|key, entry| match key.split_first_chunk() {
            Some((index, note)) if winners.contains(index) => visit(entry, note),
            _ => Ok(()),
        })
    }
}
