//! What can be said of a whole game.

use std::borrow::Cow;

use serde::Serializer;
use shakmaty::Color;

use super::Value;
use crate::check::draws;
use crate::chess::chess960;
use crate::draughts::solve;
use crate::model::{Ending, Outcome, Variant, named_enum};
use crate::output::rows::{Cell, Type};
use crate::pipeline::{Place, Record};
use crate::read::date;
use crate::replay::Board;

named_enum! {
    /// A column of a game.
    pub enum GameField {
        File = "file",
        Game = "game",
        Line = "line",
        Offset = "offset",
        Variant = "variant",
        Event = "event",
        Site = "site",
        Date = "date",
        IsoDate = "iso_date",
        Year = "year",
        Round = "round",
        White = "white",
        Black = "black",
        WhiteElo = "white_elo",
        BlackElo = "black_elo",
        Eco = "eco",
        Opening = "opening",
        TimeControl = "time_control",
        Tags = "tags",
        Moves = "moves",
        Plies = "plies",
        StartFen = "start_fen",
        Fen = "fen",
        Board = "board",
        Result = "result",
        Ending = "ending",
        Ruling = "ruling",
        Termination = "termination",
        Valid = "valid",
        FirstClaim = "first_claim",
        Chess960 = "chess960",
        Theory = "theory",
    }
}

impl GameField {
    pub(super) const fn kind(self) -> Type {
        use GameField::*;
        match self {
            Game | Line | Offset | Year | WhiteElo | BlackElo | Plies | FirstClaim | Chess960 => {
                Type::Integer
            }
            IsoDate => Type::Date,
            Valid => Type::Boolean,
            Board => Type::Block,
            _ => Type::Text,
        }
    }
}

pub(super) struct Subject<'a, 'r> {
    pub record: &'a Record<'r>,
    pub place: Place,
    /// How much of the main line is shown.
    pub plies: usize,
}

impl<'a> Subject<'a, '_> {
    pub fn value(&self, field: GameField) -> Value<'a> {
        let (game, replay, verdict) =
            (self.record.game, &self.record.judge.replay, &self.record.judge.verdict);
        let tag = |name| Value::text(game.stated(name));
        let rating = |side| Value::Cell(Cell::integer(game.rating(side, replay.first_mover)));
        match field {
            GameField::File => Value::text(Some(&self.record.origin.name)),
            GameField::Game => Value::Cell(Cell::GameNumber(self.record.index)),
            GameField::Line => Value::Cell(Cell::integer(self.place.line)),
            GameField::Offset => Value::Cell(Cell::integer(Some(self.place.offset))),
            GameField::Variant => Value::text(replay.variant.map(Variant::name)),
            GameField::Event => tag("Event"),
            GameField::Site => tag("Site"),
            GameField::Date => tag("Date"),
            GameField::IsoDate => {
                let whole = date::of(game).and_then(|date| {
                    Some(Cell::Date { year: date.year, month: date.month?, day: date.day? })
                });
                Value::Cell(whole.unwrap_or(Cell::Null))
            }
            GameField::Year => Value::Cell(Cell::integer(date::of(game).map(|date| date.year))),
            GameField::Round => tag("Round"),
            GameField::White => Value::text(game.player(Color::White, replay.first_mover)),
            GameField::Black => Value::text(game.player(Color::Black, replay.first_mover)),
            GameField::WhiteElo => rating(Color::White),
            GameField::BlackElo => rating(Color::Black),
            GameField::Eco => tag("ECO"),
            GameField::Opening => tag("Opening"),
            GameField::TimeControl => tag("TimeControl"),
            GameField::Tags => {
                let mut json = Vec::with_capacity(512);
                // Writing to a vector cannot fail.
                let _ = serde_json::Serializer::new(&mut json).collect_map(game.distinct_tags());
                Value::Json(json)
            }
            GameField::Moves => Value::Words(replay.main_line(game, self.plies)),
            GameField::Plies => Value::Cell(Cell::integer(Some(self.plies))),
            GameField::StartFen => Value::text(replay.start.as_ref().map(Board::fen)),
            GameField::Fen => Value::text(self.board().map(|board| board.fen())),
            GameField::Board => Value::diagram(self.board().as_deref()),
            GameField::Result => Value::text(verdict.result.map(Outcome::name)),
            GameField::Ending => Value::text(verdict.ending.map(Ending::name)),
            GameField::Ruling => Value::text(verdict.ruling.map(Outcome::name)),
            GameField::Termination => Value::text(Some(verdict.termination.name())),
            GameField::Valid => Value::Cell(Cell::Boolean(verdict.is_valid)),
            GameField::FirstClaim => Value::Cell(Cell::integer(draws::first_claim(game, replay))),
            GameField::Chess960 => {
                let start =
                    replay.start.as_ref().filter(|_| replay.variant == Some(Variant::Chess960));
                Value::Cell(Cell::integer(
                    start
                        .and_then(Board::as_chess)
                        .and_then(|start| chess960::number(start.board())),
                ))
            }
            GameField::Theory => Value::text(match self.board().as_deref() {
                Some(Board::Draughts(_, position)) => solve::theory(position).map(Outcome::name),
                _ => None,
            }),
        }
    }

    fn board(&self) -> Option<Cow<'a, Board>> {
        let replay = &self.record.judge.replay;
        if self.plies == replay.steps.len() {
            return replay.end.as_ref().map(Cow::Borrowed);
        }
        let mut found = None;
        replay.each_ply_up_to(self.plies + 1, self.record.game, |index, ply| {
            if index == self.plies {
                found = Some(Cow::Owned(ply.before.clone()));
            }
        });
        found
    }
}
