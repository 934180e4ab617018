//! Splits text into records.

use super::cache::WordCache;
use super::record::Record;
use crate::model::{Code, Finding, Findings, Game, Sheet};

pub struct Reader {
    cache: WordCache,
    sheet: Sheet,
    /// Whether the input goes on behind the text that is being read.
    pub has_more: bool,
}

impl Reader {
    /// For a whole input.
    pub fn new() -> Self {
        Self { cache: WordCache::with_entries(1 << 14), sheet: Sheet::default(), has_more: false }
    }

    /// For a game or a few, where a large cache would cost more than it saves.
    pub fn small() -> Self {
        Self { cache: WordCache::with_entries(1 << 6), sheet: Sheet::default(), has_more: false }
    }

    /// Reads the record at `start`. Its span says where the next one starts.
    pub fn read<'a>(
        &'a mut self,
        text: &'a str,
        start: usize,
        findings: &mut Findings,
    ) -> Game<'a> {
        let follows_full_game = start > 0
            && self.sheet.span.end as usize == start
            && self.sheet.is_game
            && !self.sheet.is_bare;
        self.sheet.clear();
        findings.clear();
        Record::read_into(text, start, &mut self.cache, &mut self.sheet, findings);
        if follows_full_game
            && self.sheet.is_bare
            && self.sheet.tokens.iter().any(|token| token.kind.is_move())
        {
            let message = "these moves have no tags and no numbers, unlike the game before them, \
                           and may be left over from it";
            findings.push(Finding::new(Code::UncertainReading, self.sheet.first_span(), message));
        }
        self.sheet.is_followed = self.has_more || (self.sheet.span.end as usize) < text.len();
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
