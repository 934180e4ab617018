//! Counts findings by code, and keeps one kind of warning from burying the rest.

use super::severity_style;
use crate::model::{Code, Severity};
use crate::output::text::{counted, grouped};

const SHOWN_PER_CODE: u64 = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Admission {
    Shown,
    /// With a line that says so.
    FirstHidden(String),
    Hidden,
}

#[derive(Debug, Clone, Default)]
pub struct Tally {
    counts: [u64; Code::ALL.len()],
}

impl Tally {
    /// Counts a finding, and says whether a reader still wants to see it.
    pub fn add(&mut self, code: Code) -> Admission {
        self.counts[code as usize] += 1;
        match self.counts[code as usize] {
            _ if code.is_error() => Admission::Shown,
            ..=SHOWN_PER_CODE => Admission::Shown,
            count if count > SHOWN_PER_CODE + 1 => Admission::Hidden,
            _ => Admission::FirstHidden(format!(
                "further {code} findings are only counted; `validate --format short` lists them all"
            )),
        }
    }

    pub fn count(&self, code: Code) -> u64 {
        self.counts[code as usize]
    }

    pub fn total(&self, severity: Severity) -> u64 {
        Code::ALL
            .iter()
            .filter(|code| code.severity() == severity)
            .map(|&code| self.count(code))
            .sum()
    }

    /// `2 errors, 1 warning`.
    pub fn totals(&self) -> String {
        [Severity::Error, Severity::Warning]
            .map(|severity| counted(self.total(severity), severity.name()))
            .join(", ")
    }

    /// A line for each code that occurred, the gravest first.
    pub fn by_code(&self, has_colour: bool) -> Vec<String> {
        let mut codes: Vec<Code> =
            Code::ALL.iter().copied().filter(|&code| self.count(code) > 0).collect();
        codes.sort_by_key(|&code| (code.severity(), std::cmp::Reverse(self.count(code))));
        let width = self.counts.iter().max().map_or(0, |&most| grouped(most).len());
        let line = |code: Code| {
            let style = severity_style(code.severity(), has_colour);
            format!(
                "  {:>width$}  {style}{:7}{style:#}  {code}",
                grouped(self.count(code)),
                code.severity()
            )
        };
        codes.into_iter().map(line).collect()
    }
}
