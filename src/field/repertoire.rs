//! Where a game leaves a player's preparation.

use std::collections::HashMap;

use shakmaty::Color;

use super::Cost::Replay;
use super::Type::{Integer, Text};
use super::definition::Getter::Book;
use super::{Field, OwnedCell, Subject};
use crate::rules::Variant;

pub const FIELDS: [Field; 5] = [
    Field::new(
        "book_plies",
        Integer,
        Replay,
        "The last ply whose position is in the repertoire",
        Book(|_, exit| OwnedCell::integer(Some(exit.plies))),
    ),
    Field::new(
        "book_line",
        Text,
        Replay,
        "The game's moves up to there",
        Book(|of, exit| OwnedCell::Words(of.judge.replay.main_line(of.game, exit.plies))),
    ),
    Field::new(
        "left_book_by",
        Text,
        Replay,
        "Who then played a move that the repertoire lacks",
        Book(|_, exit| {
            OwnedCell::text(
                exit.departure.as_ref().map(|(side, ..)| side.fold_wb("white", "black")),
            )
        }),
    )
    .one_of(|| vec!["white", "black"]),
    Field::new(
        "left_book_with",
        Text,
        Replay,
        "That move",
        Book(|_, exit| {
            OwnedCell::text(exit.departure.as_ref().map(|(_, played, _)| played.clone()))
        }),
    ),
    Field::new(
        "book_moves",
        Text,
        Replay,
        "The moves that the repertoire has instead",
        Book(|_, exit| {
            OwnedCell::text(exit.departure.as_ref().map(|&(.., moves)| moves.to_owned()))
        }),
    ),
];

/// The moves from each position, a blank apart, by variant and the position's key.
#[derive(Debug, Default)]
pub struct Repertoire(HashMap<(Variant, u64), String>);

pub struct BookExit<'a> {
    plies: usize,
    /// Who went another way, with what move, and the moves of the book. None if the book or the game ends here.
    departure: Option<(Color, String, &'a str)>,
}

impl Repertoire {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `played` is empty for a position alone.
    pub fn add(&mut self, position: (Variant, u64), played: &str) {
        let moves = self.0.entry(position).or_default();
        if !played.is_empty() && moves.split(' ').all(|known| known != played) {
            moves.extend([if moves.is_empty() { "" } else { " " }, played]);
        }
    }

    /// None if the game has no position of the book.
    pub(super) fn exit(&self, subject: &Subject<'_>) -> Option<BookExit<'_>> {
        let (replay, variant) = (&subject.judge.replay, subject.judge.replay.variant?);
        let mut moves = self.0.get(&(variant, replay.start.as_ref()?.key()));
        let mut exit = moves.map(|_| BookExit { plies: 0, departure: None });
        replay.each_ply(subject.game, |index, ply| {
            let offered = std::mem::replace(&mut moves, self.0.get(&(variant, ply.after.key())));
            if moves.is_some() {
                exit = Some(BookExit { plies: index + 1, departure: None });
            } else if let Some(offered) = offered.filter(|offered| !offered.is_empty()) {
                let departure =
                    Some((ply.before.turn(), ply.before.spelled(ply.step.played), &**offered));
                exit = Some(BookExit { plies: index, departure });
            }
        });
        exit
    }
}
