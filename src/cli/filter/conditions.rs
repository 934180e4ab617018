//! The options of `filter` that say which games are wanted.

use anyhow::{Result, ensure};
use shakmaty::Color;

use crate::cli::args::one_of;
use crate::model::{Ending, Termination, Variant};
use crate::read::date::{self, Date};
use crate::select::{
    Criteria, EcoRange, Material, Opening, Players, TagTest, Target, Wanted, fold,
};

#[derive(clap::Args)]
pub struct Conditions {
    /// Part of either player's name, in any case
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    player: Vec<String>,

    /// The colour that --player has
    #[arg(long, value_name = "COLOUR", requires = "player", help_heading = BY_TAGS, value_parser = one_of(&Color::ALL, |side| side.fold_wb("white", "black")))]
    colour: Option<Color>,

    /// Part of White's name
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    white: Vec<String>,

    /// Part of Black's name
    #[arg(long, value_name = "NAME", help_heading = BY_TAGS)]
    black: Vec<String>,

    /// The recorded result; win and loss are those of --player
    #[arg(long, value_name = "RESULTS", value_delimiter = ',', help_heading = BY_TAGS, value_parser = one_of(Wanted::ALL, Wanted::name))]
    result: Vec<Wanted>,

    /// Both players are rated N or more
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    min_elo: Option<u32>,

    /// Both players are rated N or less
    #[arg(long, value_name = "N", help_heading = BY_TAGS)]
    max_elo: Option<u32>,

    /// Surely played on or after DATE: 2024, 2024-03, 2024-03-09 or 09.03.2024
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = parse_date)]
    from: Option<Date>,

    /// Surely played on or before DATE
    #[arg(long, value_name = "DATE", help_heading = BY_TAGS, value_parser = parse_date)]
    until: Option<Date>,

    /// ECO codes or ranges: B90, B or B20-B99
    #[arg(long, value_name = "RANGES", value_delimiter = ',', help_heading = BY_TAGS)]
    eco: Vec<EcoRange>,

    /// A tag has this whole value, in any case; all that are given must hold
    #[arg(long, value_name = "NAME=VALUE", help_heading = BY_TAGS, value_parser = TagTest::equals)]
    tag: Vec<TagTest>,

    /// A tag matches this regular expression; all that are given must hold
    #[arg(long, value_name = "NAME=REGEX", help_heading = BY_TAGS, value_parser = TagTest::matches)]
    tag_regex: Vec<TagTest>,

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
    #[arg(long, value_name = "MOVES", help_heading = BY_REPLAY)]
    starts_with: Vec<Opening>,

    /// The main line reaches this position; only pieces and the side to move are compared
    #[arg(long, value_name = "FEN", help_heading = BY_REPLAY)]
    fen: Vec<Target>,

    /// The main line reaches this material, for either colour: 'KRP v KR'; in draughts 'KKM v K'
    #[arg(long, value_name = "BALANCE", help_heading = BY_REPLAY)]
    material: Vec<Material>,

    /// The game has no error
    #[arg(long, help_heading = BY_REPLAY)]
    valid: bool,

    /// The game has an error
    #[arg(long, conflicts_with = "valid", help_heading = BY_REPLAY)]
    invalid: bool,
}

const BY_TAGS: &str = "Conditions on tags";
const BY_REPLAY: &str = "Conditions that replay the game";

/// In a record a doubtful part is left open; in a condition it is a mistake.
fn parse_date(text: &str) -> Result<Date, &'static str> {
    let parts = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).count();
    let is_whole = |date: &Date| 1 + date.month.iter().chain(&date.day).count() >= parts;
    date::parse(text)
        .filter(is_whole)
        .ok_or("expected a real date such as 2024, 2024-03, 2024-03-09 or 09.03.2024")
}

impl Conditions {
    pub fn into_criteria(self) -> Result<Criteria> {
        let is_personal =
            self.result.iter().any(|result| matches!(result, Wanted::Win | Wanted::Loss));
        ensure!(
            !is_personal || !self.player.is_empty(),
            "--result win and --result loss need --player"
        );
        ensure!(
            self.max_elo.is_none() || self.min_elo <= self.max_elo,
            "--min-elo is above --max-elo"
        );
        ensure!(
            self.max_plies.is_none() || self.min_plies <= self.max_plies,
            "--min-plies is above --max-plies"
        );
        ensure!(
            self.from.zip(self.until).is_none_or(|(from, until)| from.earliest() <= until.latest()),
            "--from is later than --until"
        );
        let [either, white, black] = [self.player, self.white, self.black]
            .map(|names| names.iter().map(|name| fold(name)).collect());
        Ok(Criteria {
            players: Players { either, side: self.colour, white, black },
            results: self.result,
            ratings: self
                .min_elo
                .or(self.max_elo)
                .map(|_| self.min_elo.unwrap_or(0)..=self.max_elo.unwrap_or(u32::MAX)),
            from: self.from,
            until: self.until,
            eco: self.eco,
            tags: [self.tag, self.tag_regex].concat(),
            variants: self.is_variant,
            plies: self
                .min_plies
                .or(self.max_plies)
                .map(|_| self.min_plies.unwrap_or(0)..=self.max_plies.unwrap_or(usize::MAX)),
            endings: self.ending,
            terminations: self.termination,
            openings: self.starts_with,
            positions: self.fen,
            materials: self.material,
            validity: (self.valid || self.invalid).then_some(self.valid),
        })
    }
}
