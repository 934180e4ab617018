//! What stands above a game: players, ratings, result, occasion and odds.

use std::ops::Range;
use std::sync::LazyLock;

use nom::Offset;
use regex::Regex;
use shakmaty::{ByColor, Color, Square};

use super::occasion::{EventDetails, YEARS, year};
use super::odds;
use super::players::{self, Players};
use super::words::{lower_words, paragraphs, squeezed};
use crate::document::DocumentText;
use crate::model::Score;
use crate::read::score;

/// How far above a game its heading may begin, in bytes, unless it is marked as a title.
const REACH: usize = 2500;
/// A longer paragraph is prose, and only its end can belong to a heading.
const SHORT: usize = 320;

#[derive(Default, Clone)]
pub struct Heading {
    pub players: Players,
    pub ratings: ByColor<Option<String>>,
    pub score: Option<Score>,
    pub occasion: EventDetails,
    /// The squares of the pieces that are given as odds.
    pub odds: Vec<Square>,
}

impl Heading {
    /// `range` ends where the game starts. `last` played the game before it.
    pub fn read(page: &DocumentText, range: Range<usize>, last: &Players) -> Self {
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
        let lines = parts
            .iter()
            .chain(&titles)
            .flat_map(|part| part.lines().rev().take(lines_of(part)))
            .filter(|line| line.len() <= REACH)
            .collect::<Vec<_>>();
        let short = parts.iter().chain(titles.first()).filter(|part| part.len() <= SHORT);
        let sentences: Vec<_> = short.clone().map(|part| squeezed(part)).collect();

        if let Some(start) = own_start(&lines, &page.text).filter(|&start| start > range.start) {
            return Self::read(page, start..range.end, last);
        }
        let players = players::read(&lines, &sentences, last);
        let mut texts: Vec<_> = short.map(|&part| part.to_owned()).collect();
        // A title further up may have the names, but its date need not be this game's.
        let own = texts.len();
        texts.extend(titles.get(1).map(|&title| title.to_owned()));
        let ratings = take_ratings(&mut texts, &players);
        texts.truncate(own);
        let names_line = lines.iter().find(|line| {
            players::paired(line).is_some_and(|[first, _]| {
                players.white.as_ref().is_some_and(|white| white.contains(&first))
            })
        });
        let words = names_line.into_iter().flat_map(|line| line.split_whitespace());
        let score = words.filter_map(|word| score::terminator(word.trim_start_matches('('))).next();
        let odds =
            sentences.iter().map(|text| odds::missing_pieces(text)).find(|odds| !odds.is_empty());
        Self {
            occasion: EventDetails::read(&texts, &players),
            players,
            ratings,
            score: score.map(|(score, _)| score),
            odds: odds.unwrap_or_default(),
        }
    }
}

/// Where the nearest names stand, if other players are named above them. What lies between is theirs.
fn own_start(lines: &[&str], text: &str) -> Option<usize> {
    let mut named =
        lines.iter().filter_map(|line| Some((text.offset(*line), players::named_in(line)?)));
    let (start, own) = named.next()?;
    let is_own = |word: String| {
        word.chars().count() > 2 && own.iter().any(|name| lower_words(name).any(|one| one == word))
    };
    let (other, _) = named.find(|(at, names)| {
        *at < start && !names.iter().flat_map(|name| lower_words(name)).any(is_own)
    })?;
    Some(text[other..start].rfind("\n\n").map_or(start, |gap| other + gap))
}

/// Reads the figures behind the names, and takes them out of the text. A year in brackets at the end,
/// as in `Tal – Keres (1959)`, is the date if nothing else speaks for a rating.
fn take_ratings(texts: &mut [String], players: &Players) -> ByColor<Option<String>> {
    static FIGURE: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"^\.?[ \t]*(?:[(\[](?:[A-Z]{2,3},? |(?i:elo|dwz|эло):? )*(\d{3,4})(?:,? [A-Z]{3})?[)\]]|(\d{3,4})\b)").ok()
    });
    let years =
        texts.iter().flat_map(|text| text.lines()).filter(|line| year(line).is_some()).count();
    for text in texts {
        let found = players.as_ref().map(|name| {
            let name = name.as_ref().filter(|name| !name.is_empty())?;
            let end = text.find(name.as_str())? + name.len();
            let figure = FIGURE.as_ref()?.captures(&text[end..])?;
            let value = figure
                .get(1)
                .or(figure.get(2))?
                .as_str()
                .parse::<u32>()
                .ok()
                .filter(|value| (500..3900).contains(value))?;
            Some((end..end + figure.get(0)?.end(), value))
        });
        let is_rating = |side: Color| match &found[side] {
            Some((range, value)) => {
                let is_first = players[!side]
                    .as_ref()
                    .is_some_and(|other| text[range.end..].contains(other.as_str()));
                let is_scored = text[range.end..]
                    .split_whitespace()
                    .next()
                    .and_then(score::terminator)
                    .is_some();
                let is_dated_elsewhere = years > 1;
                found[!side].is_some()
                    || is_first
                    || is_scored
                    || is_dated_elsewhere && text[range.clone()].contains(['(', '['])
                    || !YEARS.contains(value)
                    || text[range.clone()].contains(char::is_alphabetic)
            }
            None => false,
        };
        let found = ByColor::new_with(|side| found[side].clone().filter(|_| is_rating(side)));
        if found.iter().any(Option::is_some) {
            for (range, _) in found.iter().flatten() {
                text.replace_range(range.clone(), &" ".repeat(range.len()));
            }
            return found.map(|own| own.map(|(_, value)| value.to_string()));
        }
    }
    ByColor::default()
}
