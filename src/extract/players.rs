//! Who played, and with which colour.

use std::sync::LazyLock;

use regex::Regex;
use shakmaty::{ByColor, Color};

use super::words::{lower_words, mentions, side, squeezed};

pub type Players = ByColor<Option<String>>;

const COURTESIES: &str = "mr mrs miss messrs mm m herr sr hon dr drs capt captain";
const TITLES: &str = "gm im fm cm wgm wim wfm м мм гм гр мг мс кмс мф";
const PARTICLES: &str = "de der den la le van von di da del della du dos do das ten ter te zu el al bin ibn \
    де дер ден ла ле ван фон ди да дель дю дос эль аль бен и";
/// A line with one of these names an opening or a chapter.
pub const NO_NAMES: &str = "gambit defen opening variation attack chapter game гамбит защит дебют вариант партия глава \
    défense apertura difesa verteidigung eröffnung variante";

/// `lines` are those of the heading, the nearest first, and `sentences` its running text.
pub fn read(lines: &[&str], sentences: &[String], last: &Players) -> Players {
    let labelled = labelled(lines);
    let same = || last.white.clone().zip(last.black.clone()).map(<[_; 2]>::from);
    let in_sentence =
        |text: &String| if text.contains("same players") { same() } else { in_sentence(text) };
    let pair = lines
        .iter()
        .find_map(|line| paired(line))
        .or_else(|| sentences.iter().find_map(in_sentence));
    let Some(mut pair) = pair else {
        return labelled.map(|label| label.filter(|label| is_whole(label)));
    };
    let fit = |[white, black]: [&String; 2]| {
        likeness(&labelled.white, white) + likeness(&labelled.black, black)
    };
    if fit([&pair[1], &pair[0]]) > fit([&pair[0], &pair[1]]) {
        pair.reverse();
    }
    let [white, black] = pair;
    ByColor { white, black }.zip(labelled).map(|(name, label)| {
        let is_fuller = |own: &String| {
            is_whole(own) && (likeness(&Some(own.clone()), &name) == 0 || own.len() >= name.len())
        };
        label.filter(is_fuller).or(Some(name)).filter(|name| !name.is_empty())
    })
}

/// The two players that one line names.
pub fn named_in(line: &str) -> Option<[String; 2]> {
    let ByColor { white, black } = labelled(&[line]);
    white.zip(black).map(<[_; 2]>::from).or_else(|| paired(line))
}

/// Whether this text names two players.
pub fn are_named(text: &str) -> bool {
    let lines: Vec<_> = text.lines().rev().collect();
    read(&lines, &[squeezed(text)], &Players::default()).iter().any(Option::is_some)
}

/// More than initials.
fn is_whole(name: &str) -> bool {
    lower_words(name).any(|word| word.chars().count() > 2 && !is_among(COURTESIES, &word))
}

fn ends_in_word(name: &str) -> bool {
    lower_words(name).last().is_some_and(|surname| surname.chars().count() > 2)
}

/// How well `Mr. H.` or `Phila.` stands for a name.
fn likeness(label: &Option<String>, name: &str) -> usize {
    let Some(short) = label.as_deref().and_then(|label| lower_words(label).last()) else {
        return 0;
    };
    let words: Vec<_> = lower_words(name).collect();
    let found = words.iter().rposition(|word| word.starts_with(&short));
    found.map_or(0, |index| short.len() + usize::from(index + 1 == words.len()))
}

