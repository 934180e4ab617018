//! `--strict` against section 8 of the PGN standard, and against PDN 3.0.

use crate::support::pipe;

fn departure(text: &str) -> String {
    pipe(text, "validate --select not-standard -f short").out
}

#[test]
fn each_departure_from_export_format_is_named() {
    let clean =
        pipe("[ECO \"B00\"] [Annotator \"A\"]\n1. e4 {c} e5 2. Nf3 Nc6 (2... d6) *", "convert").out;
    assert_eq!(departure(&clean.repeat(2)), "");
    let long = format!("{{{}}}", "word ".repeat(15));
    for (from, to, reason) in [
        ("{c}", &*long, "under 80 characters"),
        ("{c}", "{a\tb}", "tabs"),
        ("Annotator", "Opening", "ASCII order"),
        ("Annotator", "annotator", "has a capital"),
        ("]\n[Site", "] [Site", "a line of its own"),
        ("[Site ", "[Site  ", "one blank"),
        ("]\n\n", "]\n", "one empty line"),
        ("????.??.??", "9 March 2020", "YYYY.MM.DD"),
        ("1... ", "", "e5 has no move number"),
        ("1... ", "1. ", "should be 1..."),
        ("Nf3 ", "Nf3 2... ", "needless"),
        ("2. ", "2.", "one blank"),
        (
            "ECO \"B00\"",
            "FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\"",
            "SetUp",
        ),
        ("*\n\n", "*\n", "an empty line"),
    ] {
        let found = departure(&(clean.replace(from, to) + &clean));
        assert!(found.contains(reason) && found.lines().count() == 1, "{to}: {found}");
    }
    let link = format!("1. e4 {{see https://example.org/{}}} *", "x".repeat(90));
    assert_eq!(departure(&pipe(link, "convert").out), "");
}

#[test]
fn each_restriction_of_pdn_is_named() {
    for (game_type, moves, reason) in [
        ("20", "1. 32-28! 19-23(?) % note\n2. 28x19 $7 *", ""),
        ("25", "1. c3d4 f6-e5 2. d4:f6 *", ""),
        ("20", "1. 32 - 28 *", "should be 32-28"),
        ("20", "1. 32-28 ! *", "without a blank"),
        ("20", "1. 32-28* 19-23 *", "should be $7"),
        ("20", "1. 32-28 2-0", "should be *"),
        ("20", "1. 32-28 () *", "cannot be empty"),
        ("21", "1. 09-14 *", "should be 9-14"),
        ("25", "1. 22-18 *", "should be c3-d4"),
        ("25", "1. c3-d4 f6-e5 2. d4xf6 *", "should be d4:f6"),
        ("21\"] [FEN \"W:W22:B1,11,18", "1... 22x15x8 *", "should be 22x8"),
        ("20\"] [Result \"1-0", "*", "is 2-0"),
    ] {
        let found = departure(&format!("[GameType \"{game_type}\"]\n\n{moves}\n"));
        assert!(
            found.contains(reason) && found.is_empty() == reason.is_empty(),
            "{moves}: {found}"
        );
    }
}
