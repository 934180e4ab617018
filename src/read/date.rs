//! Dates as they are written: `2024.03.??`, `2024-03-09`, `09.03.2024`, `20240309`, `1858`.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{one_of, space0};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::separated_list1;
use nom::sequence::terminated;
use serde::{Deserialize, Serialize};

use crate::model::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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

    /// The seconds since 1970 that it could stand for.
    pub fn seconds(self) -> RangeInclusive<i64> {
        let days = self.days();
        days.start() * DAY..=(days.end() + 1) * DAY - 1
    }

    /// The days that it could stand for, counted from 1970.
    pub fn days(self) -> RangeInclusive<i64> {
        days_since_1970(self.earliest())..=days_since_1970(self.latest())
    }

    /// How many of year, month and day are known.
    pub fn precision(self) -> usize {
        1 + self.month.iter().chain(&self.day).count()
    }

    /// Whether the two are surely more than two days apart. Time zones and adjournments explain less.
    pub fn is_far_from(self, other: Self) -> bool {
        let (own, other) = (self.days(), other.days());
        own.start() - other.end() > 2 || other.start() - own.end() > 2
    }
}

/// As PGN writes it: `1858.11.??`.
impl std::fmt::Display for Date {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let part = |part: Option<u8>| part.map_or("??".to_owned(), |part| format!("{part:02}"));
        write!(formatter, "{:04}.{}.{}", self.year, part(self.month), part(self.day))
    }
}

pub fn days_since_1970((year, month, day): (u16, u8, u8)) -> i64 {
    // Counting from March puts the leap day at the end of the year.
    let (year, month) = (i64::from(year) - i64::from(month < 3), (i64::from(month) + 9) % 12);
    365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + i64::from(day)
        - 719_469
}

const DAY: i64 = 86_400;

/// The seconds since 1970 that a date could stand for, with a time of day such as `T09:30` if it has one.
pub fn seconds(text: &str) -> Option<RangeInclusive<i64>> {
    let days = parse(text)?.seconds();
    let Some((_, time)) =
        text.trim().rsplit_once(['T', ' ']).filter(|(_, time)| time.contains(':'))
    else {
        return Some(days);
    };
    let parts: Vec<u8> = time
        .trim_end_matches('Z')
        .split(':')
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;
    let (hour, minute, seconds) = match parts[..] {
        [hour @ ..24, minute @ ..60] => (hour, minute, 0..=59),
        [hour @ ..24, minute @ ..60, second @ ..61] => {
            (hour, minute, i64::from(second)..=second.into())
        }
        _ => return None,
    };
    let start = days.start() + 3600 * i64::from(hour) + 60 * i64::from(minute);
    Some(start + seconds.start()..=start + seconds.end())
}

/// In a record a doubtful part is left open; from a user it is a mistake.
pub fn parse_strictly(text: &str) -> Option<Date> {
    let day = text
        .trim()
        .rsplit_once(['T', ' '])
        .filter(|(_, time)| time.contains(':'))
        .map_or(text, |(day, _)| day);
    let parts = day.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    parse(text).filter(|date| date.precision() >= parts)
}

/// The first of the date tags that has at least a year.
pub fn of_game(game: Game<'_>) -> Option<Date> {
    ["Date", "UTCDate", "Data"].into_iter().find_map(|name| parse(&game.stated(name)?))
}

/// Whether the text is `YYYY.MM.DD`, with `?` for any digit.
pub fn is_standard(text: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'.' => byte == b'.',
        _ => byte.is_ascii_digit() || byte == b'?',
    };
    text.len() == 10 && text.bytes().zip(*b"YYYY.MM.DD").all(fits)
}

/// False if the figures fit no day in any order. A date in words is not judged.
pub fn could_exist(text: &str) -> bool {
    let is_day = |year: &str, month: &str, day: &str| {
        let is_within = |field: &str, last: u8| {
            field.is_empty()
                || field.contains('?')
                || field.parse().is_ok_and(|n| (1..=last).contains(&n))
        };
        // 2000 was a leap year, and January has every day.
        let days = days_in(year.parse().unwrap_or(2000), month.parse().unwrap_or(1));
        year != "0000" && year.len() <= 4 && is_within(month, 12) && is_within(day, days)
    };
    let day = text.split([' ', 'T']).next().unwrap_or(text).trim_end_matches('.');
    match day.split(['.', '/', '-', '–']).collect::<Vec<_>>()[..] {
        _ if day.contains(|c: char| !c.is_ascii()) || text.contains(char::is_lowercase) => true,
        [all] if all.len() == 8 => is_day(&all[..4], &all[4..6], &all[6..]),
        [year] => is_day(year, "", ""),
        [one, other] => is_day(one, other, "") || is_day(other, one, ""),
        [year, month, day] if year.len() > 2 => is_day(year, month, day),
        [one, other, year] => is_day(year, other, one) || is_day(year, one, other),
        _ => false,
    }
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
    fn a_date_must_fit_some_day() {
        let real = ["2024.02.29", "????.??.??", "19??.??.31", "03/25/2024", "1858", "9 March 2020"];
        assert_eq!(real.map(could_exist), [true; 6]);
        let unreal = ["2023.02.29", "2023.13.??", "31.04.2024", "20240230", "2024.00.00"];
        assert_eq!(unreal.map(could_exist), [false; 5]);
    }

    #[test]
    fn what_is_unknown_or_in_doubt_stays_open() {
        assert_eq!(parts("2024.03.??"), Some((2024, Some(3), None)));
        assert_eq!(parts("2023.02.29"), Some((2023, Some(2), None)));
        assert_eq!(parts("03/09/2024"), Some((2024, None, None)));
        assert_eq!(["????.??.??", "19??.01.01", "09.03.24", "spring"].map(parts), [None; 4]);
    }

    #[test]
    fn dates_count_from_the_epoch() {
        let dates = [(1970, 1, 1), (2000, 2, 29), (2024, 3, 9), (1858, 11, 2)];
        assert_eq!(dates.map(days_since_1970), [0, 11_016, 19_791, -40_602]);
        assert_eq!(seconds("1970.01.02"), Some(86_400..=172_799));
        assert_eq!(seconds("1970-01-01T01:00Z"), Some(3600..=3659));
    }

    #[test]
    fn only_dates_that_cannot_be_close_are_far_apart() {
        let is_far = |one, other| parse(one).unwrap().is_far_from(parse(other).unwrap());
        assert!(is_far("2020.03.01", "2020.02.27") && is_far("2020.??.??", "2021.01.03"));
        assert!(!is_far("2020.03.01", "2020.02.28") && !is_far("2020.??.??", "2021.01.02"));
    }
}
