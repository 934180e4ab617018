use std::ops::Range;

/// A byte range in decoded text. Batches are far below 4 GiB, so 32 bits are enough.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The part of this span at `inner`, which counts from its start.
    pub const fn part(self, inner: Range<usize>) -> Self {
        Self::new(self.start as usize + inner.start, self.start as usize + inner.end)
    }

    /// The empty span just after this one.
    pub const fn after(self) -> Self {
        Self { start: self.end, end: self.end }
    }
}
