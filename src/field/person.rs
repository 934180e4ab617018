//! The names of players: what two spellings of one name have in common.

use deunicode::deunicode;

use super::fold;

const TITLES: [&str; 10] = ["GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM", "Dr", "Mr"];

/// In lower case and Latin letters, without accents or punctuation.
pub fn plain_words(name: &str) -> Vec<String> {
    let latin = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        deunicode(&fold(name)).to_ascii_lowercase()
    };
    let latin = latin.replace('\'', "");
    latin
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

const LEVELLED: [(&str, &str); 14] = [
    ("tsch", "č"),
    ("tch", "č"),
    ("sch", "š"),
    ("sh", "š"),
    ("ch", "č"),
    ("kh", "h"),
    ("ph", "f"),
    ("ck", "k"),
    ("c", "k"),
    ("x", "ks"),
    ("w", "v"),
    ("y", "i"),
    ("j", "i"),
    ("ou", "u"),
];
const LONG_VOWELS: [(&str, &str); 3] = [("ue", "u"), ("oe", "o"), ("ie", "e")];

/// For a page that compares names as `NameQuery` does: what makes a word plain, and what gives its sound.
pub fn replacements() -> [Vec<(String, String)>; 2] {
    let letters = ('а'..='я').chain("ієґøłđßæıœ".chars()).map(String::from);
    let plain = letters.map(|letter| (letter.clone(), plain_words(&letter).concat()));
    let sounds = LEVELLED.iter().chain(&LONG_VOWELS).map(|&(from, to)| (from.into(), to.into()));
    [plain.collect(), sounds.collect()]
}

/// What is left of a plain word when the ways to transliterate it are levelled.
pub fn transliterated(word: &str) -> String {
    if word.contains(|c: char| c.is_ascii_digit()) {
        return word.to_owned();
    }
    let word = word.strip_suffix("off").map_or_else(|| word.to_owned(), |stem| format!("{stem}ov"));
    levelled(word, &LEVELLED)
}

fn levelled(word: String, pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(
        word,
        |word, (from, to)| if word.contains(from) { word.replace(from, to) } else { word },
    )
}

/// The same without doubled letters and long vowels, which also joins names that only sound alike.
pub fn sound(word: &str) -> String {
    if word.contains(|c: char| c.is_ascii_digit()) {
        return word.to_owned();
    }
    let mut letters: Vec<_> = levelled(transliterated(word), &LONG_VOWELS).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// A name that a user asks for.
#[derive(Debug, Clone)]
pub struct NameQuery {
    folded: String,
    words: Vec<String>,
    is_latin: bool,
    has_whole_words: bool,
}

fn is_latin(name: &str) -> bool {
    name.chars().all(|c| c < '\u{370}' || !c.is_alphabetic())
}

impl NameQuery {
    pub fn new(name: &str, has_whole_words: bool) -> Self {
        Self {
            folded: fold(name),
            words: plain_words(name),
            is_latin: is_latin(name),
            has_whole_words,
        }
    }

    pub fn matches(&self, name: &str) -> bool {
        let folded = fold(name);
        if !self.has_whole_words && folded.contains(&self.folded) {
            return true;
        }
        let is_absent = |word: &String| !folded.contains(word.as_str());
        if self.words.is_empty()
            || self.is_latin
                && name.is_ascii()
                && !name.contains('\'')
                && self.words.iter().all(is_absent)
        {
            return false;
        }
        let level = |word: &String| {
            if self.is_latin == is_latin(name) { word.clone() } else { sound(word) }
        };
        let mut own: Vec<_> = plain_words(name).iter().map(level).collect();
        let mut wanted: Vec<_> = self.words.iter().map(level).collect();
        wanted.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let several = wanted.len() > 1;
        let mut take = |fits: &dyn Fn(&String) -> bool| {
            own.iter().position(fits).map(|index| own.swap_remove(index)).is_some()
        };
        let mut has_surname = false;
        wanted.retain(|word| {
            let is_found = take(&|other| match () {
                () if self.has_whole_words => other == word,
                () if several => other.starts_with(word),
                () => other.contains(word),
            });
            has_surname |= is_found && word.len() > 1;
            !is_found
        });
        // `Richard Rapport` finds `Rapport,R`. Two letters are an initial only behind a comma, since Li is a name.
        let given = || plain_words(name.split_once(',').map_or("", |(_, given)| given));
        let is_initial =
            |other: &String| other.len() == 1 || other.len() == 2 && given().contains(other);
        wanted
            .iter()
            .all(|word| has_surname && take(&|other| word.starts_with(other) && is_initial(other)))
    }
}

/// A surname or a given name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct NamePart {
    /// In lower case and Latin letters.
    pub plain: String,
    pub sound: String,
}

impl NamePart {
    fn new(plain: String) -> Self {
        Self { sound: sound(&plain), plain }
    }

    fn joined(parts: &[Self]) -> Self {
        let (plain, sound) = parts.iter().map(|part| (&*part.plain, &*part.sound)).unzip();
        Self { plain, sound }
    }
}

/// A name in parts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    pub surname: NamePart,
    pub given: Vec<NamePart>,
    /// Whether it was written in Latin letters.
    pub is_latin: bool,
}

