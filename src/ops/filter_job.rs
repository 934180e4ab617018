//! The job that selects games for `filter`.

use std::io::Result;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::run::Run;
use super::selection::Selection;
use crate::field::{Cost, Plies, Selector};
use crate::input::{Charset, OutputEncoding};
use crate::model::{Caveat, Omission, Span};
use crate::read::split::Segment;
use crate::run::{Job, Origin, Outlet, Record};
use crate::select::{Expression, Scope};
use crate::store::{RecordChunk, RecordChunks, Sample, SortedEntry};
use crate::write::repair::splice;

pub struct FilterJob {
    pub selection: Selection,
    pub inverts: bool,
    /// All the conditions in the user's order, and the comment for the place that they find.
    pub mark: Option<(Expression, String)>,
    pub split_by: Vec<Selector>,
    pub encoding: Option<OutputEncoding>,
    pub only_counts: bool,
    pub limit: u64,
    pub numbers: Vec<RangeInclusive<u64>>,
    /// Its size and its seed.
    pub sample: Option<(u64, u64)>,
}

#[derive(Clone, Default)]
pub struct FilterChoice {
    /// Whether more of it may follow in the next part.
    is_oversized: bool,
    /// Whether it is selected without one of the numbers, and with one. Only the order tells which it has.
    is_selected: [bool; 2],
    index: u32,
    lacks_mark: bool,
    /// The values to split by, and an extension.
    file: String,
}

impl Job for FilterJob {
    type Output = RecordChunks<FilterChoice>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let mut choice = FilterChoice {
            is_oversized: record.is_oversized,
            index: record.index,
            ..FilterChoice::default()
        };
        if record.game.is_game {
            let is_selected = [
                self.inverts && !self.numbers.is_empty(),
                self.selection.holds(record) != self.inverts,
            ];
            if is_selected == [false; 2] {
                record.leave_out(Omission::NotSelected);
            } else if self.encoding.is_some_and(|encoding| !record.fits(record.text, encoding)) {
                record.leave_out(Omission::Unwritable);
            } else {
                choice.is_selected = is_selected;
            }
        }
        if choice.is_selected != [false; 2] && !self.only_counts {
            let subject = record
                .subject(self.split_by.iter().map(Selector::cost).fold(Cost::Variant, Cost::max));
            let values = self.split_by.iter().map(|key| {
                let value = key.value(&subject).into_text().unwrap_or_default();
                if matches!(value.trim(), "" | "?") {
                    "unknown".to_owned()
                } else {
                    value.trim().to_owned()
                }
            });
            let extension = if subject.judge.replay.is_draughts() { "pdn" } else { "pgn" };
            choice.file = [&values.collect::<Vec<_>>().join("\n"), ".", extension].concat();
            match self.mark(record) {
                Some((bytes, charset)) => out.push_recoded(record, &bytes, charset, choice),
                None => out.push_as_read(
                    record,
                    FilterChoice { lacks_mark: self.mark.is_some(), ..choice },
                ),
            }
        } else if choice.is_selected != [false; 2] || record.is_oversized {
            out.push_label(choice);
        }
    }

    fn overflow(&self, segment: &Segment<'_>, out: &mut Self::Output) {
        out.push_overflow(segment);
    }
}

impl FilterJob {
    /// The record with the comment in it.
    fn mark(&self, record: &mut Record<'_>) -> Option<(Vec<u8>, Charset)> {
        let (condition, text) = self.mark.as_ref()?;
        let mark = condition
            .mark(Scope::of_game(&Plies::new(&record.subject(Cost::Replay))), text)
            .filter(|_| !record.is_oversized);

        let (span, comment) = mark?;
        let at = span.start - record.game.span.start;
        let (bytes, charset) = if text.is_ascii() {
            (record.bytes, record.charset)
        } else {
            (record.text.as_bytes(), Charset::Utf8)
        };
        Some((
            splice(bytes, record.text, charset, [(Span { start: at, end: at }, comment)]).ok()?,
            charset,
        ))
    }

    /// Calls `write` with each selected chunk, its file and the index of its game, and counts the games.
    pub fn select(
        &self,
        run: &mut Run<'_>,
        mut write: impl FnMut(&Arc<Origin>, &RecordChunk<'_, ()>, &str, u64) -> Result<()> + Send,
    ) -> Result<u64> {
        let Some((size, seed)) = self.sample else { return self.select_all(run, write) };
        let (mut sample, origin) = (Sample::new(size, seed), Origin::detached());
        let offered = self
            .select_all(run, |_, chunk, file, index| sample.offer(index, chunk, file.as_bytes()))?;
        let mut drawn = 0;
        sample.finish(|entry, file| {
            let SortedEntry::Chunk(chunk) = entry else { return Ok(()) };
            drawn += u64::from(chunk.label.is_some());
            write(&origin, &chunk, &String::from_utf8_lossy(file), drawn - 1)
        })?;
        run.listener.summary.tally.leave_out(Omission::NotSelected, offered - drawn);
        Ok(drawn)
    }

    fn select_all(
        &self,
        run: &mut Run<'_>,
        mut write: impl FnMut(&Arc<Origin>, &RecordChunk<'_, ()>, &str, u64) -> Result<()> + Send,
    ) -> Result<u64> {
        let (mut selected, mut choice, mut is_selected) = (0, FilterChoice::default(), false);
        run.drive(self, |part, _| {
            let mut is_past_limit = false;
            for chunk in part.output.iter() {
                if let Some(label) = chunk.label {
                    choice.clone_from(label);
                    let number = part.first_game.unwrap_or(0) + u64::from(choice.index);
                    let has_number = self.numbers.is_empty()
                        || self.numbers.iter().any(|range| range.contains(&number));
                    is_selected =
                        choice.is_selected[usize::from(has_number)] && selected < self.limit;
                    is_past_limit |= selected == self.limit;
                    part.tally.leave_out(
                        Omission::NotSelected,
                        (choice.is_selected != [false; 2] && !is_selected).into(),
                    );
                    selected += u64::from(is_selected);
                    part.tally.note(Caveat::Unmarked, is_selected && choice.lacks_mark);
                }
                if is_selected {
                    write(&part.origin, &chunk.unlabelled(), &choice.file, selected - 1)?;
                }
            }
            let is_done = selected == self.limit
                && (is_past_limit || !choice.is_oversized || part.output.iter().next().is_none());
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(selected)
    }
}
