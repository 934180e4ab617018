//! Splits text into records.

use super::cache::WordCache;
use super::record::Record;
use crate::model::{Findings, Game, Sheet};

pub struct Reader {
    cache: WordCache,
    sheet: Sheet,
}

impl Reader {
    /// For a whole input.
    pub fn new() -> Self {
        Self { cache: WordCache::with_entries(1 << 14), sheet: Sheet::default() }
    }

    /// For a game or a few, where a large cache would cost more than it saves.
    pub fn small() -> Self {
        Self { cache: WordCache::with_entries(1 << 6), sheet: Sheet::default() }
    }

    /// Reads the record at `start`. Its span says where the next one starts.
    pub fn read<'a>(
        &'a mut self,
        text: &'a str,
        start: usize,
        findings: &mut Findings,
    ) -> Game<'a> {
        self.sheet.clear();
        findings.clear();
        Record::read_into(text, start, &mut self.cache, &mut self.sheet, findings);
        Game { text, sheet: &self.sheet }
    }

    /// Calls `visit` with each record of `text` in turn, until it returns false.
    pub fn for_each(&mut self, text: &str, mut visit: impl FnMut(Game<'_>, &mut Findings) -> bool) {
        let (mut start, mut findings) = (0, Findings::default());
        while start < text.len() {
            let game = self.read(text, start, &mut findings);
            start = game.span.end as usize;
            if !visit(game, &mut findings) {
                break;
            }
        }
    }
}
