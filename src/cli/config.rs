//! `scoresheet.toml`: a repository's codes, baseline and exclusions.

use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobSet};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::locale::say;
use crate::{Code, Input};

const NAME: &str = "scoresheet.toml";

#[derive(clap::Args)]
pub struct Source {
    /// Read settings from FILE [default: the nearest scoresheet.toml at or above the inputs]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read no scoresheet.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    #[serde(deserialize_with = "codes")]
    pub select: Vec<Code>,
    #[serde(deserialize_with = "codes")]
    pub enable: Vec<Code>,
    #[serde(deserialize_with = "codes")]
    pub ignore: Vec<Code>,
    pub strict: bool,
    pub deny_warnings: bool,
    pub baseline: Option<PathBuf>,
    exclude: Vec<String>,
    #[serde(skip)]
    folder: PathBuf,
}

fn codes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Code>, D::Error> {
    Vec::<String>::deserialize(from)?
        .iter()
        .map(|name| name.parse().map_err(D::Error::custom))
        .collect()
}

/// With `..` and links resolved, where the path exists.
fn located(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| absolute(path)).unwrap_or_else(|_| path.to_owned())
}

impl Source {
    pub fn load(&self, inputs: &[PathBuf]) -> Result<Config> {
        let Some(path) = self.find(inputs)? else { return Ok(Config::default()) };
        let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let mut config: Config = toml::from_str(&text).map_err(|error| {
            let line = text[..error.span().map_or(0, |span| span.start)].matches('\n').count() + 1;
            let (path, cause) = (path.display(), error.message());
            anyhow!(say!(
                "{path}:{line}: {cause}",
                "{path}:{line}: настройки не читаются ({cause})"
            ))
        })?;
        config.folder = located(&path).parent().unwrap_or(&path).to_owned();
        config.baseline = config.baseline.map(|baseline| config.folder.join(baseline));
        Ok(config)
    }

    fn find(&self, inputs: &[PathBuf]) -> Result<Option<PathBuf>> {
        if self.no_config || self.config.is_some() {
            return Ok(self.config.clone());
        }
        let nearest = |start: &Path| {
            located(start).ancestors().map(|folder| folder.join(NAME)).find(|path| path.is_file())
        };
        let mut found: Vec<_> = inputs.iter().filter_map(|input| nearest(input)).collect();
        found.dedup();
        if let [one, other, ..] = &found[..] {
            let (one, other) = (one.display(), other.display());
            bail!(say!(
                "the inputs lie under both {one} and {other}; check them apart, or name one with --config",
                "ко входам относятся и {one}, и {other}; проверьте их по отдельности или назовите один в --config"
            ));
        }
        Ok(found.pop().or_else(|| nearest(Path::new("."))))
    }
}

impl Config {
    /// As in `.gitignore`, a pattern without a slash fits at any depth, and a folder takes its files along.
    pub fn restrict<'a>(&self, input: Input<'a>) -> Result<Input<'a>> {
        if self.exclude.is_empty() {
            return Ok(input);
        }
        let mut globs = GlobSet::builder();
        for pattern in self.exclude.iter().map(|pattern| pattern.trim_end_matches('/')) {
            let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
            let pattern =
                if pattern.contains('/') { anchored.to_owned() } else { format!("**/{pattern}") };
            globs.add(GlobBuilder::new(&pattern).literal_separator(true).build().context(NAME)?);
        }
        let (globs, folder) = (globs.build()?, self.folder.clone());
        let is_excluded = move |path: &Path| {
            located(path)
                .strip_prefix(&folder)
                .is_ok_and(|own| own.ancestors().any(|part| globs.is_match(part)))
        };
        Ok(input.exclude(is_excluded))
    }
}
