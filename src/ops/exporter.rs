//! The job that fills rows, for `export` and `replay`.

use std::collections::HashSet;
use std::io::{Error, Result};

use twox_hash::XxHash3_128;

use super::Output;
use super::run::{Run, ensure};
use crate::field::{Cost, Expression, PlySubject, Selector, Subject, Unit, Value};
use crate::model::Kind;
use crate::output::Destination;
use crate::read::evaluation;
use crate::render::rows::{Format, Layout, RowWriter, Rows, Slot, Stencil};
use crate::replay::{Ply, Visit};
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
    pub has_variations: bool,
    /// If set, a game that is too short gets no row. If true, nor does a position that has had one.
    pub positions: Option<bool>,
}

#[derive(Default)]
pub struct Filled {
    rows: Rows,
    /// Games that end before the ply that was asked for.
    shorter_games: u64,
    /// Rows that are written only if their position is new.
    by_position: Vec<(u64, Rows)>,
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
        Ok(Self {
            layout,
            columns,
            unit,
            last_ply,
            has_evaluations,
            move_tests: Vec::new(),
            has_variations: false,
            positions: None,
        })
    }

    /// Also counts the games that end before the ply that was asked for.
    pub fn write(&self, run: &mut Run<'_>, output: Output) -> Result<(Destination, u64)> {
        for tag in self.columns.iter().filter(|selector| !matches!(selector, Selector::Field(_))) {
            run.watch_tag(tag.tags());
        }
        let (mut writer, mut shorter_games) = (RowWriter::new(&self.layout, run.open(output)?)?, 0);
        if self.unit == Unit::Ply {
            // Their rows are many times the size of the games, and should stay in the cache.
            run.settings.batch_bytes /= 8;
            keep_freed_memory();
        }
        let mut seen = HashSet::new();
        run.each_part(self, |part| {
            for (_, rows) in
                part.output.by_position.drain(..).filter(|&(position, _)| seen.insert(position))
            {
                writer.write(rows, part.first_game)?;
            }
            shorter_games += part.output.shorter_games;
            writer.write(std::mem::take(&mut part.output.rows), part.first_game)
        })?;
        Ok((writer.finish()?, shorter_games))
    }

    /// Gives each move with its index in its line, the number of that line and of its parent.
    fn each_move(&self, subject: &Subject<'_>, mut add: impl FnMut(usize, Ply<'_>, [usize; 2])) {
        let (game, replay) = (subject.game, &subject.judge.replay);
        if !self.has_variations {
            return replay
                .each_ply_up_to(subject.last_ply, game, |index, ply| add(index, ply, [0; 2]));
        }
        // For each open line, its number and its plies from the start.
        let (mut line, mut outer, mut count) = ((0, 0usize), Vec::<(usize, usize)>::new(), 0);
        replay.each_token(game, |visit| match visit {
            Visit::Move(ply) => {
                add(line.1, ply, [line.0, outer.last().map_or(0, |parent| parent.0)]);
                line.1 += 1;
            }
            Visit::Other(token) if token.kind == Kind::Open => {
                outer.push(line);
                count += 1;
                line = (count, line.1.saturating_sub(1));
            }
            Visit::Other(token) if token.kind == Kind::Close => line = outer.pop().unwrap_or(line),
            _ => {}
        });
    }
}

/// glibc returns the memory of each batch of rows to the system, and faulting it in again takes a
/// third of the time. It stops once a larger block has been freed (see `M_MMAP_THRESHOLD` in mallopt(3)).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(24 << 20)));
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
        if self.positions.is_some()
            && (judge.replay.steps.len() < last_ply || judge.replay.start.is_none())
        {
            return;
        } else if self.positions == Some(true) {
            let (mut rows, position) = (Rows::default(), subject.text("epd").unwrap_or_default());
            values.for_each(|value| self.layout.push(&mut rows, value.cell()));
            return out.by_position.push((XxHash3_128::oneshot(position.as_bytes()) as u64, rows));
        } else if self.unit == Unit::Game {
            return values.for_each(|value| self.layout.push(&mut out.rows, value.cell()));
        }
        let values: Vec<_> = values.collect();
        let slot = |(column, value): (&Selector, _)| {
            column.ply_getter(game).map_or(Slot::Shared(Value::cell(value)), Slot::Open)
        };
        let slots: Vec<_> = self.columns.iter().zip(&values).map(slot).collect();
        let mut stencil = Stencil::new(&self.layout, &slots);
        let unit = if self.has_evaluations || !self.move_tests.is_empty() {
            evaluation::Unit::of(game)
        } else {
            evaluation::Unit::Pawns
        };
        let add = |index, ply: Ply<'_>, variation| {
            if out.rows.size() > MAX_HELD_BYTES {
                stencil.finish(&mut out.rows);
                out.hand_on();
            }
            let (of_move, out) =
                (PlySubject { game, judge, unit, index, ply, variation }, &mut **out);
            if self.move_tests.iter().all(|test| test.holds(&subject, Some(&of_move))) {
                stencil.add(&mut out.rows, &mut out.scratch, |get, text| get(&of_move, text));
            }
        };
        self.each_move(&subject, add);
        stencil.finish(&mut out.rows);
    }
}
