//! `not-portable`: pgn-reader, as an independent second reader, sees another game than we do.

use std::ops::ControlFlow::{self, Continue};

use pgn_reader::{RawTag, Reader, SanPlus, Skip, Visitor};
use shakmaty::san::San;

use crate::model::message::{Misreading, Problem};
use crate::model::{Findings, Game, Kind, Score, Span, excerpt};
use crate::replay::{Move, Replay, Visit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SecondReaderItem {
    Move(San),
    Open,
    Close,
    Result(Score),
}

#[derive(Default)]
struct SecondReading {
    tags: Vec<(Vec<u8>, Vec<u8>)>,
    items: Vec<SecondReaderItem>,
}

pub(super) fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    if let Some((span, misreading)) = difference(game, replay) {
        findings.add(span, Problem::NotPortable { misreading });
    }
}

/// The first thing that pgn-reader reads differently in a valid chess game, and where.
pub fn difference(game: Game<'_>, replay: &Replay) -> Option<(Span, Misreading)> {
    if replay.is_draughts() {
        return None;
    }
    let mut reader = Reader::new(game.slice(game.span).as_bytes());
    let reading = match reader.read_game(&mut SecondReader) {
        Ok(reading) => reading.unwrap_or_default(),
        Err(error) => {
            return Some((game.first_span(), Misreading::Fails { error: error.to_string() }));
        }
    };
    let is_same = |index: usize| {
        let (tag, theirs) = (game.tags[index], reading.tags.get(index));
        theirs.is_some_and(|(name, value)| {
            name == game.slice(tag.name).as_bytes() && value == game.value_of(tag).as_bytes()
        })
    };
    if let Some(index) = (0..game.tags.len()).find(|&index| !is_same(index)) {
        return Some((game.tags[index].span, Misreading::Tag));
    }

    let (mut theirs, mut first) = (reading.items.into_iter(), None);
    replay.each_token(game, |visit| {
        let (span, agrees) = match visit {
            Visit::Move(ply) => {
                let agrees = match (ply.before.as_chess(), theirs.next(), ply.step.played) {
                    (Some(before), Some(SecondReaderItem::Move(san)), Move::Chess(played)) => {
                        before.agrees(san, played)
                    }
                    _ => false,
                };
                (game.tokens[ply.step.token as usize].span, agrees)
            }
            Visit::Other(token) if token.kind == Kind::Open => {
                (token.span, theirs.next() == Some(SecondReaderItem::Open))
            }
            Visit::Other(token) if token.kind == Kind::Close => {
                (token.span, theirs.next() == Some(SecondReaderItem::Close))
            }
            Visit::Other(token) if Some(*token) == game.terminator => (
                token.span,
                theirs.next()
                    == game.terminator_score(replay.first_mover).map(SecondReaderItem::Result),
            ),
            _ => return,
        };
        first = first.or((!agrees).then_some(span));
    });
    let misread = first.map(|span| (span, Misreading::Word { written: excerpt(game.slice(span)) }));
    misread.or(theirs.next().map(|_| (game.last_span(), Misreading::ExtraMoves)))
}

struct SecondReader;

type Flow<T = ()> = ControlFlow<SecondReading, T>;

impl Visitor for SecondReader {
    type Tags = SecondReading;
    type Movetext = SecondReading;
    type Output = SecondReading;

    fn begin_tags(&mut self) -> Flow<SecondReading> {
        Continue(SecondReading::default())
    }

    fn tag(&mut self, reading: &mut SecondReading, name: &[u8], value: RawTag<'_>) -> Flow {
        reading.tags.push((name.to_vec(), value.decode().into_owned()));
        Continue(())
    }

    fn begin_movetext(&mut self, reading: SecondReading) -> Flow<SecondReading> {
        Continue(reading)
    }

    fn san(&mut self, reading: &mut SecondReading, san_plus: SanPlus) -> Flow {
        reading.items.push(SecondReaderItem::Move(san_plus.san));
        Continue(())
    }

    fn begin_variation(&mut self, reading: &mut SecondReading) -> Flow<Skip> {
        reading.items.push(SecondReaderItem::Open);
        Continue(Skip(false))
    }

    fn end_variation(&mut self, reading: &mut SecondReading) -> Flow {
        reading.items.push(SecondReaderItem::Close);
        Continue(())
    }

    fn outcome(&mut self, reading: &mut SecondReading, outcome: pgn_reader::Outcome) -> Flow {
        reading
            .items
            .extend(crate::read::score::tag_value(outcome.as_str()).map(SecondReaderItem::Result));
        Continue(())
    }

    fn end_game(&mut self, reading: SecondReading) -> SecondReading {
        reading
    }
}
