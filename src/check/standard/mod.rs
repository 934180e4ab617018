//! `not-standard`: the first place where a game departs from PGN export format or PDN 3.0.

mod departure;
mod layout;
mod pdn;
mod pgn;

pub use pgn::ROSTER;

use crate::model::message::{Departure, Problem};
use crate::model::{Code, Findings, Game, Kind, Token};
use crate::read::date;
use crate::replay::Replay;

use departure::Departures;

pub fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    let own = if replay.is_draughts() { pdn::departure } else { pgn::departure };
    let departure = tag_form(game, findings)
        .or_else(|| own(game, replay, !findings.has_errors()))
        .or_else(|| idle_number(game))
        .or_else(|| date_form(game));
    match departure {
        Some((span, departure)) if replay.is_draughts() => {
            findings.add(span, Problem::NotPdn { departure })
        }
        Some((span, departure)) => findings.add(span, Problem::NotPgn { departure }),
        None => {}
    }
}

fn tag_form(game: Game<'_>, findings: &Findings) -> Departures {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    if let Some(tag) = game.tags.iter().find(|tag| !is_name(game.slice(tag.name))) {
        return Some((tag.name, Departure::TagName));
    }
    let flawed = findings.list.iter().find(|finding| finding.code == Code::BadTag)?;
    Some((flawed.span, Departure::FlawedTag))
}

fn date_form(game: Game<'_>) -> Departures {
    let tag = game.find_tag("Date").filter(|tag| !date::is_standard(game.slice(tag.value)))?;
    Some((tag.value, Departure::DateForm))
}

fn idle_number(game: Game<'_>) -> Departures {
    let is_idle = |pair: &&[Token]| {
        matches!(pair[0].kind, Kind::Number { .. })
            && matches!(pair[1].kind, Kind::Number { .. } | Kind::Result(_) | Kind::Close)
    };
    Some((game.tokens.windows(2).find(is_idle)?[0].span, Departure::IdleNumber))
}
