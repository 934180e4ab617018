//! `scoresheet.toml`: a repository's settings for `validate`, `fix` and `format`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::args::Common;
use super::console::Console;
use super::locale::say;
use super::patterns::{self, Pattern};
use crate::{Code, Encoding, Input, Language, Options, Output, Severity, Variant};

const NAME: &str = "scoresheet.toml";

#[derive(clap::Args)]
pub struct Source {
    /// Read settings from FILE [default: the nearest scoresheet.toml at or above the inputs]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Read no scoresheet.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,

    /// Report standard input under this name, and find its settings by it
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,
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

    pub width: Option<usize>,
    #[serde(deserialize_with = "named")]
    variant: Option<Variant>,
    #[serde(deserialize_with = "named")]
    language: Option<Language>,
    #[serde(deserialize_with = "named")]
    encoding: Option<Encoding>,
    exclude: Vec<Pattern>,
    #[serde(deserialize_with = "codes_by_pattern")]
    per_file_ignores: Vec<(Pattern, Vec<Code>)>,
    #[serde(skip)]
    folder: PathBuf,
    #[serde(skip)]
    stdin_name: Option<PathBuf>,
}

fn named<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    String::deserialize(from)?.parse().map(Some).map_err(D::Error::custom)
}

fn codes_by_pattern<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<(Pattern, Vec<Code>)>, D::Error> {
    #[derive(Deserialize)]
    struct Codes(#[serde(deserialize_with = "codes")] Vec<Code>);
    let entry = |(pattern, codes): (String, Codes)| {
        Ok((pattern.try_into().map_err(D::Error::custom)?, codes.0))
    };
    BTreeMap::deserialize(from)?.into_iter().map(entry).collect()
}

fn codes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Code>, D::Error> {
    Vec::<String>::deserialize(from)?
        .iter()
        .map(|name| name.parse().map_err(D::Error::custom))
        .collect()
}

/// With `..` and links resolved, as far as the path exists.
fn located(path: &Path) -> PathBuf {
    let path = absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |part: &Path| {
        Some(
            part.canonicalize()
                .ok()?
                .components()
                .chain(path.strip_prefix(part).ok()?.components())
                .collect(),
        )
    };
    path.ancestors().find_map(resolved).unwrap_or(path)
}

impl Source {
    pub fn load(&self, inputs: &[PathBuf]) -> Result<Config> {
        let reads_stdin = inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-"));
        let stdin_name = self.stdin_filename.clone().filter(|_| reads_stdin);
        let files = inputs.iter().filter(|input| stdin_name.is_none() || *input != Path::new("-"));
        let Some(path) = self.find(files.chain(&stdin_name))? else {
            return Ok(Config { stdin_name, ..Config::default() });
        };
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
        Ok(Config { stdin_name, ..config })
    }

    fn find<'a>(&self, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<Option<PathBuf>> {
        if self.no_config || self.config.is_some() {
            return Ok(self.config.clone());
        }
        let nearest = |start: &Path| {
            located(start).ancestors().map(|folder| folder.join(NAME)).find(|path| path.is_file())
        };
        let mut found: Vec<_> = inputs.filter_map(|input| nearest(input)).collect();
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
    pub fn reports(&self, code: Code) -> bool {
        let is_usual =
            if self.select.is_empty() { !code.is_opt_in() } else { self.select.contains(&code) };
        (is_usual || self.enable.contains(&code) || self.strict && code.is_strict())
            && !self.ignore.contains(&code)
    }

    /// Those on which `validate` would not fail.
    pub fn unreported_errors(&self) -> Vec<Code> {
        // These say that a repair failed, which `validate` cannot know.
        let is_of_games =
            |code: &Code| code.severity() == Severity::Error && *code != Code::Unwritable;
        Code::ALL.iter().copied().filter(|code| is_of_games(code) && !self.reports(*code)).collect()
    }

    fn exclusion(&self) -> impl Fn(&Path) -> bool + Send + use<> {
        let (exclude, folder) = (self.exclude.clone(), self.folder.clone());
        move |path| {
            !exclude.is_empty()
                && located(path)
                    .strip_prefix(&folder)
                    .is_ok_and(|own| patterns::exclude(&exclude, own))
        }
    }

    /// Whether the only input is an excluded one from an editor, which must get its text back if it `is_echoed`.
    pub fn passes_stdin_over(&self, common: &Common, is_echoed: bool) -> Result<bool> {
        let is_alone = common.inputs.len() <= 1 && common.output.is_none();
        let is_excluded = is_alone && self.stdin_name.as_deref().is_some_and(self.exclusion());
        match is_excluded {
            true if is_echoed => io::copy(&mut io::stdin(), &mut io::stdout())?,
            true => io::copy(&mut io::stdin(), &mut io::sink())?,
            false => 0,
        };
        io::Write::flush(&mut io::stdout())?;
        Ok(is_excluded)
    }

    /// Flags overrule the settings. `ignored` holds for all files.
    pub fn open<'a>(
        &self,
        console: &'a Console,
        common: Common,
        options: Options,
        ignored: Vec<Code>,
    ) -> Result<(Input<'a>, Output)> {
        let (variant, language) =
            (common.variant.or(self.variant), common.language.or(self.language));
        let common =
            Common { variant, language, encoding: common.encoding.or(self.encoding), ..common };
        let (mut input, output) = console.open_with(common, options)?;
        if let Some(name) = &self.stdin_name {
            input = input.named(name.display().to_string());
        }
        let (rules, folder) = (self.per_file_ignores.clone(), self.folder.clone());
        if !rules.is_empty() || !ignored.is_empty() {
            input = input.ignore(move |name| {
                let path = located(name.as_ref());
                let own = rules.iter().filter(|(pattern, _)| {
                    path.strip_prefix(&folder).is_ok_and(|own| pattern.covers(own))
                });
                own.flat_map(|(_, codes)| codes).chain(&ignored).copied().collect()
            });
        }
        Ok((input.exclude(self.exclusion()), output))
    }
}
