//! What is wrong with a record, and the edits that would repair it.

use super::message::{Code, Hint, Locale, Problem, Words};
use super::{Span, Suggestion};

/// Keeps memory bounded on a game that is wrong a million times.
const MAX_PER_CODE: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub problem: Problem,
    /// The problem's own.
    pub code: Code,
    pub span: Span,
    pub ply: Option<u32>,
    pub hints: Vec<Hint>,
    pub diagram: Option<String>,
    /// What would repair it.
    pub edits: Vec<Edit>,
    /// For a move that breaks the main line, best first.
    pub suggestions: Vec<Suggestion>,
}

impl Finding {
    pub fn new(span: Span, problem: Problem) -> Self {
        let (code, hints, edits, suggestions) = (problem.code(), vec![], vec![], vec![]);
        Self { code, problem, span, ply: None, hints, diagram: None, edits, suggestions }
    }

    /// The message, its hints and its best suggestions on one line.
    pub fn in_full(&self, locale: Locale) -> String {
        let hints = self.hints.iter().map(|hint| hint.say(locale));
        let suggestions = self.suggestions.iter().take(3).map(|one| one.sentence(locale));
        hints.chain(suggestions).fold(self.problem.say(locale), |all, more| all + "; " + &more)
    }

    pub fn at_ply(self, ply: u32) -> Self {
        Self { ply: Some(ply), ..self }
    }

    pub fn with_hint(mut self, hint: impl Into<Option<Hint>>) -> Self {
        self.hints.extend(hint.into());
        self
    }

    pub fn with_edit(mut self, safety: Safety, span: Span, replacement: impl Into<String>) -> Self {
        self.edits.push(Edit { span, replacement: replacement.into(), safety });
        self
    }

    pub fn with_diagram(self, diagram: String) -> Self {
        Self { diagram: Some(diagram), ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Safety {
    /// There is one right answer, and the game stays the same.
    Safe,
    /// It changes what the record claims, or erases the trace of a wrong or lost move.
    Unsafe,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
    pub safety: Safety,
}

/// The findings of one record.
#[derive(Debug, Clone)]
pub struct Findings {
    pub list: Vec<Finding>,
    counts: [u32; Code::ALL.len()],
}

impl Default for Findings {
    fn default() -> Self {
        Self { list: Vec::new(), counts: [0; Code::ALL.len()] }
    }
}

impl Findings {
    pub fn clear(&mut self) {
        self.list.clear();
        self.counts.fill(0);
    }

    #[cold]
    pub fn push(&mut self, finding: Finding) {
        let count = &mut self.counts[finding.code as usize];
        *count += 1;
        if *count <= MAX_PER_CODE {
            self.list.push(finding);
        } else if let Some(last) = self.last_of(finding.code) {
            last.edits.extend(finding.edits);
        }
    }

    #[cold]
    pub fn add(&mut self, span: Span, problem: Problem) {
        self.push(Finding::new(span, problem));
    }

    fn last_of(&mut self, code: Code) -> Option<&mut Finding> {
        self.list.iter_mut().rfind(|finding| finding.code == code)
    }

    /// Adds to the repair of the last finding with this code.
    #[cold]
    pub fn edit(&mut self, code: Code, safety: Safety, span: Span, replacement: impl Into<String>) {
        if let Some(last) = self.last_of(code) {
            last.edits.push(Edit { span, replacement: replacement.into(), safety });
        }
    }

    pub fn edits(&self) -> impl Iterator<Item = (Code, &Edit)> {
        self.list.iter().flat_map(|finding| finding.edits.iter().map(|edit| (finding.code, edit)))
    }

    /// Whether repairing a finding with this code would erase a trace or change a claim.
    pub fn has_unsafe_edit(&self, code: Code) -> bool {
        self.edits().any(|(own, edit)| own == code && edit.safety == Safety::Unsafe)
    }

    pub fn has(&self, code: Code) -> bool {
        self.counts[code as usize] > 0
    }

    /// Whether some line of play stops at a move that cannot be played.
    pub fn has_refused_move(&self) -> bool {
        self.list.iter().any(|finding| finding.code.is_error() && finding.ply.is_some())
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|finding| finding.code.is_error())
    }

    /// Puts the findings in reading order, and says where some were left out.
    pub fn finish(&mut self) {
        if self.list.len() < 2 {
            return;
        }
        self.list.sort_by_key(|finding| finding.span.start);
        for finding in self.list.iter_mut().rev() {
            let count = &mut self.counts[finding.code as usize];
            if *count > MAX_PER_CODE {
                finding.hints.push(Hint::MoreOfThisKind { count: *count - MAX_PER_CODE });
                *count = MAX_PER_CODE;
            }
        }
    }
}

/// Enough of a user's text to recognise it in a message, on one line.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut characters = text.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let mut short: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() {
        short.push('…');
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn findings_past_the_cap_are_counted_in_the_last_one() {
        let mut findings = Findings::default();
        for index in 0..1005 {
            let span = Span::new(index, index);
            findings.push(Finding::new(span, Problem::GluedResult).with_edit(
                Safety::Safe,
                span,
                " ",
            ));
        }
        findings.add(Span::new(2000, 2000), Problem::NoGame);
        findings.finish();
        assert_eq!(findings.list.len(), 1001);
        assert_eq!(findings.list[999].hints, [Hint::MoreOfThisKind { count: 5 }]);
        assert_eq!(findings.edits().count(), 1005);
        assert!(findings.has_errors());
    }
}
