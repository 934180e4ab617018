//! Dates as they are written: `2024.03.??`, `2024-03-09`, `09.03.2024`, `20240309`, `1858`.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{one_of, space0};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::separated_list1;
use nom::sequence::terminated;

use crate::model::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Date {
    pub year: u16,
    pub month: Option<u8>,
    pub day: Option<u8>,
}

impl Date {
    /// The first day that it could stand for, in a form that sorts.
    pub fn earliest(self) -> (u16, u8, u8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub fn latest(self) -> (u16, u8, u8) {
        let month = self.month.unwrap_or(12);
        (self.year, month, self.day.unwrap_or(days_in(self.year, month)))
    }
}

/// The first of the date tags that has at least a year.
pub fn of(game: Game<'_>) -> Option<Date> {
    ["Date", "UTCDate", "Data"].into_iter().find_map(|name| parse(&game.stated(name)?))
}

/// Parts that are unknown, impossible or in doubt are left open.
pub fn parse(text: &str) -> Option<Date> {
    let field = take_while1::<_, _, ()>(|c: char| c.is_ascii_digit() || c == '?');
    let fields = separated_list1((one_of("./-–"), space0), field);
    let time_of_day = opt((one_of(" T"), rest));
    let (_, fields) = all_consuming(terminated(fields, (opt(one_of(".")), time_of_day)))
        .parse(text.trim())
        .ok()?;
    let number = |field: &str| field.parse::<u8>().ok();
    let (year, month, day) = match fields[..] {
        [all] if all.len() == 8 => (&all[..4], &all[4..6], &all[6..]),
        [year] => (year, "", ""),
        [year, month] if year.len() == 4 => (year, month, ""),
        [month, year] => (year, month, ""),
        [year, month, day] if year.len() == 4 => (year, month, day),
        // With slashes, Americans put the month first and the British the day.
        [month, day, year] if text.contains('/') && number(day) > Some(12) => (year, month, day),
        [day, month, year] if !text.contains('/') || number(day) > Some(12) || day == month => {
            (year, month, day)
        }
        [_, _, year] => (year, "", ""),
        _ => return None,
    };
    let year = year.parse().ok().filter(|&number| year.len() == 4 && number > 0)?;
    let month = number(month).filter(|month| (1..=12).contains(month));
    let day =
        month.and_then(|month| number(day).filter(|day| (1..=days_in(year, month)).contains(day)));
    Some(Date { year, month, day })
}

fn days_in(year: u16, month: u8) -> u8 {
    match month {
        2 => {
            28 + u8::from(
                year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)),
            )
        }
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> Option<(u16, Option<u8>, Option<u8>)> {
        parse(text).map(|date| (date.year, date.month, date.day))
    }

    #[test]
    fn every_spelling_of_a_day_is_that_day() {
        for text in [
            "2024.03.09",
            "2024-03-09",
            "09.03.2024",
            "9.3.2024",
            "20240309",
            "2024/3/9",
            "2024-03-09T10:00",
        ] {
            assert_eq!(parts(text), Some((2024, Some(3), Some(9))), "{text}");
        }
        assert_eq!(parts("03/25/2024"), parts("25/03/2024"));
    }

    #[test]
    fn what_is_unknown_or_in_doubt_stays_open() {
        assert_eq!(parts("2024.03.??"), Some((2024, Some(3), None)));
        assert_eq!(parts("2023.02.29"), Some((2023, Some(2), None)));
        assert_eq!(parts("03/09/2024"), Some((2024, None, None)));
        assert_eq!(["????.??.??", "19??.01.01", "09.03.24", "spring"].map(parts), [None; 4]);
    }
}
