//! What a run reads, and what it reports.

use super::Fingerprint;
use crate::mend::Effort;
use crate::model::{Code, CodeSet, Locale};
use crate::read::split::{BATCH_BYTES, Shard};
use crate::replay::Overrides;

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub overrides: Overrides,
    pub shard: Option<Shard>,
    pub codes: CodeSet,
    /// If not, only doubts, limits, unwritable games and findings outside games are reported.
    pub reports_games: bool,
    pub fingerprints: &'static [Fingerprint],
    /// How hard to look for what was played in a broken game.
    pub mending: Option<Effort>,
    /// The language of the comments that mending leaves in a game.
    pub comment_locale: Locale,
    /// Just the game with this number in each input.
    pub only_game: Option<u64>,
    pub batch_bytes: usize,
    /// How many finished batches may wait for each thread.
    pub lead: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            overrides: Overrides::default(),
            shard: None,
            codes: CodeSet::default(),
            reports_games: true,
            fingerprints: &[],
            mending: None,
            comment_locale: Locale::English,
            only_game: None,
            batch_bytes: BATCH_BYTES,
            lead: 2,
        }
    }
}

impl Settings {
    #[inline]
    pub(super) fn wants(&self, code: Code, is_in_game: bool) -> bool {
        let is_about_reading =
            !is_in_game || code.is_doubt() || matches!(code, Code::Limit | Code::Unwritable);
        self.codes.contains(code) && (self.reports_games || is_about_reading)
    }
}
