//! Puts evaluations, glyphs and better lines between a record's own tokens, which stay as they are.

use shakmaty::Color;

use super::Review;
use crate::field::{Judgement, Plies};
use crate::mend::NotationStyle;
use crate::model::{Game, Kind, Span, Token};
use crate::read::evaluation::EvaluationStyle;
use crate::read::{commands, glyph};
use crate::replay::{Board, Move, Turn};

const WIDTH: usize = 79;

/// What is added behind a token, and in front of it.
#[derive(Clone, Default)]
struct Additions {
    before: Vec<String>,
    attached: &'static str,
    after: Vec<String>,
    /// For a comment that loses its evaluation.
    replacement: Option<String>,
}

fn variation(start: &Board, turn: Turn, line: &[Move], style: &NotationStyle) -> Vec<String> {
    let (mut board, mut words) = (start.clone(), Vec::new());
    for (&played, index) in line.iter().zip(0..) {
        let (Some(position), Move::Chess(own), turn) =
            (board.as_chess(), played, turn.after(index))
        else {
            break;
        };
        let number = match (turn.is_second(), index) {
            (false, _) => format!("{}. ", turn.number()),
            (true, 0) => format!("{}... ", turn.number()),
            (true, _) => String::new(),
        };
        let (open, close) = (
            if index == 0 { "(" } else { "" },
            if index as usize + 1 == line.len() { ")" } else { "" },
        );
        words.push(format!("{open}{number}{}{close}", style.spell(position, own)));
        board.play(played);
    }
    words
}

fn is_move_glyph(token: &Token) -> bool {
    matches!(token.kind, Kind::Glyph(Some(number)) if glyph::is_about_move(number))
}

/// The changes to the record, in order. Their spans count from its start.
pub fn edits(plies: &Plies<'_>, review: &Review) -> Vec<(Span, String)> {
    let (game, replay) = (plies.subject.game, &plies.subject.judge.replay);
    let Some(Board::Chess(rules, _)) = &replay.start else { return Vec::new() };
    let (style, mut added) = (
        NotationStyle::from_game(game, rules.language),
        vec![Additions::default(); game.tokens.len()],
    );
    let has_numbered_glyphs = game
        .tokens
        .iter()
        .any(|token| is_move_glyph(token) && game.slice(token.span).starts_with('$'));
    if review.replaces {
        for (index, token) in game.line_from(0).filter(|(_, token)| token.kind == Kind::Comment) {
            let rest = commands::without(game.words_of(token), |command| command.name == "eval");
            added[index].replacement = (rest != game.words_of(token)).then(|| {
                if rest.trim().is_empty() { String::new() } else { format!("{{{}}}", rest.trim()) }
            });
        }
    }
    // Pawns would be misread beside whole numbers of centipawns.
    let figures = if review.replaces { EvaluationStyle::default() } else { plies.style() };
    let new = |index: usize| {
        let stop = &review.stops[index];
        let mover = if index == 0 { Color::White } else { !stop.board.turn() };
        let value = figures.spelled(stop.evaluation.filter(|_| stop.is_new)?, mover);
        Some(format!("{{[%eval {value}]}}"))
    };
    let first = game
        .line_from(0)
        .find(|(_, token)| token.kind.is_move() || matches!(token.kind, Kind::Number { .. }));
    first.into_iter().for_each(|(index, _)| added[index].before.extend(new(0)));
    plies.find(|ply| {
        let (own, step) = (&review.stops[ply.index], ply.ply.step);
        let glyphs = game.tokens[step.last as usize + 1..]
            .iter()
            .take_while(|token| matches!(token.kind, Kind::Glyph(_)));
        let end = step.last as usize + glyphs.clone().count();
        let judgement = own
            .error
            .as_ref()
            .map(|&(judgement, _)| judgement)
            .filter(|_| !glyphs.clone().any(is_move_glyph));
        match has_numbered_glyphs || end > step.last as usize {
            true => added[end].after.extend(judgement.map(|own| format!("${}", own.glyph()))),
            false => added[end].attached = judgement.map_or("", Judgement::sign),
        }
        added[end].after.extend(new(ply.index + 1));
        // Behind the move's comments, which would otherwise speak of the variation.
        let notes =
            game.tokens[end + 1..].iter().take_while(|token| token.kind == Kind::Comment).count();
        if let Some((_, line)) = own.error.as_ref().filter(|(_, line)| {
            ply.better_line().next().is_none_or(|known| known.played != line[0])
        }) {
            added[end + notes].after.extend(variation(&own.board, ply.ply.turn, line, &style));
        }
        let is_interrupted = ply.index > 0
            && (review.stops[ply.index].is_new || review.stops[ply.index - 1].error.is_some());
        let has_number = (step.token as usize).checked_sub(1).is_some_and(|index| {
            matches!(game.tokens[index].kind, Kind::Number { .. } | Kind::Filler)
        });
        if is_interrupted && ply.ply.turn.is_second() && !has_number && !game.is_bare {
            added[step.token as usize].before.push(format!("{}...", ply.ply.turn.number()));
        }
        None::<()>
    });
    lay_out(game, added)
}

