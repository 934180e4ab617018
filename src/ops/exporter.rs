//! The job that fills rows, for `export` and `replay`.

use std::io::{Error, Result};

use super::Output;
use super::run::{Run, ensure};
use crate::field::{Cost, Expression, PlySubject, Selector, Subject, Unit};
use crate::output::Destination;
use crate::read::evaluation;
use crate::render::rows::{Format, Layout, RowWriter, Rows};
use crate::run::{Job, Outlet, Record};

/// More than the rows of an ordinary batch, which would otherwise wait for their turn.
const MAX_HELD_BYTES: usize = 6 << 20;

pub struct Exporter {
    layout: Layout,
    columns: Vec<Selector>,
    unit: Unit,
    last_ply: Option<usize>,
    has_evaluations: bool,
    /// All must hold for a move to get a row.
    pub move_tests: Vec<Expression>,
}

#[derive(Default)]
pub struct Filled {
    rows: Rows,
    /// Games that end before the ply that was asked for.
    shorter_games: u64,
    scratch: String,
}

impl Exporter {
    pub fn new(
        unit: Unit,
        names: &[impl AsRef<str>],
        format: Format,
        last_ply: Option<usize>,
    ) -> Result<Self> {
        let mut columns = Vec::<Selector>::new();
        for name in names {
            let selector = Selector::parse(name.as_ref().trim(), unit).map_err(Error::other)?;
            let name = selector.column().name;
            ensure(
                columns.iter().all(|earlier| earlier.column().name != name),
                &format!("the column {name} is named twice"),
            )?;
            columns.push(selector);
        }
        let layout = Layout::new(format, columns.iter().map(Selector::column).collect());
        let has_evaluations =
            columns.iter().any(|selector| selector.column().name.starts_with("eval"));
        Ok(Self { layout, columns, unit, last_ply, has_evaluations, move_tests: Vec::new() })
    }

    /// Also counts the games that end before the ply that was asked for.
    pub fn write(&self, run: &mut Run<'_>, output: Output) -> Result<(Destination, u64)> {
        for tag in self.columns.iter().filter(|selector| !matches!(selector, Selector::Field(_))) {
            run.watch_tag(tag.tags());
        }
        let (mut writer, mut shorter_games) = (RowWriter::new(&self.layout, run.open(output)?)?, 0);
        run.each_part(self, |part| {
            shorter_games += part.output.shorter_games;
            writer.write(std::mem::take(&mut part.output.rows), part.first_game)
        })?;
        Ok((writer.finish()?, shorter_games))
    }
}

impl Job for Exporter {
    type Output = Filled;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Filled>) {
        if !record.game.is_game {
            return;
        }
        record.replay();
        let subject = Subject {
            last_ply: self.last_ply.unwrap_or(usize::MAX),
            ..record.subject(Cost::Place)
        };
        let Subject { game, judge, last_ply, .. } = subject;
        out.shorter_games +=
            u64::from(self.last_ply.is_some_and(|last| judge.replay.steps.len() < last));
        let values = self.columns.iter().map(|column| column.value(&subject));
        if self.unit == Unit::Game {
            return values.for_each(|value| self.layout.push(&mut out.rows, value.cell()));
        }
        let values: Vec<_> = values.collect();
        let unit = if self.has_evaluations || !self.move_tests.is_empty() {
            evaluation::Unit::of(game)
        } else {
            evaluation::Unit::Pawns
        };
        judge.replay.each_ply_up_to(last_ply, game, |index, ply| {
            if out.rows.size() > MAX_HELD_BYTES {
                out.hand_on();
            }
            let (of_move, out) = (PlySubject { game, judge, unit, index, ply }, &mut **out);
            if !self.move_tests.iter().all(|test| test.holds(&subject, Some(&of_move))) {
                return;
            }
            for (column, value) in self.columns.iter().zip(&values) {
                out.scratch.clear();
                let cell = column.cell(&of_move, &mut out.scratch).unwrap_or_else(|| value.cell());
                self.layout.push(&mut out.rows, cell);
            }
        });
    }
}
