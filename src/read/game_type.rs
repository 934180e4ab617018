//! The GameType tag: `21` or `21,B,8,8,N1,0`.

use nom::Parser;
use nom::character::complete::{char, multispace0, one_of, u8 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;
use shakmaty::Color;

use crate::model::{Details, GameType};

pub fn parse(value: &str) -> Option<GameType> {
    let comma = || (multispace0::<_, ()>, char(','), multispace0);
    let details = (
        preceded(comma(), one_of("WB")),
        preceded(comma(), number),
        preceded(comma(), number),
        preceded(comma(), (one_of("ANS"), one_of("0123"))),
        opt(preceded(comma(), one_of("01"))),
    )
        .map(|(first, width, height, (notation, corner), invert)| Details {
            first_mover: Color::from_white(first == 'W'),
            width,
            height,
            is_lettered: notation != 'N',
            corner: corner as u8 - b'0',
            is_mirrored: invert.map(|flag| flag == '1'),
        });
    let (_, (number, details)) = all_consuming((number, opt(details))).parse(value).ok()?;
    Some(GameType { number, details })
}
