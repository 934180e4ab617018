//! The moves of a tree, sorted by the position that they start from. A large table is on disk.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::io::{BufWriter, Read, Result, Seek, SeekFrom, Write};

use shakmaty::Color;
use tempfile::SpooledTempFile;

use crate::archive::duplicates::Identity;
use crate::input::temporary_failure;
use crate::model::Outcome;
use crate::replay::Move;
use crate::rules::RepetitionKey;
use crate::store::{ExternalSort, SortedEntry};

/// So many distinct moves are added up in memory before they go to the sorter.
const HELD_EDGES: usize = if cfg!(test) { 50 } else { 900_000 };
const HELD_BYTES: usize = if cfg!(test) { 1000 } else { 64 << 20 };
/// The first position of every block of so many moves is kept in memory.
const BLOCK_EDGES: usize = 32;
const WORDS: usize = 8;
const EDGE_BYTES: usize = 8 * WORDS;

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
}

impl MoveStats {
    pub fn of_game(result: Option<Outcome>, rating: Option<u32>, year: u16) -> Self {
        let is = |outcome| u32::from(result == Some(outcome));
        Self {
            games: 1,
            white: is(Outcome::White),
            draw: is(Outcome::Draw),
            black: is(Outcome::Black),
            ratings: rating.unwrap_or(0).into(),
            rated: rating.is_some().into(),
            year,
        }
    }

    pub fn add(&mut self, other: &Self) {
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

/// A move, as the keys of the two positions that it joins.
#[derive(Clone, Copy)]
pub struct Edge {
    pub positions: [u64; 2],
    /// The number of the subtree that has it.
    pub subtree: u32,
    /// The first bytes of its text, which order the moves that are played equally often.
    pub spelling: u64,
    /// Rules out most other moves without playing them.
    pub(super) digest: u32,
    pub is_played: bool,
    pub stats: MoveStats,
}

fn digest(played: Move) -> u32 {
    BuildHasherDefault::<Digest>::default().hash_one(played) as u32
}

#[derive(Default)]
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            self.0 = RepetitionKey::mix(
                self.0,
                word.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)),
                0,
            );
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl Edge {
    pub fn new(
        positions: [u64; 2],
        played: Move,
        spelled: &str,
        is_played: bool,
        stats: MoveStats,
    ) -> Self {
        let spelling = u64::from_be_bytes(std::array::from_fn(|index| {
            *spelled.as_bytes().get(index).unwrap_or(&0)
        }));
        Self { positions, subtree: 0, spelling, digest: digest(played), is_played, stats }
    }

    pub fn may_be(&self, played: Move) -> bool {
        self.digest == digest(played)
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.positions, self.subtree) == (other.positions, other.subtree)
    }

    /// They sort by position.
    fn to_bytes(self) -> [[u8; 8]; WORDS] {
        let (pair, stats) =
            (|high: u32, low: u32| u64::from(high) << 32 | u64::from(low), self.stats);
        [
            self.positions[0],
            self.positions[1],
            pair(self.subtree, self.digest),
            self.spelling,
            pair(stats.games, stats.white),
            pair(stats.draw, stats.black),
            pair(stats.rated, stats.year.into()),
            stats.ratings,
        ]
        .map(u64::to_be_bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let word = |index: usize| u64::from_be_bytes(bytes.as_chunks().0[index]);
        let [[subtree, digest], [games, white], [draw, black], [rated, year]] =
            [2, 4, 5, 6].map(|index| [(word(index) >> 32) as u32, word(index) as u32]);
        let stats =
            MoveStats { games, white, draw, black, ratings: word(7), rated, year: year as u16 };
        Self {
            positions: [word(0), word(1)],
            subtree,
            spelling: word(3),
            digest,
            is_played: true,
            stats,
        }
    }
}

pub struct MoveTableBuilder {
    /// Where each move is in `held`.
    places: HashMap<u64, u32, BuildHasherDefault<Identity>>,
    held: Vec<Edge>,
    sorter: ExternalSort,
}

