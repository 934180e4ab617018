//! Tests on tag values.

use std::str::FromStr;

use regex::Regex;

use crate::model::Game;

/// Text in the form in which names are compared: one case, one kind of blank, and `е` for `ё`.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.is_ascii() {
            folded.extend(word.bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
            continue;
        }
        // By way of capitals, `ß` meets `SS`, `ς` meets `σ`, and Turkish `ı` meets `I`.
        let letters = word.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase);
        folded.extend(letters.filter(|&c| c != '\u{307}').map(|c| if c == 'ё' { 'е' } else { c }));
    }
    folded
}

#[derive(Debug, Clone)]
pub enum TagTest {
    Equals(String, String),
    Matches(String, Regex),
}

impl TagTest {
    pub fn equals(test: &str) -> Result<Self, String> {
        let (name, value) = test.split_once('=').ok_or("expected NAME=VALUE")?;
        if value.starts_with('=') && value.len() > 1 && name != "Result" {
            return Err("expected NAME=VALUE, with one =".to_owned());
        }
        Ok(Self::Equals(tag_name(name)?, fold(value)))
    }

    pub fn matches(test: &str) -> Result<Self, String> {
        let (name, pattern) = test.split_once('=').ok_or("expected NAME=REGEX")?;
        Ok(Self::Matches(tag_name(name)?, Regex::new(pattern).map_err(|error| error.to_string())?))
    }

    pub fn name(&self) -> &str {
        let (Self::Equals(name, _) | Self::Matches(name, _)) = self;
        name
    }

    pub(super) fn holds(&self, game: Game<'_>) -> bool {
        match self {
            Self::Equals(name, wanted) => {
                game.value_named(name).is_some_and(|value| fold(&value) == *wanted)
            }
            Self::Matches(name, pattern) => {
                game.value_named(name).is_some_and(|value| pattern.is_match(&value))
            }
        }
    }
}

/// Refuses what no tag can be called, such as the `TimeControl>` of `TimeControl>=300`.
pub fn tag_name(name: &str) -> Result<String, String> {
    let name = name.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "_-+#:".contains(c));
    is_name.then(|| name.to_owned()).ok_or(format!(
        "no tag can be called {name:?}; values are only compared for being equal, or by --tag-regex"
    ))
}

/// `B20-B99`, `B90`, or all that start with `B` or `B9`.
#[derive(Debug, Clone)]
pub struct EcoRange {
    first: String,
    last: String,
}

impl FromStr for EcoRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_uppercase();
        let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', digits @ ..] if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit));
        let range = Self { first: format!("{first:0<3}"), last: format!("{last:9<3}") };
        let is_sound = is_code(first) && is_code(last) && range.first <= range.last;
        is_sound.then_some(range).ok_or("expected a code or a range, such as B90, B or B20-B99")
    }
}

impl EcoRange {
    pub(super) fn holds(&self, game: Game<'_>) -> bool {
        let code = game.stated("ECO").and_then(|value| Some(value.get(..3)?.to_ascii_uppercase()));
        code.is_some_and(|code| (&self.first..=&self.last).contains(&&code))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_ignored_in_any_script() {
        for (one, other) in [
            ("АЛЁХИН", "Алехин"),
            ("WEISS", "Weiß"),
            ("ΝΊΚΟΣ", "Νίκος"),
            ("YILMAZ  İ", "Yılmaz\u{a0}i"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
    }

    #[test]
    fn a_short_eco_code_is_a_range() {
        let range: EcoRange = "b-C4".parse().unwrap();
        assert_eq!([range.first, range.last], ["B00", "C49"]);
        assert!("C10-B10".parse::<EcoRange>().is_err());
    }
}
