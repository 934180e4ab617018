//! Recognises a game again, in any notation, by a 96-bit hash.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hash, Hasher};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::field::{Subject, fold};
use crate::model::message::Problem;
use crate::model::{Features, Game, Kind, KnownTag};
use crate::read::commands;
use crate::read::date::{self, Date};
use crate::replay::{Replay, Step};
use crate::rules::Variant;

/// Two players may well play a shorter game twice.
pub const TELLING_PLIES: usize = 20;
/// Beyond so many copies with other notes or dates, only an exact repeat is found, so time stays linear.
const COMPARED_COPIES: u8 = 16;

/// Among a billion games, the chance that any two collide is below one in 10^11.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CopyKey([u32; 3]);

impl Hash for CopyKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[1]) << 32 | u64::from(self.0[2] ^ self.0[0]));
    }
}

/// Collects what `Hash` writes.
#[derive(Default)]
struct HashedBytes(Vec<u8>);

impl Hasher for HashedBytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}

impl CopyKey {
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().flat_map(u32::to_be_bytes)
    }

    fn from_hash(value: impl Hash) -> Self {
        let mut bytes = HashedBytes::default();
        value.hash(&mut bytes);
        bytes.key()
    }
}

impl HashedBytes {
    fn key(&self) -> CopyKey {
        let hash = XxHash3_128::oneshot(&self.0);
        CopyKey([hash as u32, (hash >> 32) as u32, (hash >> 64) as u32])
    }
}

/// A game, and what this copy of it has to offer.
#[derive(Debug, Clone)]
pub struct GameCopy {
    pub game: CopyKey,
    /// Its comments, glyphs and variations, each with its place.
    pub notes: Vec<CopyKey>,
    date: Option<Date>,
}

impl GameCopy {
    /// The same copy, such that it equals only those of its own group.
    pub fn within(self, group: usize) -> Self {
        Self { game: CopyKey::from_hash((self.game, group)), ..self }
    }

    /// The keys under which copies with these moves are kept, in the order in which they are tried.
    fn slots(&self) -> impl Iterator<Item = CopyKey> {
        let nth =
            |index: u8| if index == 0 { self.game } else { CopyKey::from_hash((self.game, index)) };
        let exact = || CopyKey::from_hash((self.game, &self.notes, PackedDate::new(self.date).0));
        (0..COMPARED_COPIES).map(nth).chain(std::iter::once_with(exact))
    }

    /// The game must have been replayed.
    pub fn new(subject: &Subject<'_>, moves_only: bool) -> Self {
        let (game, replay) = (subject.game, &subject.judge.replay);
        let mut bytes = HashedBytes(Vec::with_capacity(256 + 32 * replay.steps.len()));
        write_start(game, replay, &mut bytes);
        replay.steps.iter().for_each(|step| step.played.hash(&mut bytes));
        write_unplayed(game, replay, &mut bytes);
        if moves_only {
            return Self { game: bytes.key(), notes: Vec::new(), date: None };
        }
        // `Tal,M.` and `Tal, M` are one player, and `?` is as good as no tag.
        let mut add = |value: Option<Cow<'_, str>>| {
            fold(&value.unwrap_or_default()).replace([' ', ',', '.', '?'], "").hash(&mut bytes);
        };
        add(subject.text("white"));
        add(subject.text("black"));
        if replay.steps.len() < TELLING_PLIES
            || !replay.is_complete
            || game.features.has(Features::STRAY)
        {
            add(subject.text("event"));
            add(subject.text("date"));
            subject.text("round").hash(&mut bytes);
        }
        subject.judge.verdict.result.hash(&mut bytes);
        Self { game: bytes.key(), notes: notes(game, replay), date: date::of_game(game) }
    }
}