impl MoveTableBuilder {
    pub fn new() -> Self {
        Self { places: HashMap::default(), held: Vec::new(), sorter: ExternalSort::new() }
    }

    pub fn add(&mut self, edge: Edge) -> Result<()> {
        let key = RepetitionKey::mix(edge.positions[0], edge.positions[1], edge.subtree.into());
        let place = *self.places.entry(key).or_insert(self.held.len() as u32);
        match self.held.get_mut(place as usize).filter(|known| known.is_same(&edge)) {
            Some(known) => known.stats.add(&edge.stats),
            None => self.held.push(edge),
        }
        if self.held.len() < HELD_EDGES { Ok(()) } else { self.spill() }
    }

    fn spill(&mut self) -> Result<()> {
        self.places.clear();
        self.held.drain(..).try_for_each(|edge| {
            let bytes = edge.to_bytes();
            self.sorter.add(bytes[..3].as_flattened(), bytes[3..].as_flattened())
        })
    }

    pub fn finish(mut self) -> Result<MoveTable> {
        self.spill()?;
        let Self { sorter, .. } = { self };
        let (mut file, mut firsts, mut count) =
            (BufWriter::new(SpooledTempFile::new(HELD_BYTES)), Vec::new(), 0);
        let mut write = |edge: Edge| {
            firsts.extend((count % BLOCK_EDGES == 0).then_some(edge.positions[0]));
            count += 1;
            file.write_all(edge.to_bytes().as_flattened()).map_err(temporary_failure)
        };
        let mut open = None::<Edge>;
        sorter.drain(|key, entry| {
            let SortedEntry::Data(rest) = entry else { return Ok(()) };
            let edge = Edge::from_bytes(&[key, rest].concat());
            match &mut open {
                Some(known) if known.is_same(&edge) => known.stats.add(&edge.stats),
                _ => open.replace(edge).into_iter().try_for_each(&mut write)?,
            }
            Ok(())
        })?;
        open.into_iter().try_for_each(write)?;
        let file = file.into_inner().map_err(|error| temporary_failure(error.into_error()))?;
        Ok(MoveTable { file, firsts, count, bytes: Vec::new(), last: None })
    }
}

pub struct MoveTable {
    file: SpooledTempFile,
    firsts: Vec<u64>,
    count: usize,
    /// The last block that was read, and the position that it was read for.
    bytes: Vec<u8>,
    last: Option<(u64, usize)>,
}

impl MoveTable {
    pub fn len(&self) -> usize {
        self.count
    }

    /// The moves from a position, each with its place in the table. Those to one position are neighbours.
    pub fn moves_from(&mut self, position: u64) -> Result<impl Iterator<Item = (usize, Edge)>> {
        let start = match self.last {
            Some((last, start)) if last == position => start,
            _ => self.read_blocks(position).map_err(temporary_failure)?,
        };
        let own = (start..)
            .zip(self.bytes.chunks_exact(EDGE_BYTES))
            .filter(move |(_, bytes)| bytes[..8] == position.to_be_bytes());
        Ok(own.map(|(place, bytes)| (place, Edge::from_bytes(bytes))))
    }

    /// Reads the blocks that may have moves from `position`, and returns the place of their first.
    fn read_blocks(&mut self, position: u64) -> Result<usize> {
        let first_block = self.firsts.partition_point(|&first| first < position).saturating_sub(1);
        let blocks =
            self.firsts[first_block..].iter().take_while(|&&first| first <= position).count();
        let start = first_block * BLOCK_EDGES;
        self.bytes.resize((self.count - start).min(blocks * BLOCK_EDGES) * EDGE_BYTES, 0);
        self.file.seek(SeekFrom::Start((start * EDGE_BYTES) as u64))?;
        self.file.read_exact(&mut self.bytes)?;
        self.last = Some((position, start));
        Ok(start)
    }
}
