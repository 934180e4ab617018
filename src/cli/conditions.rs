//! The options that say which games are wanted, in every command that chooses games.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::args::{Common, condition, one_of, pair};
use super::failure::describe;
use super::locale::say;
use crate::{Condition, Definitions, Ending, Options, Player, Side, Termination, Unit, Variant};

#[derive(clap::Args)]
pub struct Conditions {
    /// A condition such as "min_elo > 2600 and any(promotion == 'knight')"; `scoresheet fields` lists the names
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true, help_heading = BY_EXPRESSION)]
    expressions: Vec<String>,

    /// Define a field for conditions, columns, groups and sort keys: checks='count(check)'
    #[arg(long = "let", value_name = "NAME=EXPR", help_heading = BY_EXPRESSION, value_parser = pair)]
    definitions: Vec<(String, String)>,

    /// Compare the games with the lines in FILE, for the fields book_plies, left_book_by and book_moves
    #[arg(long, value_name = "FILE", help_heading = BY_EXPRESSION)]
    repertoire: Vec<PathBuf>,

    /// Part of either player's name, whatever the case, accents, script and order of words; adds the fields colour, opponent and outcome
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    player: Vec<String>,

    /// Part of the name of --player's opponent
    #[arg(long, value_name = "NAME", requires = "player", help_heading = BY_TAGS)]
    opponent: Vec<String>,

    /// Names must be whole words, so that Tal is not found in Vitaly
    #[arg(short, long, help_heading = BY_TAGS)]
    whole_words: bool,

    /// The colour that --player has
    #[arg(long, value_name = "COLOUR", requires = "player", help_heading = BY_TAGS, value_parser = ["white", "black"])]
    colour: Option<String>,

    /// Part of White's name
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    white: Vec<String>,

    /// Part of Black's name
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    black: Vec<String>,

    /// The recorded result; win and loss are those of --player
    #[arg(long, value_name = "RESULTS", value_delimiter = ',', help_heading = BY_TAGS, value_parser = RESULTS)]
    result: Vec<String>,

    /// Both players are rated N or more
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    min_elo: Option<u32>,

    /// Both players are rated N or less
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    max_elo: Option<u32>,

    /// Surely played on or after DATE: 2024, 2024-03, 2024-03-09 or 09.03.2024
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = date)]
    from: Option<String>,

    /// Surely played on or before DATE
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = date)]
    until: Option<String>,

    /// ECO codes or ranges: B90, B or B20-B99
    #[arg(long, value_name = "RANGES", value_delimiter = ',', help_heading = BY_TAGS, value_parser = condition(Condition::eco))]
    eco: Vec<Condition>,

    /// A tag has this whole value, in any case; all that are given must hold
    #[arg(long, value_name = "NAME=VALUE", help_heading = BY_TAGS, value_parser = tag_equals)]
    tag: Vec<Condition>,

    /// A tag matches this regular expression; all that are given must hold
    #[arg(long, value_name = "NAME=REGEX", help_heading = BY_TAGS, value_parser = tag_matches)]
    tag_regex: Vec<Condition>,

    /// The game is one of these variants; --variant would instead read all games as one
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, help_heading = BY_TAGS, value_parser = one_of(Variant::ALL, Variant::name))]
    is_variant: Vec<Variant>,

    /// At least N legal plies
    #[arg(long, value_name = "N", help_heading = BY_REPLAY)]
    min_plies: Option<usize>,

    /// At most N legal plies
    #[arg(long, value_name = "N", help_heading = BY_REPLAY)]
    max_plies: Option<usize>,

    /// What the final position shows
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = BY_REPLAY, value_parser = one_of(Ending::ALL, Ending::name))]
    ending: Vec<Ending>,

    /// Why play stopped: an ending, timeout, adjudication, abandoned, forfeit, resignation, agreement or unfinished
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, help_heading = BY_REPLAY, value_parser = one_of(&Termination::all(), Termination::name))]
    termination: Vec<Termination>,

    /// The first moves, in any notation: '1. e4 c5', 'e2e4 c7c5' or '32-28 19-23'
    #[arg(long, value_name = "MOVES", help_heading = BY_REPLAY, value_parser = condition(Condition::starts_with))]
    starts_with: Vec<Condition>,

    /// The main line reaches this material, for either colour: 'KRP v KR', with any pawns 'KRP* v KRP*'; in draughts 'KKM v K'
    #[arg(long, value_name = "BALANCE", help_heading = BY_REPLAY, value_parser = condition(Condition::material))]
    material: Vec<Condition>,

    /// The main line reaches a board like this, where ? is any square and * any run: '*/*/*/???N*/*/*/*/*'
    #[arg(long, value_name = "BOARD", help_heading = BY_REPLAY, value_parser = condition(Condition::pattern))]
    pattern: Vec<Condition>,

    /// any() and conditions on first moves, positions and material also look in variations
    #[arg(long, help_heading = BY_REPLAY)]
    in_variations: bool,

    /// The game has no error
    #[arg(long, help_heading = BY_REPLAY)]
    valid: bool,

    /// The game has an error
    #[arg(long, conflicts_with = "valid", help_heading = BY_REPLAY)]
    invalid: bool,
}

