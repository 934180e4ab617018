//! Repairs as a unified diff without context.

use std::fmt::Write;
use std::sync::Arc;

use super::text::printable;
use crate::pipeline::Origin;

/// Lines with their endings.
pub struct Hunk {
    line: u64,
    old: String,
    new: Vec<String>,
}

/// The changed lines of a record that starts on `line`. A repair either stays within a line
/// or adds whole ones, so a short look ahead finds where the two texts meet again.
pub fn hunks(line: u64, old: &str, new: &str) -> Vec<Hunk> {
    const MOST_ADDED: usize = 2;
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (mut hunks, mut taken) = (Vec::new(), 0);
    for (index, old_line) in old.iter().enumerate() {
        let rest = new.get(taken..).unwrap_or_default();
        let surplus = rest.len().saturating_sub(old.len() - index);
        let added = match old.get(index + 1) {
            Some(next) => (0..=surplus.min(MOST_ADDED))
                .find(|&added| rest.get(added + 1) == Some(next))
                .unwrap_or(0),
            None => surplus,
        };
        let new_lines = &rest[..rest.len().min(added + 1)];
        taken += new_lines.len();
        if new_lines != std::slice::from_ref(old_line) {
            hunks.push(Hunk {
                line: line + index as u64,
                old: (*old_line).to_owned(),
                new: new_lines.iter().map(|&line| line.to_owned()).collect(),
            });
        }
    }
    hunks
}

#[derive(Default)]
pub struct Diff {
    origin: Option<Arc<Origin>>,
    /// How many lines the hunks of this input have added.
    added: u64,
}

impl Diff {
    pub fn append(&mut self, origin: &Arc<Origin>, hunk: &Hunk, out: &mut String) {
        if self.origin.as_ref().is_none_or(|last| !Arc::ptr_eq(last, origin)) {
            *self = Self { origin: Some(origin.clone()), added: 0 };
            let _ = writeln!(out, "--- {0}\n+++ {0}", printable(&origin.name));
        }
        let _ =
            writeln!(out, "@@ -{},1 +{},{} @@", hunk.line, hunk.line + self.added, hunk.new.len());
        self.added += hunk.new.len().saturating_sub(1) as u64;
        for (sign, lines) in [("-", std::slice::from_ref(&hunk.old)), ("+", &hunk.new)] {
            for line in lines {
                out.extend([
                    sign,
                    line,
                    if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" },
                ]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn added_lines_do_not_shift_the_rest() {
        let found =
            hunks(10, "[A]\n\n1. e4\n2. Qh5\n*\n", "[A]\n[SetUp]\n[FEN]\n\n1. e4\n2. Qh5+\n*\n");
        let shapes: Vec<_> = found.iter().map(|hunk| (hunk.line, hunk.new.concat())).collect();
        assert_eq!(
            shapes,
            [(10, "[A]\n[SetUp]\n[FEN]\n".to_owned()), (13, "2. Qh5+\n".to_owned())]
        );
    }
}
