//! `tag-value`: a tag that says what cannot be so.

use shakmaty::Color;

use crate::model::message::Problem;
use crate::model::{Findings, Game, excerpt};
use crate::read::date;
use crate::replay::Replay;

/// What sites and collections write for a player whose name is not known.
const NOBODY: [&str; 6] = ["anonymous", "nn", "n.n.", "unknown", "-", "bye"];

pub fn check(game: Game<'_>, replay: &Replay, findings: &mut Findings) {
    for &tag in &game.tags {
        let (name, value) = (game.slice(tag.name), game.slice(tag.value).trim());
        let (own_name, quoted) = (|| name.to_owned(), || excerpt(value));
        let plies = replay.steps.len();
        let problem = match name {
            _ if matches!(value, "" | "?" | "-") => continue,
            "Date" | "UTCDate" | "EventDate" if !date::could_exist(value) => {
                Problem::NoDate { name: own_name(), value: quoted() }
            }
            "WhiteElo" | "BlackElo" | "WhiteRating" | "BlackRating" if !is_rating(value) => {
                Problem::NoRating { name: own_name(), value: quoted() }
            }
            "ECO" if !replay.is_draughts() && !is_eco(value) => Problem::NoEco { value: quoted() },
            "PlyCount" if replay.is_complete && value.parse() != Ok(plies) => {
                Problem::WrongPlyCount { value: quoted(), plies }
            }
            "Black" if has_one_player(game, replay) => Problem::OnePlayer { value: quoted() },
            _ => continue,
        };
        findings.add(tag.span, problem);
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
