//! `not-standard`: the first place where a game departs from PGN export format or PDN 3.0.

mod layout;
mod pdn;
mod pgn;

pub use pgn::ROSTER;

use crate::model::{Code, Finding, Findings, Game, Kind, Span, Token, excerpt};
use crate::read::date;
use crate::replay::Replay;

type Departure = (Span, String);

pub fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    let (standard, own): (_, fn(Game<'_>, &Replay, bool) -> _) = match replay.is_draughts() {
        true => ("PDN 3.0", pdn::departure),
        false => ("PGN export format", pgn::departure),
    };
    let departure = tag_form(game, findings)
        .or_else(|| own(game, replay, !findings.has_errors()))
        .or_else(|| idle_number(game))
        .or_else(|| date_form(game));
    if let Some((span, reason)) = departure {
        findings.push(Finding::new(Code::NotStandard, span, format!("not {standard}: {reason}")));
    }
}

fn because(span: Span, reason: &str) -> Option<Departure> {
    Some((span, reason.to_owned()))
}

fn tag_form(game: Game<'_>, findings: &Findings) -> Option<Departure> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    if let Some(tag) = game.tags.iter().find(|tag| !is_name(game.slice(tag.name))) {
        return because(tag.name, "a tag name has a capital, and then Latin letters, digits and _");
    }
    let flawed = findings.list.iter().find(|finding| finding.code == Code::BadTag)?;
    because(flawed.span, "a tag is not well formed")
}

fn date_form(game: Game<'_>) -> Option<Departure> {
    let tag = game.find_tag("Date").filter(|tag| !date::is_standard(game.slice(tag.value)))?;
    because(tag.value, "a date is written YYYY.MM.DD, with ? for what is not known")
}

fn idle_number(game: Game<'_>) -> Option<Departure> {
    let is_idle = |pair: &&[Token]| {
        matches!(pair[0].kind, Kind::Number { .. })
            && matches!(pair[1].kind, Kind::Number { .. } | Kind::Result(_) | Kind::Close)
    };
    because(game.tokens.windows(2).find(is_idle)?[0].span, "no move follows this number")
}

fn should_be(game: Game<'_>, span: Span, standard: &str) -> Option<Departure> {
    (game.slice(span) != standard)
        .then(|| (span, format!("{} should be {standard}", excerpt(game.slice(span)))))
}

fn out_of_place(game: Game<'_>, token: &Token) -> Option<Departure> {
    Some((token.span, format!("{} has no place in it", excerpt(game.slice(token.span)))))
}

fn number_form(game: Game<'_>, span: Span, value: u32, ellipsis: bool) -> Option<Departure> {
    should_be(game, span, &format!("{value}{}", if ellipsis { "..." } else { "." }))
}
