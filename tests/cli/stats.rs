use serde_json::{Value, json};

use crate::support::{Folder, pipe, run};

#[test]
fn counts_games_and_findings() {
    let ran = run("stats -f json .");
    let stats: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &stats["games"], &stats["valid"]), (0, &json!(11), &json!(10)));
    assert_eq!(stats["results"], json!({"white": 7, "draw": 3, "black": 1}));
    assert_eq!(stats["findings"], json!({"illegal-move": 1, "check-mark": 1}));
    assert!(run("stats -f csv .").out.contains("\nendings,checkmate,5\n"));
}

#[test]
fn players_get_scores_performance_and_clocks() {
    let header = "player,games,wins,draws,losses,score,as_white,as_black,performance,seconds_per_move,time_trouble,evaluated,accuracy,acpl,inaccuracies,mistakes,blunders";
    let rows = "Black,1,1,0,0,100,,100,2300,2.5,0,0,,,,,\nWhite,1,0,0,1,0,0,,1700,29,100,0,,,,,";
    assert_eq!(run("stats --by player -f csv clocks.pgn").out, format!("{header}\n{rows}\n"));
}

#[test]
fn each_key_names_its_groups() {
    for (options, expected) in [
        ("opening --opening-plies 2 --top 2", "e4 e5,e4 c5"),
        ("eco --min-games 2", ""),
        ("year", "1851,1858,1872,1910,2024"),
        ("event --min-games 2", "Casual game"),
        ("variant", "chess"),
        ("time-control", "?,60+1"),
        ("rating", "2000-2199,?"),
    ] {
        let out = run(&format!("stats -f csv classics.pgn clocks.pgn --by {options}")).out;
        let names: Vec<_> = out.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        assert_eq!(names.join(","), expected, "{options}");
    }
}

#[test]
fn merged_shards_are_exactly_one_run() {
    let folder = Folder::new();
    folder.write("all.pgn", folder.run("filter .").out.repeat(5));
    for shard in 1..=3 {
        folder.run(&format!("stats --by player --shard {shard}/3 all.pgn -o {shard}.json"));
    }
    for options in ["-f json", "-f html", "-f csv --top 3", ""] {
        assert_eq!(
            folder.run(&format!("stats --merge 3.json 1.json 2.json {options}")).out,
            folder.run(&format!("stats --by player all.pgn {options}")).out
        );
    }
    for options in ["--by player --top 1", "--by year"] {
        folder.run(&format!("stats all.pgn -o other.json {options}"));
        assert_eq!(folder.run("stats --merge 1.json other.json").status, 2, "{options}");
    }
}

#[test]
fn version_1_statistics_open_whole() {
    let saved = std::fs::read_to_string("fixtures/saved/stats-v1.json").unwrap();
    assert_eq!(pipe(&saved, "stats --merge -f json").out, saved);
}

#[test]
fn a_name_is_no_markup() {
    let page =
        pipe("[White \"<script>x()</script>\"]\n\n1. e4 1-0", "stats --by player -f html").out;
    assert!(
        page.contains("&#60;script&#62;") && page.contains("<svg") && !page.contains("<script")
    );
}
