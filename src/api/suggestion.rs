use crate::model::Locale;
use crate::run::Report;

/// A change after which a broken main line replays to its end.
///
/// ```
/// use scoresheet::{Games, Options};
///
/// let mut options = Options::default();
/// options.suggest = true;
/// let text = "1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 5. O-O *";
/// let game = Games::from_reader(text.as_bytes(), &options).next().unwrap()?;
/// let best = &game.findings[0].suggestions[0];
/// assert_eq!((&*best.description, best.clear), ("3. Bb5 instead of 3. Bb6", true));
/// assert_eq!(best.moves.len(), 9);
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// For people. Its wording may change.
    pub description: String,
    /// Its share of the weight of all explanations, from 0 to 1.
    pub confidence: f64,
    /// Whether [`Fix::guess`](crate::Fix::guess) applies it.
    pub clear: bool,
    /// Of the first move that it changes, from 1.
    pub line: u64,
    /// In characters, from 1.
    pub column: u64,
    /// The whole main line, as [`Game::moves`](crate::Game::moves) would give it.
    pub moves: Vec<String>,
}

// A confidence is always a number.
impl Eq for Suggestion {}

impl Suggestion {
    pub(super) fn all_of(report: &Report, locale: Locale) -> Vec<Self> {
        let each = report.finding.suggestions.iter().zip(&report.slips);
        each.filter_map(|(suggestion, spots)| {
            Some(Self {
                description: suggestion.description(locale),
                confidence: suggestion.share()?,
                clear: suggestion.is_clear,
                line: spots.first()?.line.unwrap_or_default(),
                column: spots.first()?.column,
                moves: suggestion.moves.split_whitespace().map(str::to_owned).collect(),
            })
        })
        .collect()
    }
}
