//! An event's table as people read it.

use super::figures::{self, Figure};
use super::grid::Grid;
use super::notes;
use crate::field::{Cell, Column, Type};
use crate::model::Locale;
use crate::model::message::glossary;
use crate::output::printable;
use crate::render::rows::TextTable;
use crate::stats::standings::{Method, Ranking, TournamentSystem};

/// Beyond so many ems, the letters would be under 7 points on upright A4.
const UPRIGHT_WIDTH: usize = 74;

#[derive(askama::Template)]
#[template(path = "standings_table.html")]
pub struct StandingsTable {
    /// From 1.
    number: usize,
    title: String,
    facts: String,
    columns: Vec<TableColumn>,
    key: Option<String>,
    notes: Vec<String>,
}

struct TableColumn {
    heading: String,
    class: &'static str,
    cells: Vec<String>,
}

impl StandingsTable {
    pub fn new(number: usize, ranking: &Ranking<'_>, method: &Method, locale: Locale) -> Self {
        let Ranking { event, standings, .. } = ranking;
        let (mut figures, mut columns) = (figures::of_event(ranking), Vec::new());
        figures.retain(|figure| is_shown(figure, ranking));
        // The tiebreaks stand in the order in which they decide.
        let tiebreaks: Vec<_> =
            ranking.tiebreaks.iter().map(|&one| figures::column_name(one)).collect();
        let details =
            figures.iter().position(|figure| figure.name == "losses").map_or(0, |at| at + 1);
        figures[details..].sort_by_key(|figure| {
            tiebreaks.iter().take_while(|name| **name != figure.name).count()
        });
        let Grid { columns: mut grid, key } = Grid::new(ranking, locale);
        // The grid names opponents by their row, which a shared rank does not tell.
        if !grid.is_empty() && standings.windows(2).any(|two| two[0].rank == two[1].rank) {
            let cells = (1..=standings.len()).map(|row| row.to_string()).collect();
            columns.push(TableColumn {
                heading: glossary::heading("row", locale).to_owned(),
                class: "row",
                cells,
            });
        }
        for figure in &figures {
            let column = column(figure, ranking, locale);
            if column.class == "points" {
                columns.extend(grid.drain(..).map(|(heading, cells)| TableColumn {
                    heading,
                    class: "game",
                    cells,
                }));
            }
            columns.push(column);
        }
        Self {
            number,
            title: title(&event.name, event.section.as_deref()),
            facts: notes::facts(ranking, locale),
            columns,
            key,
            notes: notes::notes(ranking, method, locale),
        }
    }

    /// On a narrow screen the points must be in sight before the rounds.
    pub fn into_html(mut self) -> String {
        let place = |class| self.columns.iter().position(|column| column.class == class);
        if let Some((name, points)) = place("player").zip(place("points")) {
            self.columns[name + 1..=points].rotate_right(1);
        }
        self.to_string()
    }

    pub fn into_text(self, has_colour: bool) -> String {
        let bold = if has_colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
        let mut out = format!("{bold}{}{bold:#}\n{}\n\n", self.title, self.facts);
        let columns = self.columns.iter().map(|TableColumn { heading, class, .. }| {
            Column::new(heading.clone(), if *class == "player" { Type::Text } else { Type::Real })
        });
        let mut table = TextTable::new(columns.collect(), has_colour, Locale::English);
        for row in self.rows() {
            table.push_row(
                self.columns.iter().map(|column| column.cells[row].clone()).collect(),
                &mut out,
            );
        }
        table.flush(&mut out);
        if !self.notes.is_empty() {
            out += &format!("\n{}\n", self.notes.join("\n"));
        }
        out
    }

    fn rows(&self) -> std::ops::Range<usize> {
        0..self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// In ems, for a broad typeface. In print, headings and long names may break into lines.
    fn width(&self) -> usize {
        let letters = |column: &TableColumn| {
            let texts = column.heading.split(' ').chain(column.cells.iter().map(String::as_str));
            texts.map(|text| text.chars().count()).max().unwrap_or(0).min(24)
        };
        self.columns.iter().map(|column| 7 * letters(column) + 7).sum::<usize>().div_ceil(10)
    }

    fn is_wide(&self) -> bool {
        self.width() > UPRIGHT_WIDTH
    }
}

fn is_shown(figure: &Figure, ranking: &Ranking<'_>) -> bool {
    let is_chosen =
        || ranking.tiebreaks.iter().any(|&one| figures::column_name(one) == figure.name);
    let mut cells = ranking.standings.iter().map(|own| figure.value(ranking, own));
    match (figure.name.as_str(), ranking.system) {
        ("sonneborn_berger", TournamentSystem::RoundRobin)
        | ("crashes" | "time_losses", TournamentSystem::Match) => true,
        ("sonneborn_berger" | "buchholz", system) => {
            system == TournamentSystem::Swiss || is_chosen()
        }
        ("group", _) => ranking.ratings.as_ref().is_some_and(|list| list.groups > 1),
        ("rating" | "performance" | "forfeits" | "byes" | "crashes" | "time_losses", _) => {
            cells.any(|cell| !matches!(cell, Cell::Null | Cell::Integer(0)))
        }
        _ => true,
    }
}

fn column(figure: &Figure, ranking: &Ranking<'_>, locale: Locale) -> TableColumn {
    let (event, name) = (ranking.event, figure.name.replace("sonneborn_berger", "SB"));
    let decimals = match name.as_str() {
        "aob" => 2,
        "elo" | "margin" => 0,
        "game_points" => usize::from(event.half_of_game() < 1.0),
        _ if event.half() == 1.0 => 0,
        "SB" | "SB_cut1" => 2,
        _ => 1,
    };
    let text = |own| match figure.value(ranking, own) {
        Cell::Real(number) if decimals == 0 => (number.round() + 0.0).to_string(),
        Cell::Real(number) => format!("{number:.decimals$}"),
        Cell::Null => "-".to_owned(),
        cell => printable(&cell.to_plain()).into_owned(),
    };
    let class = match name.as_str() {
        "player" | "team" => "player",
        "points" | "match_points" => "points",
        "rating" => "rating",
        _ => "figure",
    };
    let heading = glossary::heading(&name, locale).replace('_', " ");
    TableColumn { heading, class, cells: ranking.standings.iter().map(text).collect() }
}

pub fn title(event: &str, section: Option<&str>) -> String {
    [event].into_iter().chain(section).map(printable).collect::<Vec<_>>().join(", ")
}
