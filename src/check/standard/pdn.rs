//! The PDN 3.0 grammar for writing, and its nine restrictions.

use super::departure::{Departures, out_of_place, should_be};
use crate::model::message::Departure;
use crate::model::{Game, Kind, KnownTag, Score, Token};
use crate::read::game_type;
use crate::replay::{Board, Move, Replay, Visit};
use crate::rules::draughts::Style;

pub fn departure(game: Game<'_>, replay: &Replay, is_valid: bool) -> Departures {
    let previous = [None].into_iter().chain(game.tokens.iter().map(Some));
    (game.tokens.iter().zip(previous).find_map(|(token, last)| grammar(game, token, last)))
        .or_else(|| is_valid.then(|| moves(game, replay))?)
        .or_else(|| result(game, replay))
}

fn grammar(game: Game<'_>, token: &Token, previous: Option<&Token>) -> Departures {
    let text = game.slice(token.span);
    let is_standard = match token.kind {
        Kind::Number { .. } => matches!(text.trim_start_matches(char::is_numeric), "." | "..."),
        Kind::Draughts(_) | Kind::Chess(_) => true,
        Kind::Glyph(_) if text.starts_with(['!', '?', '(']) => {
            let is_attached = previous
                .is_some_and(|last| last.kind.is_move() && last.span.end == token.span.start);
            return Some((token.span, Departure::DetachedMark)).filter(|_| !is_attached);
        }
        Kind::Glyph(Some(number)) => return should_be(game, token.span, &format!("${number}")),
        Kind::Result(_) | Kind::ResultInWords(_) => return should_be(game, token.span, "*"),
        Kind::Close if previous.is_some_and(|last| last.kind == Kind::Open) => {
            return Some((token.span, Departure::EmptyVariation));
        }
        Kind::LineComment => text.starts_with('%'),
        Kind::Comment | Kind::Escape | Kind::Open | Kind::Close | Kind::SetUp => true,
        _ => false,
    };
    if is_standard { None } else { out_of_place(game, token) }
}

/// The squares and the capture sign of the GameType, and a full path only where it is needed.
fn moves(game: Game<'_>, replay: &Replay) -> Departures {
    let game_type = game.known(KnownTag::GameType).and_then(|(_, value)| game_type::parse(value));
    let mut first = None;
    replay.each_token(game, |visit| {
        if let (None, Visit::Move(ply)) = (&first, visit)
            && let (Board::Draughts(rules, position), Move::Draughts(played)) =
                (ply.before, ply.step.played)
        {
            let span = game.tokens[ply.step.token as usize].span;
            let is_lettered = match game_type {
                Some(tagged) => {
                    tagged.details.map_or(rules.own_style().is_lettered, |d| d.is_lettered)
                }
                None => !game.slice(span).starts_with(|c: char| c.is_ascii_digit()),
            };
            let standard =
                rules.spelled(position, played, Style { is_lettered, full_paths: false });
            let may_also_be = |other: String| game.slice(span) == other;
            // The grammar has `a3b4`, and Thai captures have a dash in the table of game types.
            let is_right = is_lettered
                && standard.len() == 5
                && may_also_be(standard.replace(['-', 'x', ':'], ""))
                || rules.captures_with_dash() && may_also_be(standard.replace('x', "-"));
            first = should_be(game, span, &standard).filter(|_| !is_right);
        }
    });
    first
}

fn result(game: Game<'_>, replay: &Replay) -> Departures {
    let Some(Board::Draughts(rules, _)) = &replay.start else { return None };
    let (tag, value) = game.known(KnownTag::Result)?;
    let scores = [Score::Open, Score::First, Score::Second, Score::Draw, Score::Neither];
    let is_either =
        scores.iter().any(|score| [score.text(), score.two_point_text()].contains(&value));
    let own = |score: Score| {
        if rules.scores_two_points() { score.two_point_text() } else { score.text() }
    };
    let is_right = match game.known(KnownTag::GameType) {
        _ if game.find_tag("ResultFormat").is_some() => true,
        Some(_) => scores.map(own).contains(&value),
        None => is_either,
    };
    let departure = Departure::Scoring { win: own(Score::First), draw: own(Score::Draw) };
    (!is_right).then_some((tag.value, departure))
}
