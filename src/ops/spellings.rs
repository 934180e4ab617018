//! Works out which spellings of a name belong to one person. No two are ever compared unless a
//! table has brought them together, so the time is linear.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use crate::field::person::{self, Person};

pub struct Spelling {
    pub text: String,
    pub games: u64,
    pub fide_id: Option<u64>,
}

pub struct Roster {
    spellings: Vec<Spelling>,
    /// Those that each has played against, and so cannot be.
    opponents: Vec<HashSet<usize>>,
    parents: Vec<usize>,
    /// Of a root: all in its set, and their FIDE id.
    members: Vec<Vec<usize>>,
    ids: Vec<Option<u64>>,
}

impl Roster {
    /// Each spelling with the one that it should become, sorted by the latter.
    pub fn resolve(
        spellings: Vec<Spelling>,
        opponents: Vec<HashSet<usize>>,
    ) -> Vec<(Spelling, String)> {
        let (count, people) = (spellings.len(), people(&spellings));
        let (members, ids) = (
            (0..count).map(|index| vec![index]).collect(),
            spellings.iter().map(|one| one.fide_id).collect(),
        );
        let mut roster = Self { spellings, opponents, parents: (0..count).collect(), members, ids };
        roster.join_equals(&people);
        roster.join_typos(&people);
        roster.join_initials(&people);
        let best = |set: &Vec<usize>| {
            set.iter().copied().max_by_key(|&index| {
                (merit(&roster.spellings[index], &people[index]), Reverse(index))
            })
        };
        let names: Vec<_> = roster.members.iter().map(best).collect();
        let names = (0..count)
            .map(|index| roster.spellings[names[roster.root(index)].unwrap_or(index)].text.clone());
        let names: Vec<_> = names.collect();
        let mut rows: Vec<_> = roster.spellings.into_iter().zip(names).collect();
        rows.sort_by_cached_key(|(own, name)| {
            (person::plain_words(name), name.clone(), own.text != *name, Reverse(own.games))
        });
        rows
    }

    fn root(&self, mut index: usize) -> usize {
        while self.parents[index] != index {
            index = self.parents[index];
        }
        index
    }

    fn join(&mut self, one: usize, other: usize) {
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
            && !have_met()
        {
            let moved = std::mem::take(&mut self.members[small]);
            self.members[large].extend(moved);
            (self.parents[small], self.ids[large]) = (large, self.ids[large].or(self.ids[small]));
        }
    }

    fn join_equals(&mut self, people: &[Person]) {
        let mut first = HashMap::new();
        for (index, person) in
            people.iter().enumerate().filter(|(_, person)| !person.surname.is_empty())
        {
            self.join(*first.entry(person).or_insert(index), index);
        }
    }

    /// Two words with a typo between them are equal once each has lost at most one letter.
    fn join_typos(&mut self, people: &[Person]) {
        let mut first = HashMap::new();
        for (index, person) in people.iter().enumerate() {
            let Some(given) = person.given.first().filter(|given| given.chars().count() > 2) else {
                continue;
            };
            for (is_surname, word, kept) in
                [(true, &person.surname, given), (false, given, &person.surname)]
            {
                let shorter = word
                    .char_indices()
                    .take(40)
                    .map(|(at, letter)| [&word[..at], &word[at + letter.len_utf8()..]].concat());
                for shorter in shorter.chain([word.clone()]) {
                    let known = *first
                        .entry((is_surname, kept, &person.given[1..], shorter))
                        .or_insert(index);
                    let other =
                        if is_surname { &people[known].surname } else { &people[known].given[0] };
                    let games = [index, known].map(|index| self.spellings[index].games);
                    // Short names that differ in a letter are mostly other people, unless one is rare.
                    let is_likely = word.chars().count().max(other.chars().count()) > 6
                        || games[0].max(games[1]) >= 4 * games[0].min(games[1]);
                    if is_likely && person::is_typo(word, other) {
                        self.join(known, index);
                    }
                }
            }
        }
    }

    /// A shortened name goes to the one person that it could stand for. The longest go first, so
    /// that `G. K.` has joined `Garry Kimovich` before `G.` has to choose.
    fn join_initials(&mut self, people: &[Person]) {
        let mut order: Vec<_> = (0..people.len()).collect();
        order.sort_by_key(|&index| {
            Reverse((people[index].given.concat().len(), people[index].given.len()))
        });
        // None where a form could stand for several people.
        let mut owners = HashMap::<Person, Option<usize>>::new();
        for index in order {
            if let Some(&Some(owner)) = owners.get(&people[index]) {
                self.join(owner, index);
            }
            for form in shortened(&people[index]) {
                let owner = owners.entry(form).or_insert(Some(index));
                *owner = owner.filter(|&known| self.root(known) == self.root(index));
            }
        }
    }
}

/// The reading of each spelling that the spellings with a comma support, or else that others have.
fn people(spellings: &[Spelling]) -> Vec<Person> {
    let readings: Vec<_> = spellings.iter().map(|one| Person::readings(&one.text)).collect();
    let outline = |person: &Person| {
        (person.surname.clone(), person.given.first().and_then(|given| given.chars().next()))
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

/// With fewer given names, or with only their first letters. A surname alone is not among them.
fn shortened(person: &Person) -> Vec<Person> {
    let (mut all, mut forms) = (Vec::new(), vec![Vec::new()]);
    for word in person.given.iter().take(3) {
        let mut starts: Vec<String> =
            [1, 2, usize::MAX].map(|length| word.chars().take(length).collect()).into();
        starts.dedup();
        forms = forms
            .iter()
            .flat_map(|form| {
                starts.iter().map(|start| [&form[..], std::slice::from_ref(start)].concat())
            })
            .collect();
        all.extend(
            forms
                .iter()
                .map(|given| Person { surname: person.surname.clone(), given: given.clone() }),
        );
    }
    all.retain(|form| form != person);
    all
}

/// A whole first name, nothing added, `Surname, Name` and ordinary case; then the most games.
fn merit(spelling: &Spelling, person: &Person) -> impl Ord + use<> {
    let text = &spelling.text;
    let is_whole = person.given.first().is_some_and(|given| given.chars().count() > 2);
    let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    (is_whole, person::bare(text) == *text, text.contains(", "), has_both_cases, spelling.games)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &[&str], opponents: &[(usize, usize)]) -> Vec<String> {
        let spellings = texts
            .iter()
            .map(|&text| Spelling { text: text.into(), games: 1, fide_id: None })
            .collect();
        let mut met = vec![HashSet::new(); texts.len()];
        for &(one, other) in opponents {
            met[one].insert(other);
            met[other].insert(one);
        }
        let rows = Roster::resolve(spellings, met);
        texts
            .iter()
            .map(|text| rows.iter().find(|row| row.0.text == *text).unwrap().1.clone())
            .collect()
    }

    #[test]
    fn one_person_gets_one_name() {
        let all = [
            "Botvinnik, Mikhail",
            "M. Botwinnik",
            "Botvinnik M.M.",
            "Ботвинник, Михаил Моисеевич",
            "Botvinik,Mi",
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
        ];
        assert_eq!(names(&all, &[]), all);
        let rivals = ["Byrne, Robert", "Byrne, R"];
        assert_eq!(
            (names(&rivals, &[(0, 1)]), names(&rivals, &[])),
            (rivals.map(String::from).into(), vec![rivals[0].to_owned(); 2])
        );
    }
}
