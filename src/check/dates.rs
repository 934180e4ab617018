//! `date-form`: a date that has one reading, and is not written as `YYYY.MM.DD`.

use crate::model::message::Problem;
use crate::model::{Finding, Findings, Game, Safety, excerpt};
use crate::read::date;

pub fn check(game: Game<'_>, findings: &mut Findings) {
    let dates = game
        .tags
        .iter()
        .filter(|tag| matches!(game.slice(tag.name), "Date" | "UTCDate" | "EventDate"));
    for tag in dates {
        let value = game.slice(tag.value);
        if let Some(standard) = standard_form(value.trim()).filter(|standard| standard != value) {
            let problem = Problem::OddDate { value: excerpt(value), standard: standard.clone() };
            findings.push(Finding::new(tag.value, problem).with_edit(
                Safety::Safe,
                tag.value,
                standard,
            ));
        }
    }
}

/// None if some of the text would be lost, or could be read otherwise.
fn standard_form(text: &str) -> Option<String> {
    let date = date::parse(text).filter(|_| !date::is_standard(text))?;
    let figures: Vec<_> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let written = if figures.len() == 1 && text.len() == 8 { 3 } else { figures.len() };
    // Dots put the day first everywhere, but dashes do not.
    let is_in_doubt = text.contains('-')
        && figures.last()?.len() == 4
        && date.day.is_some_and(|day| day <= 12 && Some(day) != date.month);
    let is_whole = written == date.precision()
        && text.chars().all(|c| c.is_ascii_digit() || ".-/?, ".contains(c));
    (is_whole && !is_in_doubt).then(|| date.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_date_with_one_reading_is_rewritten() {
        for text in ["2024-03-25", "25.3.2024", "03/25/2024", "25-03-2024", "20240325"] {
            assert_eq!(standard_form(text).as_deref(), Some("2024.03.25"), "{text}");
        }
        assert_eq!(standard_form("1858").as_deref(), Some("1858.??.??"));
        for text in [
            "03/04/2024",
            "03-04-2024",
            "2024-02-30",
            "2024-03-25 10:00",
            "1858/59",
            "1858 spring",
            "2024.03.??",
        ] {
            assert_eq!(standard_form(text), None, "{text}");
        }
    }
}
