//! Standings in JSON.

use serde::Serialize;
use serde::ser::Serializer;

use super::figures::{self, Figure};
use crate::field::Cell;
use crate::stats::standings::{MatchElo, Ranking, Standing, Tournament, TournamentSystem};

#[derive(Serialize)]
struct EventRecord<'a> {
    event: &'a str,
    section: Option<&'a str>,
    system: &'static str,
    win: f64,
    tiebreaks: Vec<&'static str>,
    rules: &'static str,
    games: u64,
    unfinished: u64,
    repeated: u64,
    left_out: u64,
    invalid: u64,
    players_lacking_games: usize,
    #[serde(flatten)]
    rows: Rows<'a>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    duel: Option<&'a MatchElo<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Rows<'a> {
    Players(Vec<Row<'a>>),
    Teams(Vec<Row<'a>>),
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    figures: Figures<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<GameRecord<'a>>>,
}

#[derive(Serialize)]
struct GameRecord<'a> {
    round: Option<&'a str>,
    opponent: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
    score: Option<f64>,
    /// Of the team and of its opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_points: Option<[f64; 2]>,
    forfeit: bool,
}

struct Figures<'a>(&'a [Figure], &'a Ranking<'a>, &'a Standing<'a>);

impl Serialize for Figures<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|figure| {
            let value = match figure.value(self.1, self.2) {
                Cell::Text(text) => text.into(),
                Cell::Integer(number) => number.into(),
                Cell::Real(number) => number.into(),
                _ => serde_json::Value::Null,
            };
            (&figure.name, value)
        }))
    }
}

fn results<'a>(event: &'a Tournament, own: &Standing<'a>) -> Vec<GameRecord<'a>> {
    let games = own.meetings.iter().map(|&meeting| {
        let (side, play) = (meeting.side_of(own.player), &meeting.play);
        let on_boards =
            meeting.boards.as_ref().map(|boards| [boards.points[side], boards.points[!side]]);
        GameRecord {
            round: Some(&*play.round).filter(|round| !round.is_empty()),
            opponent: meeting.players[!side].map(|opponent| &*event.names[opponent]),
            colour: (!event.is_of_teams).then_some(side.fold_wb("white", "black")),
            score: play.score(side).map(|halves| halves as f64 * event.half()),
            game_points: on_boards
                .map(|both| both.map(|halves| halves as f64 * event.half_of_game())),
            forfeit: play.is_forfeit,
        }
    });
    games.collect()
}

pub fn json(ranking: &Ranking<'_>) -> serde_json::Result<String> {
    let (event, figures) = (ranking.event, figures::of_event(ranking));
    let has_results = ranking.system != TournamentSystem::Match || event.is_of_teams;
    let row = |own| Row {
        figures: Figures(&figures, ranking, own),
        results: has_results.then(|| results(event, own)),
    };
    let rows = ranking.standings.iter().map(row).collect();
    serde_json::to_string_pretty(&EventRecord {
        event: &event.name,
        section: event.section.as_deref(),
        system: ranking.system.name(),
        win: 2.0 * event.half(),
        tiebreaks: ranking.tiebreaks.iter().map(|tiebreak| tiebreak.name()).collect(),
        rules: ranking.rules.name(),
        games: event.games(),
        unfinished: event.unfinished(),
        repeated: event.repeated,
        left_out: event.left_out,
        invalid: event.invalid,
        players_lacking_games: ranking.players_lacking_games(),
        rows: if event.is_of_teams { Rows::Teams(rows) } else { Rows::Players(rows) },
        duel: ranking.duel.as_ref(),
    })
}
