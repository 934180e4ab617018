//! A range of ECO codes.

use crate::model::message::BadCondition;
use std::str::FromStr;

/// `B20-B99`, `B90`, or all that start with `B` or `B9`.
#[derive(Debug, Clone)]
pub struct EcoRange {
    first: String,
    last: String,
}

impl FromStr for EcoRange {
    type Err = BadCondition;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A Russian keyboard has look-alikes for four of the five letters.
        let text = text
            .to_uppercase()
            .replace('А', "A")
            .replace('В', "B")
            .replace('С', "C")
            .replace('Е', "E");
        let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', digits @ ..] if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit));
        let range = Self { first: format!("{first:0<3}"), last: format!("{last:9<3}") };
        let is_sound = is_code(first) && is_code(last) && range.first <= range.last;
        is_sound.then_some(range).ok_or(BadCondition::BadEco)
    }
}

impl EcoRange {
    pub(super) fn holds(&self, value: &str) -> bool {
        value
            .get(..3)
            .is_some_and(|code| (&self.first..=&self.last).contains(&&code.to_ascii_uppercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_eco_code_is_a_range() {
        let range: EcoRange = "b-C4".parse().unwrap();
        assert_eq!([range.first, range.last], ["B00", "C49"]);
        assert!("C10-B10".parse::<EcoRange>().is_err());
    }
}
