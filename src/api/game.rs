use crate::model::{Code, Ending, Outcome, Termination, Variant};
use crate::pipeline::{Record, Report};
use crate::replay::Board;

/// A game after replay. The fields are those of `scoresheet replay --format jsonl`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its number in its input, from 1. Each member of a zip archive is an input.
    pub number: u64,
    /// Its first line, from 1.
    pub line: u64,
    /// `None` if the record names a variant that is not known.
    pub variant: Option<Variant>,
    /// Names and decoded values, in the record's order.
    pub tags: Vec<(String, String)>,
    /// The legal prefix of the main line, in English SAN or PDN 3.0 form.
    pub moves: Vec<String>,
    /// The position after `moves`, unless the game has no readable start.
    pub fen: Option<String>,
    /// The result as recorded.
    pub result: Option<Outcome>,
    /// What the final position shows.
    pub ending: Option<Ending>,
    /// The result that the rules force.
    pub ruling: Option<Outcome>,
    /// Why play stopped.
    pub termination: Termination,
    /// Whether no finding is an error.
    pub valid: bool,
    /// In reading order.
    pub findings: Vec<Finding>,
}

/// Something that is wrong with a record, or worth knowing about it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind, which also gives its severity.
    pub code: Code,
    /// From 1.
    pub line: u64,
    /// In characters, from 1.
    pub column: u64,
    /// The offending move, in plies from the game's start and from 1.
    pub ply: Option<u32>,
    /// For people. It quotes the record, and its wording may change.
    pub message: String,
}

impl Game {
    /// The value of the tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// Its number counts from 0 within its part, and it has no findings yet.
    pub(super) fn of(record: &mut Record<'_>) -> Self {
        record.rule();
        let line = record.place().line.unwrap_or_default();
        let (game, replay, verdict) = (record.game, &record.judge.replay, record.judge.verdict);
        Self {
            number: record.index.into(),
            line,
            variant: replay.variant,
            tags: game
                .distinct_tags()
                .map(|(name, value)| (name.to_owned(), value.into_owned()))
                .collect(),
            moves: replay
                .main_line(game, usize::MAX)
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            fen: replay.end.as_ref().map(Board::fen),
            result: verdict.result,
            ending: verdict.ending,
            ruling: verdict.ruling,
            termination: verdict.termination,
            valid: verdict.is_valid,
            findings: Vec::new(),
        }
    }
}

impl Finding {
    pub(super) fn of(report: &Report) -> Self {
        let (code, ply) = (report.finding.code, report.finding.ply);
        Self {
            code,
            line: report.line.unwrap_or_default(),
            column: report.column,
            ply,
            message: report.full_message(),
        }
    }
}

impl std::fmt::Display for Finding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "{}:{}: {}[{}]: {}",
            self.line,
            self.column,
            self.code.severity(),
            self.code,
            self.message
        )
    }
}
