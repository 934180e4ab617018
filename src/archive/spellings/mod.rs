//! Works out which spellings of a name belong to one person. No two are ever compared unless a
//! table has brought them together, so the time is linear.

mod likeness;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use self::likeness::{NameLikeness, is_abbreviation};
use crate::field::person::{self, NamePart, Person};

/// The longest career, and the longest break in one, in years.
const MAX_CAREER: u16 = 80;
const MAX_BREAK: u16 = 25;
/// How many earlier spellings with one key a spelling is compared with.
const MAX_COMPARED: usize = 8;

#[derive(Default)]
pub struct Spelling {
    pub text: String,
    pub games: u64,
    pub fide_id: Option<u64>,
    /// The first and the last in which it played.
    pub years: Option<[u16; 2]>,
}

/// The years from the first to the last of both.
pub fn spanning(one: Option<[u16; 2]>, other: Option<[u16; 2]>) -> Option<[u16; 2]> {
    one.into_iter().chain(other).reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
}

fn is_one_career(one: [u16; 2], other: [u16; 2]) -> bool {
    one[0].max(other[0]).saturating_sub(one[1].min(other[1])) <= MAX_BREAK
        && one[1].max(other[1]) - one[0].min(other[0]) <= MAX_CAREER
}

/// A spelling, and the one that it should become.
pub struct Proposal {
    pub spelling: Spelling,
    pub name: String,
    /// None if the two are the same.
    pub reason: Option<NameLikeness>,
}

pub struct Roster {
    spellings: Vec<Spelling>,
    /// Those that each has played against, and so cannot be.
    opponents: Vec<HashSet<usize>>,
    parents: Vec<usize>,
    /// Of a root: all in its set, their FIDE id and their years.
    members: Vec<Vec<usize>>,
    ids: Vec<Option<u64>>,
    years: Vec<Option<[u16; 2]>>,
    people: Vec<Person>,
}

impl Roster {
    /// Sorted by the proposed name.
    pub fn resolve(spellings: Vec<Spelling>, opponents: Vec<HashSet<usize>>) -> Vec<Proposal> {
        let count = spellings.len();
        let mut roster = Self {
            parents: (0..count).collect(),
            members: (0..count).map(|index| vec![index]).collect(),
            ids: spellings.iter().map(|one| one.fide_id).collect(),
            years: spellings.iter().map(|one| one.years).collect(),
            people: people(&spellings),
            spellings,
            opponents,
        };
        roster.join_by_key(|part| &part.plain);
        roster.join_by_key(|part| &part.sound);
        roster.join_typos();
        roster.join_initials();
        let (spellings, people) = (&roster.spellings, &roster.people);
        let best = |set: &Vec<usize>| {
            set.iter()
                .copied()
                .max_by_key(|&index| (merit(&spellings[index], &people[index]), Reverse(index)))
        };
        let best: Vec<_> = roster.members.iter().map(best).collect();
        let proposed = |index: usize| {
            let best = best[roster.root(index)].unwrap_or(index);
            // Two spellings may be joined only by way of a third.
            let reason = || {
                likeness::between(&people[index], &people[best])
                    .unwrap_or(NameLikeness::SimilarSpelling)
            };
            (spellings[best].text.clone(), (best != index).then(reason))
        };
        let names: Vec<_> = (0..count).map(proposed).collect();
        let rows = roster.spellings.into_iter().zip(names);
        let mut rows: Vec<_> =
            rows.map(|(spelling, (name, reason))| Proposal { spelling, name, reason }).collect();
        rows.sort_by_cached_key(|Proposal { spelling, name, reason }| {
            (person::plain_words(name), name.clone(), reason.is_some(), Reverse(spelling.games))
        });
        rows
    }

    fn root(&self, mut index: usize) -> usize {
        while self.parents[index] != index {
            index = self.parents[index];
        }
        index
    }

    /// Unless the spellings, the years, the FIDE ids or a game between the two speak against it.
    fn join(&mut self, one: usize, other: usize) {
        let Some(likeness) = likeness::between(&self.people[one], &self.people[other]) else {
            return;
        };
        let mut roots = [self.root(one), self.root(other)];
        roots.sort_by_key(|&root| self.members[root].len());
        let [small, large] = roots;
        let have_met = || {
            self.members[small]
                .iter()
                .flat_map(|&member| &self.opponents[member])
                .any(|&other| self.root(other) == large)
        };
        if small != large
            && self.ids[small].zip(self.ids[large]).is_none_or(|(one, other)| one == other)
            && (likeness == NameLikeness::SameWords
                || self.years[small]
                    .zip(self.years[large])
                    .is_none_or(|(one, other)| is_one_career(one, other)))
            && !have_met()
        {
            let moved = std::mem::take(&mut self.members[small]);
            self.members[large].extend(moved);
            self.years[large] = spanning(self.years[large], self.years[small]);
            (self.parents[small], self.ids[large]) = (large, self.ids[large].or(self.ids[small]));
        }
    }

