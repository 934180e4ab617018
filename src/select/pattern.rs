//! A board with wildcards, for chess and draughts.

use std::str::FromStr;

use shakmaty::{File, Rank, Square};

use crate::model::message::BadCondition;
use crate::replay::Board;

/// What may stand on a square. Draughts uses `w`, `b`, `W` and `B`.
const CONTENTS: &str = "_PNBRQKpnbrqkWw";
/// The widths that boards have.
const WIDTHS: [usize; 3] = [8, 10, 12];

/// A bit for each of `CONTENTS`. None is any run of squares.
type Item = Option<u16>;

#[derive(Debug, Clone)]
pub struct Pattern {
    height: u8,
    /// The rows that ask for anything, by their rank.
    rows: Vec<(u8, Vec<Item>)>,
}

fn bit(content: char) -> u16 {
    CONTENTS.find(content).map_or(0, |index| 1 << index)
}

fn class(sign: char) -> Option<u16> {
    let all = |contents: &str| contents.chars().map(bit).sum();
    Some(match sign {
        '?' => u16::MAX,
        '!' => !bit('_'),
        'A' => all("PNBRQK"),
        'a' => all("pnbrqk"),
        'M' => all("NBRQK"),
        'm' => all("nbrqk"),
        _ => Some(bit(sign)).filter(|&bit| bit != 0)?,
    })
}

fn row(text: &str) -> Result<Vec<Item>, BadCondition> {
    let known = |sign| class(sign).ok_or(BadCondition::BadWildcard { sign });
    let (mut items, mut rest) = (Vec::new(), text);
    while let Some(sign) = rest.chars().next() {
        let mut length = sign.len_utf8();
        match sign {
            '*' => items.extend((items.last() != Some(&None)).then_some(None)),
            '1'..='9' => {
                length = rest.bytes().take(2).take_while(u8::is_ascii_digit).count();
                items.extend(vec![Some(bit('_')); rest[..length].parse().unwrap_or(0)]);
            }
            '[' => {
                length = rest.find(']').ok_or(BadCondition::OpenBracket)? + 1;
                let (inside, negated) =
                    (&rest[1..length - 1], rest[1..length - 1].strip_prefix('^'));
                let listed = negated
                    .unwrap_or(inside)
                    .chars()
                    .try_fold(0, |all, sign| known(sign).map(|own| all | own))?;
                items.push(Some(if negated.is_some() { !listed } else { listed }));
            }
            _ => items.push(Some(known(sign)?)),
        }
        rest = &rest[length..];
    }
    Ok(items)
}

impl FromStr for Pattern {
    type Err = BadCondition;

    fn from_str(text: &str) -> Result<Self, BadCondition> {
        let rows: Vec<_> = text.trim().rsplit('/').map(row).collect::<Result<_, _>>()?;
        let fits = |row: &Vec<Item>, width: usize| match row.iter().flatten().count() {
            squares if row.contains(&None) => squares <= width,
            squares => squares == width,
        };
        if !WIDTHS.contains(&rows.len())
            || !WIDTHS.iter().any(|&width| rows.iter().all(|row| fits(row, width)))
        {
            return Err(BadCondition::BadBoard);
        }
        let height = rows.len() as u8;
        Ok(Self { height, rows: (0..).zip(rows).filter(|(_, row)| row[..] != [None]).collect() })
    }
}

/// Whether the files from `file` to `width` fit the items.
fn fits(items: &[Item], file: u8, width: u8, content: &impl Fn(u8) -> u16) -> bool {
    match items {
        [] => file == width,
        [None] => true,
        [None, rest @ ..] => (file..width).any(|next| fits(rest, next, width, content)),
        [Some(u16::MAX), rest @ ..] => file < width && fits(rest, file + 1, width, content),
        [Some(allowed), rest @ ..] => {
            file < width && allowed & content(file) != 0 && fits(rest, file + 1, width, content)
        }
    }
}

impl Pattern {
    pub(super) fn stands_on(&self, board: &Board) -> bool {
        match board {
            Board::Chess(_, position) => self.covers((8, 8), |file, rank| {
                let piece = position
                    .board()
                    .piece_at(Square::from_coords(File::new(file.into()), Rank::new(rank.into())));
                piece.map_or(1, |piece| 1 << (piece.role as u8 + piece.color.fold_wb(0, 6)))
            }),
            Board::Draughts(_, position) => self.covers(position.size(), |file, rank| {
                bit(position.letter_at(file, rank).unwrap_or('_'))
            }),
        }
    }

    fn covers(&self, (width, height): (u8, u8), content: impl Fn(u8, u8) -> u16) -> bool {
        height == self.height
            && self
                .rows
                .iter()
                .all(|(rank, items)| fits(items, 0, width, &|file| content(file, *rank)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn wildcards_fit_squares_and_runs() {
        let fits = |pattern: &str, variant| {
            pattern.parse::<Pattern>().unwrap().stands_on(&Board::initial(variant))
        };
        assert!(fits("*k*r/a*/8/*/*/_*/[PN]!*/????K[^Q]M?", Variant::Chess));
        assert!(!fits("*r*k/*/*/*/*/*/*/*", Variant::Chess));
        assert!(fits("*/*/*/*/*/w1w1w1w1/*/*", Variant::Russian));
        assert!(fits("1b*/*/*/*/10/*/*/*/*/w*", Variant::International));
        assert!(!fits("*/*/*/*/*/*/*/*", Variant::International));
        for bad in ["*/*", "*/*/*/*/*/*/*/x*", "7/*/*/*/*/*/*/*", "[P/*/*/*/*/*/*/*"] {
            assert!(bad.parse::<Pattern>().is_err(), "{bad}");
        }
    }
}
