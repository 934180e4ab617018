//! The fastest way to replay PGN with the usual crates. It checks nothing but legality.

use std::fs::File;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

/// Prints the number of legal plies in a file.
fn main() -> io::Result<()> {
    let input = File::open(std::env::args_os().nth(1).unwrap_or_default())?;
    let (mut reader, mut player) = (Reader::new(input), Player { plies: 0 });
    while reader.read_game(&mut player)?.is_some() {}
    println!("{}", player.plies);
    Ok(())
}

struct Player {
    plies: u64,
}

impl Visitor for Player {
    type Tags = Option<Chess>;
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<(), Option<Chess>> {
        Continue(None)
    }

    fn tag(
        &mut self,
        start: &mut Option<Chess>,
        name: &[u8],
        value: RawTag<'_>,
    ) -> ControlFlow<()> {
        if name == b"FEN" {
            *start = Fen::from_ascii(value.as_bytes())
                .ok()
                .and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<(), Chess> {
        Continue(start.unwrap_or_default())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<()> {
        let Ok(played) = written.san.to_move(position) else { return Break(()) };
        position.play_unchecked(played);
        self.plies += 1;
        Continue(())
    }

    fn end_game(&mut self, _: Chess) {}
}
