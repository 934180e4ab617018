//! The job that fills rows, for `export` and `replay`.

use std::collections::HashSet;
use std::io::Result;

use twox_hash::XxHash3_128;

use super::Output;
use super::run::Run;
use crate::field::{Cost, OwnedCell, PlySubject, Selector, Subject, Unit};
use crate::model::message::{Misuse, Remark};
use crate::model::{Caveat, Features, Omission, ensure};
use crate::output::Destination;
use crate::read::evaluation;
use crate::render::rows::{RowFormat, RowLayout, RowTemplate, RowWriter, Rows, Slot};
use crate::replay::{Ply, Visit};
use crate::run::{Job, Outlet, Record};
use crate::select::{Expression, Scope};

/// More than the rows of an ordinary batch, which would otherwise wait for their turn.
const MAX_HELD_BYTES: usize = 6 << 20;

pub struct ExportJob {
    layout: RowLayout,
    columns: Vec<Selector>,
    unit: Unit,
    last_ply: Option<usize>,

    /// All must hold for a move to get a row.
    pub move_tests: Vec<Expression>,
    pub has_variations: bool,
    /// If set, a game that is too short gets no row. If true, nor does a position that has had one.
    pub positions: Option<bool>,
    /// Whether the summary counts the games whose rows lack moves, since no finding reports them.
    pub notes_gaps: bool,
}

#[derive(Default, Clone, Copy)]
pub struct ExportCounts {
    /// Those that got a row.
    pub games: u64,
    pub valid: u64,
    /// Those that end before the ply that was asked for.
    pub shorter_games: u64,
}

impl ExportCounts {
    fn add_game(&mut self, is_valid: bool) {
        self.games += 1;
        self.valid += u64::from(is_valid);
    }
}

#[derive(Default)]
pub struct ExportedPart {
    rows: Rows,
    exported: ExportCounts,
    /// Rows that are written only if their position is new, and whether their game is valid.
    by_position: Vec<(u64, Rows, bool)>,
    scratch: String,
}

impl ExportJob {
    pub fn new(
        unit: Unit,
        names: &[impl AsRef<str>],
        format: RowFormat,
        last_ply: Option<usize>,
    ) -> Result<Self> {
        let mut columns = Vec::<Selector>::new();
        for name in names {
            let selector = Selector::parse(name.as_ref().trim(), unit)?;
            let name = selector.column().name;
            ensure(
                columns.iter().all(|earlier| earlier.column().name != name),
                Misuse::ColumnTwice { name: name.clone() },
            )?;
            columns.push(selector);
        }
        let layout = RowLayout::new(format, columns.iter().map(Selector::column).collect());

        Ok(Self {
            layout,
            columns,
            unit,
            last_ply,

            move_tests: Vec::new(),
            has_variations: false,
            positions: None,
            notes_gaps: false,
        })
    }

    /// The columns, and all that the conditions on moves name.
    fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.columns.iter().chain(self.move_tests.iter().flat_map(Expression::selectors))
    }

    pub fn write(&self, run: &mut Run<'_>, output: Output) -> Result<(Destination, ExportCounts)> {
        self.columns.iter().for_each(|column| run.watch(column));
        for selector in self.selectors().filter(|_| self.unit == Unit::Ply) {
            if selector.is_among(&["epd", "material", "theory"]) {
                run.listener.warn(Remark::LastPosition { name: selector.column().name });
            }
        }
        let (mut writer, mut all) = (
            RowWriter::with_layout(self.layout.clone(), run.open(output)?)?,
            ExportCounts::default(),
        );
        if self.unit == Unit::Ply {
            // Their rows are many times the size of the games, and should stay in the cache.
            run.settings.batch_bytes /= 8;
        }
        let mut seen = HashSet::new();
        run.each_part(self, |part| {
            for (position, rows, is_valid) in part.output.by_position.drain(..) {
                if seen.insert(position) {
                    all.add_game(is_valid);
                    writer.write(rows, part.first_game)?;
                } else {
                    part.tally.leave_out(Omission::Duplicate, 1);
                }
            }
            let ExportCounts { games, valid, shorter_games } = part.output.exported;
            all = ExportCounts {
                games: all.games + games,
                valid: all.valid + valid,
                shorter_games: all.shorter_games + shorter_games,
            };
            writer.write(std::mem::take(&mut part.output.rows), part.first_game)
        })?;
        Ok((writer.finish()?, all))
    }

    /// Gives each move with its index in its line, the number of that line and of its parent.
    fn each_move(&self, subject: &Subject<'_>, mut add: impl FnMut(usize, Ply<'_>, [usize; 2])) {
        let (game, replay) = (subject.game, &subject.judge.replay);
        if !self.has_variations {
            return replay
                .each_ply_up_to(subject.last_ply, game, |index, ply| add(index, ply, [0; 2]));
        }
        replay.follow_lines(game, 0, |index, visit, numbers| {
            let Visit::Move(ply) = visit else { return index };
            add(index, ply, numbers);
            index + 1
        });
    }
}

