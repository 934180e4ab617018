//! The tags and moves of PGN export format: section 8 of the standard.

use super::departure::{Departures, number_form, out_of_place, should_be};
use super::layout;
use crate::model::message::Departure;
use crate::model::{Game, Kind, KnownTag, Token};
use crate::replay::{Replay, Visit};

/// The tags that every PGN game starts with, and the values that stand for "unknown".
pub const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

pub fn departure(game: Game<'_>, replay: &Replay, is_valid: bool) -> Departures {
    roster(game)
        .or_else(|| other_tags(game))
        .or_else(|| is_valid.then(|| movetext(game, replay))?)
        .or_else(|| layout::departure(game))
        .or_else(|| result(game))
}

fn roster(game: Game<'_>) -> Departures {
    let is_at =
        |index: usize, name| game.tags.get(index).is_some_and(|tag| game.slice(tag.name) == name);
    let (index, (name, _)) =
        ROSTER.into_iter().enumerate().find(|&(index, (name, _))| !is_at(index, name))?;
    let span = game.tags.get(index).or(game.tags.last()).map_or(game.first_span(), |tag| tag.span);
    Some((span, Departure::Roster { place: index + 1, name }))
}

fn other_tags(game: Game<'_>) -> Departures {
    let mut pairs = game.tags[ROSTER.len()..].windows(2);
    if let Some(pair) = pairs.find(|pair| game.slice(pair[0].name) > game.slice(pair[1].name)) {
        return Some((pair[1].span, Departure::TagOrder));
    }
    let is_set_up = game.known(KnownTag::SetUp).is_some_and(|(_, value)| value == "1");
    let (fen, _) = game.known(KnownTag::Fen).filter(|_| !is_set_up)?;
    Some((fen.span, Departure::FenWithoutSetUp))
}

fn result(game: Game<'_>) -> Departures {
    let Some(terminator) = game.terminator else {
        return Some((game.last_span(), Departure::NoTerminator));
    };
    let tag = game.known_tag(KnownTag::Result)?;
    let is_same = game.slice(tag.value) == game.slice(terminator.span);
    Some((tag.value, Departure::TwoResults)).filter(|_| !is_same)
}

/// Whether the second mover's move has its own number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Numbered {
    Never,
    /// After a glyph, where programs read the standard both ways.
    Maybe,
    Always,
}

fn movetext(game: Game<'_>, replay: &Replay) -> Departures {
    let (mut first, mut san, mut number, mut due) = (None, String::new(), None, Numbered::Always);
    replay.each_token(game, |visit| {
        first = match visit {
            _ if first.is_some() => return,
            Visit::Move(ply) => {
                let span = game.tokens[ply.step.token as usize].span;
                san.clear();
                ply.write(&mut san);
                let own = std::mem::replace(&mut due, Numbered::Never);
                let own = if ply.turn.is_second() { own } else { Numbered::Always };
                should_be(game, span, &san).or_else(|| match (number.take(), own) {
                    (None, Numbered::Always) => {
                        Some((span, Departure::NoNumber { written: san.clone() }))
                    }
                    (Some(number), Numbered::Never) => Some((number, Departure::NeedlessNumber)),
                    (Some(number), _) => {
                        number_form(game, number, ply.turn.number() as u32, ply.turn.is_second())
                    }
                    (None, _) => None,
                })
            }
            Visit::Other(token) => {
                match token.kind {
                    Kind::Number { .. } => number = Some(token.span),
                    Kind::Glyph(_) | Kind::Escape => due = due.max(Numbered::Maybe),
                    _ => due = Numbered::Always,
                }
                other_token(game, token)
            }
            Visit::SetUp(..) => None,
        };
    });
    first
}

fn other_token(game: Game<'_>, token: &Token) -> Departures {
    match token.kind {
        Kind::Glyph(Some(number)) => should_be(game, token.span, &format!("${number}")),
        Kind::Result(score) => should_be(game, token.span, score.terminator()),
        Kind::Number { .. } | Kind::Open | Kind::Close => None,
        Kind::Comment | Kind::LineComment | Kind::Escape => None,
        _ => out_of_place(game, token),
    }
}
