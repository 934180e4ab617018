//! The findings that an archive is known to have, so that only new ones fail.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::input::{InputPath, SourceOptions, Sources};
use crate::model::message::BadInput;
use crate::model::{Code, Locale, Words};
use crate::run::{Fingerprint, Report};

const VERSION: u32 = 3;

/// By code and then by fingerprint, how often a finding occurs.
type Counts = BTreeMap<String, BTreeMap<String, u64>>;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    version: u32,
    entries: Vec<Entry>,
    /// All that versions 1 and 2 have. It names no file.
    #[serde(skip_serializing_if = "Counts::is_empty")]
    findings: Counts,
    /// What a later version has kept of version 1, whose fingerprints are of another kind.
    #[serde(skip_serializing_if = "Counts::is_empty")]
    findings_by_text: Counts,
}

/// Only the code and the fingerprint are compared. The rest is for a reviewer.
#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    file: String,
    #[serde(default)]
    game: String,
    code: String,
    #[serde(default)]
    finding: String,
    fingerprint: String,
}

#[derive(Debug, Default)]
pub struct Baseline {
    saved: Saved,
    /// By code and fingerprint, the places of the entries that have not excused a finding yet.
    unused: HashMap<(String, String), Vec<usize>>,
    recorded: Vec<Entry>,
}

fn spelled(fingerprints: [u128; 2]) -> [String; 2] {
    fingerprints.map(|fingerprint| format!("{fingerprint:032x}"))
}

fn sum(counts: &Counts) -> u64 {
    counts.values().flat_map(BTreeMap::values).fold(0, |sum, &count| sum.saturating_add(count))
}

impl Baseline {
    pub fn read(path: &Path) -> io::Result<Self> {
        let options = SourceOptions { keeps_json: true, ..SourceOptions::default() };
        let Some(source) = Sources::new(&[InputPath::File(path.to_owned())], options).next() else {
            return Ok(Self::default());
        };
        let mut saved: Saved =
            super::saved::read(source?, |cause| BadInput::NoBaseline { cause }, VERSION)?;
        if saved.version == 1 {
            saved.findings_by_text = std::mem::take(&mut saved.findings);
        }
        let mut unused = HashMap::<_, Vec<_>>::new();
        for (place, entry) in saved.entries.iter().enumerate() {
            unused.entry((entry.code.clone(), entry.fingerprint.clone())).or_default().push(place);
        }
        Ok(Self { saved, unused, recorded: Vec::new() })
    }

    /// The kinds that its entries are.
    pub fn fingerprints(&self) -> &'static [Fingerprint] {
        &[Fingerprint::OfText, Fingerprint::OfMoves]
            [usize::from(self.saved.findings_by_text.is_empty())..]
    }

    pub fn knows(&self, code: Code, fingerprints: [u128; 2]) -> bool {
        let [by_text, by_moves] = spelled(fingerprints);
        let has = |counts: &Counts, key: &str| {
            counts.get(code.name()).and_then(|of_code| of_code.get(key)) > Some(&0)
        };
        has(&self.saved.findings_by_text, &by_text)
            || has(&self.saved.findings, &by_moves)
            || self.unused.contains_key(&(code.to_string(), by_moves))
    }

    /// Whether the finding is known. Each entry excuses one finding only, and first one in its own file.
    pub fn take(&mut self, report: &Report, file: &str) -> bool {
        let (code, [by_text, by_moves]) = (report.finding.code, spelled(report.fingerprints));
        if let Some(places) = self
            .unused
            .get_mut(&(code.to_string(), by_moves.clone()))
            .filter(|places| !places.is_empty())
        {
            let own = places.iter().rposition(|&place| self.saved.entries[place].file == file);
            places.swap_remove(own.unwrap_or(0));
            return true;
        }
        self.take_unnamed(code, [by_text, by_moves])
    }

    fn take_unnamed(&mut self, code: Code, keys: [String; 2]) -> bool {
        [&mut self.saved.findings_by_text, &mut self.saved.findings].into_iter().zip(keys).any(
            |(counts, key)| {
                let left = counts.get_mut(code.name()).and_then(|of_code| of_code.get_mut(&key));
                left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
            },
        )
    }

    pub fn record(&mut self, report: &Report, file: &str) {
        let (code, fingerprints) = (report.finding.code, spelled(report.fingerprints));
        let game = [report.players.as_deref(), report.occasion.as_deref()]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty());
        self.recorded.push(Entry {
            file: file.to_owned(),
            game: game.collect::<Vec<_>>().join(", "),
            code: code.to_string(),
            finding: report.finding.problem.say(Locale::English),
            fingerprint: fingerprints[1].clone(),
        });
        self.take_unnamed(code, fingerprints);
    }

    /// The entries from versions 1 and 2 that no finding has matched.
    pub fn unnamed(&self) -> u64 {
        sum(&self.saved.findings).saturating_add(sum(&self.saved.findings_by_text))
    }

    /// The entries that excused nothing, although their file and their code were checked.
    pub fn gone(&self, was_checked: impl Fn(&str, &str) -> bool) -> u64 {
        let named = self
            .unused
            .values()
            .flatten()
            .map(|&place| &self.saved.entries[place])
            .filter(|entry| was_checked(&entry.file, &entry.code));
        self.unnamed().saturating_add(named.count() as u64)
    }

    /// What has been recorded takes the place of the old entries with those files and codes.
    pub fn write(
        &mut self,
        is_replaced: impl Fn(&str, &str) -> bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let saved = &mut self.saved;
        saved.entries.retain(|entry| !is_replaced(&entry.file, &entry.code));
        saved.entries.append(&mut self.recorded);
        saved.entries.sort_by(|one, other| one.file.cmp(&other.file));
        for counts in [&mut saved.findings, &mut saved.findings_by_text] {
            counts.values_mut().for_each(|of_code| of_code.retain(|_, count| *count > 0));
            counts.retain(|_, of_code| !of_code.is_empty());
        }
        saved.version = VERSION;
        writeln!(out, "{}", serde_json::to_string_pretty(saved)?)
    }
}
