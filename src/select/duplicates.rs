//! Recognises a game again, in any notation, by a 96-bit hash.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use shakmaty::Color;
use twox_hash::XxHash3_128;

use super::fold;
use crate::model::{KnownTag, Variant};
use crate::pipeline::Record;
use crate::replay::Board;

/// Among a billion games, the chance that any two collide is below one in 10^11.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key([u32; 3]);

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[1]) << 32 | u64::from(self.0[2]));
    }
}

/// Collects what `Hash` writes.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}

/// The record must have been ruled on.
pub fn key(record: &Record<'_>, with_players: bool) -> Key {
    let (game, replay) = (record.game, &record.judge.replay);
    let mut bytes = Bytes(Vec::with_capacity(256 + 32 * replay.steps.len()));
    for side in Color::ALL.into_iter().filter(|_| with_players) {
        // `Tal,M.` and `Tal, M` are one player.
        let name = fold(&game.player(side, replay.first_mover).unwrap_or_default());
        name.replace([' ', ',', '.'], "").hash(&mut bytes);
    }
    replay.variant.map(Variant::name).hash(&mut bytes);
    match &replay.start {
        // Without the move counters.
        Some(start @ Board::Chess(..)) => start.fen().rsplitn(3, ' ').last().hash(&mut bytes),
        Some(start) => start.fen().hash(&mut bytes),
        None => [KnownTag::Fen, KnownTag::Variant, KnownTag::GameType]
            .map(|tag| game.known(tag).map(|(_, value)| value))
            .hash(&mut bytes),
    }
    replay.steps.iter().for_each(|step| step.played.hash(&mut bytes));
    // Two games that break at the same move need not go on alike, and set-ups leave no step.
    let unplayed = replay.steps.last().map_or(0, |step| step.last as usize + 1);
    for (index, token) in game.line_from(0).filter(|_| !replay.is_complete || replay.is_draughts())
    {
        if token.kind == crate::model::Kind::SetUp || index >= unplayed && token.kind.is_move() {
            game.slice(token.span).hash(&mut bytes);
        }
    }
    if game.is_cut_short {
        game.slice(game.span).trim().hash(&mut bytes);
    }
    let hash = XxHash3_128::oneshot(&bytes.0);
    Key([hash as u32, (hash >> 32) as u32, (hash >> 64) as u32])
}

/// A key is a hash already.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |all, &byte| all << 8 | u64::from(byte));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A slot takes 13 bytes and a table is at least 7/16 full, so a game takes under 30 bytes.
/// There are many tables, so that only a small one is held twice while it grows.
pub struct Seen(Vec<HashSet<Key, BuildHasherDefault<Identity>>>);

impl Default for Seen {
    fn default() -> Self {
        Self(vec![HashSet::default(); 256])
    }
}

impl Seen {
    /// Whether the game is new.
    pub fn insert(&mut self, key: Key) -> bool {
        let table = key.0[0] as usize % self.0.len();
        self.0[table].insert(key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distinct_game_takes_at_most_32_bytes() {
        let (mut seen, mut random) = (Seen::default(), fastrand::Rng::with_seed(1));
        for games in 1..=300_000 {
            let key = Key([(); 3].map(|()| random.u32(..)));
            assert_eq!((seen.insert(key), seen.insert(key)), (true, false));
            if games % 10_000 == 0 {
                let slots: usize = seen.0.iter().map(|table| table.capacity() * 8 / 7).sum();
                assert!(
                    slots * (size_of::<Key>() + 1) <= 32 * games,
                    "{slots} slots for {games} games"
                );
            }
        }
    }
}