/// The moves as bytes, none of them zero, so that a game starts with the path of any shortened copy.
pub fn move_path(game: Game<'_>, replay: &Replay) -> Vec<u8> {
    let digits = |bytes: &mut HashedBytes, count: usize| {
        let hash = bytes.finish();
        bytes.0.clear();
        hash.to_le_bytes().into_iter().take(count).map(|byte| byte.max(1))
    };
    let (mut bytes, mut path) =
        (HashedBytes::default(), Vec::with_capacity(16 + 4 * replay.steps.len()));
    write_start(game, replay, &mut bytes);
    path.extend(digits(&mut bytes, 8));
    for step in &replay.steps {
        step.played.hash(&mut bytes);
        path.extend(digits(&mut bytes, 4));
    }
    write_unplayed(game, replay, &mut bytes);
    if !bytes.0.is_empty() {
        path.extend(digits(&mut bytes, 8));
    }
    path
}

fn write_start(game: Game<'_>, replay: &Replay, bytes: &mut HashedBytes) {
    replay.variant.map(Variant::name).hash(bytes);
    match &replay.start {
        Some(start) => start.fen_without_counters().hash(bytes),
        None => [KnownTag::Fen, KnownTag::Variant, KnownTag::GameType]
            .map(|tag| game.known(tag).map(|(_, value)| value))
            .hash(bytes),
    }
}

fn write_unplayed(game: Game<'_>, replay: &Replay, bytes: &mut HashedBytes) {
    // Two games that break at the same move need not go on alike, and set-ups leave no step.
    let unplayed = replay.steps.last().map_or(0, |step| step.last as usize + 1);
    for (index, token) in game.line_from(0).filter(|_| !replay.is_complete || replay.is_draughts())
    {
        if token.kind == Kind::SetUp || index >= unplayed && token.kind.is_move() {
            game.slice(token.span).hash(bytes);
        }
    }
    if game.is_cut_short {
        game.slice(game.span).trim().hash(bytes);
    }
}

/// A note's place is the path of moves that leads to it, so notation and order play no part.
fn notes(game: Game<'_>, replay: &Replay) -> Vec<CopyKey> {
    let (mut notes, mut outer) = (Vec::new(), Vec::new());
    // A clock on every move would take much memory, so the commands of one name are one note.
    let mut series = BTreeMap::<&str, CopyKey>::new();
    let (mut main, mut side) =
        (replay.steps.iter().peekable(), replay.side_steps.iter().peekable());
    let main_line = |ply: u32| CopyKey([ply, 0, 0]);
    let (mut before, mut place, mut ply, mut next) = (main_line(0), main_line(0), 0, 0);
    for (index, token) in game.tokens.iter().enumerate() {
        let is_here = |step: &&Step| step.token as usize == index;
        if let Some(step) = main.next_if(is_here) {
            ply += 1;
            (before, place, next) = (place, main_line(ply), step.last as usize + 1);
            continue;
        }
        let played = side.next_if(is_here).inspect(|step| next = step.last as usize + 1);
        match (played, token.kind) {
            (Some(step), _) => {
                (before, place) = (place, CopyKey::from_hash((place, step.played)));
                notes.push(place);
            }
            (_, Kind::Open) => {
                outer.push((before, place));
                place = before;
            }
            (_, Kind::Close) => (before, place) = outer.pop().unwrap_or((before, place)),
            (_, Kind::Number { .. } | Kind::Result(_) | Kind::Filler) => {}
            (_, kind) if kind.is_move() && index < next => {}
            (_, Kind::Glyph(Some(number))) => notes.push(CopyKey::from_hash((place, number))),
            _ => {
                let text = game.words_of(token);
                for command in commands::find_all(text) {
                    let all = series
                        .entry(command.name)
                        .or_insert_with(|| CopyKey::from_hash(command.name));
                    *all = CopyKey::from_hash((*all, place, command.value));
                }
                let prose = commands::without(text, |_| true);
                let words: Vec<_> = prose.split_whitespace().collect();
                notes.extend((!words.is_empty()).then(|| CopyKey::from_hash((place, words))));
            }
        }
    }
    notes.extend(series.into_values());
    notes
}

/// An optional date in four bytes.
#[derive(Clone, Copy, Default)]
struct PackedDate([u8; 4]);

impl PackedDate {
    fn new(date: Option<Date>) -> Self {
        date.map_or_else(Self::default, |date| {
            let [high, low] = date.year.to_be_bytes();
            Self([high, low, date.month.unwrap_or(0), date.day.unwrap_or(0)])
        })
    }

