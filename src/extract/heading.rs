//! What stands above a game: players, place, date, event and odds.

use std::ops::Range;

use shakmaty::{Color, File, Rank, Square};

use super::players::{self, Players};
use super::words::{lower_words, mentions, paragraphs, side, squeezed};
use crate::document::Page;

/// How far above a game its heading may begin, in bytes, unless it is marked as a title.
const REACH: usize = 2500;
/// A longer paragraph is prose, and only its end can belong to a heading.
const SHORT: usize = 320;
const EVENTS: &str = "match tourn champion congress olymp cup memorial candidates interzonal torneo campeonato turnier \
    матч турнир чемпионат первенств конгресс олимпиад кубок мемориал сеанс";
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

#[derive(Default)]
pub struct Heading {
    pub players: Players,
    pub event: Option<String>,
    pub site: Option<String>,
    pub date: Option<String>,
    /// The square of the piece that is given as odds.
    pub odds: Option<Square>,
}

impl Heading {
    /// `range` ends where the game starts. `last` played the game before it.
    pub fn of(page: &Page, range: Range<usize>, last: &Players) -> Self {
        let near = page.text.ceil_char_boundary(range.end.saturating_sub(REACH).max(range.start));
        let titles: Vec<_> = page.titles_in(range.clone()).rev().take(2).collect();
        let near = titles.first().map_or(near, |title| near.max(title.start));
        let mut parts: Vec<_> = paragraphs(&page.text[near..range.end]).collect();
        parts.retain(|part| {
            part.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2)
        });
        // A heading may stand above one or two paragraphs that lead into the game.
        let mut prose = 0;
        let is_near = |part: &&str| {
            prose += usize::from(part.len() > SHORT);
            prose < 3
        };
        let parts: Vec<_> = parts.into_iter().rev().take(7).take_while(is_near).collect();
        let titles: Vec<_> = titles.into_iter().map(|title| &page.text[title]).collect();
        let lines_of = |part: &str| if part.len() > SHORT { 3 } else { usize::MAX };
        let lines =
            parts.iter().chain(&titles).flat_map(|part| part.lines().rev().take(lines_of(part)));
        let mut short = parts.iter().chain(titles.first()).filter(|part| part.len() <= SHORT);
        let sentences: Vec<_> = short.clone().map(|part| squeezed(part)).collect();

