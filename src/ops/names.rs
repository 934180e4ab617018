use std::collections::{HashMap, HashSet};
use std::io::Result;

use shakmaty::Color;

use super::listener::Conclusion;
use super::{Input, Output, Summary};
use crate::archive::spellings::{Proposal, Roster, Spelling, spanning};
use crate::field::{Cell, Column, Type};
use crate::model::message::Remark;
use crate::model::{Omission, named_enum};
use crate::output::extension;
use crate::read::date;
use crate::render::rows::{RowFormat, RowWriter};
use crate::run::{Job, Outlet, Record};

named_enum! {
    /// How a job writes its rows, if it has no other format. Parquet needs the `parquet` feature.
    ///
    /// ```
    /// assert_eq!("table".parse(), Ok(scoresheet::TableFormat::Table));
    /// ```
    pub enum TableFormat {
        Table = "table",
        Csv = "csv",
        Jsonl = "jsonl",
        Parquet = "parquet",
    }
}

/// Proposes one spelling for each player, as a CSV table for a person to review.
///
/// ```
/// use scoresheet::{Input, Names, Options, Output};
///
/// let games = "[White \"Tal, Mikhail\"]\n*\n\n[White \"M. Tal\"]\n*\n";
/// let input = Input::reader(games.as_bytes(), &Options::default());
/// let table = String::from_utf8(Names::default().run(input, Output::memory())?.output)?;
/// assert!(table.contains("M. Tal,\"Tal, Mikhail\",1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Names {
    /// Leave out the people who have only one spelling.
    pub only_changes: bool,
    /// `None` goes by the output's extension, or else is CSV.
    pub format: Option<TableFormat>,
    /// In CSV, do not put `'` in front of text that looks like a formula.
    pub raw: bool,
}

struct NamesJob;

impl Job for NamesJob {
    /// The two players of each game, with that one game to their names.
    type Output = Vec<[Option<Spelling>; 2]>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if !record.game.is_game {
            return;
        }
        record.identify();
        let (game, first_mover) = (record.game, record.judge.replay.first_mover);
        let years = date::of_game(game).map(|date| [date.year; 2]);
        let players = Color::ALL.map(|side| {
            let id = game.stated(side.fold_wb("WhiteFideId", "BlackFideId"));
            let fide_id = id.and_then(|id| id.parse().ok()).filter(|&id| id > 0);
            Some(Spelling {
                text: game.player(side, first_mover)?.into_owned(),
                games: 1,
                fide_id,
                years,
            })
        });
        match players {
            [None, None] => record.leave_out(Omission::NoPlayers),
            _ => out.push(players),
        }
    }
}

impl Names {
    /// The columns are `spelling`, `name`, `games`, `first_year`, `last_year` and `reason`.
    /// CSV that proposes no change has only the first three.
    /// [`Convert::rename`](crate::Convert::rename) applies it.
    ///
    /// ```
    /// use scoresheet::{Input, Names, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(Names::default().run(input, Output::memory())?.output.starts_with(b"spelling,name,games"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        let format = extension::format(output.path(), self.format)?.unwrap_or(TableFormat::Csv);
        let format = output
            .row_format(format.name(), self.raw, input.options.messages)
            .unwrap_or(RowFormat::Lines);
        input.perform(|run| {
            run.ignore_invalid_games();
            let destination = run.open(output)?;
            let (mut indices, mut spellings, mut opponents) =
                (HashMap::new(), Vec::new(), Vec::new());
            let mut games = 0;
            run.each_part(&NamesJob, |part| {
                games += part.output.len() as u64;
                for players in part.output.drain(..) {
                    let pair = players.map(|player| {
                        let Spelling { text, fide_id, years, .. } = player?;
                        let index = *indices.entry(text).or_insert_with_key(|text| {
                            spellings.push(Spelling { text: text.clone(), ..Spelling::default() });
                            opponents.push(HashSet::new());
                            spellings.len() - 1
                        });
                        let known = &mut spellings[index];
                        known.games += 1;
                        (known.fide_id, known.years) =
                            (known.fide_id.or(fide_id), spanning(known.years, years));
                        Some(index)
                    });
                    if let [Some(white), Some(black)] = pair {
                        opponents[white].insert(black);
                        opponents[black].insert(white);
                    }
                }
                Ok(())
            })?;
            let table = Roster::resolve(spellings, opponents);
            let mut columns = Column::list(&[
                ("spelling", Type::Text),
                ("name", Type::Text),
                ("games", Type::Integer),
                ("first_year", Type::Integer),
                ("last_year", Type::Integer),
            ]);
            columns.push(Column { has_terms: true, ..Column::new("reason", Type::Text) });
            // The other columns are the evidence for joins.
            if matches!(format, RowFormat::Csv { .. })
                && table.iter().all(|proposal| proposal.reason.is_none())
            {
                columns.truncate(3);
            }
            let width = columns.len();
            let mut writer = RowWriter::new(format, columns, destination)?;
            let people = table.chunk_by(|one, next| one.name == next.name);
            for Proposal { spelling: own, name, reason } in
                people.clone().filter(|person| person.len() > 1 || !self.only_changes).flatten()
            {
                let [first, last] =
                    [0, 1].map(|end| Cell::integer(own.years.map(|years| years[end])));
                let reason = Cell::text(reason.map(|reason| reason.name()));
                writer.push(
                    [
                        Cell::Text(&own.text),
                        Cell::Text(name),
                        Cell::integer(Some(own.games)),
                        first,
                        last,
                        reason,
                    ]
                    .into_iter()
                    .take(width),
                )?;
            }
            run.commit([writer.finish()?])?;
            Ok(Conclusion::new(
                games,
                [Remark::Spellings { spellings: table.len(), people: people.count() }],
            ))
        })
    }
}
