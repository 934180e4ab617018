//! What is said above and below a table.

use crate::model::message::{Count, Label, Noun, glossary};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::read::date::Date;
use crate::stats::standings::{
    MatchElo, Method, Ranking, Tiebreak, TiebreakRules, TournamentSystem,
};

/// A reason why a table may not be what its reader takes it for.
pub struct Doubt {
    /// The same for the same reason in any event.
    pub kind: usize,
    pub is_lack_of_games: bool,
    pub label: Label,
}

fn games(count: u64) -> Option<Count> {
    (count > 0).then_some(Count(count, Noun::Game))
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    const MOST: usize = 10;
    let mut names: Vec<_> = names.take(MOST + 1).map(printable).collect();
    names.get_mut(MOST).into_iter().for_each(|last| *last = "…".into());
    (!names.is_empty()).then(|| names.join(", "))
}

pub fn doubts(ranking: &Ranking<'_>, method: &Method) -> impl Iterator<Item = Doubt> + use<> {
    let Ranking { event, standings, duel, ratings, dropped, .. } = ranking;
    let (lacking, all, matches) =
        (ranking.players_lacking_games(), standings.len(), event.short_matches());
    let dropped = |by_rating| {
        dropped.iter().filter(move |one| one.needs_ratings() == by_rating).map(|one| one.name())
    };
    let (dropped_rules, players) =
        (ranking.missed_rules(method).map(TiebreakRules::name), ranking.players_twice_in_a_round());
    let is_undated = ranking.system == TournamentSystem::Swiss
        && event.dates.is_none()
        && method.rules.is_none();
    let spans_years = ranking.system == TournamentSystem::Swiss
        && event.dates.is_some_and(|[first, last]| first.year.abs_diff(last.year) > 1);
    let minds_forfeits = ranking.rules != TiebreakRules::Plain
        || ranking.tiebreaks.iter().any(|one| one.needs_ratings());
    let unbounded = standings
        .iter()
        .filter(|own| ranking.rating(own).is_some_and(|rating| rating.elo.is_none()));
    let labels = [
        (lacking > 0).then_some(match event.is_of_teams {
            true => Label::LackingMatches { teams: lacking, all },
            false => Label::Lacking { players: lacking, all },
        }),
        (matches > 0).then_some(Label::ShortMatches { matches }),
        event.has_vague_matches().then_some(Label::VagueMatches),
        (players > 0).then_some(Label::TwiceInRound { players }),
        (is_undated && event.meetings.iter().any(|game| game.is_bye() || game.play.is_forfeit))
            .then_some(Label::Undated),
        method.passes_over(ranking).then_some(Label::NotTested),
        duel.as_ref()
            .and_then(|duel| {
                games(duel.unpaired - event.unfinished().min(duel.unpaired))
                    .filter(|_| duel.has_pairs())
            })
            .map(|games| Label::Unpaired { games }),
        duel.as_ref().filter(|duel| !duel.has_pairs()).map(|_| Label::NoPairs),
        duel.as_ref().filter(|duel| duel.is_withheld).map(|_| Label::Withheld),
        spans_years.then_some(Label::SeveralYears),
        listed(dropped(true)).map(|names| Label::Dropped { names }),
        listed(dropped(false).chain(dropped_rules)).map(|names| Label::NoRounds { names }),
        games(event.games_without_moves())
            .filter(|_| minds_forfeits)
            .map(|games| Label::WithoutMoves { games }),
        listed(unbounded.map(|own| &*event.names[own.player]))
            .map(|names| Label::Unbounded { names }),
        ratings
            .as_ref()
            .filter(|list| list.groups > 1)
            .map(|list| Label::RatingGroups { groups: list.groups }),
    ];
    labels.into_iter().enumerate().filter_map(|(kind, label)| {
        Some(Doubt { kind, is_lack_of_games: kind == 0, label: label? })
    })
}

pub fn facts(
    Ranking { event, system, tiebreaks, rules, .. }: &Ranking<'_>,
    locale: Locale,
) -> String {
    let day = |date: Date| {
        let parts = [date.month, date.day].into_iter().map_while(|part| part);
        parts.fold(date.year.to_string(), |text, part| format!("{text}-{part:02}"))
    };
    let dates = event.dates.map(|dates| match dates.map(day) {
        [first, last] if first == last => first,
        [first, last] => Label::Dates { first, last }.say(locale),
    });
    let names: Vec<_> =
        tiebreaks.iter().map(|&one| glossary::value(Tiebreak::name(one), locale)).collect();
    let labels = [
        Some(Label::System {
            system: glossary::value(system.name(), locale).replace('-', " "),
            games: Count(event.games(), Noun::Game),
        }),
        event.has_two_points.then_some(Label::TwoPoints),
        (*system == TournamentSystem::Gauntlet).then_some(Label::ByElo),
        (!names.is_empty()).then(|| Label::Tiebreaks { names: names.join(", ") }),
        (*rules != TiebreakRules::Plain).then_some(Label::Rules { name: rules.name() }),
    ];
    let labels = labels.into_iter().flatten().map(|label| label.say(locale));
    dates.into_iter().chain(labels).collect::<Vec<_>>().join("; ")
}

pub fn notes(ranking: &Ranking<'_>, method: &Method, locale: Locale) -> Vec<String> {
    let counts = [
        games(ranking.event.unfinished()).map(|games| Label::Unfinished { games }),
        games(ranking.event.repeated).map(|games| Label::Repeated { games }),
        games(ranking.event.left_out).map(|games| Label::Unnamed { games }),
        games(ranking.event.invalid).map(|games| Label::WithErrors { games }),
    ];
    let labels =
        doubts(ranking, method).map(|doubt| doubt.label).chain(counts.into_iter().flatten());
    let of_match = ranking.duel.iter().flat_map(|duel| of_match(duel, locale));
    of_match.chain(labels.map(|label| label.say(locale))).collect()
}

fn of_match(
    duel @ MatchElo { player, pairs, estimate, sprt, .. }: &MatchElo<'_>,
    locale: Locale,
) -> Vec<String> {
    let with_margin = |figure: f64, margin: Option<f64>| {
        let figure = format!("{figure:+.1}").replace("-0.0", "+0.0");
        margin.map_or(figure.clone(), |margin| format!("{figure} ± {margin:.1} (95%)"))
    };
    let figures = [
        Some(estimate.elo.map_or(Label::NoElo, |elo| Label::Elo {
            difference: with_margin(elo, estimate.margin),
        })),
        estimate
            .nelo
            .map(|nelo| Label::Nelo { difference: with_margin(nelo, estimate.nelo_margin) }),
        estimate.los.map(|los| Label::Superiority { percent: format!("{:.1}", 100.0 * los) }),
    ];
    let figures: Vec<_> = figures.into_iter().flatten().map(|label| label.say(locale)).collect();
    let labels = [
        duel.has_pairs().then(|| Label::Pairs { counts: format!("{pairs:?}") }),
        sprt.as_ref().map(|test| Label::Sprt {
            llr: format!("{:.2}", test.llr),
            bounds: format!("{:.2?}", test.bounds),
            verdict: glossary::value(test.verdict.name(), locale).to_owned(),
        }),
    ];
    let first = format!("{}: {}", printable(player), figures.join(", "));
    [first].into_iter().chain(labels.into_iter().flatten().map(|label| label.say(locale))).collect()
}
