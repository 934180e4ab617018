use serde_json::json;

use crate::support::pipe;

#[test]
fn comments_of_match_programs_become_columns() {
    let games = "1. e4 {book} e5 {-0.20/11 0.29s} 2. Nf3 {+0.31/12 1.5s, tl=8.4s, n=90, nps=60}
        f6 {-M4/9 0.1s} 3. Bc4 {[%eval 0.5,20]} *\n
        1. d4 {d=28, mt=00:02:46, tl=01:57:28, s=14 kN/s, n=7, wv=0.24,} d5 {mt=250, wv=0.5} *";
    let ran = pipe(games, "export moves --columns eval,mate,depth,spent,clock,nodes,nps,eval_loss");
    let rows: Vec<_> = ran.out.lines().skip(1).collect();
    let expected = [
        ",,,,,,,",
        "0.2,,11,0.29,,,,",
        "0.31,,12,1.5,8.4,90,60,-0.11",
        ",2,9,0.1,,,,",
        "0.5,,20,,,,,",
        "0.24,,28,166,7048,7,14000,",
        "0.5,,,0.25,,,,0.26",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn an_abnormal_end_names_the_engine_and_the_cause() {
    for (termination, words, result, message) in [
        ("abandoned", "White disconnects", "0-1", "Dev, playing White, crashed or disconnected"),
        (
            "abandoned",
            "Black's connection stalls",
            "1-0",
            "Base, playing Black, stopped responding",
        ),
        (
            "?",
            "White makes an illegal move: a1a1",
            "0-1",
            "Dev, playing White, made an illegal move",
        ),
        ("time forfeit", "", "1-0", "Base, playing Black, ran out of time"),
        (
            "unterminated",
            "Draw by stalled connection",
            "*",
            "Dev, playing White, stopped responding",
        ),
    ] {
        let game = format!(
            "[White \"Dev\"]\n[Black \"Base\"]\n[Termination \"{termination}\"]\n\n\
             1. e4 e5 {{-0.20/11 0.29s, {words}}} {result}"
        );
        let found = pipe(&game, "validate -f jsonl --enable abnormal-end --deny-warnings");
        assert_eq!((found.status, found.field("message")), (1, vec![json!(message)]));
        assert_eq!(pipe(&game, "validate --deny-warnings").status, 0);
    }
    let adjudicated = "1. e4 {+9.00/20 1s, White wins by adjudication} 1-0";
    assert_eq!(pipe(adjudicated, "validate --enable abnormal-end --deny-warnings").status, 0);
}

#[test]
fn centipawns_whose_signs_alternate_are_the_movers() {
    let moves = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]
        .iter()
        .zip([150, -150].iter().cycle());
    let game: String =
        moves.map(|(played, score)| format!("{played} {{[%eval {score},20]}} ")).collect();
    assert_eq!(crate::support::rows(format!("1. {game}*"), "moves", "eval"), ["1.5"; 8]);
}
