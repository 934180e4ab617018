use std::collections::{HashMap, HashSet};
use std::io::Result;

use shakmaty::Color;

use super::spellings::{Roster, Spelling};
use super::{Input, Output, Summary};
use crate::field::{Cell, Column, Cost, Type};
use crate::model::message::Remark;
use crate::output::extension;
use crate::render::rows::{Format, Layout, RowWriter, Rows};
use crate::run::{Job, Outlet, Record};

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
}

struct Players;

impl Job for Players {
    type Output = Vec<[Option<(String, Option<u64>)>; 2]>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        if record.game.is_game {
            let subject = record.subject(Cost::Variant);
            out.push(Color::ALL.map(|side| {
                let id = subject.game.stated(side.fold_wb("WhiteFideId", "BlackFideId"));
                let name = subject.game.player(side, subject.judge.replay.first_mover)?;
                Some((name.into_owned(), id.and_then(|id| id.parse().ok()).filter(|&id| id > 0)))
            }));
        }
    }
}

impl Names {
    /// The columns are `spelling`, `name` and `games`. [`Convert::rename`](crate::Convert::rename) applies it.
    ///
    /// ```
    /// use scoresheet::{Input, Names, Options, Output};
    ///
    /// let input = Input::paths(["fixtures/classics.pgn"], &Options::default());
    /// assert!(Names::default().run(input, Output::memory())?.output.starts_with(b"spelling,name,games"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(self, input: Input<'_>, output: Output) -> Result<Summary> {
        extension::format(output.path(), None, &[("csv", ())])?;
        input.perform(|run| {
            run.tolerate();
            let destination = run.open(output)?;
            let (mut indices, mut spellings, mut opponents) =
                (HashMap::new(), Vec::new(), Vec::new());
            run.each_part(&Players, |part| {
                for players in part.output.drain(..) {
                    let pair = players.map(|player| {
                        let (text, fide_id) = player?;
                        let index = *indices.entry(text).or_insert_with_key(|text| {
                            spellings.push(Spelling { text: text.clone(), games: 0, fide_id });
                            opponents.push(HashSet::new());
                            spellings.len() - 1
                        });
                        spellings[index].games += 1;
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
            let columns =
                [("spelling", Type::Text), ("name", Type::Text), ("games", Type::Integer)];
            let layout = Layout::new(
                Format::Csv { raw: false },
                columns.map(|(name, kind)| Column::new(name, kind)).into(),
            );
            let (mut rows, people) = (Rows::default(), table.chunk_by(|one, next| one.1 == next.1));
            for (own, name) in
                people.clone().filter(|person| person.len() > 1 || !self.only_changes).flatten()
            {
                for cell in
                    [Cell::Text(&own.text), Cell::Text(name), Cell::integer(Some(own.games))]
                {
                    layout.push(&mut rows, cell);
                }
            }
            let mut writer = RowWriter::new(&layout, destination)?;
            writer.write(rows, None)?;
            run.commit([writer.finish()?])?;
            run.listener
                .conclude([Remark::Spellings { spellings: table.len(), people: people.count() }]);
            Ok(())
        })
    }
}
