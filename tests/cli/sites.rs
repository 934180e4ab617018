//! The JSON of Lichess and chess.com.

use serde_json::{Value, json};

use crate::support::{Folder, pipe, rows, utf16};

fn lichess() -> Value {
    json!({
        "id": "abcdefgh", "rated": true, "variant": "fromPosition", "speed": "blitz", "createdAt": 1709251199000u64,
        "initialFen": "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 30", "status": "outoftime", "winner": "white",
        "players": {"white": {"aiLevel": 3}, "black": {"user": {"name": "A\"sh\n"}, "rating": 1500, "ratingDiff": -4}},
        "moves": "Kd8 O-O-O+", "clocks": [5951, 6003, 1], "clock": {"initial": 60, "increment": 0},
        "analysis": [{"mate": 9, "variation": "Ke7 e4", "judgment": {"name": "Blunder", "comment": "Oh}"}}, {"eval": 900}],
    })
}

#[test]
fn a_game_is_written_as_lichess_writes_it() {
    let out = pipe(lichess().to_string(), "filter").out;
    assert!(out.contains("30... Kd8?? { Oh  } { [%eval #9] [%clk 0:01:00] } (30... Ke7 31. e4) 31. O-O-O+ { [%eval 9.0] [%clk 0:01:00] } 1-0"), "{out}");
    assert_eq!(
        rows(
            lichess().to_string(),
            "games",
            "white,black,timestamp,termination,BlackRatingDiff,valid"
        ),
        ["lichess AI level 3,\"A\"\"sh\",2024-02-29T23:59:59Z,timeout,-4,true"]
    );
}

#[test]
fn every_layout_gives_the_same_games() {
    let (one, list) = (lichess(), json!([lichess(), lichess()]));
    let wanted = pipe(list.to_string(), "filter").out;
    assert_eq!(wanted.matches("[Event ").count(), 2);
    let month = json!({"games": [{"pgn": pipe(one.to_string(), "filter").out}, one]});
    for bytes in [
        format!("{one}\n{one}\n").into(),
        format!("\u{feff}{list:#}").into(),
        utf16(&list.to_string()),
        month.to_string().into(),
    ] {
        assert_eq!(pipe(&bytes, "filter").out, wanted);
    }
    assert_eq!(pipe(format!("{one}\n{one}\n"), "filter --unbuffered -c").out, "2\n");
}

#[test]
fn what_is_no_game_is_never_passed_over() {
    let mut without_moves = lichess();
    without_moves["moves"].take();
    let bughouse = json!({"url": "u", "rules": "bughouse", "white": {"username": "Ash"}});
    let ran = pipe(
        json!([bughouse, without_moves, {"error": "x"}, lichess()]).to_string(),
        "export games -f jsonl --columns findings",
    );
    assert_eq!(
        ran.field("findings"),
        [json!(["undecodable"]), json!(["undecodable"]), json!(["undecodable"]), json!(null)]
    );

    let cut = pipe(format!("[{},{{\"id\":", lichess()), "filter");
    assert!(
        cut.status == 2
            && cut.out.contains("[Event ")
            && cut.err.contains("JSON data is truncated"),
        "{}",
        cut.err
    );
    let folder = Folder::new();
    for other in [r#"{"name": "1. e4 e5 1-0"}"#, "[1, 2]", r#"["a"]"#] {
        folder.write("other/a.json", other);
        assert!(folder.run("validate other/a.json").err.contains("holds no games"), "{other}");
    }
    assert!(folder.run("validate other").err.contains("no .pgn"));
    assert_eq!(rows("{\"A quote\": it starts a comment} 1. e4 *", "games", "plies"), ["1"]);
    let huge = pipe(format!("{{\"a\": \"{}\"}}", "x".repeat(17 << 20)), "validate");
    assert!(huge.err.contains("larger than 16 MiB"), "{}", huge.err);
}

#[test]
fn json_is_not_repaired_in_place() {
    let folder = Folder::new();
    folder.write("a.json", lichess().to_string());
    assert!(folder.run("fix --in-place a.json").err.contains("cannot be written back"));
    assert_eq!(folder.text("a.json"), lichess().to_string());
}

#[test]
fn a_damaged_line_costs_only_its_game() {
    let mut game = lichess();
    game["swissTour"] = json!({"id": "abc"});
    for lines in
        [format!("{game}\n{{\"id\":\"cu\n{game}\n"), format!("{{\"id\":\"cu\"\n{game}\n{game}")]
    {
        let ran = pipe(lines, "filter --valid");
        assert_eq!(ran.out.matches("https://lichess.org/swiss/abc").count(), 2, "{}", ran.err);
    }
}
