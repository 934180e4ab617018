//! The columns of a table.

use crate::field::{Cell, Type};
use crate::stats::standings::{MatchElo, Method, Ranking, Standing, Tiebreak};

type Getter = for<'a> fn(&Ranking<'a>, &Standing<'a>) -> Cell<'a>;

pub struct Figure {
    pub name: String,
    pub kind: Type,
    source: Source,
}

enum Source {
    Own(Getter),
    Tiebreak(Tiebreak),
}

impl Figure {
    pub fn value<'a>(&self, ranking: &Ranking<'a>, own: &Standing<'a>) -> Cell<'a> {
        match self.source {
            Source::Own(getter) => getter(ranking, own),
            Source::Tiebreak(tiebreak) => {
                let mut values = ranking.tiebreaks.iter().zip(&own.tiebreaks);
                let value =
                    values.find(|&(&name, _)| name == tiebreak).and_then(|(_, &value)| value);
                if tiebreak.is_whole() {
                    Cell::integer(value.map(|value| value as i64))
                } else {
                    real(value)
                }
            }
        }
    }
}

fn count(value: u64) -> Cell<'static> {
    Cell::integer(Some(value))
}

fn real(value: Option<f64>) -> Cell<'static> {
    value.map_or(Cell::Null, Cell::Real)
}

fn name<'a>(ranking: &Ranking<'a>, own: &Standing<'a>) -> Cell<'a> {
    Cell::Text(&ranking.event.names[own.player])
}

fn points<'a>(ranking: &Ranking<'a>, own: &Standing<'a>) -> Cell<'a> {
    Cell::Real(own.points as f64 * ranking.event.half())
}

/// Only in the row of the player from whose side the match is seen.
fn of_match<'a>(
    ranking: &Ranking<'a>,
    own: &Standing<'a>,
    value: fn(&MatchElo<'a>) -> Cell<'a>,
) -> Cell<'a> {
    let duel =
        ranking.duel.as_ref().filter(|duel| duel.player == &*ranking.event.names[own.player]);
    duel.map_or(Cell::Null, value)
}

type Definition = (&'static str, Type, Getter);

const OF_PLAYER: &[Definition] = &[
    ("rank", Type::Integer, |_, own| count(own.rank as u64)),
    ("player", Type::Text, name),
    ("rating", Type::Integer, |_, own| Cell::integer(own.rating)),
    ("points", Type::Real, points),
    ("games", Type::Integer, |_, own| count(own.score.games())),
];

const OF_TEAM: &[Definition] = &[
    ("rank", Type::Integer, |_, own| count(own.rank as u64)),
    ("team", Type::Text, name),
    ("match_points", Type::Real, points),
    ("game_points", Type::Real, |all, own| {
        Cell::Real(own.game_points as f64 * all.event.half_of_game())
    }),
    ("matches", Type::Integer, |_, own| count(own.score.games())),
];

const OF_BOTH: &[Definition] = &[
    ("wins", Type::Integer, |_, own| count(own.score.wins)),
    ("draws", Type::Integer, |_, own| count(own.score.draws)),
    ("losses", Type::Integer, |_, own| count(own.score.losses)),
    ("sonneborn_berger", Type::Real, |_, own| real(own.sonneborn_berger)),
    ("buchholz", Type::Real, |_, own| real(own.buchholz)),
];

const PLAYER_DETAILS: &[Definition] = &[
    ("performance", Type::Integer, |_, own| Cell::integer(own.performance())),
    ("forfeits", Type::Integer, |_, own| count(own.forfeits)),
    ("byes", Type::Integer, |_, own| count(own.byes)),
    ("crashes", Type::Integer, |_, own| count(own.crashes)),
    ("time_losses", Type::Integer, |_, own| count(own.time_losses)),
];

const RATING: &[Definition] = &[
    ("elo", Type::Real, |all, own| real(all.rating(own).and_then(|rating| rating.elo))),
    ("margin", Type::Real, |all, own| real(all.rating(own).and_then(|rating| rating.margin))),
    ("group", Type::Integer, |all, own| {
        Cell::integer(all.rating(own).and_then(|rating| Some(rating.group? as u64)))
    }),
];

const MATCH: &[Definition] = &[
    ("elo", Type::Real, |all, own| of_match(all, own, |duel| real(duel.estimate.elo))),
    ("margin", Type::Real, |all, own| of_match(all, own, |duel| real(duel.estimate.margin))),
    ("los", Type::Real, |all, own| of_match(all, own, |duel| real(duel.estimate.los))),
    ("nelo", Type::Real, |all, own| of_match(all, own, |duel| real(duel.estimate.nelo))),
    ("nelo_margin", Type::Real, |all, own| {
        of_match(all, own, |duel| real(duel.estimate.nelo_margin))
    }),
    ("pairs", Type::Integer, |all, own| of_match(all, own, |duel| count(duel.pairs.iter().sum()))),
    ("unpaired", Type::Integer, |all, own| of_match(all, own, |duel| count(duel.unpaired))),
];

const SPRT: &[Definition] = &[
    ("llr", Type::Real, |all, own| {
        of_match(all, own, |duel| real(duel.sprt.as_ref().map(|test| test.llr)))
    }),
    ("lower_bound", Type::Real, |all, own| {
        of_match(all, own, |duel| real(duel.sprt.as_ref().map(|test| test.bounds[0])))
    }),
    ("upper_bound", Type::Real, |all, own| {
        of_match(all, own, |duel| real(duel.sprt.as_ref().map(|test| test.bounds[1])))
    }),
    ("verdict", Type::Text, |all, own| {
        of_match(all, own, |duel| Cell::text(duel.sprt.as_ref().map(|test| test.verdict.name())))
    }),
];

pub fn column_name(tiebreak: Tiebreak) -> String {
    tiebreak.name().replace('-', "_")
}

fn defined(definitions: &[Definition]) -> impl Iterator<Item = Figure> {
    definitions.iter().map(|&(name, kind, getter)| Figure {
        name: name.to_owned(),
        kind,
        source: Source::Own(getter),
    })
}

fn figures(is_of_teams: bool, tiebreaks: &[Tiebreak], is_rated: bool) -> Vec<Figure> {
    let parts =
        if is_of_teams { [OF_TEAM, OF_BOTH, &[]] } else { [OF_PLAYER, OF_BOTH, PLAYER_DETAILS] };
    let mut figures: Vec<_> = parts.into_iter().flat_map(defined).collect();
    for &tiebreak in tiebreaks {
        let (name, kind) =
            (column_name(tiebreak), if tiebreak.is_whole() { Type::Integer } else { Type::Real });
        if figures.iter().all(|known| known.name != name) {
            figures.push(Figure { name, kind, source: Source::Tiebreak(tiebreak) });
        }
    }
    figures.extend(defined(RATING).filter(|_| is_rated));
    figures
}

pub fn of_event(ranking: &Ranking<'_>) -> Vec<Figure> {
    figures(ranking.event.is_of_teams, &ranking.tiebreaks, ranking.ratings.is_some())
}

/// Rows have the same columns for every event, and no other place for the figures of a match.
pub fn of_rows(method: &Method) -> Vec<Figure> {
    let mut figures = figures(method.is_of_teams, &method.tiebreaks, method.has_ratings);
    figures.extend(defined(MATCH).filter(|_| method.is_about_match()));
    figures.extend(defined(SPRT).filter(|_| method.sprt.is_some()));
    figures
}
