//! A baseline during a run of `validate`.

use std::collections::HashSet;
use std::io::{Result, Write};
use std::path::{Component, Path, PathBuf, absolute};

use super::listener::Listener;
use crate::model::message::{Count, Noun, Remark};
use crate::model::{CodeSet, Severity};
use crate::run::Report;
use crate::store::Baseline;

#[derive(Default)]
pub struct KnownFindings {
    pub baseline: Baseline,
    /// Whether only a part of each file is read, so that no entry can be said to be gone.
    pub is_partial: bool,
    is_recording: bool,
    /// The baseline names files from here.
    folder: PathBuf,
    /// The inputs as they were given, and the files that were found for them.
    read: HashSet<String>,
    /// The last input's name, and what the baseline calls it.
    current: (String, String),
    count: u64,
    has_lost_entries: bool,
}

/// With links and `..` resolved as far as the path exists, since it may lead into an archive.
fn located(path: &Path) -> PathBuf {
    let path = absolute(path.join(".")).unwrap_or_else(|_| path.to_owned());
    let resolved =
        |part: &Path| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(resolved).unwrap_or(path)
}

impl KnownFindings {
    pub fn open(path: Option<&Path>, is_recording: bool, inputs: &[PathBuf]) -> Result<Self> {
        let folder = located(path.and_then(Path::parent).unwrap_or(Path::new("")));
        let mut known = Self { is_recording, folder, ..Self::default() };
        known.read = inputs.iter().map(|input| known.name_of(input)).collect();
        let has_content =
            |path: &&Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        match path.filter(|path| !is_recording || has_content(path)).map(Baseline::read) {
            Some(Err(_)) if is_recording => known.has_lost_entries = true,
            read => known.baseline = read.transpose()?.unwrap_or_default(),
        }
        Ok(known)
    }

    fn name_of(&self, path: &Path) -> String {
        if path == Path::new("-") {
            return "-".to_owned();
        }
        let path = located(path);
        let shared = path
            .components()
            .zip(self.folder.components())
            .take_while(|(one, other)| one == other)
            .count();
        let up = self.folder.components().skip(shared).map(|_| Component::ParentDir);
        up.chain(path.components().skip(shared))
            .map(|part| part.as_os_str().to_string_lossy())
            .collect::<Vec<_>>()
            .join("/")
    }

    /// Leaves only the news among the reports of this input.
    pub fn sift(&mut self, input: &str, reports: &mut Vec<Report>) {
        if self.current.0 != input {
            self.current = (input.to_owned(), self.name_of(input.as_ref()));
            self.read.insert(self.current.1.clone());
        }
        reports.retain(|report| {
            if report.finding.code.severity() == Severity::Note {
                return true;
            } else if self.is_recording
                && !(self.is_partial && self.baseline.take(report, &self.current.1))
            {
                self.baseline.record(report, &self.current.1);
            }
            let is_known = self.is_recording || self.baseline.take(report, &self.current.1);
            self.count += u64::from(is_known);
            !is_known
        });
    }

    fn was_checked(&self, file: &str, code: &str, codes: CodeSet) -> bool {
        !self.is_partial
            && code.parse().is_ok_and(|code| codes.contains(code))
            && is_within(&self.read, file)
    }

    /// `codes` are those that were looked for.
    pub fn write(&mut self, codes: CodeSet, out: &mut impl Write) -> Result<()> {
        let mut baseline = std::mem::take(&mut self.baseline);
        let is_replaced = |file: &str, code: &str| {
            self.was_checked(file, code, codes)
                || file != "-" && !self.folder.join(file).ancestors().any(Path::is_file)
        };
        let written = baseline.write(is_replaced, out);
        self.baseline = baseline;
        written
    }

    pub fn conclude(&self, codes: CodeSet, listener: &mut Listener<'_>) {
        let findings = Count(self.count, Noun::Finding);
        if !self.is_recording {
            let gone = Count(
                self.baseline.gone(|file, code| self.was_checked(file, code, codes)),
                Noun::None,
            );
            return listener.conclude([Remark::Known { findings, gone }]);
        }
        listener.conclude([Remark::Recorded { findings }]);
        if self.has_lost_entries {
            listener.warn(Remark::BaselineReplaced);
        }
        if let entries @ 1.. = self.baseline.unnamed() {
            listener.warn(Remark::OldEntriesKept { entries });
        }
    }
}

fn is_within(places: &HashSet<String>, file: &str) -> bool {
    let folders = file.match_indices('/').map(|(at, _)| &file[..at]).chain([""]);
    // `..` leads out of a folder, and `../..` holds all that `..` does.
    let holds = |folder: &str| places.contains(folder) && !file[folder.len()..].contains("../");
    let ups = |name: &str| name.split('/').take_while(|&part| part == "..").count();
    let is_above = |place: &String| place.ends_with("..") && ups(place) >= ups(file);
    places.contains(file) || folders.into_iter().any(holds) || places.iter().any(is_above)
}
