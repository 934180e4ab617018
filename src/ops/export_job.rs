//! The job that fills rows, for `export` and `replay`.

use std::io::Result;

use twox_hash::XxHash3_128;

use super::Output;
use super::row_picker::{CandidateRows, RowPicker};
use super::run::Run;
use crate::field::{Cost, OwnedCell, Plies, PlySubject, Selector, Subject, Unit};
use crate::model::message::{Misuse, Remark};
use crate::model::{Caveat, Features, Omission, ensure};
use crate::output::Destination;
use crate::read::evaluation::EvaluationStyle;
use crate::render::rows::{RowFormat, RowLayout, RowTemplate, RowWriter, Rows, Slot};
use crate::replay::Visit;
use crate::run::{Job, Outlet, Record};
use crate::select::{Expression, FieldDefinitions, Scope};

/// More than the rows of an ordinary batch, which would otherwise wait for their turn.
const MAX_HELD_BYTES: usize = 6 << 20;

const ENGINE_FIELDS: [&str; 9] =
    ["win_chance", "accuracy", "judgement", "eval", "mate", "eval_loss", "depth", "nodes", "nps"];

pub struct ExportJob {
    layout: RowLayout,
    columns: Vec<Selector>,
    unit: Unit,
    last_ply: Option<usize>,
    /// All must hold for a move, or for the position after it, to get a row.
    pub move_tests: Vec<Expression>,
    pub has_variations: bool,
    /// Whether a game that ends before `last_ply` gets no row.
    pub needs_last_ply: bool,
    /// Whether a position gets only one row.
    pub is_unique: bool,
    /// Its size and its seed.
    pub sample: Option<(u64, u64)>,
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
    /// Where repeats are left out or a sample is drawn: the rows that were written, and all.
    pub rows: Option<[u64; 2]>,
}

#[derive(Default)]
pub struct ExportedPart {
    rows: Rows,
    /// In their place, if not all rows are written.
    candidates: CandidateRows,
    exported: ExportCounts,
    scratch: String,
}

impl ExportJob {
    pub fn new(
        unit: Unit,
        names: &[impl AsRef<str>],
        format: RowFormat,
        last_ply: Option<usize>,
        definitions: &FieldDefinitions,
    ) -> Result<Self> {
        let mut columns = Vec::<Selector>::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            // The row of a position has the fields of its game, and of the move that led to it.
            let is_of_move =
                || definitions.defines(name) || definitions.selector(name, Unit::Game).is_err();
            let selector = definitions.selector(
                name,
                if last_ply.is_some() && is_of_move() { Unit::Ply } else { unit },
            )?;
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
            needs_last_ply: false,
            is_unique: false,
            sample: None,
            notes_gaps: false,
        })
    }

    /// All that the columns and the conditions on moves name.
    fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.columns
            .iter()
            .flat_map(Selector::parts)
            .chain(self.move_tests.iter().flat_map(Expression::selectors))
    }

    fn picks_rows(&self) -> bool {
        self.is_unique || self.sample.is_some()
    }

    pub fn write(&self, run: &mut Run<'_>, output: Output) -> Result<(Destination, ExportCounts)> {
        self.columns.iter().for_each(|column| run.watch(column));
        for selector in self.selectors().filter(|_| self.unit == Unit::Ply) {
            if selector.is_among(&["epd", "material", "theory"]) {
                run.listener.warn(Remark::LastPosition { name: selector.column().name });
            }
        }
        let mut writer = RowWriter::with_layout(self.layout.clone(), run.open(output)?)?;
        if self.unit == Unit::Ply {
            // Their rows are many times the size of the games, and should stay in the cache.
            run.settings.batch_bytes /= 8;
        }
        let (mut picker, mut all) =
            (RowPicker::new(self.is_unique, self.sample), ExportCounts::default());
        run.each_part(self, |part| {
            let ExportedPart { rows, candidates, exported, .. } = std::mem::take(&mut part.output);
            all.games += exported.games;
            all.valid += exported.valid;
            all.shorter_games += exported.shorter_games;
            if !self.picks_rows() {
                return writer.write(rows, part.first_game);
            }
            picker.add(&candidates, part.first_game, &mut writer)?;
            writer.flush()
        })?;
        if self.picks_rows() {
            let offered = picker.rows;
            let picked = picker.finish(&mut writer, &mut run.listener.summary.tally)?;
            all = ExportCounts {
                games: picked.games,
                valid: picked.valid,
                rows: Some([picked.rows, offered]),
                ..all
            };
        }
        Ok((writer.finish()?, all))
    }

    /// Gives each move that passes the conditions.
    fn each_move(&self, plies: &Plies<'_>, mut add: impl FnMut(&PlySubject<'_>)) {
        let (game, replay) = (plies.subject.game, &plies.subject.judge.replay);
        let mut offer = |ply: PlySubject<'_>| {
            if self.move_tests.iter().all(|test| test.holds(Scope::of_move(&ply))) {
                add(&ply);
            }
        };
        if !self.has_variations {
            let last = self.last_ply.unwrap_or(usize::MAX);
            return replay
                .each_ply_up_to(last, game, |index, ply| offer(plies.of(index, ply, [0; 2])));
        }
        replay.follow_lines(game, 0, |index, visit, numbers| {
            let Visit::Move(ply) = visit else { return index };
            offer(plies.of(index, ply, numbers));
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
            self.needs_last_ply && (is_shorter || replay.start.is_none())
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
        let plies = Plies::new(&subject);
        let values: Vec<_> = self.columns.iter().map(|column| column.value(&subject)).collect();
        let has_rows = match self.unit {
            Unit::Game => self.add_game(&subject, &plies, &values, out),
            Unit::Ply => self.add_moves(&plies, &values, out),
        };
        let notes_gaps = self.notes_gaps && self.unit == Unit::Ply;
        let style = (notes_gaps && self.selectors().any(|one| one.is_among(&ENGINE_FIELDS)))
            .then(|| plies.style());
        if !has_rows {
            return record.leave_out(Omission::NotSelected);
        }
        out.exported.games += 1;
        out.exported.valid += u64::from(is_valid);
        if notes_gaps {
            self.note_gaps(record, style);
        }
    }
}

