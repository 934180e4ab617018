//! How alike two spellings of a name are.

use crate::field::person::{self, NamePart, Person};
use crate::model::named_enum;

named_enum! {
    /// From the surest to the least sure.
    pub enum NameLikeness {
        /// They differ in case, accents, word order, titles or punctuation.
        SameWords = "same-words",
        Transliteration = "transliteration",
        /// One has initials, or lacks a middle name.
        Initials = "initials",
        /// They sound alike, or differ in one letter.
        SimilarSpelling = "similar-spelling",
    }
}

/// Short names that sound alike, as Yi, Ji and Yue do, are mostly different names.
fn is_one_syllable(part: &NamePart) -> bool {
    let vowels = part.plain.split(|c| !"aeiouy".contains(c));
    vowels.filter(|run| !run.is_empty()).count() < 2
}

/// Two letters beside a short surname are a whole name, as in `Li, Bo`.
pub fn is_abbreviation(part: &NamePart, owner: &Person) -> bool {
    match part.plain.len() {
        1 => true,
        2 => !owner.is_latin || !is_one_syllable(&owner.surname),
        _ => false,
    }
}

fn of_parts(one: &NamePart, other: &NamePart, is_one_script: bool) -> Option<NameLikeness> {
    let is_transliterated =
        || person::transliterated(&one.plain) == person::transliterated(&other.plain);
    Some(match one.sound == other.sound {
        _ if one.plain == other.plain && is_one_script => NameLikeness::SameWords,
        true if !is_one_script => NameLikeness::Transliteration,
        _ if is_one_syllable(one) || is_one_syllable(other) => return None,
        true if is_transliterated() => NameLikeness::Transliteration,
        true => NameLikeness::SimilarSpelling,
        false if person::is_typo(&one.sound, &other.sound) => NameLikeness::SimilarSpelling,
        false => return None,
    })
}

/// None unless the two are likely to be one name. A similar spelling is not enough beside another
/// doubt: a missing first name, initials, or a second similar spelling.
pub fn between(one: &Person, other: &Person) -> Option<NameLikeness> {
    let is_one_script = one.is_latin == other.is_latin;
    let mut all = vec![of_parts(&one.surname, &other.surname, is_one_script)?];
    let abbreviates = |short: &NamePart, owner, long: &NamePart| {
        is_abbreviation(short, owner)
            && short.plain != long.plain
            && long.plain.starts_with(&short.plain)
    };
    for (own, theirs) in one.given.iter().zip(&other.given) {
        all.push(match abbreviates(own, one, theirs) || abbreviates(theirs, other, own) {
            true => NameLikeness::Initials,
            false => of_parts(own, theirs, is_one_script)?,
        });
    }
    let shorter = std::cmp::min_by_key(one, other, |person| person.given.len());
    if one.given.len() != other.given.len() {
        // `Wang, Yu` is not short for `Wang, Yu Ming`, and a surname alone may be anyone's.
        shorter
            .given
            .last()
            .filter(|last| is_abbreviation(last, shorter) || !is_one_syllable(last))?;
        all.push(NameLikeness::Initials);
    }
    let has_first_name = [one, other]
        .iter()
        .all(|own| own.given.first().is_some_and(|first| !is_abbreviation(first, own)));
    match all.iter().filter(|&&part| part == NameLikeness::SimilarSpelling).count() {
        0 => all.into_iter().max(),
        1 if has_first_name => Some(NameLikeness::SimilarSpelling),
        _ => None,
    }
}