/// The same with `--fen`, for the commands in which that flag has no other meaning.
#[derive(clap::Args)]
pub struct AllConditions {
    #[command(flatten)]
    others: Conditions,

    /// The main line reaches this position; only pieces and the side to move are compared
    #[arg(long, value_name = "FEN", help_heading = BY_REPLAY, value_parser = condition(Condition::reaches))]
    fen: Vec<Condition>,
}

const BY_EXPRESSION: &str = "Conditions and fields of your own";
const BY_TAGS: &str = "Conditions on tags";
const BY_REPLAY: &str = "Conditions that replay the game";
const RESULTS: [&str; 16] = [
    "white",
    "black",
    "draw",
    "double-forfeit",
    "unfinished",
    "decisive",
    "win",
    "loss",
    "1-0",
    "0-1",
    "1/2-1/2",
    "2-0",
    "0-2",
    "1-1",
    "0-0",
    "*",
];

fn date(text: &str) -> Result<String, String> {
    Condition::played(Some(text), None).map(|_| text.to_owned()).map_err(describe)
}

fn tag_equals(test: &str) -> Result<Condition, String> {
    let (name, value) =
        test.split_once('=').ok_or_else(|| say!("expected NAME=VALUE", "нужно ИМЯ=ЗНАЧЕНИЕ"))?;
    if value.starts_with('=') && value.len() > 1 && name != "Result" {
        return Err(say!(
            "expected NAME=VALUE, with one =",
            "нужно ИМЯ=ЗНАЧЕНИЕ, с одним знаком ="
        ));
    }
    Condition::equals(&format!("tag:{}", name.trim()), value).map_err(describe)
}

fn tag_matches(test: &str) -> Result<Condition, String> {
    let (name, pattern) =
        test.split_once('=').ok_or_else(|| say!("expected NAME=REGEX", "нужно ИМЯ=ВЫРАЖЕНИЕ"))?;
    Condition::matches(&format!("tag:{}", name.trim()), pattern).map_err(describe)
}

/// None without any choice.
fn choice(choices: Vec<Condition>) -> Option<Condition> {
    (!choices.is_empty()).then(|| Condition::any(choices))
}

fn one_value<'a>(
    field: &str,
    values: impl IntoIterator<Item = &'a str>,
) -> Result<Option<Condition>> {
    Ok(choice(
        values
            .into_iter()
            .map(|value| Condition::equals(field, value))
            .collect::<Result<_, _>>()?,
    ))
}

fn one_name(side: &str, names: &[String], whole_words: bool) -> Result<Option<Condition>> {
    Ok(choice(
        names
            .iter()
            .map(|name| Condition::name(side, name, whole_words))
            .collect::<Result<_, _>>()?,
    ))
}

fn range(field: &str, min: Option<u32>, max: Option<u32>) -> Result<Option<Condition>> {
    let range = min.map_or(0, i64::from)..=max.map_or(i64::MAX, i64::from);
    Ok(min.or(max).map(|_| Condition::between(field, range)).transpose()?)
}

impl AllConditions {
    /// The fields that the flags add.
    pub fn defined_names(&self) -> Vec<String> {
        let Conditions { player, repertoire, definitions, .. } = &self.others;
        let of_view =
            Definitions::fields().iter().filter(|_| !player.is_empty() || !repertoire.is_empty());
        of_view
            .map(|field| field.name.to_owned())
            .chain(definitions.iter().map(|(name, _)| name.clone()))
            .collect()
    }

    pub fn resolve(
        self,
        unit: Unit,
        common: &Common,
        options: Options,
    ) -> Result<(Vec<Condition>, Options)> {
        self.others.resolve_with(choice(self.fen), unit, common, options)
    }
}

impl Conditions {
    /// The conditions, and `options` with the fields that the flags define.
    pub fn resolve(
        self,
        unit: Unit,
        common: &Common,
        options: Options,
    ) -> Result<(Vec<Condition>, Options)> {
        self.resolve_with(None, unit, common, options)
    }