/// `White: Tal`, `WHITE. (Mr. T.)`, or names under the words above the columns.
fn labelled(lines: &[&str]) -> Players {
    static LABEL: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(\p{L}+)\.?\s*[:(–—-]\s*").ok());
    let mut players = Players::default();
    for (index, line) in lines.iter().enumerate() {
        let labels = LABEL.iter().flat_map(|label| label.captures_iter(line));
        let labels: Vec<_> = labels
            .filter_map(|found| {
                Some((side(&lower_words(&found[1]).next()?)?, found.get(0)?.range()))
            })
            .collect();
        for (at, (side, label)) in labels.iter().enumerate() {
            let value =
                &line[label.end..labels.get(at + 1).map_or(line.len(), |next| next.1.start)];
            let value = value.split([')', '(']).next().unwrap_or(value);
            let has_colons = labels.len() == 2
                && labels.iter().all(|(_, label)| line[label.clone()].contains(':'));
            if has_colons || !line[..labels[0].1.start].contains(char::is_alphabetic) {
                players[*side] = players[*side]
                    .take()
                    .or_else(|| whole_name(value).or_else(|| whole_name(first_sentence(value))));
            }
        }
        let heads: Option<Vec<Color>> = lower_words(line).map(|word| side(&word)).collect();
        if let Some([first, second, ..]) = heads.as_deref() {
            let beside = [index.checked_sub(1), Some(index + 1)]
                .into_iter()
                .filter_map(|other| lines.get(other?));
            let names = beside
                .filter_map(|line| cells(line).take(2).map(whole_name).collect::<Option<Vec<_>>>());
            if let Some(Ok([one, other])) = names.map(<[_; 2]>::try_from).find(Result::is_ok) {
                (players[*first], players[*second]) = (Some(one), Some(other));
            }
        }
        if players.iter().all(Option::is_some) {
            break;
        }
    }
    players
}

/// Up to a wide gap, a figure, or a full stop behind a word that is no initial.
fn first_sentence(text: &str) -> &str {
    let text = cells(text).next().unwrap_or(text).split(char::is_numeric).next().unwrap_or(text);
    let mut stops = text.match_indices(['.', ';', ',']).map(|(at, _)| &text[..at]);
    stops
        .find(|head| {
            ends_in_word(head)
                && !head.split(' ').next_back().is_some_and(|word| is_among(COURTESIES, word))
        })
        .unwrap_or(text)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t')
        .flat_map(|cell| cell.split("  "))
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
}

/// `Game 3. Tal — Botvinnik, Moscow 1960`, or two names and a wide gap.
pub fn paired(line: &str) -> Option<[String; 2]> {
    static LEAD: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"^(?:[\p{L}№#. ]{0,20}(?:\d{1,4}|\b[IVXLC]+\b)[.:)]+[ –—-]*|.*:)\s*").ok()
    });
    static LINK: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"\s(?:-+|vs?\.?|versus|против|contre|contra|gegen)\s|[–—]|\S(\s\s+|\t)\S").ok()
    });
    // With a score behind them, the two are players whatever they look like.
    static SCORED: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let (name, score) = (r"(\S.{0,80}?)(?: \(\d+\))?", r"(?:[012½]|1/2)[-–:](?:[012½]|1/2)");
        Regex::new(&format!(r"^{name} – {name}  (?:{score}|\*)$|^(\p{{Lu}}[\p{{L}}'’]+)-(\p{{Lu}}[\p{{L}}'’]+),? +\(?{score}(?:\D|$)")).ok()
    });
    if let Some(found) = SCORED.as_ref()?.captures(line.trim()) {
        let name = |index| {
            found
                .get(index)
                .or(found.get(index + 2))
                .map_or("", |name| name.as_str().trim_matches('?'))
        };
        return Some([1, 2].map(|index| name(index).to_owned()));
    }
    let without_lead = LEAD.as_ref()?.replace(line.trim(), "");
    [&*without_lead, line.trim()].into_iter().find_map(|line| {
        let link = LINK.as_ref()?.captures(line)?;
        let link = link.get(1).or(link.get(0))?;
        let (first, second) = (&line[..link.start()], &line[link.end()..]);
        let first = first
            .split(['(', '['])
            .next()?
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        // `Tal, Mikhail - Botvinnik, Mikhail, Moscow`.
        let parts =
            second.split(|c: char| "([½".contains(c) || c.is_ascii_digit()).next()?.split(',');
        let second = parts.take(1 + usize::from(first.contains(','))).collect::<Vec<_>>().join(",");
        let second = cells(&second).next()?.trim_start_matches(['-', '–', '—']);
        Some([whole_name(first)?, whole_name(second)?]).filter(|names| {
            names
                .iter()
                .all(|name| lower_words(name).any(|word| word.chars().count() > 1 && word != "kt"))
        })
    })
}

