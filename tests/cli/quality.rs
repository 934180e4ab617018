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