/// Fills the lines anew. Paragraphs stay, and so do the ends of lines that have a meaning.
fn lay_out(game: Game<'_>, added: Vec<Additions>) -> Vec<(Span, String)> {
    let (mut edits, mut column, line_end) = (Vec::new(), 0, game.line_ending());
    let mut edit = |start: u32, end: u32, text: String| {
        edits.push((Span { start: start - game.span.start, end: end - game.span.start }, text))
    };
    let width = |text: &str| text.lines().next().unwrap_or("").chars().count();
    let gap = |column: &mut usize, length: usize| {
        let is_full = *column + 1 + length > WIDTH;
        *column = if is_full { 0 } else { *column + 1 };
        if is_full { line_end } else { " " }
    };
    let advance = |column: &mut usize, text: &str| {
        *column =
            text.rsplit_once(['\n', '\r']).map_or(*column + width(text), |(_, last)| width(last))
    };
    let mut previous = None::<&Token>;
    for (index, (token, own)) in game.tokens.iter().zip(&added).enumerate() {
        let (start, text) = (
            previous.map_or(token.span.start, |previous| previous.span.end),
            own.replacement.as_deref().unwrap_or(game.slice(token.span)),
        );
        let space = &game.text[start as usize..token.span.start as usize];
        let is_line = |token: &Token| matches!(token.kind, Kind::LineComment | Kind::Escape);
        let is_free = !space.is_empty()
            && space.trim().is_empty()
            && space.matches(line_end).count() < 2
            && !is_line(token)
            && !previous.is_some_and(is_line);
        // A number stays on the line of its move.
        let follower = game
            .tokens
            .get(index + 1)
            .filter(|_| matches!(token.kind, Kind::Number { .. }))
            .map_or(0, |next| 1 + width(game.slice(next.span)));
        let length = own.before.iter().map(|word| 1 + width(word)).sum::<usize>()
            + width(text)
            + own.attached.len()
            + follower;
        let mut lead = match is_free {
            _ if is_free && text.is_empty() => "",
            true => gap(&mut column, length),
            false => {
                advance(&mut column, space);
                space
            }
        }
        .to_owned();
        for word in &own.before {
            lead.extend([word, " "]);
            column += width(word) + 1;
        }
        edit(start, token.span.start, lead);
        own.replacement
            .iter()
            .for_each(|text| edit(token.span.start, token.span.end, text.clone()));
        advance(&mut column, text);
        let mut tail = own.attached.to_owned();
        column += tail.len();
        for word in &own.after {
            tail.extend([gap(&mut column, width(word)), word]);
            column += width(word);
        }
        edit(token.span.end, token.span.end, tail);
        previous = Some(token);
    }
    edits
}
