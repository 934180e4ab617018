//! `tag-value`: a tag that says what cannot be so.

use shakmaty::Color;

use crate::model::{Code, Finding, Findings, Game, excerpt};
use crate::read::date;
use crate::replay::Replay;

/// What sites and collections write for a player whose name is not known.
const NOBODY: [&str; 6] = ["anonymous", "nn", "n.n.", "unknown", "-", "bye"];

pub fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    for &tag in &game.tags {
        let (name, value) = (game.slice(tag.name), game.slice(tag.value).trim());
        let fault = match name {
            _ if matches!(value, "" | "?" | "-") => continue,
            "Date" | "UTCDate" | "EventDate" if !date::could_exist(value) => {
                "is no date that exists".to_owned()
            }
            "WhiteElo" | "BlackElo" | "WhiteRating" | "BlackRating" if !is_rating(value) => {
                "is no rating".to_owned()
            }
            "ECO" if !replay.is_draughts() && !is_eco(value) => "is no ECO code".to_owned(),
            "PlyCount" if replay.is_complete && value.parse() != Ok(replay.steps.len()) => {
                format!("differs from the count of plies, which is {}", replay.steps.len())
            }
            "Black" if has_one_player(game, replay) => "names White's player too".to_owned(),
            _ => continue,
        };
        let message = format!("the {name} tag, \"{}\", {fault}", excerpt(value));
        findings.push(Finding::new(Code::TagValue, tag.span, message));
    }
}

fn is_rating(value: &str) -> bool {
    // Zero stands for unrated, and Lichess marks a provisional rating with `?`.
    value.trim_end_matches('?').parse::<u16>().is_ok_and(|rating| rating < 5000)
}

/// Scid and others add a finer division, as in `B90a` or `C42/07`.
fn is_eco(value: &str) -> bool {
    match value.as_bytes() {
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', rest @ ..] => {
            matches!(rest.first(), None | Some(b'a'..=b'z' | b'/'))
        }
        _ => false,
    }
}

fn has_one_player(game: Game<'_>, replay: &Replay) -> bool {
    let [white, black] = Color::ALL
        .map(|side| game.player(side, replay.first_mover).map(|name| name.to_lowercase()));
    white == black && white.is_some_and(|name| !NOBODY.contains(&name.as_str()))
}