    fn join_by_key(&mut self, form: fn(&NamePart) -> &String) {
        let mut earlier = HashMap::<Vec<String>, Vec<usize>>::new();
        for index in 0..self.people.len() {
            let Person { surname, given, .. } = &self.people[index];
            if surname.plain.is_empty() {
                continue;
            }
            let others = earlier
                .entry([surname].into_iter().chain(given).map(form).cloned().collect())
                .or_default();
            others.iter().for_each(|&other| self.join(other, index));
            others.extend((others.len() < MAX_COMPARED).then_some(index));
        }
    }

    /// Two words with a typo between them are equal once each has lost at most one letter.
    fn join_typos(&mut self) {
        let mut first = HashMap::new();
        for index in 0..self.people.len() {
            let Person { surname, given, .. } = &self.people[index];
            let words: Vec<_> =
                [surname].into_iter().chain(given).map(|part| part.sound.clone()).collect();
            for (place, word) in words.iter().enumerate().take(2).filter(|_| words.len() > 1) {
                let shorter = word
                    .char_indices()
                    .take(40)
                    .map(|(at, letter)| [&word[..at], &word[at + letter.len_utf8()..]].concat());
                for shorter in shorter.chain([word.clone()]) {
                    let mut key = words.clone();
                    key[place] = shorter;
                    let known = *first.entry((place, key.join(" "))).or_insert(index);
                    let [fewer, more] =
                        minmax([index, known].map(|index| self.spellings[index].games));
                    // A typo is rare. Two spellings that both keep playing are two people.
                    // `D.` is one letter from both `Da` and `Do`, and has to choose among them later.
                    if known != index
                        && word.chars().count() > 3
                        && (more >= 4 * fewer || fewer == 1 && word.chars().count() > 6)
                    {
                        self.join(known, index);
                    }
                }
            }
        }
    }

    /// A shortened name goes to the one person that it could stand for. The longest go first, so
    /// that `G. K.` has joined `Garry Kimovich` before `G.` has to choose.
    fn join_initials(&mut self) {
        let length = |person: &Person| {
            (person.given.iter().map(|part| part.plain.len()).sum::<usize>(), person.given.len())
        };
        let mut order: Vec<_> = (0..self.people.len()).collect();
        order.sort_by_key(|&index| Reverse(length(&self.people[index])));
        let mut owners = HashMap::<String, Vec<usize>>::new();
        for index in order {
            let own = form(&self.people[index]);
            let all = owners.get(&own).map_or(&[][..], Vec::as_slice);
            let is_of_its_time = |&&other: &&usize| {
                self.spellings[index]
                    .years
                    .zip(self.years[self.root(other)])
                    .is_none_or(|(one, other)| is_one_career(one, other))
            };
            let fitting: Vec<_> = all.iter().filter(is_of_its_time).copied().collect();
            if all.len() < MAX_COMPARED
                && fitting.windows(2).all(|two| self.root(two[0]) == self.root(two[1]))
            {
                let spellings = fitting.first().map(|&owner| {
                    self.members[self.root(owner)]
                        .iter()
                        .take(MAX_COMPARED)
                        .copied()
                        .collect::<Vec<_>>()
                });
                spellings.into_iter().flatten().for_each(|owner| self.join(owner, index));
            }
            for short in shortened(&self.people[index]).into_iter().filter(|short| *short != own) {
                let known = owners.entry(short).or_default();
                let is_new = known.iter().all(|&other| self.root(other) != self.root(index));
                known.extend((is_new && known.len() < MAX_COMPARED).then_some(index));
            }
        }
    }
}

fn minmax([one, other]: [u64; 2]) -> [u64; 2] {
    [one.min(other), one.max(other)]
}

/// The reading of each spelling that the spellings with a comma support, or else that others have.
fn people(spellings: &[Spelling]) -> Vec<Person> {
    let readings: Vec<_> = spellings.iter().map(|one| Person::readings(&one.text)).collect();
    let outline = |person: &Person| {
        (
            person.surname.sound.clone(),
            person.given.first().and_then(|given| given.sound.chars().next()),
        )
    };
    let mut known: HashSet<_> =
        readings.iter().filter(|all| all.len() == 1).map(|all| outline(&all[0])).collect();
    let choose = |mut all: Vec<Person>| {
        let person =
            all.swap_remove(all.iter().position(|one| known.contains(&outline(one))).unwrap_or(0));
        known.insert(outline(&person));
        person
    };
    readings.into_iter().map(choose).collect()
}

