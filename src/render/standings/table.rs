//! An event's table as people read it.

use super::grid;
use super::records::FIGURES;
use crate::field::{Cell, Column, Type};
use crate::model::message::{Count, Label, Noun, glossary};
use crate::model::{Locale, Words};
use crate::output::printable;
use crate::read::date::Date;
use crate::render::rows::TextTable;
use crate::stats::match_elo::MatchElo;
use crate::stats::ranking::{Ranking, System};

#[derive(askama::Template)]
#[template(path = "standings_table.html")]
pub struct StandingsTable {
    pub title: String,
    pub facts: String,
    /// Each with the class of its cells.
    pub headings: Vec<(String, &'static str)>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl StandingsTable {
    pub fn new(ranking: &Ranking<'_>, locale: Locale) -> Self {
        let Ranking { event, standings, system, .. } = ranking;
        let grid = grid::columns(ranking, locale);
        let mut columns = Vec::new();
        for &(name, value) in FIGURES {
            let cells = || standings.iter().map(|own| value(event, own));
            let is_shown = match name {
                "sonneborn_berger" => *system != System::Match,
                "buchholz" => {
                    *system == System::Swiss
                        || ranking.tiebreaks.iter().any(|one| one.name() == name)
                }
                "crashes" | "time_losses" if *system == System::Match => true,
                "rating" | "performance" | "forfeits" | "byes" | "crashes" | "time_losses" => {
                    cells().any(|cell| !matches!(cell, Cell::Null | Cell::Integer(0)))
                }
                _ => true,
            };
            let text = |cell| match cell {
                Cell::Real(number) if name == "sonneborn_berger" && !event.has_two_points => {
                    format!("{number:.2}")
                }
                Cell::Real(number) if !event.has_two_points => format!("{number:.1}"),
                Cell::Null => "-".to_owned(),
                _ => printable(&cell.to_plain()).into_owned(),
            };
            if name == "points" {
                columns.extend(
                    grid.iter().map(|(heading, cells)| ((heading.clone(), "game"), cells.clone())),
                );
            }
            if is_shown {
                let heading =
                    glossary::heading(if name == "sonneborn_berger" { "SB" } else { name }, locale);
                columns.push(((heading.replace('_', " "), name), cells().map(text).collect()));
            }
        }
        // The grid names opponents by their row, which a shared rank does not tell.
        if !grid.is_empty() && standings.windows(2).any(|two| two[0].rank == two[1].rank) {
            let rows = (1..=standings.len()).map(|row| row.to_string());
            columns
                .insert(0, ((glossary::heading("row", locale).to_owned(), "row"), rows.collect()));
        }
        let row = |index: usize| columns.iter().map(|(_, cells)| cells[index].clone()).collect();
        Self {
            title: title(&event.name, event.section.as_deref()),
            facts: facts(ranking, locale),
            rows: (0..standings.len()).map(row).collect(),
            headings: columns.into_iter().map(|(heading, _)| heading).collect(),
            notes: notes(ranking, locale),
        }
    }

    pub fn into_text(self, has_colour: bool) -> String {
        let bold = if has_colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        let mut out = format!("{bold}{}{bold:#}\n{}\n\n", self.title, self.facts);
        let columns = self.headings.into_iter().map(|(heading, class)| {
            Column::new(heading, if class == "player" { Type::Text } else { Type::Real })
        });
        let mut table = TextTable::new(columns.collect(), has_colour, Locale::English);
        self.rows.into_iter().for_each(|row| table.push_row(row, &mut out));
        table.flush(&mut out);
        if !self.notes.is_empty() {
            out += &format!("\n{}\n", self.notes.join("\n"));
        }
        out
    }
}

pub fn title(event: &str, section: Option<&str>) -> String {
    [event].into_iter().chain(section).map(printable).collect::<Vec<_>>().join(", ")
}

fn facts(Ranking { event, system, tiebreaks, .. }: &Ranking<'_>, locale: Locale) -> String {
    let day = |date: Date| {
        let parts = [date.month, date.day].into_iter().map_while(|part| part);
        parts.fold(date.year.to_string(), |text, part| format!("{text}-{part:02}"))
    };
    let dates = event.dates.map(|dates| match dates.map(day) {
        [first, last] if first == last => first,
        [first, last] => Label::Dates { first, last }.say(locale),
    });
    let names: Vec<_> =
        tiebreaks.iter().map(|tiebreak| glossary::value(tiebreak.name(), locale)).collect();
    let (system, games) = (
        glossary::value(system.name(), locale).replace('-', " "),
        Count(event.games() as u64, Noun::Game),
    );
    let all = [
        dates,
        Some(Label::System { system, games }.say(locale)),
        event.has_two_points.then(|| Label::TwoPoints.say(locale)),
        (!names.is_empty()).then(|| Label::Tiebreaks { names: names.join(", ") }.say(locale)),
    ];
    all.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn notes(
    ranking @ Ranking { event, system, standings, .. }: &Ranking<'_>,
    locale: Locale,
) -> Vec<String> {
    let (mut notes, mut labels) = (Vec::new(), Vec::new());
    let games = |count| (count > 0).then_some(Count(count, Noun::Game));
    if *system == System::Match {
        let MatchElo { player, pairs, unpaired, elo, margin, los } =
            MatchElo::from_event(event, standings[0].player);
        let parts = [
            Some(
                elo.map_or(Label::NoElo, |elo| Label::Elo { difference: format!("{elo:+.1}") })
                    .say(locale),
            ),
            margin.map(|margin| format!(" ± {margin:.1} (95%)")),
            los.map(|los| {
                format!(
                    ", {}",
                    Label::Superiority { percent: format!("{:.1}", 100.0 * los) }.said(locale)
                )
            }),
        ];
        notes.push(format!(
            "{}: {}",
            printable(player),
            parts.into_iter().flatten().collect::<String>()
        ));
        labels.push(Label::Pairs { counts: format!("{pairs:?}") });
        labels.extend(games(unpaired).map(|games| Label::Unpaired { games }));
    }
    labels.extend(games(event.unfinished() as u64).map(|games| Label::Unfinished { games }));
    labels.extend(games(event.repeated).map(|games| Label::Repeated { games }));
    let players = ranking.players_lacking_games();
    labels.extend((players > 0).then_some(Label::Lacking { players, all: standings.len() }));
    notes.extend(labels.iter().map(|label| label.say(locale)));
    notes
}
