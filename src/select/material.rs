//! A balance of material, such as `KRP* v KR`, or `KKM v K` in draughts.

use std::str::FromStr;

use shakmaty::{Color, Role};

use crate::model::message::BadCondition;
use crate::replay::Board;

/// The least and the most of each role.
type Army = [(u8, u8); 6];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material([Army; 2]);

fn army(text: &str) -> Option<Army> {
    let (mut army, mut is_open, mut named) = (Army::default(), false, [false; 6]);
    for word in text.split_whitespace() {
        let mut signs = word.chars().peekable();
        while let Some(letter) = signs.next() {
            if letter == '*' {
                is_open = true;
                continue;
            }
            let index = Role::from_char(if letter == 'm' { 'p' } else { letter })? as usize - 1;
            let (least, most) = match signs.next_if(|sign| "*+?".contains(*sign)) {
                Some('*') => (0, u8::MAX),
                Some('+') => (1, u8::MAX),
                Some(_) => (0, 1),
                None => (1, 1),
            };
            (army[index], named[index]) =
                ((army[index].0.checked_add(least)?, army[index].1.saturating_add(most)), true);
        }
    }

    Some(std::array::from_fn(
        |index| if is_open && !named[index] { (0, u8::MAX) } else { army[index] },
    ))
}

impl FromStr for Material {
    type Err = BadCondition;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let sides = text.split_once("vs").or(text.split_once('v'));
        let armies = sides.and_then(|(one, other)| Some(Self([army(one)?, army(other)?])));
        armies.ok_or(BadCondition::BadMaterial)
    }
}

impl Material {
    pub(super) fn stands_on(self, board: &Board) -> bool {
        let [white, black] = Color::ALL.map(|side| board.material(side));
        let fits = |army: Army, counts: [u8; 6]| {
            army.iter().zip(counts).all(|(&(least, most), count)| (least..=most).contains(&count))
        };
        // Nobody means a chess position without kings by `R v R`.
        let with_king = |mut army: Army| {
            let kings = &mut army[Role::King as usize - 1];
            if *kings == (0, 0) && board.as_chess().is_some() {
                *kings = (0, 1);
            }
            army
        };
        let [one, other] = self.0.map(with_king);
        fits(one, white) && fits(other, black) || fits(one, black) && fits(other, white)
    }
}
