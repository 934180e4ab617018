//! A balance of material, such as `KRP v KR`, or `KKM v K` in draughts.

use std::str::FromStr;

use shakmaty::{Color, Role};

use crate::replay::Board;

/// Counts in the order of `Role`. A draughts man counts as a pawn.
type Army = [u8; 6];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material([Army; 2]);

impl FromStr for Material {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let army = |letters: &str| {
            letters.chars().filter(|c| !c.is_whitespace()).try_fold(
                Army::default(),
                |mut army, letter| {
                    let role = Role::from_char(if letter == 'm' { 'p' } else { letter })?;
                    army[role as usize - 1] = army[role as usize - 1].checked_add(1)?;
                    Some(army)
                },
            )
        };
        let text = text.to_lowercase();
        let sides = text.split_once("vs").or(text.split_once('v'));
        let armies = sides.and_then(|(one, other)| Some(Self([army(one)?, army(other)?])));
        armies.ok_or("expected two sides such as 'KRP v KR'; in draughts K is a king and M a man")
    }
}

impl Material {
    /// With either colour on either side.
    pub(super) fn stands_on(self, board: &Board) -> bool {
        let [white, black] = Color::ALL.map(|side| match board {
            Board::Chess(_, position) => position.material(side),
            Board::Draughts(_, position) => {
                let [men, kings] = position.material(side);
                [men, 0, 0, 0, 0, kings]
            }
        });
        self.0 == [white, black] || self.0 == [black, white]
    }
}
