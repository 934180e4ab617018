//! A row for each move of the tree.

use std::io::Result;

use super::graph::Graph;
use super::move_table::MoveStats;
use crate::field::{Cell, Column, Openings, Type};
use crate::output::Destination;
use crate::render::rows::{RowFormat, RowWriter};
use crate::replay::Board;

const BAR_WIDTH: u64 = 20;
const SHARED: [(&str, Type); 10] = [
    ("move", Type::Text),
    ("games", Type::Integer),
    ("white", Type::Integer),
    ("draw", Type::Integer),
    ("black", Type::Integer),
    ("score", Type::Integer),
    ("rating", Type::Integer),
    ("year", Type::Integer),
    ("eco", Type::Text),
    ("opening", Type::Text),
];
const FOR_PROGRAMS: [(&str, Type); 3] =
    [("ply", Type::Integer), ("line", Type::Text), ("transposes", Type::Boolean)];

/// White's wins, draws and Black's wins, side by side.
fn bar(&MoveStats { white, draw, black, .. }: &MoveStats) -> String {
    let [white, draw, black] = [white, draw, black].map(u64::from);
    let edge = |games: u64| {
        (2 * BAR_WIDTH * games)
            .checked_div(white + draw + black)
            .map_or(0, |twice| twice.div_ceil(2))
    };
    let shade = |cell| {
        if cell < edge(white) {
            '█'
        } else if cell < edge(white + draw) {
            '▒'
        } else {
            '░'
        }
    };
    (0..edge(white + draw + black)).map(shade).collect()
}

pub fn write(
    graph: &mut Graph,
    openings: Option<&Openings>,
    lists_games: bool,
    format: RowFormat,
    destination: Destination,
) -> Result<Destination> {
    let is_table = matches!(format, RowFormat::Table(_));
    let mut columns = match is_table {
        true => [&SHARED[..8], &[("results", Type::Text)], &SHARED[8..]].concat(),
        false => [&SHARED[..], &FOR_PROGRAMS].concat(),
    };
    columns.extend(
        lists_games.then_some(("top_games", if is_table { Type::Block } else { Type::Text })),
    );
    let (mut writer, mut line) =
        (RowWriter::new(format, Column::list(&columns), destination)?, Vec::new());
    let variant = graph.variant();
    graph.walk(|branch| {
        let (stats, spelled) = (branch.stats, branch.before.spelled(branch.played));
        let opening = openings
            .zip(variant)
            .and_then(|(openings, variant)| openings.at(variant, branch.after));
        let [eco, name] = [0, 1].map(|part| {
            Cell::text(opening.as_ref().map(|own| &*own[part]).filter(|text| !text.is_empty()))
        });
        let mean = |sum: u64, count: u32| {
            Cell::integer((sum + u64::from(count) / 2).checked_div(count.into()))
        };
        let finished = stats.white.saturating_add(stats.draw).saturating_add(stats.black);
        let counts = [stats.games, stats.white, stats.draw, stats.black]
            .map(|count| Cell::Integer(count.into()));
        let year = Cell::integer(Some(stats.year).filter(|&year| year > 0));
        let figures = [
            mean(50 * stats.points(branch.before.turn()), finished),
            mean(stats.ratings, stats.rated),
            year,
        ];
        line.truncate(branch.ply - 1);
        let (before, indented) = (
            line.join(" "),
            format!(
                "{}{spelled}{}",
                "· ".repeat(line.len()),
                if branch.transposes { " →" } else { "" }
            ),
        );
        let (bar, ply) = (bar(&stats), Cell::integer(Some(branch.ply)));
        let (first, last) = match is_table {
            true => (Cell::Text(&indented), vec![Cell::Text(&bar), eco, name]),
            false => (
                Cell::Text(&spelled),
                vec![eco, name, ply, Cell::Text(&before), Cell::Boolean(branch.transposes)],
            ),
        };
        let listed = match is_table {
            _ if !lists_games => String::new(),
            true => {
                let is_white_first =
                    variant.is_none_or(|variant| Board::initial(variant).turn().is_white());
                branch
                    .top_games
                    .iter()
                    .map(|game| game.line(is_white_first))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            false => serde_json::to_string(&branch.top_games)?,
        };
        let listed = lists_games
            .then(|| if is_table { Cell::Block(&listed) } else { Cell::Json(listed.as_bytes()) });
        writer.push([first].into_iter().chain(counts).chain(figures).chain(last).chain(listed))?;
        line.push(spelled);
        Ok(false)
    })?;
    writer.finish()
}