    fn resolve_with(
        self,
        fen: Option<Condition>,
        unit: Unit,
        common: &Common,
        options: Options,
    ) -> Result<(Vec<Condition>, Options)> {
        let (definitions, in_variations) = (self.definitions(common)?, self.in_variations);
        let own = self.expressions.iter().map(|text| definitions.condition(text, unit));
        let mut all: Vec<_> = own.collect::<Result<_, _>>()?;
        all.extend(fen.into_iter().chain(self.into_list(&definitions)?));
        let all = all.into_iter().map(|one| if in_variations { one.in_variations() } else { one });
        Ok((all.collect(), Options { definitions, ..options }))
    }

    fn definitions(&self, common: &Common) -> Result<Definitions> {
        let mut definitions = Definitions::default();
        if !self.player.is_empty() {
            definitions.set_player(&Player {
                names: self.player.clone(),
                opponents: self.opponent.clone(),
                side: self.colour.as_deref().map(str::parse::<Side>).transpose()?,
                whole_words: self.whole_words,
            });
        }
        if !self.repertoire.is_empty() {
            definitions.set_repertoire(
                &self.repertoire,
                &Options { variant: common.variant, ..Options::default() },
            )?;
        }
        for (name, expression) in &self.definitions {
            definitions.define(name, expression)?;
        }
        Ok(definitions)
    }

    fn into_list(self, definitions: &Definitions) -> Result<Vec<Condition>> {
        let is_personal = self.result.iter().any(|result| result == "win" || result == "loss");
        ensure!(
            !is_personal || !self.player.is_empty(),
            say!(
                "--result win and --result loss need --player",
                "для --result win и --result loss нужен --player"
            )
        );
        ensure!(
            self.max_elo.is_none() || self.min_elo <= self.max_elo,
            say!("--min-elo is above --max-elo", "--min-elo больше, чем --max-elo")
        );
        ensure!(
            self.max_plies.is_none() || self.min_plies <= self.max_plies,
            say!("--min-plies is above --max-plies", "--min-plies больше, чем --max-plies")
        );

        let (from, until) = (self.from.as_deref(), self.until.as_deref());
        let dates = from.or(until).map(|_| Condition::played(from, until)).transpose()?;
        let sides = [["white", "black"], ["black", "white"]].into_iter();
        let sides =
            sides.filter(|[side, _]| self.colour.as_ref().is_none_or(|wanted| wanted == side));
        let sides = sides.filter(|_| !self.player.is_empty() || !self.result.is_empty());
        let players = choice(
            sides
                .map(|[side, other]| self.players_game(side, other, definitions))
                .collect::<Result<_>>()?,
        );
        let plies = |count: Option<usize>| count.map(|count| count.try_into().unwrap_or(u32::MAX));
        let validity =
            (self.valid || self.invalid).then_some(if self.valid { "true" } else { "false" });
        let others = [
            choice(self.eco),
            dates,
            one_value("variant", self.is_variant.into_iter().map(Variant::name))?,
            range("min_elo", self.min_elo, None)?,
            range("max_elo", None, self.max_elo)?,
            one_name("white", &self.white, self.whole_words)?,
            one_name("black", &self.black, self.whole_words)?,
            players,
            one_value("valid", validity)?,
            range("plies", plies(self.min_plies), plies(self.max_plies))?,
            one_value("ending", self.ending.into_iter().map(Ending::name))?,
            one_value("termination", self.termination.into_iter().map(Termination::name))?,
            choice(self.starts_with),
            choice(self.material),
            choice(self.pattern),
        ];
        Ok(self.tag.into_iter().chain(self.tag_regex).chain(others.into_iter().flatten()).collect())
    }

    /// `--player` has `side`, and `--result` holds from there.
    fn players_game(
        &self,
        side: &str,
        other: &str,
        definitions: &Definitions,
    ) -> Result<Condition> {
        let mut results = Vec::new();
        for result in &self.result {
            results.extend(match result.as_str() {
                "win" => one_value("result", [side]),
                "loss" => one_value("result", [other, "double-forfeit"]),
                "decisive" => one_value("result", [side, other]),
                "unfinished" => one_value("score", ["*"]),
                "2-0" => one_value("score", ["1-0"]),
                "0-2" => one_value("score", ["0-1"]),
                "1-1" => one_value("score", ["1/2-1/2"]),
                word if word.starts_with(char::is_alphabetic) => one_value("result", [word]),
                score => one_value("score", [score]),
            }?);
        }
        let names = [
            one_name(side, &self.player, self.whole_words)?,
            one_name(other, &self.opponent, self.whole_words)?,
        ];
        // Where the name fits both players, a win is that of the one whom it fits better.
        let is_personal = self.result.iter().any(|result| result == "win" || result == "loss");
        let colour = is_personal
            .then(|| definitions.condition(&format!("not colour == '{other}'"), Unit::Game))
            .transpose()?;
        Ok(Condition::all([choice(results)].into_iter().chain(names).chain([colour]).flatten()))
    }
}
