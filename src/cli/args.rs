//! The options that every command which reads games has.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Condition, Encoding, Language, Options, Shard, Unit, Variant};

/// Parses one of `values` by its name, and lists the names in help and completions.
pub fn one_of<T>(
    values: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + 'static,
{
    let values = values.to_vec();
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values
            .iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&given))
            .ok_or("unknown name")
    })
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input and output")]
pub struct Common {
    /// Files, folders or - for standard input, which is also the default
    #[arg(value_name = "INPUT", help_heading = None)]
    pub inputs: Vec<PathBuf>,

    /// Write to FILE, which appears only when complete; .zst, .gz, .bz2 and .xz compress
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Write each game's output as soon as the game is complete, for a live stream
    #[arg(long)]
    pub unbuffered: bool,

    /// Read every game as this variant, whatever its tags say
    #[arg(long, value_name = "NAME", value_parser = one_of(Variant::ALL, Variant::name))]
    pub variant: Option<Variant>,

    /// Read piece letters in this language
    #[arg(long, value_name = "CODE", value_parser = one_of(Language::ALL, Language::name))]
    pub language: Option<Language>,

    /// Read text in this encoding, such as utf-8, windows-1251 or koi8-r
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,

    /// Read only part I of N of each input
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Work on N threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

pub const WHERE: &str =
    "A condition such as \"min_elo > 2600 and eco ~ '^B9'\"; `scoresheet fields` lists the names";

#[derive(clap::Args)]
pub struct Where {
    #[arg(long = "where", value_name = "EXPR", help = WHERE, allow_hyphen_values = true, value_parser = |text: &str| Condition::expression(text, Unit::Game))]
    pub conditions: Vec<Condition>,
}

/// `NAME=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected two parts with = between them")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

#[derive(clap::Args)]
pub struct Classify {
    /// Take ECO and Opening from the last position of each game that has a name
    #[arg(long)]
    classify: bool,

    /// Name openings by this table: Lichess's TSV, or PGN or PDN with ECO and Opening tags
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
}

impl Classify {
    pub fn options(self) -> Options {
        Options { classify: self.classify, openings: self.openings, ..Options::default() }
    }
}