impl Job for ExportJob {
    type Output = ExportedPart;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, ExportedPart>) {
        if !record.game.is_game {
            return;
        }
        record.replay();
        let (replay, is_valid) = (&record.judge.replay, record.judge.verdict.is_valid);
        let is_shorter = self.last_ply.is_some_and(|last| replay.steps.len() < last);
        out.exported.shorter_games += u64::from(is_shorter);
        let has_no_moves =
            replay.steps.is_empty() && (!self.has_variations || replay.side_steps.is_empty());
        let is_cut = if self.unit == Unit::Ply {
            has_no_moves
        } else {
            self.positions.is_some() && (is_shorter || replay.start.is_none())
        };
        if is_cut {
            return record.leave_out(match () {
                () if record.is_oversized => Omission::TooLong,
                () if !replay.is_complete => Omission::Invalid,
                () => Omission::TooShort,
            });
        }
        let subject = Subject {
            last_ply: self.last_ply.unwrap_or(usize::MAX),
            ..record.subject(Cost::Place)
        };
        let values = self.columns.iter().map(|column| column.value(&subject));
        if self.positions == Some(true) {
            let (mut rows, position) = (Rows::default(), subject.text("epd").unwrap_or_default());
            values.for_each(|value| self.layout.push(&mut rows, value.cell()));
            return out.by_position.push((
                XxHash3_128::oneshot(position.as_bytes()) as u64,
                rows,
                is_valid,
            ));
        } else if self.unit == Unit::Game {
            out.exported.add_game(is_valid);
            return values.for_each(|value| self.layout.push(&mut out.rows, value.cell()));
        }
        let (game, reads_scores) = (
            subject.game,
            self.selectors()
                .any(|one| one.is_among(&["eval", "mate", "eval_loss", "depth", "nodes", "nps"])),
        );
        let style = if reads_scores {
            evaluation::EvaluationStyle::from_game(game)
        } else {
            evaluation::EvaluationStyle::default()
        };
        let has_rows = self.add_moves(&subject, values.collect(), style, out);
        if !has_rows {
            return record.leave_out(Omission::NotSelected);
        }
        out.exported.add_game(is_valid);
        if self.notes_gaps {
            self.note_gaps(record, reads_scores.then_some(style));
        }
    }
}

impl ExportJob {
    fn note_gaps(&self, record: &mut Record<'_>, style: Option<evaluation::EvaluationStyle>) {
        let (game, replay) = (record.game, &record.judge.replay);
        record.tally.note(
            Caveat::BrokenOff,
            !replay.is_complete || self.has_variations && record.findings.has_refused_move(),
        );
        record
            .tally
            .note(Caveat::Variations, !self.has_variations && !replay.side_steps.is_empty());
        if let Some(style) = style.filter(|_| game.features.has(Features::COMMENT)) {
            let comments = game.line_from(0).filter(|(_, token)| token.kind.is_comment());
            let unread = comments.filter(|(_, token)| style.misses_figures(game.words_of(token)));
            record.tally.note(Caveat::UnreadFigures, unread.count() as u64);
        }
    }

    /// `values` are those of the game, one for each column. False if no move gets a row.
    fn add_moves(
        &self,
        subject: &Subject<'_>,
        values: Vec<OwnedCell<'_>>,
        style: evaluation::EvaluationStyle,
        out: &mut Outlet<'_, ExportedPart>,
    ) -> bool {
        let (&Subject { game, judge, .. }, mut has_rows) = (subject, false);
        let slot = |(column, value): (&Selector, _)| {
            column.ply_getter(game).map_or(Slot::Shared(OwnedCell::cell(value)), Slot::Open)
        };
        let slots: Vec<_> = self.columns.iter().zip(&values).map(slot).collect();
        let mut template = RowTemplate::new(&self.layout, &slots);

        let add = |index, ply: Ply<'_>, variation| {
            if out.rows.size() > MAX_HELD_BYTES {
                template.finish(&mut out.rows);
                out.hand_on();
            }
            let (of_move, out) =
                (PlySubject { game, judge, style, index, ply, variation }, &mut **out);
            if self.move_tests.iter().all(|test| test.holds(Scope::of_move(subject, &of_move))) {
                has_rows = true;
                template.add(&mut out.rows, &mut out.scratch, |get, text| get(&of_move, text));
            }
        };
        self.each_move(subject, add);
        template.finish(&mut out.rows);
        has_rows
    }
}
