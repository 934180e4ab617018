//! The grammar that PGN and PDN share, and parsers for what is written inside it.

mod cache;
pub mod chess_move;
pub mod commands;
pub mod comment;
pub mod date;
mod descriptive;
pub mod draughts_fen;
pub mod draughts_move;
pub mod engine;
pub mod evaluation;
pub mod game_type;
pub mod glyph;
mod header;
pub mod marks;
mod markup;
mod parser;
mod reader;
pub mod scan;
pub mod score;
mod space;
pub mod split;
pub mod stated_termination;
mod tag;
pub mod time_control;
mod title;
pub mod word;

pub use reader::Reader;
#[cfg(any(test, fuzzing))]
pub use space::skip as skip_space;
pub use split::boundary;

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

/// Any dash that people type or that word processors put in its place.
const DASHES: &str = "-–—‑‐−‒―";
/// Latin and Cyrillic `x`, the multiplication sign, and the Russian colon.
const CAPTURE_SIGNS: &str = "x:×хXХ";

/// A file from 0, for lower-case Latin letters and the Cyrillic ones typed in their place.
fn file_of(letter: char) -> Option<u8> {
    match letter {
        'a'..='l' => Some(letter as u8 - b'a'),
        'а' => Some(0),
        'б' => Some(1),
        'с' => Some(2),
        'д' => Some(3),
        'е' => Some(4),
        _ => None,
    }
}
