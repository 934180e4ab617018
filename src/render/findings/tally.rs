//! Counts findings by code, and keeps one kind of warning from burying the rest.

use super::Appearance;
use crate::model::message::{Count, Noun, Remark};
use crate::model::{Code, Severity, Words};

const SHOWN_PER_CODE: u64 = 10;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Admission {
    Shown,
    /// With a line that says so.
    FirstHidden(Remark),
    Hidden,
}

#[derive(Debug, Clone)]
pub struct FindingCounts {
    counts: [u64; Code::ALL.len()],
}

impl Default for FindingCounts {
    fn default() -> Self {
        Self { counts: [0; Code::ALL.len()] }
    }
}

impl FindingCounts {
    /// Counts a finding, and says whether a reader still wants to see it.
    pub fn add(&mut self, code: Code) -> Admission {
        self.counts[code as usize] += 1;
        match self.counts[code as usize] {
            _ if code.is_error() => Admission::Shown,
            ..=SHOWN_PER_CODE => Admission::Shown,
            count if count > SHOWN_PER_CODE + 1 => Admission::Hidden,
            _ => Admission::FirstHidden(Remark::OnlyCounted { code: code.name() }),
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

    /// A line for each code that occurred, the gravest first.
    pub fn by_code(&self, look: Appearance) -> Vec<String> {
        let mut codes: Vec<Code> =
            Code::ALL.iter().copied().filter(|&code| self.count(code) > 0).collect();
        codes.sort_by_key(|&code| (code.severity(), std::cmp::Reverse(self.count(code))));
        let number = |count| Count(count, Noun::None).say(look.locale);
        let width = self.counts.iter().max().map_or(0, |&most| number(most).chars().count());
        let label_width = look.label(Severity::Warning).chars().count();
        let line = |code: Code| {
            let (style, label) = (look.style(code.severity()), look.label(code.severity()));
            format!(
                "  {:>width$}  {style}{label:label_width$}{style:#}  {code}",
                number(self.count(code))
            )
        };
        codes.into_iter().map(line).collect()
    }
}
