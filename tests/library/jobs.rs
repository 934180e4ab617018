use std::io::Cursor;
use std::ops::ControlFlow::{Break, Continue};

use scoresheet::{
    Code, Condition, Export, ExportFormat, Field, Filter, Games, Input, Options, Output, Stats,
    StatsFormat, Status, Unit,
};

fn archive() -> String {
    let read =
        |name| std::fs::read_to_string(format!("fixtures/{name}")).unwrap() + "\nA title\n\n";
    ["classics.pgn", "mistakes.pgn", "clocks.pgn", "russian.pgn"].map(read).concat().repeat(300)
}

fn input(text: &str) -> Input<'static> {
    Input::reader(Cursor::new(text.to_owned()), &Options::default())
}

#[test]
fn all_cores_give_the_games_of_one() {
    let mut options = Options::default();
    (options.threads, options.trees) = (3.try_into().ok(), true);
    let serial: Vec<_> =
        Games::from_reader(Cursor::new(archive()), &options).map(Result::unwrap).collect();
    let mut parallel = Vec::new();
    let summary = Input::reader(Cursor::new(archive()), &options).for_each(|game| {
        parallel.push(game.unwrap());
        Continue(())
    });
    assert!(parallel == serial);
    let summary = summary.unwrap();
    assert_eq!(
        (summary.games, summary.invalid, summary.status),
        (serial.len() as u64, 300, Status::Findings)
    );
    assert!(input(&archive()).for_each(|_| Break(())).unwrap().games < summary.games);
}

#[test]
fn shards_share_out_the_games_with_their_findings() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, archive()).unwrap();
    let read = |shard: &str| {
        let mut options = Options::default();
        options.shard = shard.parse().ok();
        let games = Games::open(&file, &options).map(Result::unwrap);
        games.map(|game| (game.offset, game.findings.len())).collect::<Vec<_>>()
    };
    assert_eq!(["1/3", "2/3", "3/3"].map(read).concat(), read("1/1"));
}

#[test]
fn colour_order_is_reported_only_when_the_colours_repeat() {
    let mut options = Options::default();
    options.codes = Some(vec![Code::ColourOrder]);
    let game = |(white, black)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n*\n\n");
    let text = [("A", "B"), ("B", "A"), ("B", "A")].map(game).concat();
    let games = Games::from_reader(Cursor::new(text), &options);
    assert_eq!(games.map(|game| game.unwrap().findings.len()).collect::<Vec<_>>(), [0, 0, 1]);
}

#[test]
fn each_field_has_one_value_as_a_column_a_condition_and_a_group() {
    let text = std::fs::read_to_string("fixtures/clocks.pgn").unwrap();
    let rows = |bytes: Vec<u8>| {
        csv::Reader::from_reader(&bytes[..]).records().map(Result::unwrap).collect::<Vec<_>>()
    };
    let mut compared = 0;
    for field in Field::all(Unit::Game) {
        let mut export = Export::default();
        (export.format, export.columns) = (Some(ExportFormat::Csv), vec![field.name.to_owned()]);
        let value =
            rows(export.run(input(&text), Output::memory()).unwrap().output)[0][0].to_owned();
        let Ok(condition) = Condition::equals(field.name, &value) else {
            assert!(["game", "line", "offset"].contains(&field.name));
            continue;
        };
        let mut filter = Filter::default();
        (filter.conditions, filter.count) = (vec![condition], true);
        let count = filter.run(input(&text), Output::memory()).unwrap().output;
        assert_eq!(count == b"0\n", value.is_empty(), "{}", field.name);

        let mut stats = Stats::default();
        (stats.by, stats.format) = (Some(field.name.to_owned()), Some(StatsFormat::Csv));
        let groups = rows(stats.run(input(&text), Output::memory()).unwrap().output);
        assert!(value.is_empty() || groups.iter().any(|group| group[0] == value), "{}", field.name);
        compared += usize::from(!value.is_empty());
    }
    assert!(compared > 20);
}

#[test]
fn the_parallel_iterator_gives_the_games_of_one_thread_and_can_be_dropped() {
    let serial: Vec<_> =
        Games::from_reader(Cursor::new(archive()), &Options::default()).flatten().collect();
    assert!(input(&archive()).into_iter().flatten().eq(serial));
    let endless = std::io::Read::chain(Cursor::new(archive()), std::io::repeat(b'\n'));
    assert_eq!(Input::reader(endless, &Options::default()).into_iter().take(3).count(), 3);
}

#[test]
fn a_game_has_the_fields_that_its_row_has() {
    let paths = || {
        Input::paths(
            [
                "fixtures/mistakes.pgn",
                "fixtures/clocks.pgn",
                "fixtures/russian.pgn",
                "fixtures/draughts.pdn",
            ],
            &Options::default(),
        )
    };
    let (sender, batches) = std::sync::mpsc::channel();
    let mut export = Export::default();
    export.columns = Field::all(Unit::Game).iter().map(|field| field.name.to_owned()).collect();
    export.run(paths(), Output::batches(move |batch| sender.send(batch).unwrap())).unwrap();
    let (batches, games): (Vec<_>, Vec<_>) =
        (batches.iter().collect(), paths().into_iter().flatten().collect());
    assert_eq!(games.len(), 7);
    for Field { name, .. } in Field::all(Unit::Game) {
        let column: Vec<_> = batches.iter().flat_map(|batch| batch.values(name).unwrap()).collect();
        assert_eq!(
            column,
            games.iter().map(|game| game.field(name).unwrap()).collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
fn a_job_without_rows_refuses_to_give_batches() {
    let error = Filter::default().run(input("1. e4 *"), Output::batches(drop)).unwrap_err();
    assert_eq!(scoresheet::Failure::from(&error).kind(), scoresheet::FailureKind::Output);
}
