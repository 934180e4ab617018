use serde_json::{Value, json};

use crate::support::{pipe, run};

#[test]
fn steps_through_one_game() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR b KQkq - 1 2\n";
    assert_eq!(run("replay classics.pgn --game 3 --ply 3 -f fen").out, fen);
    let each = run("replay classics.pgn --game 3 --ply 3 --each-ply -f jsonl");
    assert_eq!(
        (each.field("move"), each.field("game")),
        (vec![json!("e4"), json!("e5"), json!("Nc3")], vec![json!(3); 3])
    );
    assert!(run("replay classics.pgn --game 1 --ply 0 --board").out.contains("1  R N B Q K B N R"));
    assert!(run("replay classics.pgn --ply 40").err.contains("3 games ended before ply 40"));
    assert_eq!(run("replay classics.pgn --game 5").status, 2);
}

#[test]
fn gives_the_first_claim_and_the_chess960_number() {
    let played_on =
        pipe("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 (=) 1/2-1/2", "replay -f jsonl");
    assert_eq!(
        ["first_claim", "termination", "chess960"].map(|name| played_on.field(name).remove(0)),
        [json!(8), json!("agreement"), Value::Null]
    );
    let shuffled = "[FEN \"qbbnrnkr/pppppppp/8/8/8/8/PPPPPPPP/QBBNRNKR w KQkq - 0 1\"]\n\n1. e4 *";
    assert_eq!(pipe(shuffled, "replay -f jsonl").field("chess960"), [100]);
}

#[test]
fn a_game_without_a_position_keeps_its_line() {
    let ran = pipe("[FEN \"x\"]\n\n*\n\n1. e4 *", "replay -f fen");
    assert_eq!((ran.status, ran.out.lines().map(str::is_empty).collect()), (1, vec![true, false]));
    assert!(ran.err.starts_with("-:1:7: error[bad-fen]"));
}
