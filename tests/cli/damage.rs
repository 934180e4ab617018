//! Damaged records give a finding, and sound ones that resemble them give none.

use crate::support::pipe;

#[track_caller]
fn assert_codes(cases: &[(&str, &str)], options: &str) {
    for (text, expected) in cases {
        let codes =
            pipe(text, &format!("validate -f jsonl --ignore guessed {options}")).field("code");
        let codes: Vec<_> = codes.iter().map(|code| code.as_str().unwrap()).collect();
        assert_eq!(codes.join(" "), *expected, "{text}");
    }
}

#[test]
fn comments_that_swallow_moves() {
    assert_codes(
        &[
            ("1. e4 {good e5 {also good} *", "syntax"),
            ("1. e4 {good 1... e5 and so on {x} *", "syntax"),
            ("1. e4 {a { b} e5 *", ""),
            ("1. e4 e5; 2. Nf3 Nc6\n*", "uncertain-reading"),
            ("1. e4; e5\n*", "uncertain-reading"),
            ("1. e4 e5 ; 2. Nf3 is best\n2. Nf3 *", ""),
            ("1. e4 ; e5 is usual\n*", ""),
            ("1. e4 N c6 *", "uncertain-reading"),
            ("1. e4 N e5 *", ""),
        ],
        "",
    );
}

#[test]
fn files_that_are_cut_or_run_on() {
    assert_codes(
        &[
            ("[Event \"x\"]\n[White \"Lo", "syntax"),
            ("[Event \"x\"]\n[Whi", "syntax"),
            ("1. e4 *\n\n[Eve", "syntax"),
            ("[Event \"Cu[Event \"x\"]\n\n1. e4 *", "syntax"),
            ("[Event \"x]\n\n1. e4 *", "bad-tag"),
            ("[Event \"Open\nround\"]\n\n1. e4 *", "bad-tag"),
            ("1. e4 e5 * 2. Nf3 Nc6\n3. Bb5 1-0", "syntax"),
            ("1. e4 1-0 0-1", "stray-text"),
            ("1. e4 1-0\n\n1-0", "stray-text"),
            ("1. e4 e5 17 2. Nf3 *", "stray-text"),
            ("1. e4 e5 2. !f3 *", "syntax"),
            ("1 e4 e5 2 Nf3 *\ne4 *", "syntax"),
            ("e4 e5 1-0\nd4 d5 0-1", ""),
        ],
        "",
    );
}

#[test]
fn words_that_the_result_or_the_board_belie() {
    let named = |reason: &str| {
        format!("[White \"Time Lord\"]\n[Black \"B\"]\n[Termination \"{reason}\"]\n\n1. e4 0-1")
    };
    assert_codes(
        &[
            ("1. e4 e5 Белые сдались 1-0", "stray-text termination-mismatch"),
            ("1. e4 {Black resigns} 1-0", ""),
            ("1. e4 {White mates in 40} 1-0", ""),
            ("1. e4 пат 1/2-1/2", "check-mark"),
            ("[Result \"1-0\"]\n\n1. e4 e5 Белые сдались", "result-conflict"),
            (&named("Time Lord won by resignation"), "termination-mismatch"),
            (&named("B won by checkmate"), "termination-mismatch"),
            (&named("B won by resignation"), ""),
        ],
        "",
    );
}

#[test]
fn tag_values_are_checked_on_request() {
    let game = |tag: &str| format!("[White \"A\"]\n[{tag}]\n\n1. e4 e5 *");
    for tag in
        ["Date \"2023.02.29\"", "WhiteElo \"27OO\"", "ECO \"F00\"", "PlyCount \"3\"", "Black \"a\""]
    {
        assert_codes(&[(&game(tag), "tag-value")], "--enable tag-value");
        assert_codes(&[(&game(tag), "")], "");
    }
    for tag in ["Date \"2024.02.??\"", "WhiteElo \"1500?\"", "ECO \"B90a\"", "PlyCount \"2\""] {
        assert_codes(&[(&game(tag), "")], "--enable tag-value");
    }
}
