//! Who scored what against whom: by opponent in a round robin, and by round in a Swiss.

use std::collections::BTreeSet;

use crate::model::message::Label;
use crate::model::{Locale, Words};
use crate::stats::event::{Encounter, Tournament};
use crate::stats::ranking::{Ranking, Standing, System};

const MAX_COLUMNS: usize = 40;
/// A cell of more games than this holds their sum.
const MAX_LISTED: usize = 6;

/// A heading and a cell for each player. There is none for a match, or where it would be too wide.
pub fn columns(ranking: &Ranking<'_>, locale: Locale) -> Vec<(String, Vec<String>)> {
    let Ranking { event, standings, system, .. } = ranking;
    let column = |heading: String, cell: &dyn Fn(&Standing<'_>) -> String| {
        (heading, standings.iter().map(cell).collect())
    };
    if *system == System::RoundRobin && standings.len() <= MAX_COLUMNS {
        let opponents = standings.iter().zip(1usize..);
        return opponents
            .map(|(other, row)| column(row.to_string(), &|own| against(event, own, other.player)))
            .collect();
    }
    let rounds: Option<BTreeSet<_>> =
        event.meetings.iter().map(|game| game.play.round_number()).collect();
    let rounds = rounds.filter(|rounds| *system != System::Match && rounds.len() <= MAX_COLUMNS);
    let mut rows = vec![0; standings.len()];
    standings.iter().zip(1..).for_each(|(own, row)| rows[own.player] = row);
    let rounds = rounds.into_iter().flatten();
    rounds
        .map(|round| {
            column(Label::Round { number: round }.say(locale), &|own| {
                in_round(event, own, round, &rows, locale)
            })
        })
        .collect()
}

fn against(event: &Tournament, own: &Standing<'_>, other: usize) -> String {
    let games =
        own.meetings.iter().filter(|game| game.players[!game.side_of(own.player)] == Some(other));
    if own.player == other {
        "×".to_owned()
    } else if games.clone().count() <= MAX_LISTED {
        games.map(|game| sign(event, game, own.player)).collect()
    } else {
        let scores = games.filter_map(|game| game.play.score(game.side_of(own.player)));
        let points = |halves: u64| halves as f64 * event.half();
        format!("{}/{}", points(scores.clone().sum()), points(2 * scores.count() as u64))
    }
}

/// `12w½` is a draw with White against the player in row 12.
fn in_round(
    event: &Tournament,
    own: &Standing<'_>,
    round: usize,
    rows: &[usize],
    locale: Locale,
) -> String {
    let games = own.meetings.iter().filter(|game| game.play.round_number() == Some(round));
    let cells = games.map(|game| {
        let (side, sign) = (game.side_of(own.player), sign(event, game, own.player));
        match game.players[!side] {
            Some(opponent) => format!(
                "{}{}{sign}",
                rows[opponent],
                side.fold_wb(Label::AsWhite, Label::AsBlack).said(locale)
            ),
            None => format!("{}{sign}", Label::Bye.said(locale)),
        }
    });
    cells.collect::<Vec<_>>().join(" ")
}

fn sign(event: &Tournament, game: &Encounter, player: usize) -> char {
    let signs = match () {
        () if game.play.is_forfeit && !game.is_bye() => ['-', '=', '+'],
        () if event.has_two_points => ['0', '1', '2'],
        () => ['0', '½', '1'],
    };
    game.play.score(game.side_of(player)).map_or('*', |halves| signs[halves as usize])
}
