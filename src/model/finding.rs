//! What is wrong with a record, and the edits that would repair it.

use super::{Code, Span};

/// Keeps memory bounded on a game that is wrong a million times.
const MAX_PER_CODE: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    pub span: Span,
    pub ply: Option<u32>,
    pub message: String,
    pub hints: Vec<String>,
    pub diagram: Option<String>,
}

impl Finding {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, ply: None, message: message.into(), hints: Vec::new(), diagram: None }
    }

    pub fn at_ply(self, ply: u32) -> Self {
        Self { ply: Some(ply), ..self }
    }

    pub fn with_hint(mut self, hint: impl Into<Option<String>>) -> Self {
        self.hints.extend(hint.into());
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
    pub code: Code,
    pub span: Span,
    pub replacement: String,
    pub safety: Safety,
}

/// The findings and edits of one record.
#[derive(Debug, Clone, Default)]
pub struct Findings {
    pub list: Vec<Finding>,
    pub edits: Vec<Edit>,
    counts: [u32; Code::ALL.len()],
}

impl Findings {
    pub fn clear(&mut self) {
        self.list.clear();
        self.counts.fill(0);
        self.edits.clear();
    }

    #[cold]
    pub fn push(&mut self, finding: Finding) {
        let count = &mut self.counts[finding.code as usize];
        *count += 1;
        if *count <= MAX_PER_CODE {
            self.list.push(finding);
        }
    }

    #[cold]
    pub fn edit(&mut self, code: Code, safety: Safety, span: Span, replacement: impl Into<String>) {
        self.edits.push(Edit { code, span, replacement: replacement.into(), safety });
    }

    pub fn has(&self, code: Code) -> bool {
        self.counts[code as usize] > 0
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
                let more = *count - MAX_PER_CODE;
                finding.hints.push(format!("this game has {more} more findings of this kind"));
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

/// `a, b or c`, cut off where a reader would stop.
pub fn join_list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MOST: usize = 28;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST {
        let more = items.split_off(MOST - 1).len();
        items.push(format!("{more} more"));
    }
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn findings_past_the_cap_are_counted_in_the_last_one() {
        let mut findings = Findings::default();
        for index in 0..1005 {
            findings.push(Finding::new(Code::CheckMark, Span::new(index, index), "off"));
        }
        findings.push(Finding::new(Code::Syntax, Span::new(2000, 2000), "bad"));
        findings.finish();
        assert_eq!(findings.list.len(), 1001);
        assert_eq!(findings.list[999].hints, ["this game has 5 more findings of this kind"]);
        assert!(findings.has_errors());
    }
}