impl Person {
    /// The likeliest reading first. Without a comma, the surname may stand at either end.
    pub fn readings(name: &str) -> Vec<Self> {
        let (bare, is_latin) = (bare(name), is_latin(name));
        // English starts Юрий with a Y, where the table has an I.
        let part = |word: String| {
            NamePart::new(match word.strip_prefix('i') {
                Some(rest) if !is_latin && rest.starts_with(['u', 'a']) => format!("y{rest}"),
                _ => word,
            })
        };
        let parts = |text: &str| plain_words(text).into_iter().map(part).collect::<Vec<_>>();
        let person = |surname: &[NamePart], given: &[NamePart]| Self {
            surname: NamePart::joined(surname),
            given: given.to_vec(),
            is_latin,
        };
        // An engine or a user name is one word, whose figures count.
        if bare.contains(|c: char| c.is_ascii_digit()) {
            return vec![person(&[NamePart::new(fold(&bare).replace([' ', '_', '-'], ""))], &[])];
        } else if let Some((surname, given)) = bare.split_once(',') {
            return vec![person(&parts(surname), &parts(given))];
        }
        let words = bare.split([' ', '.']).map(|word| NamePart::joined(&parts(word)));
        let words: Vec<_> = words.filter(|word| !word.plain.is_empty()).collect();
        let surname_last = (0..words.len()).rev().map(|at| (&words[at..], &words[..at]));
        let surname_first = (1..words.len()).map(|at| words.split_at(at));
        let readings = surname_last.chain(surname_first).take(12).filter(|(surname, given)| {
            !given.is_empty() && surname.iter().all(|word| word.sound.chars().count() > 1)
        });
        let all: Vec<_> = readings.map(|(surname, given)| person(surname, given)).collect();
        if all.is_empty() { vec![person(&words, &[])] } else { all }
    }

    /// Whether nothing but initials, missing names and a typo parts the two.
    pub fn may_be(&self, other: &Self) -> bool {
        let agree = |(NamePart { sound: one, .. }, NamePart { sound: other, .. }): (
            &NamePart,
            &NamePart,
        )| {
            abbreviates(one, other) || abbreviates(other, one) || is_typo(one, other)
        };
        (self.surname.sound == other.surname.sound
            || is_typo(&self.surname.sound, &other.surname.sound))
            && self.given.iter().zip(&other.given).all(agree)
    }
}

fn abbreviates(short: &str, long: &str) -> bool {
    short == long || short.chars().count() < 3 && long.starts_with(short)
}

/// One letter within a long word. The last one may tell a sister from her brother.
pub fn is_typo(one: &str, other: &str) -> bool {
    let is_word = |word: &str| {
        (5..=64).contains(&word.chars().count()) && !word.contains(|c: char| c.is_ascii_digit())
    };
    let is_other_sex =
        one.chars().last() != other.chars().last() && (one.ends_with('a') || other.ends_with('a'));
    is_word(one) && is_word(other) && !is_other_sex && strsim::osa_distance(one, other) == 1
}

/// Without titles, a country code and what stands in brackets.
pub fn bare(name: &str) -> String {
    let before_bracket = name.split(['(', '[']).next().filter(|text| !text.trim().is_empty());
    // `Stockfish (2019)` is a version, and `Tal, Mikhail (2700)` a rating.
    let name = before_bracket
        .filter(|text| text.contains(',') || !name.contains(|c: char| c.is_ascii_digit()))
        .unwrap_or(name);
    let mut words: Vec<_> = name.split_whitespace().collect();
    let is_title = |word: &&str| TITLES.contains(&word.trim_end_matches(['.', ',']));
    let is_country =
        |word: &str| word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    if words.len() > 2 && words[1].contains(char::is_lowercase) {
        words.pop_if(|word| is_country(word));
    }
    if words.len() > 2 || words.first().is_some_and(is_title) && words.len() > 1 {
        words.retain(|word| !is_title(word));
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_ignores_accents_order_and_script() {
        for query in ["Richard Reti", "réti, r", "Рети", "RETI"] {
            assert!(NameQuery::new(query, false).matches("Réti, Richard"), "{query}");
        }
        assert!(NameQuery::new("Spassky", true).matches("Спасский, Борис"));
        assert!(!NameQuery::new("Reti Reti", false).matches("Réti, Richard"));
        assert_eq!(
            [false, true].map(|whole| NameQuery::new("Tal", whole).matches("Kunin, Vitaly")),
            [true, false]
        );
    }

    #[test]
    fn namesakes_are_other_people() {
        let may_be = |one, other| {
            Person::readings(one)
                .iter()
                .any(|one| Person::readings(other).iter().any(|other| one.may_be(other)))
        };
        assert!(
            may_be("Reti,R", "Richard Réti") && may_be("Алехин А.", "GM Alekhine, Alexander FRA")
        );
        for (one, other) in [
            ("Lasker, Emanuel", "Lasker, Edward"),
            ("Ivanov, A", "Ivanova, A"),
            ("Komodo 9.1", "Komodo 91"),
        ] {
            assert!(!may_be(one, other), "{one}");
        }
    }
}
