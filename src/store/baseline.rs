//! The findings that an archive is known to have, so that only new ones fail.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::input::Source;
use crate::model::message::BadInput;
use crate::run::{Fingerprint, Report};

const VERSION: u32 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    version: u32,
    /// By code and then by fingerprint, how often a finding occurs. Sorted, for small diffs.
    findings: BTreeMap<String, BTreeMap<String, u64>>,
}

impl Default for Baseline {
    fn default() -> Self {
        Self { version: VERSION, findings: BTreeMap::new() }
    }
}

fn fingerprint(report: &Report) -> String {
    format!("{:032x}", report.fingerprint)
}

impl Baseline {
    pub fn read(source: Source) -> io::Result<Self> {
        super::saved::read(source, |cause| BadInput::NoBaseline { cause }, VERSION)
    }

    /// The kind that this file's entries are.
    pub fn fingerprint(&self) -> Fingerprint {
        if self.version == 1 { Fingerprint::OfText } else { Fingerprint::OfMoves }
    }

    pub fn add(&mut self, report: &Report) {
        let of_code = self.findings.entry(report.finding.code.to_string()).or_default();
        *of_code.entry(fingerprint(report)).or_default() += 1;
    }

    /// Whether the finding is known. Each entry excuses one finding only.
    pub fn take(&mut self, report: &Report) -> bool {
        let of_code = self.findings.get_mut(report.finding.code.name());
        let left = of_code.and_then(|of_code| of_code.get_mut(&fingerprint(report)));
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }

    pub fn count(&self) -> u64 {
        self.findings
            .values()
            .flat_map(BTreeMap::values)
            .fold(0, |sum, &count| sum.saturating_add(count))
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string_pretty(self)?)
    }
}
