//! Finds copies of a game that are cut short, or that spell its players otherwise.
//!
//! Games are sorted by their moves, so each comes right behind those that it continues.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Result;

use serde::{Deserialize, Serialize};

use super::duplicates::{CopyKey, GameCopy, TELLING_PLIES, move_path};
use crate::field::person::Person;
use crate::field::{Subject, fold};
use crate::model::Outcome;
use crate::read::date::{self, Date};
use crate::store::{ExternalSort, SortedEntry};
use crate::write::is_blank;

/// How many of the games that it continues a game is compared with.
pub const MAX_COMPARED: usize = 256;
/// Nobody repeats a draw of this length, so copies of it are one game whatever their dates say.
const UNREPEATABLE_PLIES: usize = 40;
/// These speak of one copy's moves, and would be wrong in another.
const OWN_TAGS: &str =
    "result plycount fen setup variant gametype notation finalfen annotator termination";

/// What is compared of a copy, its moves aside.
#[derive(Serialize, Deserialize)]
pub struct GameTraits {
    players: [Option<String>; 2],
    result: Option<String>,
    is_decisive: bool,
    date: Option<Date>,
    round: Option<String>,
    event: Option<String>,
    plies: usize,
    is_valid: bool,
    notes: Vec<CopyKey>,
    tags: Vec<(String, String)>,
}

/// Which copy it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct GamePlace {
    /// Among all that is to be written. None in a file that is only compared against.
    pub index: Option<u64>,
    pub file: String,
    pub game: Option<u64>,
    pub line: u64,
}

#[derive(Serialize, Deserialize)]
pub enum CopyVerdict {
    Dropped {
        own: GamePlace,
        kept: GamePlace,
        is_shorter: bool,
        /// If the two are far apart: this copy's date, the other's, and the one that is kept.
        dates: Option<[Date; 3]>,
    },
    /// With the tags that it lacks and dropped copies had.
    Completed(Vec<(String, String)>),
}

/// A game's key for sorting, and its traits as bytes.
pub fn describe(subject: &Subject<'_>, copy: GameCopy) -> (Vec<u8>, Vec<u8>) {
    let (game, replay) = (subject.game, &subject.judge.replay);
    let known = |field| subject.text(field).filter(|value| !is_blank(value)).map(String::from);
    let tags = game.distinct_tags().filter(|(_, value)| !is_blank(value));
    let traits = GameTraits {
        players: ["white", "black"].map(known),
        result: known("result"),
        is_decisive: subject.judge.verdict.result.and_then(Outcome::winner).is_some(),
        date: date::of_game(game),
        round: known("round"),
        event: known("event").map(|event| fold(&event)),
        plies: replay.steps.len(),
        is_valid: subject.judge.verdict.is_valid,
        notes: copy.notes,
        tags: tags.map(|(name, value)| (name.to_owned(), value.into_owned())).collect(),
    };
    // No move has a zero byte, so a game sorts in front of those that continue it. Exact copies
    // sort together, however many games share their moves.
    let key = move_path(game, replay).into_iter().chain([0]).chain(copy.game.to_bytes());
    (key.collect(), serde_json::to_vec(&traits).unwrap_or_default())
}

struct SimilarGame {
    path: Vec<u8>,
    place: GamePlace,
    traits: GameTraits,
    people: [Vec<Person>; 2],
    /// How many tags it came with.
    own_tags: usize,
    /// Its own and those of dropped copies, by their names in lower case.
    tags: HashMap<String, SharedTag>,
}

struct SharedTag {
    /// The copy that it came from, and its place there.
    source: (Option<u64>, usize),
    name: String,
    value: String,
}

fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_none() || other.is_none() || one == other
}

