//! The FEN of draughts, as written: `B:W21,K30:B1-4`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, multispace0, one_of};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use shakmaty::Color;

use super::Parsed;
use super::draughts_move::square;
use crate::model::SquareName;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenFen {
    /// `?` leaves it open.
    pub turn: Option<Color>,
    pub pieces: Vec<WrittenPiece>,
    /// False for `B::`, which names only the side to move.
    pub has_lists: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenPiece {
    pub side: Color,
    pub is_king: bool,
    pub square: SquareName,
}

/// Whether a FEN is meant for draughts, readable or not. Chess FENs have no colon.
pub fn is_draughts(fen: &str) -> bool {
    fen.contains(':')
}

/// The FEN inside `/FEN "…"/`.
pub fn from_set_up(command: &str) -> &str {
    command.split('"').nth(1).unwrap_or(command)
}

pub fn parse(fen: &str) -> Option<WrittenFen> {
    // Far more than a full board needs; ranges would otherwise multiply a long tag.
    const MAX_LENGTH: usize = 2000;
    if fen.len() > MAX_LENGTH {
        return None;
    }
    let turn = alt((side.map(Some), value(None, char('?'))));
    let counter = value(None, (one_of("HF"), digit1));
    let field = preceded(padded(':'), opt(alt((list.map(Some), counter))));
    let end = (opt(padded('.')), multispace0);
    let (_, (turn, fields)) =
        all_consuming(delimited(multispace0, (turn, many0(field)), end)).parse(fen).ok()?;
    let lists: Vec<_> = fields.into_iter().flatten().flatten().collect();
    Some(WrittenFen { turn, has_lists: !lists.is_empty(), pieces: lists.concat() })
}

fn padded<'a>(sign: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    delimited(multispace0, char(sign), multispace0)
}

fn side(input: &str) -> Parsed<'_, Color> {
    alt((value(Color::White, one_of("Ww")), value(Color::Black, one_of("Bb")))).parse(input)
}

fn list(input: &str) -> Parsed<'_, Vec<WrittenPiece>> {
    let (rest, side) = terminated(side, multispace0).parse(input)?;
    let (rest, runs) = many0(terminated(|input| run(input, side), opt(padded(',')))).parse(rest)?;
    Ok((rest, runs.concat()))
}

/// `K30`, `a3` or `31-50`.
fn run(input: &str, side: Color) -> Parsed<'_, Vec<WrittenPiece>> {
    let (rest, (king, first, last)) =
        (opt(char('K')), square, opt(preceded(padded('-'), square))).parse(input)?;
    let piece = |square| WrittenPiece { side, is_king: king.is_some(), square };
    match (first, last) {
        (_, None) => Ok((rest, vec![piece(first)])),
        (SquareName::Number(first), Some(SquareName::Number(last))) if first <= last => {
            Ok((rest, (first..=last).map(SquareName::Number).map(piece).collect()))
        }
        _ => Err(nom::Err::Error(())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ranges_kings_and_counters() {
        let fen = parse("B:BK4:W31-33,K5.").unwrap();
        assert_eq!(fen.turn, Some(Color::Black));
        assert_eq!(
            fen.pieces.iter().map(|piece| piece.is_king).collect::<Vec<_>>(),
            [true, false, false, false, true]
        );
        assert_eq!(parse("W:Wa3:B:H0:F1").unwrap().pieces.len(), 1);
        assert!(!parse("W::.").unwrap().has_lists);
        assert_eq!(parse("W:W5-1:B"), None);
    }
}
