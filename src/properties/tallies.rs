//! Every job accounts for every game: it is in the output, or it is left out for a reason.

use std::io::{Cursor, Result};

use fastrand::Rng;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::generate;
use super::invariants::meanings;
use crate::*;

/// Games of several kinds: repeated, broken, unfinished, nameless, empty, or from a position.
fn archive(random: &mut Rng) -> String {
    let mut games: Vec<String> = Vec::new();
    for _ in 0..random.usize(1..12) {
        let variant = random
            .choice([Variant::Chess, Variant::Chess, Variant::Chess960, Variant::Russian])
            .unwrap();
        let is_annotated = random.bool();
        let text = generate::game_of(random, variant, is_annotated, 0..30).0;
        let mut name = || random.choice(["Ash", "Birch", "Cedar", "?"]).unwrap();
        let tags = format!("[White \"{}\"]\n[Black \"{}\"]\n", name(), name());
        let end = random.choice(["1-0", "0-1", "1/2-1/2", "*", "Ke9 1-0"]).unwrap();
        games.push(match games.last() {
            Some(last) if random.u8(..4) == 0 => last.clone(),
            _ => format!("{tags}{}{end}\n\n", text.strip_suffix("*\n\n").unwrap()),
        });
    }
    games.concat()
}

fn records(output: &[u8]) -> usize {
    meanings(output).len()
}

fn rows(output: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(output).into_iter().map(|row| row.unwrap()).collect()
}

fn games_in_rows(output: &[u8]) -> usize {
    let mut games: Vec<_> = rows(output).iter().map(|row| row["game"].as_u64()).collect();
    games.dedup();
    games.len()
}

fn counted(output: &[u8]) -> usize {
    rows(output)[0]["games"].as_u64().unwrap() as usize
}

/// Each game is in the rows of two players.
fn in_tables(output: &[u8]) -> usize {
    let table = rows(output);
    let players = table[0]["events"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|event| event["players"].as_array().unwrap());
    players.map(|player| player["games"].as_u64().unwrap() as usize).sum::<usize>() / 2
}

/// How many games an output shows, where it does.
type CountedJob = Option<fn(&[u8]) -> usize>;

fn summaries(text: &str) -> Vec<(&'static str, Result<Summary>, CountedJob)> {
    let won = || vec![Condition::equals("result", "white").unwrap()];
    let jsonl = || Export {
        format: Some(ExportFormat::Jsonl),
        columns: vec!["game".into()],
        ..Export::default()
    };
    macro_rules! jobs {
    ($($name:literal: $job:expr, $count:expr;)+) => {
        vec![$(($name, $job.run(Input::reader(Cursor::new(text.to_owned()), &Options::default()), Output::memory()), $count)),+]
    };
    }
    jobs! {
        "validate": Validate::default(), None;
        "replay": Replay { format: Some(ReplayFormat::Jsonl), ..Replay::default() }, Some(games_in_rows);
        "convert": Convert::default(), Some(records);
        "convert": Convert { skip_invalid: true, start_at: 9, ..Convert::default() }, Some(records);
        "fix": Fix::default(), Some(records);
        "format": crate::Format::default(), Some(records);
        "filter": Filter { conditions: won(), ..Filter::default() }, Some(records);
        "filter": Filter { sample: Some(2), ..Filter::default() }, Some(records);
        "filter": Filter { limit: Some(2), ..Filter::default() }, Some(records);
        "dedupe": Dedupe::default(), Some(records);
        "dedupe": Dedupe { similar: true, ..Dedupe::default() }, Some(records);
        "sort": Sort { by: vec!["white".into()], conditions: won(), ..Sort::default() }, Some(records);
        "names": Names::default(), None;
        "export": Export { conditions: won(), ..jsonl() }, Some(games_in_rows);
        "export": Export { unit: Unit::Ply, ..jsonl() }, Some(games_in_rows);
        "export": Export { ply: Some(2), unique: true, ..jsonl() }, Some(games_in_rows);
        "stats": Stats { format: Some(StatsFormat::Json), conditions: won(), ..Stats::default() }, Some(counted);
        "standings": Standings { format: Some(StandingsFormat::Json), ..Standings::default() }, Some(in_tables);
        "standings": Standings { teams: true, ..Standings::default() }, None;
        "tree": OpeningTree::default(), None;
        "tree": OpeningTree { format: Some(TreeFormat::Pgn), ..OpeningTree::default() }, None;
        "show": Show::default(), Some(|page| String::from_utf8_lossy(page).matches(" – ").count());
        "extract": Extract::default(), Some(records);
    }
}

#[cfg(feature = "cli")]
#[test]
fn every_command_is_among_the_jobs() {
    let jobs: Vec<_> = summaries("").into_iter().map(|job| job.0).collect();
    let reads_games = |command: &&clap::Command| {
        command
            .get_positionals()
            .chain(command.get_subcommands().flat_map(clap::Command::get_positionals))
            .any(|one| one.get_value_names().is_some_and(|names| names[0] == "INPUT"))
    };
    let line = crate::cli::definition();
    let commands = line.get_subcommands().filter(reads_games).map(clap::Command::get_name);
    // `analyse` needs an engine, which only the tests of the binary have.
    let commands: Vec<_> = commands.filter(|&name| name != "analyse").collect();
    assert!(commands.len() > 10 && commands.iter().all(|name| jobs.contains(name)), "{commands:?}");
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(20), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn games_used_and_games_left_out_add_up(seed: u64) {
        let text = archive(&mut Rng::with_seed(seed));
        for (index, (name, summary, count)) in summaries(&text).into_iter().enumerate() {
            let Summary { tally, output, lines, .. } = summary.unwrap();
            let case = format!("{name} ({index}): {tally:?} {lines:?}\n{text}");
            let left_out: u64 = tally.left_out().map(|(_, games)| games).sum();
            prop_assert_eq!(tally.used + left_out, tally.read, "{}", case);
            // A limit ends the reading early.
            prop_assert!(tally.read as usize == records(text.as_bytes()) || name == "filter" && tally.used == 2, "{}", case);
            prop_assert!(count.is_none_or(|count| count(&output) == tally.used as usize), "{}", case);
        }
    }
}
