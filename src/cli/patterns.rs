//! Patterns of files in the settings, as `.gitignore` has them.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

use super::locale::say;

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    glob: GlobMatcher,
    is_negated: bool,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    /// Without a slash it fits at any depth.
    fn try_from(text: String) -> Result<Self, String> {
        let bare = text.strip_prefix('!').unwrap_or(&text).trim_end_matches('/');
        let anchored = bare.trim_start_matches("./").trim_start_matches('/');
        if anchored.trim().is_empty() || anchored == "." {
            return Err(say!(
                "the pattern {text:?} names no file",
                "шаблон {text:?} не называет ни одного файла"
            ));
        }
        let glob = if bare.contains('/') { anchored.to_owned() } else { format!("**/{bare}") };
        let glob = GlobBuilder::new(&glob)
            .literal_separator(true)
            .build()
            .map_err(|cause| cause.to_string())?;
        Ok(Self { glob: glob.compile_matcher(), is_negated: text.starts_with('!') })
    }
}

fn file_and_folders(path: &Path) -> impl Iterator<Item = &Path> {
    path.ancestors().filter(|part| !part.as_os_str().is_empty())
}

impl Pattern {
    /// A folder takes its files along, and `!` stands for all other files.
    pub fn covers(&self, path: &Path) -> bool {
        file_and_folders(path).any(|part| self.glob.is_match(part)) != self.is_negated
    }
}

/// The last pattern that fits the file or one of its folders decides.
pub fn exclude(patterns: &[Pattern], path: &Path) -> bool {
    let fits = |pattern: &&Pattern| file_and_folders(path).any(|part| pattern.glob.is_match(part));
    patterns.iter().rfind(fits).is_some_and(|pattern| !pattern.is_negated)
}