    fn unpacked(self) -> Option<Date> {
        let ([high, low, month, day], known) = (self.0, |part| Some(part).filter(|&part| part > 0));
        let year = u16::from_be_bytes([high, low]);
        (year > 0).then(|| Date { year, month: known(month), day: known(day) })
    }

    /// Players do repeat a whole game, such as a known draw, on another day.
    fn admits(self, other: Option<Date>) -> bool {
        self.unpacked().zip(other).is_none_or(|(own, other)| !own.is_far_from(other))
    }

    /// Keeps the more exact date, so that an undated copy cannot stand for two games.
    fn refine(&mut self, other: Option<Date>) {
        if other.map(Date::precision) > self.unpacked().map(Date::precision) {
            *self = Self::new(other);
        }
    }
}

/// Where each game was first met.
#[derive(Default)]
pub struct FirstCopies {
    files: Vec<String>,
    places: HashMap<CopyKey, (u32, u64, PackedDate), BuildHasherDefault<Identity>>,
}

impl FirstCopies {
    /// What there is to say of a copy that is not the first.
    pub fn add(&mut self, copy: &GameCopy, file: &str, number: u64) -> Option<Problem> {
        if self.files.last().is_none_or(|last| last != file) {
            self.files.push(file.to_owned());
        }
        for slot in copy.slots() {
            let Some((file, game, date)) = self.places.get_mut(&slot) else {
                self.places.insert(
                    slot,
                    (self.files.len() as u32 - 1, number, PackedDate::new(copy.date)),
                );
                break;
            };
            if date.admits(copy.date) {
                date.refine(copy.date);
                return Some(Problem::Duplicate {
                    game: *game,
                    file: self.files[*file as usize].clone(),
                });
            }
        }
        None
    }
}

/// A key is a hash already.
#[derive(Default)]
pub struct Identity(u64);

impl Hasher for Identity {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |all, &byte| all << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type HashTable = HashMap<CopyKey, PackedDate, BuildHasherDefault<Identity>>;

/// A slot takes 17 bytes. There are many tables, so that only a small one is held twice while it
/// grows, and they get unequal shares of the keys, so that they are never all half empty at once.
pub struct SeenGames(Vec<HashTable>);

impl Default for SeenGames {
    fn default() -> Self {
        Self(vec![HashTable::default(); 256])
    }
}

impl SeenGames {
    /// Whether the copy is worth keeping: no earlier one is the same game with all its notes.
    pub fn add(&mut self, copy: &GameCopy) -> bool {
        for slot in copy.slots() {
            let mut notes = copy.notes.iter().map(|&note| CopyKey::from_hash((slot, note)));
            let Some(&date) = self.table(slot).get(&slot) else {
                for key in notes.chain([slot]) {
                    self.table(key).insert(key, PackedDate::new(copy.date));
                }
                return true;
            };
            if date.admits(copy.date) && notes.all(|note| self.table(note).contains_key(&note)) {
                self.table(slot).entry(slot).and_modify(|date| date.refine(copy.date));
                return false;
            }
        }
        true
    }

    fn table(&mut self, key: CopyKey) -> &mut HashTable {
        let octave = (1.0 + f64::from(key.0[0]) / 2f64.powi(32)).log2();
        let table = (octave * self.0.len() as f64) as usize % self.0.len();
        &mut self.0[table]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distinct_game_takes_at_most_32_bytes() {
        let (mut seen, mut random) = (SeenGames::default(), fastrand::Rng::with_seed(1));
        for games in 1..=300_000 {
            let copy = GameCopy {
                game: CopyKey([(); 3].map(|()| random.u32(..))),
                notes: Vec::new(),
                date: None,
            };
            assert_eq!((seen.add(&copy), seen.add(&copy)), (true, false));
            if games % 10_000 == 0 {
                let slots: usize = seen.0.iter().map(|table| table.capacity() * 8 / 7).sum();
                assert!(
                    slots * (size_of::<(CopyKey, PackedDate)>() + 1) <= 32 * games,
                    "{slots} slots for {games} games"
                );
            }
        }
    }
}
