//! Standings for programs.

use std::io;

use serde::Serialize;
use serde::ser::Serializer;

use crate::field::{Cell, Column, Type};
use crate::render::rows::RowWriter;
use crate::stats::event::Tournament;
use crate::stats::match_elo::MatchElo;
use crate::stats::ranking::{Ranking, Standing, System};

pub(super) type StandingFigure =
    (&'static str, for<'a> fn(&'a Tournament, &Standing<'_>) -> Cell<'a>);

fn count(value: u64) -> Cell<'static> {
    Cell::integer(Some(value))
}

pub(super) const FIGURES: &[StandingFigure] = &[
    ("rank", |_, own| count(own.rank as u64)),
    ("player", |event, own| Cell::Text(&event.names[own.player])),
    ("rating", |_, own| Cell::integer(own.rating)),
    ("points", |event, own| Cell::Real(own.points as f64 * event.half())),
    ("games", |_, own| count(own.score.games())),
    ("wins", |_, own| count(own.score.wins)),
    ("draws", |_, own| count(own.score.draws)),
    ("losses", |_, own| count(own.score.losses)),
    ("sonneborn_berger", |event, own| {
        Cell::Real(own.sonneborn_berger as f64 * event.half().powi(2))
    }),
    ("buchholz", |event, own| Cell::Real(own.buchholz as f64 * event.half())),
    ("performance", |_, own| Cell::integer(own.performance())),
    ("forfeits", |_, own| count(own.forfeits)),
    ("byes", |_, own| count(own.byes)),
    ("crashes", |_, own| count(own.crashes)),
    ("time_losses", |_, own| count(own.time_losses)),
];

pub fn columns() -> Vec<Column> {
    let kind = |name| match name {
        "event" | "section" | "player" => Type::Text,
        "points" | "sonneborn_berger" | "buchholz" => Type::Real,
        _ => Type::Integer,
    };
    let names = ["event", "section"].into_iter().chain(FIGURES.iter().map(|&(name, _)| name));
    names.map(|name| Column::new(name, kind(name))).collect()
}

pub fn write_rows(
    Ranking { event, standings, .. }: &Ranking<'_>,
    writer: &mut RowWriter,
) -> io::Result<()> {
    standings.iter().try_for_each(|own| {
        let of_event = [Cell::Text(&event.name), Cell::text(event.section.as_deref())];
        writer.push(of_event.into_iter().chain(FIGURES.iter().map(|(_, value)| value(event, own))))
    })
}

#[derive(Serialize)]
struct EventRecord<'a> {
    event: &'a str,
    section: Option<&'a str>,
    system: &'static str,
    win: f64,
    tiebreaks: Vec<&'static str>,
    games: usize,
    unfinished: usize,
    repeated: u64,
    players_lacking_games: usize,
    players: Vec<PlayerRecord<'a>>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    duel: Option<MatchElo<'a>>,
}

#[derive(Serialize)]
struct PlayerRecord<'a> {
    #[serde(flatten)]
    figures: Figures<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<Vec<GameRecord<'a>>>,
}

#[derive(Serialize)]
struct GameRecord<'a> {
    round: Option<&'a str>,
    opponent: Option<&'a str>,
    colour: &'static str,
    score: Option<f64>,
    forfeit: bool,
}

struct Figures<'a>(&'a Tournament, &'a Standing<'a>);

impl Serialize for Figures<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(FIGURES.iter().map(|(name, value)| {
            let value = match value(self.0, self.1) {
                Cell::Text(text) => text.into(),
                Cell::Integer(number) => number.into(),
                Cell::Real(number) => number.into(),
                _ => serde_json::Value::Null,
            };
            (name, value)
        }))
    }
}

fn results<'a>(event: &'a Tournament, own: &Standing<'a>) -> Vec<GameRecord<'a>> {
    let games = own.meetings.iter().map(|&meeting| {
        let (side, play) = (meeting.side_of(own.player), &meeting.play);
        GameRecord {
            round: Some(&*play.round).filter(|round| !round.is_empty()),
            opponent: meeting.players[!side].map(|opponent| &*event.names[opponent]),
            colour: side.fold_wb("white", "black"),
            score: play.score(side).map(|halves| halves as f64 * event.half()),
            forfeit: play.is_forfeit,
        }
    });
    games.collect()
}

pub fn json(
    ranking @ Ranking { event, system, tiebreaks, standings }: &Ranking<'_>,
) -> serde_json::Result<String> {
    let is_match = *system == System::Match;
    let player = |own| PlayerRecord {
        figures: Figures(event, own),
        results: (!is_match).then(|| results(event, own)),
    };
    serde_json::to_string_pretty(&EventRecord {
        event: &event.name,
        section: event.section.as_deref(),
        system: system.name(),
        win: 2.0 * event.half(),
        tiebreaks: tiebreaks.iter().map(|tiebreak| tiebreak.name()).collect(),
        games: event.games(),
        unfinished: event.unfinished(),
        repeated: event.repeated,
        players_lacking_games: ranking.players_lacking_games(),
        players: standings.iter().map(player).collect(),
        duel: is_match.then(|| MatchElo::from_event(event, standings[0].player)),
    })
}
