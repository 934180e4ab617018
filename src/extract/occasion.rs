//! The event, the place and the date of a heading. What could be something else is left out.

use super::players::Players;
use super::words::{is_among, lower_words, mentions, side, squeezed};

pub const YEARS: std::ops::Range<u32> = 1450..2050;

const EVENTS: &str = "match tourn champion congress olymp cup memorial candidates interzonal zonal open league masters \
    simul torneo campeonato campionato матч турнир чемпионат первенств конгресс олимпиад кубок мемориал сеанс лига";
/// German and Dutch join these to other words.
const EVENT_ENDINGS: [&str; 7] =
    ["turnier", "liga", "meisterschaft", "pokal", "klasse", "toernooi", "kampioenschap"];
const PLAYED: &str =
    "played contested between сыгран игран игралась состоял gespielt joué jugad giocat gespeeld";
/// The figure behind one of these is no year.
const COUNTED: &str =
    "no nr number game problem page p elo rating rated born died партия задача стр эло рейтинг*";
const MONTHS: [&str; 12] = [
    "jan январ enero",
    "feb февр févr",
    "mar март",
    "apr апрел avril abril",
    "may мая май mai",
    "jun июн juin",
    "jul июл juil",
    "aug август août agosto",
    "sep сентябр",
    "oct октябр okt",
    "nov ноябр",
    "dec декабр déc dez dic",
];

#[derive(Default, Clone)]
pub struct EventDetails {
    pub event: Option<String>,
    pub site: Option<String>,
    pub date: Option<String>,
}

impl EventDetails {
    /// `paragraphs` are the short ones of a heading, the nearest first.
    pub fn read(paragraphs: &[String], players: &Players) -> Self {
        let mut occasion =
            paragraphs.iter().find_map(|text| Self::dated(text, players)).unwrap_or_default();
        let is_event = |line: &&str| {
            line.split_whitespace().count() < 6 && names_event(line) && !line.contains('.')
        };
        let line = || paragraphs.iter().flat_map(|text| text.lines()).find(is_event).map(squeezed);
        occasion.event = occasion.event.or_else(line);
        occasion
    }

    /// Reads a paragraph with a year: `Candidates, Bled, 3 October 1959`.
    fn dated(text: &str, players: &Players) -> Option<Self> {
        let tells =
            |line: &str| mentions(line, PLAYED) && (year(line).is_some() || line.is_ascii());
        let is_sentence = text.lines().any(tells) || text.split_whitespace().count() > 24;
        let text = &if is_sentence { squeezed(text) } else { text.to_owned() };
        let is_caption = |line: &str| {
            let is_small = |word: &&str| {
                word.starts_with(char::is_lowercase)
                    && word.chars().count() > 1
                    && !word.starts_with("год")
            };
            line.split_whitespace().filter(is_small).count() <= 2
        };
        let is_about_game =
            |line: &str| is_caption(line) || mentions(line, PLAYED) || names_event(line);
        let dated = text.lines().filter(|line| year(line).is_some() && is_about_game(line));
        let line = dated.min_by_key(|line| date(line).map(|date| date.matches('?').count()))?;
        // A name may hold a comma, or a figure.
        let text = &players
            .iter()
            .flatten()
            .filter(|name| name.len() > 2)
            .fold(text.clone(), |text, name| text.replace(name, ","));

        let breaks = [" at ", " in ", " of the ", " from ", "From ", " between "];
        let text = breaks
            .iter()
            .fold(text.replace("--", ","), |text, word| text.replace(word, &format!(",{word}")));
        let (mut occasion, mut places) = (Self { date: date(line), ..Self::default() }, Vec::new());
        let parts = text.split([',', '(', ')', ';', ':', '\n']).map(str::trim).enumerate();
        let mut is_past_date = false;
        for (index, part) in parts {
            let name = proper_name(part);
            let is_place = ["at ", "in "].iter().any(|word| part.starts_with(word));
            // Names that were not recognised come first.
            let could_be_players = index == 0 && players.iter().any(Option::is_none);
            let is_in_caption =
                !is_sentence && !could_be_players && line.contains(&name) && !is_past_date;
            let words = name.split(' ');
            let is_proper = name.chars().count() > 2
                && !name.contains(char::is_numeric)
                && words.clone().count() <= 3
                && words.clone().all(|word| word.starts_with(char::is_uppercase));
            if names_event(&name) {
                occasion.event = occasion.event.or((words.count() < 8).then_some(name));
            } else if is_proper
                && (is_place || is_in_caption)
                && !mentions(&name, "example diagram round пример диаграмм партия тур runde ronde")
                && !mentions(&name, super::players::NO_NAMES)
            {
                places.push(name);
            }
            is_past_date |=
                year(part).is_some() && (!places.is_empty() || occasion.event.is_some());
        }
        // A date as PGN writes it follows the tags Event and Site.
        let is_from_tags =
            occasion.date.as_ref().is_some_and(|date| line.contains(&format!(", {date}")));
        occasion.site = match &places[..] {
            [event, site] if is_from_tags && occasion.event.is_none() => {
                occasion.event = Some(event.clone());
                Some(site.clone())
            }
            [_] if is_from_tags && occasion.event.is_none() => None,
            [first, ..] if is_sentence => Some(first.clone()),
            [] => None,
            all => Some(all.join(", ")),
        };
        Some(occasion)
    }
}