impl SimilarGame {
    /// `self` has the first moves of `other`, or all of them.
    fn is_copy_of(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.traits, &other.traits);
        let is_one = |(one, other): (&Vec<Person>, &Vec<Person>)| {
            one.is_empty() && other.is_empty()
                || one.iter().any(|one| other.iter().any(|other| one.may_be(other)))
        };
        let is_cut = self.path.len() < other.path.len();
        let board = |round: &Option<String>| {
            round.as_deref().and_then(|round| round.split('.').next()?.parse::<u32>().ok())
        };
        let dates = own.date.zip(theirs.date);
        let is_same_day = |(one, other): (Date, Date)| {
            one.year == other.year && agree(&one.month, &other.month) && agree(&one.day, &other.day)
        };
        let is_same_occasion =
            dates.is_none_or(is_same_day) && agree(&board(&own.round), &board(&theirs.round));
        let is_proven = match own.plies >= TELLING_PLIES {
            // Players repeat their openings, so a cut copy needs names, and nothing that speaks against it.
            true if is_cut => {
                is_same_occasion && self.people.iter().any(|person| !person.is_empty())
            }
            true => {
                own.is_decisive
                    || theirs.is_decisive
                    || own.plies >= UNREPEATABLE_PLIES
                    || dates.is_none_or(|(one, other)| !one.is_far_from(other))
            }
            false => {
                !is_cut
                    && (&own.event, own.date, &own.round)
                        == (&theirs.event, theirs.date, &theirs.round)
            }
        };
        is_proven
            && agree(&own.result, &theirs.result)
            && self.people.iter().zip(&other.people).all(is_one)
    }

    fn merit(&self) -> impl Ord + use<> {
        let GameTraits { is_valid, notes, result, players, .. } = &self.traits;
        let letters: usize = players.iter().flatten().map(|name| name.chars().count()).sum();
        (
            self.path.len(),
            self.place.index.is_none(),
            *is_valid,
            notes.len(),
            result.is_some(),
            self.own_tags,
            letters,
            Reverse(self.place.index),
        )
    }

    /// Whether nothing but tags is lost with `lesser`.
    fn covers(&self, lesser: &Self) -> bool {
        let has_notes =
            lesser.traits.notes.iter().all(|note| self.traits.notes.binary_search(note).is_ok());
        lesser.place.index.is_some()
            && has_notes
            && (self.traits.result.is_some() || lesser.traits.result.is_none())
    }

    fn take_in(&mut self, mut lesser: Self, verdicts: &mut ExternalSort) -> Result<()> {
        let is_shorter = lesser.path.len() < self.path.len();
        let far_dates =
            lesser.traits.date.zip(self.traits.date).filter(|&(one, other)| one.is_far_from(other));
        for name in OWN_TAGS.split(' ') {
            lesser.tags.remove(name);
        }
        if let Some(date) = lesser
            .traits
            .date
            .filter(|date| Some(date.precision()) > self.traits.date.map(Date::precision))
        {
            self.traits.date = Some(date);
            if self.tags.remove("date").is_some() {
                let (source, name) = ((lesser.place.index, 0), "Date".to_owned());
                lesser
                    .tags
                    .insert("date".to_owned(), SharedTag { source, name, value: date.to_string() });
            }
        }
        // Moving the smaller set keeps the time linear when a better copy keeps coming.
        if lesser.tags.len() > self.tags.len() {
            lesser.tags.extend(self.tags.drain());
            self.tags = lesser.tags;
        } else {
            for (name, tag) in lesser.tags {
                self.tags.entry(name).or_insert(tag);
            }
        }
        let dates = far_dates.zip(self.traits.date).map(|((one, other), kept)| [one, other, kept]);
        let index = lesser.place.index;
        deliver(
            index,
            &CopyVerdict::Dropped {
                own: lesser.place,
                kept: self.place.clone(),
                is_shorter,
                dates,
            },
            verdicts,
        )
    }

    fn finish(self, verdicts: &mut ExternalSort) -> Result<()> {
        let mut gained: Vec<_> =
            self.tags.into_values().filter(|tag| tag.source.0 != self.place.index).collect();
        gained.sort_unstable_by(|one, other| {
            (one.source, &one.name).cmp(&(other.source, &other.name))
        });
        let gained: Vec<_> = gained.into_iter().map(|tag| (tag.name, tag.value)).collect();
        if gained.is_empty() {
            Ok(())
        } else {
            deliver(self.place.index, &CopyVerdict::Completed(gained), verdicts)
        }
    }
}

/// A verdict sorts right in front of its game.
pub fn key(index: u64, is_game: bool) -> Vec<u8> {
    index.to_be_bytes().into_iter().chain([is_game.into()]).collect()
}

fn deliver(index: Option<u64>, verdict: &CopyVerdict, verdicts: &mut ExternalSort) -> Result<()> {
    index.map_or(Ok(()), |index| verdicts.add(&key(index, false), &serde_json::to_vec(verdict)?))
}

pub struct SimilarGames(ExternalSort);

impl SimilarGames {
    pub fn new() -> Self {
        Self(ExternalSort::new())
    }

    pub fn add(&mut self, (key, traits): &(Vec<u8>, Vec<u8>), place: &GamePlace) -> Result<()> {
        self.0.add(key, &[&b"["[..], traits, b",", &serde_json::to_vec(place)?, b"]"].concat())
    }

    /// Returns how many games were not compared with all that could be their copies.
    pub fn judge(self, verdicts: &mut ExternalSort) -> Result<u64> {
        let (mut open, mut passed_over) = (Vec::<SimilarGame>::new(), 0);
        self.0.drain(|key, entry| {
            let (SortedEntry::Data(data), Some(path)) =
                (entry, key.split(|&byte| byte == 0).next())
            else {
                return Ok(());
            };
            let (mut traits, place): (GameTraits, GamePlace) = serde_json::from_slice(data)?;
            traits.notes.sort_unstable();
            let people = traits
                .players
                .each_ref()
                .map(|name| name.as_deref().map_or(Vec::new(), Person::readings));
            let own_tags = traits.tags.len();
            let tags = traits.tags.drain(..).enumerate().rev().map(|(at, (name, value))| {
                (name.to_ascii_lowercase(), SharedTag { source: (place.index, at), name, value })
            });
            let tags = tags.collect();
            let mut new =
                SimilarGame { path: path.to_vec(), place, own_tags, tags, traits, people };
            while let Some(done) = open.pop_if(|last| !path.starts_with(&last.path)) {
                done.finish(verdicts)?;
            }
            for index in (0..open.len()).rev() {
                let old = &mut open[index];
                if !old.is_copy_of(&new) {
                    continue;
                } else if old.merit() > new.merit() && old.covers(&new) {
                    return old.take_in(new, verdicts);
                } else if old.merit() < new.merit() && new.covers(old) {
                    new.take_in(open.remove(index), verdicts)?;
                }
            }
            open.push(new);
            if open.len() > MAX_COMPARED {
                let oldest = open.remove(0);
                // A short game can only be a copy of one with the very same moves.
                passed_over +=
                    u64::from(oldest.traits.plies >= TELLING_PLIES || oldest.path == path);
                oldest.finish(verdicts)?;
            }
            Ok(())
        })?;
        open.into_iter().try_for_each(|done| done.finish(verdicts)).map(|()| passed_over)
    }
}
