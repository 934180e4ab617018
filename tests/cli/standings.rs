use serde_json::{Value, json};

use crate::support::{Ran, pipe};

/// Each line is a round, two players, a result and perhaps moves.
fn standings(lines: &str, flags: &str) -> Ran {
    let game = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let tags = ["Round", "White", "Black", "Result"].iter().zip(&words);
        let tags: String = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        format!("[Event \"E\"]\n{tags}\n{} *\n\n", words[4..].join(" "))
    };
    pipe(lines.split(';').map(game).collect::<String>(), &format!("standings {flags}"))
}

fn event(lines: &str, flags: &str) -> Value {
    let ran = standings(lines, &format!("-f json {flags}"));
    serde_json::from_str::<Value>(&ran.out).unwrap()["events"][0].take()
}

fn column(event: &Value, name: &str) -> Value {
    event["players"].as_array().unwrap().iter().map(|player| player[name].clone()).collect()
}

#[test]
fn tiebreaks_order_those_who_are_level_and_the_rest_share_a_rank() {
    let games = "1 A D 1-0; 1 B C 1/2-1/2; 2 D C 0-1; 2 A B 0-1; 3 B D 1/2-1/2; 3 C A 0-1";
    let order = |flags| column(&event(games, flags), "player");
    assert_eq!(column(&event(games, ""), "sonneborn_berger"), json!([3.0, 2.0, 1.5, 1.0]));
    assert_eq!(order(""), json!(["B", "A", "C", "D"]));
    assert_eq!(order("--tiebreak wins"), json!(["A", "B", "C", "D"]));
    assert_eq!(order("--tiebreak buchholz,direct"), json!(["B", "A", "C", "D"]));
    assert_eq!(column(&event(games, "--tiebreak buchholz"), "rank"), json!([1, 1, 3, 4]));
}

#[test]
fn a_swiss_shows_rounds_with_forfeits_and_byes() {
    let games =
        "1.1 A B +/-; 1.2 C D 1/2-1/2; 1.3 E BYE 1-0; 2.1 E A 0-1; 2.2 B C *; 2.3 D bye 1/2-1/2";
    let found = event(games, "");
    assert_eq!(column(&found, "player"), json!(["A", "E", "D", "C", "B"]));
    assert_eq!(column(&found, "points"), json!([2.0, 1.0, 1.0, 0.5, 0.0]));
    assert_eq!(column(&found, "buchholz"), json!([1.0, 2.0, 0.5, 1.0, 2.0]));
    assert_eq!((&found["system"], &found["unfinished"]), (&json!("swiss"), &json!(1)));
    let table = standings(games, "").out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(table.contains("1 A 5w+ 2b1 2.0") && table.contains("2 E bye1 1w0 1.0"), "{table}");
}

#[test]
fn draughts_counts_as_its_results_are_written() {
    assert_eq!(column(&event("1 A B 2-0 32-28; 2 B A 1-1 31-27", ""), "points"), json!([3.0, 1.0]));
    assert_eq!(column(&event("1 A B 1-0 32-28", ""), "points"), json!([1.0, 0.0]));
}

#[test]
fn a_match_is_paired_by_round_where_games_end_out_of_order() {
    let by_round =
        event("1 A B 1-0; 2 A B 1/2-1/2; 1 B A 0-1; 2 B A 1/2-1/2; 3 A B 1-0; 3 B A *", "");
    assert_eq!(by_round["match"]["pairs"], json!([0, 0, 1, 0, 1]));
    assert_eq!(by_round["match"]["unpaired"], 2);
    let in_order = event("1 A B 1-0; 2 B A 1/2-1/2; 3 A B 0-1 e4 e5 {White crashes}", "");
    assert_eq!(in_order["match"]["pairs"], json!([0, 0, 0, 1, 0]));
    assert_eq!(
        (column(&in_order, "crashes"), &in_order["match"]["los"]),
        (json!([1, 0]), &Value::Null)
    );
}

#[test]
fn whatever_could_falsify_the_table_is_reported() {
    let ran = standings("1 A B 1-0 e4; 1 A B 1-0 e4; 2 A A 1-0; 3 ? B 0-1; 4 A B 0-1 e5", "");
    for words in ["copy of game 1", "2 left out for not naming", "1 game with errors"] {
        assert!(ran.err.contains(words), "{}", ran.err);
    }
    assert!(ran.out.contains("Repeated, and counted again: 1 game"));
}

#[test]
fn names_stay_text() {
    let written = |format| standings("1 <b>\x1b =1+1 1-0", &format!("-f {format}")).out;
    assert!(!written("html").contains("<b>") && !written("table").contains('\x1b'));
    assert!(written("csv").contains(",'=1+1,"));
}

#[test]
fn a_swiss_says_that_games_are_missing() {
    let ran = standings("1 A B 1-0; 1 C D 1-0; 1 E F 1-0; 2 A C 1-0; 3 A E 1-0", "");
    assert!(
        ran.out.contains("Games are missing for 5 of 6 players") && ran.err.contains("warning"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn half_a_point_to_nothing_is_no_draw() {
    assert_eq!(column(&event("1 A B 1/2-0; 2 B A 0-1/2", ""), "points"), json!([1.0, 0.0]));
}
