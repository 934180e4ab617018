//! The FEN of draughts, as written: `B:W21,K30:B1-4`.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, multispace0, one_of, u8 as byte, u32 as number};
use nom::combinator::{all_consuming, opt, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use shakmaty::Color;

use super::Parsed;
use super::draughts_move::square;
use crate::model::{SquareName, WrittenFen, WrittenPiece};

#[derive(Clone)]
enum FenField {
    Pieces(Vec<WrittenPiece>),
    QuietPlies(u32),
    Streaks([Option<(u8, u8)>; 2]),
    MoveNumber,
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
    let streak = || {
        preceded(char('+'), (one_of("0123"), opt(byte)))
            .map(|(moves, square)| square.map(|square| (moves as u8 - b'0', square)))
    };
    let field = alt((
        list.map(FenField::Pieces),
        preceded(char('H'), number).map(FenField::QuietPlies),
        value(FenField::MoveNumber, (char('F'), digit1)),
        (streak(), streak()).map(|(black, white)| FenField::Streaks([black, white])),
    ));
    let field = preceded(padded(':'), opt(field));
    let end = (opt(padded('.')), multispace0);
    let (_, (turn, fields)) =
        all_consuming(delimited(multispace0, (turn, many0(field)), end)).parse(fen).ok()?;
    let mut fen = WrittenFen {
        turn,
        pieces: Vec::new(),
        has_lists: false,
        quiet_plies: 0,
        streaks: [None; 2],
    };
    for field in fields.into_iter().flatten() {
        match field {
            FenField::Pieces(pieces) => {
                fen.pieces.extend(pieces);
                fen.has_lists = true;
            }
            FenField::QuietPlies(plies) => fen.quiet_plies = plies,
            FenField::Streaks(streaks) => fen.streaks = streaks,
            FenField::MoveNumber => {}
        }
    }
    Some(fen)
}

/// The fields of a FEN that are not its pieces, each with its colon.
pub fn counters(fen: &str) -> impl Iterator<Item = String> {
    let fields = fen.trim_end_matches(['.', ' ']).split(':').map(str::trim);
    fields.filter(|field| field.starts_with(['H', 'F', '+'])).map(|field| format!(":{field}"))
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
        let counted = parse("W:WK46:B1:H49:F70:+0+146").unwrap();
        assert_eq!((counted.quiet_plies, counted.streaks), (49, [None, Some((1, 46))]));
        assert!(!parse("W::.").unwrap().has_lists);
        assert_eq!(parse("W:W5-1:B"), None);
    }
}