/// `between Mr. Bird and Mr. Lee`, `by Mr. Morphy against M. Preti`.
fn in_sentence(text: &str) -> Option<[String; 2]> {
    let after = |word: &str| Some(&text[text.to_ascii_lowercase().find(word)? + word.len()..]);
    let (first, second) = match after("between ") {
        Some(rest) => rest.split_once(" and ")?,
        None => {
            let courteous = || {
                ["Mr. ", "Dr. ", "M. "].iter().find_map(|title| Some(&text[text.find(title)?..]))
            };
            (after(" by ").or_else(courteous)?, after(" against ")?)
        }
    };
    let names = [first, second].map(leading_name);
    names.iter().any(|name| is_whole(name)).then_some(names)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|one| one == word.trim_end_matches('.').to_lowercase())
}

/// The capitalised words that a text starts with.
fn leading_name(text: &str) -> String {
    let mut name = Vec::new();
    for word in text.split_whitespace().skip_while(|word| is_among(COURTESIES, word)) {
        let is_side = lower_words(word).any(|word| side(&word).is_some());
        if is_side || !word.starts_with(char::is_uppercase) && !is_among(PARTICLES, word) {
            break;
        }
        name.push(word);
        if word.ends_with([',', ':', ';']) || word.ends_with('.') && word.chars().count() > 4 {
            break;
        }
    }
    tidy(&name.join(" "))
}

/// The text, if all of it could be a name.
fn whole_name(text: &str) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    // `М. Таль` has an initial, and `м. Лазар` a title.
    let has_title = words.len() > 1
        && is_among(TITLES, words[0])
        && !(words[0].ends_with('.') && words[0].starts_with(char::is_uppercase));
    let words = &words[usize::from(has_title)..];
    let (name, count) = (tidy(&words.join(" ")), words.len());
    let is_capitalised =
        |word: &&str| word.starts_with(char::is_uppercase) || is_among(PARTICLES, word);
    let is_name = (1..=7).contains(&count)
        && 3 * name.split(' ').filter(is_capitalised).count() > 2 * count
        && name.contains(char::is_uppercase)
        && name.chars().all(|c| c.is_alphabetic() || " .,'’-".contains(c))
        && lower_words(&name).all(|word| side(&word).is_none())
        && !mentions(&name, NO_NAMES);
    is_name.then(|| {
        ["Mr. ", "Mrs. ", "Herr "].iter().fold(name, |name, title| name.replace(title, ""))
    })
}

/// Without the punctuation behind it, but for the dot of an initial.
fn tidy(text: &str) -> String {
    let name = squeezed(text);
    let name = name.trim_end_matches([',', ':', ';', ' ']);
    name.strip_suffix('.').filter(|bare| ends_in_word(bare)).unwrap_or(name).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_follow_the_text() {
        for heading in [
            "Game 3. Tal — Keres, Bled 1959",
            "Tal vs. Keres (Bled)",
            "Keres v Tal\nWhite: Tal. Black: Keres.",
            "Played between Messrs. Keres and Tal, at Bled.\nWHITE. (Mr. T.)    BLACK. (Mr. K.)",
            "Black     White\nKeres     Tal",
            "Чёрные: Keres\nБелые: Tal",
            "White: Tal. Black: Keres.  Philidor Defence.",
            "Белые: гр. Tal (Рига) Черные: м. Keres.",
            "Tal-Keres (1-0), Bled, 1959.",
            "GM Tal 2700 - GM Keres [2650]",
        ] {
            let lines: Vec<_> = heading.lines().rev().collect();
            let players = read(&lines, &[squeezed(heading)], &Players::default());
            assert_eq!(
                [players.white.as_deref(), players.black.as_deref()],
                [Some("Tal"), Some("Keres")],
                "{heading}"
            );
        }
        for prose in [
            "Ruy Lopez — Morphy Defence",
            "The fight between White and Black",
            "It was - as ever - lost",
        ] {
            assert!(!are_named(prose), "{prose}");
        }
    }
}