/// Whole words by their sound, and abbreviations by their letters and a dot.
fn form(person: &Person) -> String {
    person.given.iter().fold(person.surname.sound.clone(), |all, part| {
        match is_abbreviation(part, person) {
            true => format!("{all} {}.", part.plain),
            false => format!("{all} {}", part.sound),
        }
    })
}

/// The forms with fewer given names, or with only their first letters. A surname alone is not among them.
fn shortened(person: &Person) -> Vec<String> {
    let (mut all, mut forms) = (Vec::new(), vec![person.surname.sound.clone()]);
    for part in person.given.iter().take(3) {
        let starts =
            [1, 2].into_iter().filter_map(|length| Some(format!("{}.", part.plain.get(..length)?)));
        let starts: Vec<_> =
            starts.chain((!is_abbreviation(part, person)).then(|| part.sound.clone())).collect();
        forms = forms
            .iter()
            .flat_map(|form| starts.iter().map(move |start| format!("{form} {start}")))
            .collect();
        all.extend_from_slice(&forms);
    }
    all
}

/// A whole first name, nothing added, `Surname, Name` and ordinary case; then the most games.
fn merit(spelling: &Spelling, person: &Person) -> impl Ord + use<> {
    let text = &spelling.text;
    let is_whole = person.given.first().is_some_and(|given| !is_abbreviation(given, person));
    let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    (is_whole, person::bare(text) == *text, text.contains(", "), has_both_cases, spelling.games)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &[&str], opponents: &[(usize, usize)]) -> Vec<String> {
        let spellings = texts
            .iter()
            .map(|&text| Spelling { text: text.into(), games: 1, ..Spelling::default() })
            .collect();
        let mut met = vec![HashSet::new(); texts.len()];
        for &(one, other) in opponents {
            met[one].insert(other);
            met[other].insert(one);
        }
        let rows = Roster::resolve(spellings, met);
        texts
            .iter()
            .map(|text| rows.iter().find(|row| row.spelling.text == *text).unwrap().name.clone())
            .collect()
    }

    #[test]
    fn one_person_gets_one_name() {
        let all = [
            "Botvinnik, Mikhail",
            "M. Botwinnik",
            "Botvinnik M.M.",
            "Ботвинник, Михаил Моисеевич",
            "Botvinnik,Mi",
            "Botvinnyk Mikhail URS",
            "Botvinnikk, Mihail",
            "Botvinnek, Mikhail",
        ];
        assert_eq!(names(&all, &[]), [all[0]; 8]);
    }

    #[test]
    fn other_people_stay_apart() {
        let all = [
            "Lasker, Emanuel",
            "Lasker, Edward",
            "Lasker, E",
            "Lasker",
            "Petrov, Ivan",
            "Petrova, Ivana",
            "Komodo 13",
            "Komodo 14",
            "Speelman",
            "Spielmann",
            "Andersen, A",
            "Anderssen, Adolf",
            "Lum, Yi",
            "Lum, Youran",
            "Lum, Yu",
            "Lum, Yue",
            "Lum, Yu Ming",
            "Lum, Ji",
            "Ivanov, I",
            "Ivanov, Yuri",
            "Smith, C",
            "Smith, Kevin",
        ];
        assert_eq!(names(&all, &[]), all);
        let rivals = ["Byrne, Robert", "Byrne, R"];
        assert_eq!(
            (names(&rivals, &[(0, 1)]), names(&rivals, &[])),
            (rivals.map(String::from).into(), vec![rivals[0].to_owned(); 2])
        );
    }

    #[test]
    fn years_part_namesakes_and_choose_among_them() {
        let all = [
            ("Short, Nigel", 1990),
            ("Short, Nathaniel", 1890),
            ("Short, N", 2005),
            ("Tal, Mikhail", 1960),
            ("Tal, M", 2020),
        ];
        let spelling = |(text, year): (&str, u16)| Spelling {
            text: text.into(),
            games: 1,
            fide_id: None,
            years: Some([year; 2]),
        };
        let rows = Roster::resolve(all.map(spelling).into(), vec![HashSet::new(); all.len()]);
        let joined: Vec<_> = rows
            .iter()
            .filter_map(|row| Some((&*row.spelling.text, &*row.name, row.reason?)))
            .collect();
        assert_eq!(joined, [("Short, N", "Short, Nigel", NameLikeness::Initials)]);
    }
}
