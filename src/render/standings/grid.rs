//! Who scored what against whom: by opponent in a round robin, and by round in a Swiss.

use std::collections::BTreeSet;

use crate::model::message::Label;
use crate::model::{Locale, Words};
use crate::stats::standings::{Encounter, Ranking, Standing, Tournament, TournamentSystem};

const MAX_COLUMNS: usize = 40;
/// A cell of more games than this holds their sum.
const MAX_LISTED: usize = 6;

/// It is empty for a match of two players, or where it would be too wide.
#[derive(Default)]
pub struct Grid {
    /// Each a heading, and a cell for each row.
    pub columns: Vec<(String, Vec<String>)>,
    pub key: Option<String>,
}

impl Grid {
    pub fn new(ranking: &Ranking<'_>, locale: Locale) -> Self {
        let Ranking { event, standings, system, duel, .. } = ranking;
        let column = |heading: String, cell: &dyn Fn(&Standing<'_>) -> String| {
            (heading, standings.iter().map(cell).collect())
        };
        let key = |of_players: Label, of_teams: Label| {
            let cells = if event.is_of_teams { of_teams } else { of_players };
            Some(format!("{} {}", cells.said(locale), Label::KeyToSigns.said(locale)))
        };
        if duel.is_some() {
            return Self::default();
        }
        if *system != TournamentSystem::Swiss && standings.len() <= MAX_COLUMNS {
            let opponents = standings.iter().zip(1usize..);
            let columns = opponents.map(|(other, row)| {
                column(row.to_string(), &|own| against(event, own, other.player))
            });
            return Self {
                columns: columns.collect(),
                key: key(Label::KeyToOpponents, Label::KeyToTeams),
            };
        }
        let rounds: Option<BTreeSet<_>> =
            event.meetings.iter().map(|game| game.play.round_number()).collect();
        let Some(rounds) = rounds
            .filter(|rounds| *system != TournamentSystem::Gauntlet && rounds.len() <= MAX_COLUMNS)
        else {
            return Self::default();
        };
        let mut rows = vec![0; standings.len()];
        standings.iter().zip(1..).for_each(|(own, row)| rows[own.player] = row);
        let columns = rounds.into_iter().map(|round| {
            column(Label::Round { number: round }.say(locale), &|own| {
                in_round(event, own, round, &rows, locale)
            })
        });
        let draw = if event.has_two_points { '1' } else { '½' };
        Self {
            columns: columns.collect(),
            key: key(Label::KeyToRounds { draw }, Label::KeyToTeamRounds),
        }
    }
}

fn against(event: &Tournament, own: &Standing<'_>, other: usize) -> String {
    let games =
        own.meetings.iter().filter(|game| game.players[!game.side_of(own.player)] == Some(other));
    if own.player == other {
        "×".to_owned()
    } else if event.is_of_teams {
        games.map(|game| sign(event, game, own.player)).collect::<Vec<_>>().join(" ")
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
            Some(opponent) if event.is_of_teams => format!("{}:{sign}", rows[opponent]),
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

fn sign(event: &Tournament, game: &Encounter, player: usize) -> String {
    let side = game.side_of(player);
    if let Some(boards) = game.boards.as_ref().filter(|_| !game.play.is_forfeit || game.is_bye()) {
        let points = match (boards.points[side], event.has_two_points) {
            (halves, true) => halves.to_string(),
            (1, false) => "½".to_owned(),
            (halves, false) => format!("{}{}", halves / 2, if halves % 2 == 1 { "½" } else { "" }),
        };
        return points + if boards.unfinished > 0 { "*" } else { "" };
    }
    let signs = match () {
        () if game.play.is_forfeit && !game.is_bye() => ['-', '=', '+'],
        () if event.has_two_points => ['0', '1', '2'],
        () => ['0', '½', '1'],
    };
    game.play.score(side).map_or('*', |halves| signs[halves as usize]).to_string()
}
