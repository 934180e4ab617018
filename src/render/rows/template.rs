//! Many rows that share some of their cells, as the moves of one game do.

use super::{RowFormat, RowLayout, Rows, csv};
use crate::field::{CELL_BYTES, Cell};

pub enum Slot<'a, G> {
    Shared(Cell<'a>),
    /// Filled anew for each row, with anything but a game's number.
    Open(G),
}

pub struct RowTemplate<'a, G> {
    layout: &'a RowLayout,
    slots: &'a [Slot<'a, G>],
    /// Each open slot with the finished text in front of it, and its column.
    gaps: Vec<(Rows, usize, &'a G)>,
    tail: Rows,
    /// Rows that lack their shared cells so far, which typed formats take a column at a time.
    unfinished: usize,

    shared_bytes: usize,
}

impl<'a, G> RowTemplate<'a, G> {
    pub fn new(layout: &'a RowLayout, slots: &'a [Slot<'a, G>]) -> Self {
        let (mut gaps, mut text) = (Vec::with_capacity(slots.len()), Rows::default());
        for (column, slot) in slots.iter().enumerate() {
            text.bytes.extend_from_slice(&layout.leads[column]);
            match slot {
                Slot::Shared(cell) => layout.write(&mut text, *cell),
                Slot::Open(getter) => gaps.push((std::mem::take(&mut text), column, getter)),
            }
        }
        text.bytes.extend_from_slice(layout.end);
        Self {
            unfinished: 0,

            shared_bytes: text.size()
                + gaps.iter().map(|(text, ..)| text.size()).sum::<usize>()
                + CELL_BYTES * (slots.len() - gaps.len()),
            layout,
            slots,
            gaps,
            tail: text,
        }
    }

    /// `fill` is given an empty string to build text in.
    #[inline(always)]
    pub fn add(
        &mut self,
        rows: &mut Rows,
        scratch: &mut String,
        fill: impl for<'t> Fn(&G, &'t mut String) -> Cell<'t>,
    ) {
        match self.layout.format {
            RowFormat::Table(_) => {
                for slot in self.slots {
                    scratch.clear();
                    match slot {
                        Slot::Shared(cell) => self.layout.push(rows, *cell),
                        Slot::Open(getter) => self.layout.push(rows, fill(getter, scratch)),
                    }
                }
            }

            RowFormat::Parquet | RowFormat::Batches => {
                rows.widen(self.slots.len());
                for &(_, column, getter) in &self.gaps {
                    scratch.clear();
                    rows.push_typed(column, fill(getter, scratch));
                }
                rows.vector_bytes += self.shared_bytes;
                self.unfinished += 1;
            }
            RowFormat::Csv { raw } if self.slots.len() > 1 => {
                for (text, _, getter) in &self.gaps {
                    rows.append_text(text);
                    scratch.clear();
                    csv::write(fill(getter, scratch), raw, false, &mut rows.bytes);
                }
                rows.append_text(&self.tail);
            }
            _ => {
                for (text, _, getter) in &self.gaps {
                    rows.append_text(text);
                    scratch.clear();
                    self.layout.write(rows, fill(getter, scratch));
                }
                rows.append_text(&self.tail);
            }
        }
    }

    /// Must be called before the rows are used.
    pub fn finish(&mut self, rows: &mut Rows) {
        if let count @ 1.. = std::mem::take(&mut self.unfinished) {
            for (column, slot) in self.slots.iter().enumerate() {
                if let Slot::Shared(cell) = *slot {
                    rows.vectors[column].repeat(cell, count);
                }
            }
        }
    }
}
