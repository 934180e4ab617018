//! The findings that a repository has chosen to live with.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::model::{Code, CodeSet, Finding};
use crate::run::{Fingerprinters, Origin, Record, lock};
use crate::store::Baseline;

type Rule = Box<dyn Fn(&str) -> Vec<Code> + Send + Sync>;

/// The codes that are ignored in each input.
pub struct Ignores {
    rule: Rule,
    known: Mutex<HashMap<String, CodeSet>>,
}

impl Ignores {
    pub fn new(rule: Rule) -> Self {
        Self { rule, known: Mutex::default() }
    }

    pub fn in_input(&self, name: &str) -> CodeSet {
        *lock(&self.known)
            .entry(name.to_owned())
            .or_insert_with(|| CodeSet::chosen_or(Some(&(self.rule)(name)), |_| false))
    }
}

#[derive(Default)]
pub struct Excuses {
    pub ignores: Option<Arc<Ignores>>,
    pub baseline: Option<Baseline>,
}

impl Excuses {
    pub fn ignored(&self, origin: &Origin) -> CodeSet {
        self.ignores.as_ref().map_or(CodeSet::NONE, |ignores| ignores.in_input(&origin.name))
    }

    /// For each of the record's findings, whether it is excused. They are put in reading order.
    pub fn of(&self, record: &mut Record<'_>) -> Vec<bool> {
        let findings = &mut record.findings.list;
        if findings.is_empty() || self.ignores.is_none() && self.baseline.is_none() {
            return vec![false; findings.len()];
        }
        findings.sort_by_key(|finding| finding.span.start);
        let ignored = self.ignored(record.origin);
        let (kinds, no_game) =
            (self.baseline.as_ref().map_or(&[][..], Baseline::fingerprints), Default::default());
        let mut prints = Fingerprinters::new(
            kinds,
            record.game,
            if record.game.is_game { &record.judge.replay } else { &no_game },
        );
        let mut is_known = |finding: &Finding| {
            self.baseline
                .as_ref()
                .is_some_and(|baseline| baseline.knows(finding.code, prints.hash(finding)))
        };
        findings.iter().map(|finding| ignored.contains(finding.code) || is_known(finding)).collect()
    }
}