        let players = players::of(&lines.collect::<Vec<_>>(), &sentences, last);
        let mut heading =
            Self { players, odds: sentences.iter().find_map(|text| odds(text)), ..Self::default() };
        let is_event = |line: &&str| {
            line.split_whitespace().count() < 6 && mentions(line, EVENTS) && !line.contains('.')
        };
        let event = short.clone().flat_map(|part| part.lines()).find(is_event).map(squeezed);
        if let Some(part) = short.find(|part| year(part).is_some()) {
            heading.read_occasion(part);
        }
        heading.event = heading.event.or(event);
        heading
    }

    /// Reads the paragraph that has the year: `Candidates, Bled, 3 October 1959`.
    fn read_occasion(&mut self, text: &str) {
        let is_sentence = mentions(text, "played between") || text.split_whitespace().count() > 24;
        let text = &if is_sentence { squeezed(text) } else { text.to_owned() };
        let Some(line) = text.lines().find(|line| year(line).is_some()) else { return };
        self.date = date(line);
        let breaks = [" at ", " in ", " of the ", " from ", "From ", " between "];
        let text = breaks
            .iter()
            .fold(text.replace("--", ","), |text, word| text.replace(word, &format!(",{word}")));
        let is_player = |part: &str| self.players.iter().flatten().any(|name| part.contains(name));
        for part in
            text.split([',', '(', ')', ';', '\n']).map(str::trim).filter(|part| !is_player(part))
        {
            let place = ["at ", "in "].iter().find_map(|word| part.strip_prefix(word));
            let words = part
                .split_whitespace()
                .skip_while(|word| word.starts_with(char::is_lowercase) || *word == "From");
            let mut name: Vec<_> =
                words.take_while(|word| year(word).is_none() && month(word).is_none()).collect();
            while name
                .pop_if(|word| ["of", "on"].contains(word) || word.starts_with(char::is_numeric))
                .is_some()
            {}
            let is_proper = (1..=3).contains(&name.len())
                && name.iter().all(|word| word.starts_with(char::is_uppercase));
            let (is_short, name) =
                (name.len() < 8, name.join(" ").trim_end_matches('.').to_owned());
            if mentions(&name, EVENTS) {
                self.event = self.event.take().or(is_short.then_some(name));
            } else if is_proper
                && (place.is_some() || !is_sentence && line.contains(&name))
                && !mentions(&name, "game no партия")
            {
                self.site.get_or_insert(name);
            }
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

fn year(text: &str) -> Option<u32> {
    numbers(text).find(|year| (1450..2100).contains(year))
}

/// From 1.
fn month(word: &str) -> Option<usize> {
    const LATIN: &str = "january february march april may june july august september october november december \
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre enero febrero marzo abril \
        mayo junio julio agosto septiembre octubre noviembre diciembre januar februar juni juli oktober dezember";
    let word = lower_words(word).next()?;
    // `Marshall` and `Novgorod` are no months.
    let is_month = LATIN.split(' ').any(|name| name.trim().starts_with(&word))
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
    let Some((at, month)) =
        words.iter().enumerate().find_map(|(at, word)| Some((at, month(word)?)))
    else {
        return Some(format!("{}.??.??", year(line)?));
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

/// `без ладьи a1`, `at the odds of the Queen's Knight`, `pawn and move`.
fn odds(text: &str) -> Option<Square> {
    let cue = |word: &str| {
        ["odds", "gives", "giving", "without", "remove", "без", "фора", "sans", "sin", "ohne"]
            .contains(&word)
    };
    let lower = text.to_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let at = words.iter().position(|word| cue(word))?;
    let phrase = &words[at..words.len().min(at + 8)];
    let has = |stems| phrase.iter().any(|word| mentions(word, stems));
    let is_kings = has("king королевск");
    let file = match () {
        () if has("rook ладь tour torre turm") => {
            if is_kings {
                File::H
            } else {
                File::A
            }
        }
        () if has("knight kt коня конь cavalier caballo springer") => {
            if is_kings {
                File::G
            } else {
                File::B
            }
        }
        () if has("pawn пешк pion peón bauer") => File::F,
        () if has("queen ферзя ферзь dame dama") => File::D,
        () => return None,
    };
    let latin = |word: &&str| word.replace('а', "a").replace('с', "c").parse::<Square>().ok();
    let giver = words[at.saturating_sub(2)..at]
        .iter()
        .chain(phrase)
        .find_map(|word| side(&word.replace('ё', "е")));
    phrase.iter().find_map(latin).or(Some(match file {
        File::F => {
            Square::from_coords(file, giver.unwrap_or(Color::Black).relative_rank(Rank::Second))
        }
        _ => Square::from_coords(file, giver.unwrap_or(Color::White).backrank()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_and_odds() {
        assert_eq!(date("Нью-Йорк 22 октября 1857").as_deref(), Some("1857.10.22"));
        assert_eq!(date("Marshall Club, March 3rd, 1920").as_deref(), Some("1920.03.03"));
        assert_eq!(date("Novgorod 1994").as_deref(), Some("1994.??.??"));
        assert_eq!(odds("(Белые без ладьи a1)"), Some(Square::A1));
        assert_eq!(odds("Mr. S. gives his King's Knight."), Some(Square::G1));
        assert_eq!(odds("At the odds of the Pawn and Move."), Some(Square::F7));
        assert_eq!(odds("Played without seeing the board or men"), None);
    }
}
