use serde_json::json;

use crate::support::{Folder, pipe, run};

const GAMES: &str = "[White \"Réti, Richard\"]\n[Black \"Tal, Mikhail\"]\n[WhiteElo \"2500\"]\n[BlackElo \"2700\"]\n[Board \"10\"]\n\
    [TimeControl \"180+2\"]\n[UTCDate \"2025.05.01\"]\n[UTCTime \"9:30:00\"]\n\n1. e4 {[%eval 0.3]} f6?? $18 {[%eval 1.5]} 2. Qh5 1-0\n\n\
    [White \"Kunin, Vitaly\"]\n[Black \"O'Kelly\"]\n[Board \"9\"]\n\n1. a4 b5 2. axb5 Nc6 3. b6 Rb8 4. bxa7 e6 5. axb8=Q 0-1\n\n\
    [White \"Таль, Михаил\"]\n[Black \"Kunin, Vitaly\"]\n[GameType \"20\"]\n\n1. 32-28 *\n";

/// The numbers of the games that `filter` selects.
fn selected(options: &str) -> String {
    let ran = pipe(GAMES, &format!("filter {options}"));
    assert_eq!(ran.status, 0, "{options}: {}", ran.err);
    let marks = ["1. e4", "1. a4", "32-28"].iter().zip('1'..);
    marks.filter(|(mark, _)| ran.out.contains(*mark)).map(|(_, number)| number).collect()
}

#[test]
fn expressions_are_typed_and_a_missing_value_fails_any_comparison() {
    for (expression, games) in [
        ("black_elo - white_elo >= 2 * 100", "1"),
        ("white_elo != 1", "1"),
        ("not white_elo == 1", "123"),
        ("Board > 9 or not Board", "13"),
        ("plies % 2 == 1 and (result in (\"black\", \"draw\") or variant != \"chess\")", "23"),
        ("white ~ \"^(R|Т)\" and \"Tal\" in black", "1"),
        ("speed == \"blitz\" and time_base == 180 and timestamp >= \"2025-05-01T09\"", "1"),
        ("promotions > 0 and material ~ \"^KQQRR\"", "2"),
        ("\"check-mark\" in findings and valid == true", "1"),
    ] {
        assert_eq!(selected(&format!("--where '{expression}'")), games, "{expression}");
    }
    let ran = run("stats --where 'plys > 3' classics.pgn");
    assert!(
        ran.status == 2 && ran.err.contains("did you mean plies?") && ran.err.contains("^^^^"),
        "{}",
        ran.err
    );
}

#[test]
fn names_numbers_patterns_and_material_select() {
    for (options, games) in [
        ("--player Tal", "123"),
        ("-w --player Tal", "13"),
        ("--player 'Richard Reti' --opponent Таль", "1"),
        ("--games 1,3-", "13"),
        ("-v --games 1-2 --player Kunin", "13"),
        ("--pattern '?Q*/*/*/*/*/*/*/*'", "2"),
        ("--pattern '*/*/*/*/*/*w*/*/*/*/*'", "3"),
        ("--material 'KQQ * v K *'", "2"),
        ("--material 'M+ v M*'", "3"),
    ] {
        assert_eq!(selected(options), games, "{options}");
    }
    let status = |options: &str| pipe(GAMES, &format!("filter --count {options}")).status;
    assert_eq!(
        ["--expect none", "--expect some", "--invalid --expect none", "--invalid --expect some"]
            .map(status),
        [1, 0, 0, 1]
    );
}

#[test]
fn a_sample_is_fair_and_in_order() {
    let samples: Vec<_> =
        (0..12).map(|seed| selected(&format!("--sample 2 --seed {seed}"))).collect();
    assert!(
        ["12", "13", "23"].iter().all(|pair| samples.contains(&pair.to_string())),
        "{samples:?}"
    );
    assert_eq!(pipe(GAMES, "filter --sample 5").out, GAMES);
}

#[test]
fn exports_select_games_or_single_moves() {
    let ran = pipe(
        GAMES,
        "export moves -f jsonl --columns move,nags,eval_loss,hash,Board:integer --where 'eval_loss > 1 and Board'",
    );
    let row = ["move", "nags", "eval_loss", "Board"].map(|name| ran.field(name));
    assert_eq!(row, [[json!("f6")], [json!("$4 $18")], [json!(1.2)], [json!(10)]]);
    assert!(ran.err.contains("1 game exported, 1 valid, 2 not selected"), "{}", ran.err);
    // The key that Polyglot's description gives for the position after 1. e4.
    assert_eq!(
        pipe("1. e4 *", "export moves -f jsonl --columns hash").field("hash"),
        ["823c9b50fd114196"]
    );
}

#[test]
fn groups_and_splits_take_several_fields() {
    let folder = Folder::new();
    folder.pipe(GAMES, "stats --by variant,white --where 'plies > 1' -o a.json");
    let merged = folder.run("stats --merge -f csv a.json a.json").out;
    assert!(merged.starts_with("variant,white,games,white_wins,draw,black,"), "{merged}");
    assert_eq!(
        (merged.lines().count(), merged.contains("chess,\"Réti, Richard\",2,2,0,0,")),
        (3, true)
    );
    folder.pipe(GAMES, "filter --split-by variant,speed -o parts");
    assert_eq!(
        folder.list("parts"),
        ["chess_blitz.pgn", "chess_unknown.pgn", "international_unknown.pdn"]
    );
}

#[test]
fn the_manual_and_the_list_have_the_same_fields() {
    let (page, listed) = (include_str!("../../docs/data.md"), run("fields").out);
    let tables =
        page.split("## Findings").next().unwrap().lines().filter(|line| line.starts_with("| `"));
    let mut documented: Vec<_> = tables
        .flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2))
        .collect();
    let mut names: Vec<_> =
        listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    documented.sort_unstable();
    names.sort_unstable();
    assert_eq!(documented, names);
}

#[test]
fn a_value_that_a_field_never_has_is_refused() {
    for (condition, words) in [
        ("score=='2-0'", "1-0, 0-1"),
        ("lower(Event)=='Club'", "write 'club'"),
        ("any(piece=='horse')", "knight"),
    ] {
        let ran = crate::support::Folder::new()
            .command("filter classics.pgn --where")
            .arg(condition)
            .output()
            .unwrap();
        assert!(
            ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains(words),
            "{condition}"
        );
    }
    assert!(run("stats --by playr classics.pgn").err.contains("did you mean player?"));
}

#[test]
fn a_test_of_the_move_itself_finds_what_the_long_way_finds() {
    let games =
        [include_str!("../../fixtures/classics.pgn"), include_str!("../../fixtures/draughts.pdn")]
            .join("\n");
    for test in [
        "capture",
        "piece == \"king\"",
        "to_square == \"g1\"",
        "move == \"O-O-O\" or move == \"Bxd7+\"",
        "captured == \"queen\" and piece == \"bishop\" or piece == \"man\"",
        "move == \"32-28\"",
    ] {
        let counts = |test: &str| {
            pipe(&games, &format!("export games --let 'n=count({test})' --columns n")).out
        };
        assert_eq!(counts(test), counts(&format!("not not ({test})")), "{test}");
        assert!(counts(test).contains(|digit| matches!(digit, '1'..='9')), "{test}");
    }
}
