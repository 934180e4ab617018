//! Ends a line of play at its last legal move, and keeps the rest as a comment.

use crate::model::message::Label;
use crate::model::{Code, Edit, Findings, Game, Kind, Locale, Safety, Span, Words};

/// An edit for each line that a move breaks.
pub fn truncation(game: Game<'_>, findings: &Findings, locale: Locale) -> Vec<Edit> {
    let is_refusal = |code| matches!(code, Code::IllegalMove | Code::AmbiguousMove | Code::Syntax);
    let refusals =
        findings.list.iter().filter(|found| is_refusal(found.code) && found.ply.is_some());
    let tokens = refusals
        .filter_map(|found| game.tokens.binary_search_by_key(&found.span, |token| token.span).ok());
    tokens.map(|token| line_from(game, token, locale)).collect()
}

/// Makes a comment of the move at `token`, its number, and all that follows in its line.
pub fn line_from(game: Game<'_>, token: usize, locale: Locale) -> Edit {
    let tokens = &game.tokens[..];
    let is_lead = |index: &usize| matches!(tokens[*index].kind, Kind::Number { .. } | Kind::Filler);
    let mut first = (0..token).rev().take_while(is_lead).last().unwrap_or(token);
    let mut depth = 0;
    let is_inside = |index: &usize| {
        let kind = tokens[*index].kind;
        depth += i32::from(kind == Kind::Open) - i32::from(kind == Kind::Close);
        depth >= 0 && game.terminator != Some(tokens[*index])
    };
    let mut last = (token..tokens.len()).take_while(is_inside).last().unwrap_or(token);
    // A variation that is left with no move goes whole.
    let opening = (0..first).rfind(|&index| !tokens[index].kind.is_comment());
    if let Some(opening) = opening.filter(|&index| tokens[index].kind == Kind::Open) {
        let is_closed = tokens.get(last + 1).is_some_and(|next| next.kind == Kind::Close);
        (first, last) = (opening, last + usize::from(is_closed));
    }
    let span = Span { start: tokens[first].span.start, end: tokens[last].span.end };
    Edit {
        span,
        replacement: comment(Label::NotReplayed, game.slice(span), locale),
        safety: Safety::Unsafe,
    }
}

/// Whether mending left this comment.
pub fn has_written(comment: &str) -> bool {
    let labels = [Label::Written, Label::LeftOut, Label::NotReplayed];
    let is_label = |text| {
        Locale::ALL.iter().any(|&locale| labels.iter().any(|label| label.say(locale) == text))
    };
    comment.split_once(": ").is_some_and(|(label, _)| is_label(label))
}

/// Braces would end it, and a clock or an evaluation would count for the move before it.
pub fn comment(label: Label, written: &str, locale: Locale) -> String {
    let text = written.replace('{', "(").replace('}', ")").replace("[%", "[");
    format!("{{{}: {text}}}", label.said(locale))
}
