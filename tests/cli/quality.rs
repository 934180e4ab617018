//! Accuracy, errors and exercises, from the evaluations that a record has.

use serde_json::json;

use crate::support::{Folder, game, pipe, rows};

const MOVES: &str = "1. e4 {[%eval 0.15] [%clk 0:01:00]} f6 {[%eval 2.15] [%clk 0:00:20]} ({Or} 1... e5 (1... c5) 2. Nf3) \
    2. d4 {[%eval 2.15] [%clk 0:00:59]} g5 {[%eval #1] [%clk 0:00:09]} ({No move}) (2... e6) 3. Qh5# 1-0";

fn evaluated() -> String {
    game("White=Ash;Black=<Elm>;TimeControl=60", MOVES)
}

#[test]
fn moves_and_sides_get_their_figures() {
    assert_eq!(
        rows(evaluated(), "moves", "win_chance,accuracy,judgement,best"),
        ["51.38,100,,", "68.82,46.11,blunder,e5", "68.82,100,,", "97.54,27.37,blunder,e6", ",,,"]
    );
    assert_eq!(
        rows(evaluated(), "games", "white_accuracy,black_accuracy,white_acpl,black_acpl"),
        ["100,34.8,0,492.5"]
    );
}

#[test]
fn a_gap_leaves_a_game_without_figures() {
    for moves in [
        MOVES.replace("[%eval #1]", ""),
        MOVES.replace("Qh5# 1-0", "a3 *"),
        MOVES.replace("Qh5#", "Qh6"),
    ] {
        assert_eq!(rows(&moves, "games", "white_accuracy,black_acpl"), [","], "{moves}");
    }
    let start = "FEN=4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
    assert_eq!(rows(game(start, "1. Ra7 {[%eval 0.0]} *"), "moves", "ply,judgement"), ["1,"]);
    assert_eq!(
        rows(game(start, "{[%eval #9]} 1. Ra7 {[%eval 0.0]} *"), "moves", "ply,judgement"),
        ["1,blunder"]
    );
}

#[test]
fn statistics_group_games_or_moves_and_add_up() {
    let games = evaluated() + &game("White=Ash;Black=Oak", "1. e4 *");
    let ran = pipe(&games, "stats -f jsonl --by player");
    assert_eq!(
        (ran.field("evaluated"), ran.field("blunders")),
        (vec![json!(1), json!(1), json!(0)], vec![json!(0), json!(2), json!(null)])
    );
    let folder = Folder::new();
    folder.pipe(&games, "stats --player Elm --by time-left -o elm.json");
    let ran = folder.run("stats --merge -f jsonl elm.json elm.json");
    assert_eq!(
        (ran.field("time-left"), ran.field("moves")),
        (vec![json!("10-29"), json!("60-179")], vec![json!(2), json!(2)])
    );
    assert_eq!(ran.field("blunder_percent"), [100, 100]);
}

#[test]
fn exercises_have_their_answers_at_the_end() {
    let text = pipe(evaluated(), "show --exercises --player Elm").out;
    let (tasks, answers) = text.split_once("Answers").unwrap();
    assert!(tasks.contains("2. Black to move") && !tasks.contains("e6"), "{text}");
    assert!(answers.contains("1) 1... e5 2. Nf3. The game went 1... f6??"), "{text}");
    let page = pipe(evaluated(), "show --exercises -f html --where ply==4").out;
    assert!(page.matches("<figure>").count() == 1 && !page.contains("<Elm>"));
    assert_eq!(pipe(evaluated(), "show --exercises --player Ash").status, 2);
}

#[test]
fn only_an_offered_move_is_the_better_one() {
    let best = |lines: &str| rows(format!("1. e4 {lines} *"), "moves", "best");
    assert_eq!(best("(1. f3?? e5) (1. -- e5) (1. e4 c5) (1. d4) (1. c4)"), ["d4"]);
    assert_eq!(best("(1. d4) (1. c4 $1 $14)"), ["c4"]);
    assert_eq!(
        best("{[%eval -1.0]} (1. f3 {[%eval -2.0]}) (1. g4 $19) (1. d4 {[%eval 0.2]})"),
        ["d4"]
    );
    assert_eq!(
        pipe("1. e4 {[%eval 0.2]} f6!? {[%eval 5.0]} (1... e5) *", "show --exercises").status,
        2
    );
    let unanswered = "1. e4 {[%eval 0.2]} f6 {[%eval 5.0]} (1... g5?) *\n\n";
    assert!(pipe(unanswered, "show --exercises").err.contains("--again"));
    assert!(pipe(evaluated() + unanswered, "show --exercises").err.contains("left off the sheet"));
}

#[test]
fn a_stalemate_is_judged_without_an_evaluation() {
    let text = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n\n{[%eval #1]} 1. Qf7 1/2-1/2";
    assert_eq!(rows(text, "moves", "judgement"), ["blunder"]);
    assert_eq!(rows(text, "games", "white_acpl"), ["1000"]);
}
