use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::input::{Charset, SourceOptions};
use crate::mend::Effort;
use crate::model::{Code, CodeSet, Language, Locale};
use crate::read::split::{Shard, boundary};
use crate::replay::Overrides;
use crate::rules::Variant;
use crate::run::Settings;

/// How games are read. Start from `Options::default()`, which guesses everything.
///
/// ```
/// use scoresheet::{Code, Games, Locale, Options};
///
/// let mut options = Options::default();
/// options.codes = Some(vec![Code::CheckMark]);
/// options.messages = Locale::Russian;
/// let game = Games::from_reader("1. e4 f5 3. Qh5".as_bytes(), &options).next().unwrap()?;
/// assert_eq!(game.findings.len(), 1);
/// assert_eq!(game.findings[0].message, "Qh5 объявляет шах, но знака шаха нет");
/// # Ok::<(), scoresheet::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Read every game as this variant, whatever its tags say.
    pub variant: Option<Variant>,
    /// Read piece letters in this language.
    pub language: Option<Language>,
    /// Read text in this encoding.
    pub encoding: Option<Encoding>,
    /// Read only this part of each input. Past the start of a file, games and lines have no numbers.
    pub shard: Option<Shard>,
    /// Hand on each game of a live stream as soon as it is complete.
    pub unbuffered: bool,
    /// For an [`Input`](crate::Input). `None` uses all cores.
    pub threads: Option<NonZeroUsize>,
    /// The findings that a [`Game`](crate::Game) or [`Validate`](crate::Validate) reports. `None`
    /// stands for all that are not opt-in.
    pub codes: Option<Vec<Code>>,
    /// Search for what was played where a main line breaks off, and give its finding the
    /// [`Suggestion`](crate::Suggestion)s.
    pub suggest: bool,
    /// Give each valid game its [`Tree`](crate::Tree).
    pub trees: bool,
    /// For an [`Input`](crate::Input): name each game's opening by the last position that has a name.
    pub classify: bool,
    /// The same by this table: Lichess's TSV, or PGN or PDN with ECO and Opening tags.
    pub openings: Option<std::path::PathBuf>,
    /// For an [`Input`](crate::Input): more fields, for a job's columns, groups and sort keys.
    pub definitions: super::Definitions,
    /// The language of findings and summaries.
    pub messages: Locale,
    /// Colour the lines of an [`Event`](crate::Event) and a [`Summary`](crate::Summary).
    pub colour: bool,
}

/// An encoding to read, named by its WHATWG label.
///
/// ```
/// assert!("koi8-r".parse::<scoresheet::Encoding>().is_ok());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(Charset);

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        label.parse().map(Self)
    }
}

impl Options {
    pub(crate) fn for_sources(&self) -> SourceOptions {
        let (encoding, live) = (
            self.encoding.map(|encoding| encoding.0),
            self.unbuffered.then_some(boundary::first_game_end as _),
        );
        SourceOptions { encoding, live, ..SourceOptions::default() }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            overrides: Overrides { variant: self.variant, language: self.language },
            shard: self.shard,
            codes: CodeSet::chosen_or(self.codes.as_deref(), |code| !code.is_opt_in()),
            mending: self.suggest.then_some(Effort::Full),
            ..Settings::default()
        }
    }
}