impl ExportJob {
    fn note_gaps(&self, record: &mut Record<'_>, style: Option<EvaluationStyle>) {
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

    /// The row of a game, or of its position at `last_ply`. False if the conditions leave it out.
    fn add_game(
        &self,
        subject: &Subject<'_>,
        plies: &Plies<'_>,
        values: &[OwnedCell<'_>],
        out: &mut ExportedPart,
    ) -> bool {
        let mut add = |scope: Scope<'_, '_>, ply: Option<&PlySubject<'_>>| {
            let is_wanted = self.move_tests.iter().all(|test| test.holds(scope));
            if is_wanted {
                self.push_cells(values, ply, out);
                self.end_row(
                    || subject.text("epd").unwrap_or_default().into_owned(),
                    true,
                    subject,
                    out,
                );
            }
            is_wanted
        };
        let needs_move =
            !self.move_tests.is_empty() || self.columns.iter().any(Selector::is_of_move);
        match self.last_ply.and_then(|last| last.checked_sub(1)).filter(|_| needs_move) {
            Some(index) => {
                plies.find(|ply| (ply.index == index).then(|| add(Scope::of_move(ply), Some(ply))))
                    == Some(true)
            }
            None => add(Scope::of_start(plies), None),
        }
    }

    /// `values` are those of the game, one for each column.
    fn push_cells(
        &self,
        values: &[OwnedCell<'_>],
        ply: Option<&PlySubject<'_>>,
        out: &mut ExportedPart,
    ) {
        for (column, value) in self.columns.iter().zip(values) {
            out.scratch.clear();
            let own =
                ply.and_then(|ply| Some(column.ply_reader(ply.game)?.read(ply, &mut out.scratch)));
            match self.picks_rows() {
                true => out.candidates.push_cell(own.unwrap_or(value.cell())),
                false => self.layout.push(&mut out.rows, own.unwrap_or(value.cell())),
            }
        }
    }

    fn end_row(
        &self,
        position: impl FnOnce() -> String,
        starts_game: bool,
        subject: &Subject<'_>,
        out: &mut ExportedPart,
    ) {
        if self.picks_rows() {
            let key =
                if self.is_unique { XxHash3_128::oneshot(position().as_bytes()) as u64 } else { 0 };
            out.candidates.end_row(key, starts_game, subject.judge.verdict.is_valid);
        }
    }

    /// False if no move gets a row.
    fn add_moves(
        &self,
        plies: &Plies<'_>,
        values: &[OwnedCell<'_>],
        out: &mut Outlet<'_, ExportedPart>,
    ) -> bool {
        let mut has_rows = false;
        if self.picks_rows() {
            self.each_move(plies, |ply| {
                if out.candidates.size() > MAX_HELD_BYTES {
                    out.hand_on();
                }
                self.push_cells(values, Some(ply), out);
                self.end_row(
                    || ply.ply.after.fen_without_counters(),
                    !std::mem::replace(&mut has_rows, true),
                    &plies.subject,
                    out,
                );
            });
            return has_rows;
        }
        let columns = self.columns.iter().zip(values);
        let slots: Vec<_> = columns
            .map(|(column, value)| {
                column.ply_reader(plies.subject.game).map_or(Slot::Shared(value.cell()), Slot::Open)
            })
            .collect();
        let mut template = RowTemplate::new(&self.layout, &slots);
        self.each_move(plies, |ply| {
            if out.rows.size() > MAX_HELD_BYTES {
                template.finish(&mut out.rows);
                out.hand_on();
            }
            let out = &mut **out;
            has_rows = true;
            template.add(&mut out.rows, &mut out.scratch, |reader, text| reader.read(ply, text));
        });
        template.finish(&mut out.rows);
        has_rows
    }
}
