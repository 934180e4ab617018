//! Values as bytes that sort as people expect.

use super::{Cell, Selector, Subject, fold};
use crate::model::Failure;
use crate::read::date;

#[derive(Debug, Clone)]
pub struct SortKey {
    pub selector: Selector,
    is_descending: bool,
}

impl SortKey {
    /// A name that `find` knows, with `-` in front for falling order.
    pub fn parse(
        name: &str,
        find: impl FnOnce(&str) -> Result<Selector, Failure>,
    ) -> Result<Self, Failure> {
        let (name, falling) = (name.trim(), name.trim().strip_prefix('-'));
        Ok(Self { selector: find(falling.unwrap_or(name))?, is_descending: falling.is_some() })
    }

    /// Timestamps sort rightly as text, and days do not.
    fn is_day(&self) -> bool {
        self.selector.is_among(&["date"])
            || matches!(self.selector, Selector::Tag(_)) && self.selector.is_date()
    }

    fn date(&self, subject: &Subject<'_>, cell: Cell<'_>) -> Option<date::Date> {
        match self.selector {
            _ if !self.is_day() => None,
            Selector::Field(_) => date::of_game(subject.game),
            _ => date::parse(&cell.to_plain()),
        }
    }

    pub fn write(&self, subject: &Subject<'_>, out: &mut Vec<u8>) {
        let value = self.selector.value(subject);
        let cell = match self.date(subject, value.cell()) {
            Some(date) => Cell::Date {
                year: date.year,
                month: date.month.unwrap_or(u8::MAX),
                day: date.day.unwrap_or(u8::MAX),
            },
            None if self.is_day() => Cell::Null,
            None => value.cell(),
        };
        write_sortable(cell, self.is_descending, out);
    }
}

pub fn write_sortable(cell: Cell<'_>, is_descending: bool, out: &mut Vec<u8>) {
    let start = out.len();
    out.push(0);
    match (cell, cell.number()) {
        (Cell::Null | Cell::Text("" | "?"), _) => {}
        (Cell::Date { year, month, day }, _) => {
            out.extend(year.to_be_bytes().into_iter().chain([month, day]))
        }
        (_, Some(number)) => {
            let bits = number.to_bits();
            out.extend(if number < 0.0 { !bits } else { bits | 1 << 63 }.to_be_bytes());
        }
        (_, None) => write_text(&cell.to_plain(), out),
    }
    // A missing value comes last, whichever way the others run.
    out[start] = u8::from(out.len() == start + 1);
    if is_descending {
        out[start + 1..].iter_mut().for_each(|byte| *byte = !*byte);
    }
}

/// In any case, with accented Latin letters beside plain ones, and with `2.10` after `2.9`.
fn write_text(text: &str, out: &mut Vec<u8>) {
    let folded = fold(text);
    let mut rest = folded.as_str();
    while let Some(first) = rest.chars().next() {
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if digits.is_empty() {
            let (own, after) = rest.split_at(first.len_utf8());
            let plain =
                deunicode::deunicode_char(first).filter(|_| ('\u{80}'..'\u{370}').contains(&first));
            out.extend(plain.unwrap_or(own).bytes().map(|byte| byte.max(1)));
            rest = after;
        } else {
            let digits = digits.trim_start_matches('0');
            out.extend([b'0', digits.len().min(255) as u8].into_iter().chain(digits.bytes()));
            rest = after;
        }
    }
    out.push(0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_sorts_naturally() {
        let keys =
            ["2", "2.9", "2.10", "10", "Rea", "réti", "Rz", "Алёхин", "Яковенко"].map(|text| {
                let mut key = Vec::new();
                write_text(text, &mut key);
                key
            });
        assert!(keys.is_sorted_by(|one, next| one < next));
    }
}
