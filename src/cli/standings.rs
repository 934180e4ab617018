use anyhow::Result;

use super::args::{Common, one_of};
use super::conditions::AllConditions;
use super::console::Console;
use super::locale::say;
use crate::{
    Options, Sprt, Standings, StandingsFormat, Status, Tiebreak, TiebreakRules, TournamentSystem,
    Unit,
};

/// Make the table of each tournament or match
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet standings club.pgn
  scoresheet standings --tiebreak direct,buchholz-cut1,aro -o table.html open.pgn
  scoresheet standings --teams league.pgn
  scoresheet standings --for dev --sprt 0,5 engines.pgn")]
pub struct Args {
    /// [default: by the extension of --output, or else table]
    #[arg(short, long, value_parser = one_of(StandingsFormat::ALL, StandingsFormat::name))]
    format: Option<StandingsFormat>,

    /// What breaks ties, in order [default: sonneborn-berger,wins; in a Swiss, buchholz,sonneborn-berger; for teams, game-points,sonneborn-berger]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = one_of(Tiebreak::ALL, Tiebreak::name))]
    tiebreak: Vec<Tiebreak>,

    /// How unplayed rounds count in a Swiss [default: by the event's first date]
    #[arg(long, value_parser = one_of(TiebreakRules::ALL, TiebreakRules::name))]
    rules: Option<TiebreakRules>,

    /// How the players were paired [default: by who met whom]
    #[arg(long, value_parser = one_of(SYSTEMS, TournamentSystem::name))]
    system: Option<TournamentSystem>,

    /// The rating of players who have none, for aro and tpr
    #[arg(long, value_name = "RATING")]
    unrated: Option<u32>,

    /// Rank the teams in the tags WhiteTeam and BlackTeam
    #[arg(long)]
    teams: bool,

    /// Add the Elo that is most likely to give the results, with its margin
    #[arg(long)]
    ratings: bool,

    /// Give a match's figures from this player's side [default: the leader's]
    #[arg(long = "for", id = "for", value_name = "NAME")]
    side: Option<String>,

    /// Test a match in normalised Elo, and exit with 1 unless ELO1 is accepted
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true, value_parser = sprt)]
    sprt: Option<Sprt>,

    /// In CSV, do not put ' in front of text that looks like a formula
    #[arg(long)]
    raw: bool,

    #[command(flatten)]
    conditions: AllConditions,

    #[command(flatten)]
    common: Common,
}

const SYSTEMS: &[TournamentSystem] =
    &[TournamentSystem::RoundRobin, TournamentSystem::Swiss, TournamentSystem::Gauntlet];

fn sprt(text: &str) -> Result<Sprt, String> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|one| one.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[elo0, elo1]) => Ok(Sprt::new(elo0, elo1)),
        Some(&[elo0, elo1, alpha, beta]) => Ok(Sprt { elo0, elo1, alpha, beta }),
        _ => Err(say!(
            "expected two or four numbers, such as 0,5",
            "нужно два или четыре числа, например 0,5"
        )),
    }
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let (conditions, options) =
        args.conditions.resolve(Unit::Game, &args.common, Options::default())?;
    let (input, output) = console.open_with(args.common, options)?;
    let Args {
        format,
        tiebreak: tiebreaks,
        rules,
        system,
        unrated,
        teams,
        ratings,
        side,
        sprt,
        raw,
        ..
    } = args;
    let standings = Standings {
        format,
        tiebreaks,
        raw,
        conditions,
        rules,
        system,
        unrated,
        teams,
        ratings,
        side,
        sprt,
    };
    console.conclude(standings.run(input, output))
}