fn names_event(text: &str) -> bool {
    lower_words(text).any(|word| {
        !word.starts_with("opening") && mentions(&word, EVENTS)
            || EVENT_ENDINGS.iter().any(|ending| word.ends_with(ending))
    })
}

/// From the first capital up to the date.
fn proper_name(part: &str) -> String {
    let words = part
        .split_whitespace()
        .skip_while(|word| word.starts_with(char::is_lowercase) || *word == "From");
    let mut name: Vec<_> = words.collect();
    name.truncate(
        (0..name.len())
            .find(|&at| year(name[at]).is_some() || month(&name, at).is_some())
            .unwrap_or(usize::MAX),
    );
    while name
        .pop_if(|word| ["of", "on"].contains(word) || word.starts_with(char::is_numeric))
        .is_some()
    {}
    name.join(" ").trim_end_matches('.').to_owned()
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Two years that are far apart are those of a life or of a period, and a figure beside `Elo` is a rating.
pub fn year(text: &str) -> Option<u32> {
    // So are the figures in brackets behind `White: Tal`.
    let is_labelled =
        text.split_once(':').is_some_and(|(label, _)| side(&label.trim().to_lowercase()).is_some());
    let text = if is_labelled { text.split('(').next()? } else { text };
    let words: Vec<_> = text.split_whitespace().collect();
    (0..words.len()).find_map(|at| {
        let before =
            at.checked_sub(1).map(|before| words[before]).filter(|word| !word.ends_with(','));
        let is_counted = before.is_some_and(|word| {
            word == "№" || lower_words(word).last().is_some_and(|word| is_among(COUNTED, &word))
        });
        let is_counted = is_counted
            || words[at].trim_start_matches(['(', '[']).starts_with(char::is_alphabetic)
                && !words[at].contains([',', '.', '-'])
            || words.get(at + 1).is_some_and(|next| mentions(next, "elo dwz эло"));
        let mut years = numbers(words[at]).filter(|year| YEARS.contains(year));
        let first = years.next().filter(|_| !is_counted && !words[at].starts_with(['№', '#']))?;
        years.all(|other| other.abs_diff(first) < 2).then_some(first)
    })
}

/// The month that the word at `at` names, from 1. It needs a figure beside it, unlike `Mar del Plata`.
fn month(words: &[&str], at: usize) -> Option<usize> {
    let is_figure = |word: &&str| word.starts_with(char::is_numeric);
    let mut after = words[at + 1..].iter().skip_while(|word| ["of", "de"].contains(word));
    let has_figure = after.next().is_some_and(is_figure)
        || words[..at].last().is_some_and(is_figure)
        || words[at].contains(char::is_numeric);
    const LATIN: &str = "january february march april may june july august september october november december \
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre enero febrero marzo abril \
        mayo junio julio agosto septiembre octubre noviembre diciembre januar februar juni juli oktober dezember";
    let word = lower_words(words[at]).next().filter(|_| has_figure)?;
    // `Marshall` and `Novgorod` are no months.
    let is_month = LATIN
        .split(' ')
        .any(|name| name == word || (word.len() == 3 || word == "sept") && name.starts_with(&word))
        || word.ends_with(['я', 'ь', 'а', 'е', 'т', 'й']) && word.chars().count() <= 8;
    MONTHS.iter().position(|stems| is_month && mentions(&word, stems)).map(|index| index + 1)
}

fn date(line: &str) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let dotted = words.iter().find_map(|word| match numbers(word).collect::<Vec<_>>()[..] {
        [day @ 1..=31, month @ 1..=12, year @ 1450..2100] if word.contains('.') => {
            Some((year, month, day))
        }
        [year @ 1450..2100, month @ 1..=12, day @ 1..=31] => Some((year, month, day)),
        _ => None,
    });
    if let Some((year, month, day)) = dotted {
        return Some(format!("{year}.{month:02}.{day:02}"));
    }
    let by_month = words.iter().find_map(|word| match numbers(word).collect::<Vec<_>>()[..] {
        [year @ 1450..2100, month @ 1..=12] if word.get(4..5) == Some(".") => {
            Some(format!("{year}.{month:02}.??"))
        }
        _ => None,
    });
    let Some((at, month)) = (0..words.len()).find_map(|at| Some((at, month(&words, at)?))) else {
        return by_month.or(Some(format!("{}.??.??", year(line)?)));
    };
    let beside =
        [at.checked_sub(1), Some(at + 1)].into_iter().filter_map(|other| words.get(other?));
    let day = beside.flat_map(|word| numbers(word)).find(|day| (1..=31).contains(day));
    Some(format!(
        "{}.{month:02}.{}",
        year(line)?,
        day.map_or("??".to_owned(), |day| format!("{day:02}"))
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates() {
        assert_eq!(date("Нью-Йорк 22 октября 1857").as_deref(), Some("1857.10.22"));
        assert_eq!(date("Marshall Club, March 3rd, 1920").as_deref(), Some("1920.03.03"));
        assert_eq!(
            ["Novi Sad 1989", "Mar del Plata 1989"].map(|line| date(line).unwrap()),
            ["1989.??.??"; 2]
        );
        assert_eq!(date("Novgorod 1994").as_deref(), Some("1994.??.??"));
        assert_eq!(date("London, 1851.06").as_deref(), Some("1851.06.??"));
    }

    #[test]
    fn what_could_be_something_else_is_left_out() {
        let named = Players::new_with(|side| Some(side.fold_wb("Tal", "Keres").to_owned()));
        for (text, players, tags) in [
            (
                "Candidates, Bled, 1959",
                &named,
                [Some("Candidates"), Some("Bled"), Some("1959.??.??")],
            ),
            (
                "Opera, Paris, 1858.11.02, C41",
                &named,
                [Some("Opera"), Some("Paris"), Some("1858.11.02")],
            ),
            ("Tal – Keres, Kreisliga 2019", &named, [Some("Kreisliga"), None, Some("2019.??.??")]),
            ("Tal Keres, 1959", &Players::default(), [None, None, Some("1959.??.??")]),
            ("Tal was born in 1936.", &named, [None; 3]),
            ("Mikhail Tal (1936–1992)", &named, [None; 3]),
            ("Problem 1523", &named, [None; 3]),
        ] {
            let EventDetails { event, site, date } =
                EventDetails::read(&[text.to_owned()], players);
            assert_eq!([event.as_deref(), site.as_deref(), date.as_deref()], tags, "{text}");
        }
    }
}
