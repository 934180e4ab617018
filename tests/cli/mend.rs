use serde_json::json;

use crate::support::{Folder, pipe, rows};

const BROKEN: &str = include_str!("../../fixtures/broken.pgn");
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 \
    8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
    15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0\n";

#[test]
fn each_kind_of_slip_is_mended_and_noted() {
    for (played, written, mended) in [
        ("Qb3", "Qc3", "Qb3 {written: Qc3}"),
        ("9. Bg5", "9. g5", "9. Bg5 {written: g5}"),
        ("Nbd7", "Nd7", "Nbd7 {written: Nd7}"),
        ("Qb3", "???", "Qb3 {written: ???}"),
        ("2. Nf3", "2. Nf9", "2. Nf3 {written: Nf9}"),
        ("Bg5 b5", "b5?! Bg5", "Bg5 {written: b5} b5?! {written: Bg5}"),
        ("c6 9.", "c6 8. Nc3 c6 9.", "c6 {left out: 8. Nc3 c6} 9."),
        ("+ Nxd7 ", "+ ", "+ Nxd7 {not in the record} "),
    ] {
        let ran = pipe(OPERA.replace(played, written), "fix --guess");
        assert_eq!((ran.status, ran.out), (0, OPERA.replace(played, mended)), "{written}");
    }
}

#[test]
fn a_mend_is_in_the_notation_of_the_record() {
    let text = "1. e2—e4 e7—e5 2. Кg1—ф3 Кb8—c6 3. Кf3:e5 Кc6:e5 4. d2—d4 *\n";
    assert_eq!(pipe(text, "fix --guess").out, text.replace("Кg1—ф3", "Кg1—f3 {written: Кg1—ф3}"));
    let text = "[GameType \"20\"]\n1. 32-28 19-28 2. 28x19 14x23 3. 37-32 10-14 *\n";
    assert_eq!(pipe(text, "fix --guess").out, text.replace("19-28", "19-23 {written: 19-28}"));
}

#[test]
fn suggestions_point_at_the_slip_in_both_languages() {
    let found = pipe(BROKEN, "validate --suggest --format jsonl").field("suggestions");
    let best = &found[0][0];
    assert_eq!(best["description"], "7. Qb3 instead of 7. Qc3");
    assert_eq!(
        [&best["line"], &best["column"], &best["clear"]],
        [&json!(6), &json!(70), &json!(true)]
    );
    assert_eq!(best["moves"], pipe(OPERA, "replay --format jsonl").field("moves")[0]);
    assert!(pipe(BROKEN, "validate --suggest --messages ru").out.contains("7. Qb3 вместо 7. Qc3"));
    assert!(pipe(BROKEN, "validate --format jsonl").field("suggestions")[0].is_null());
}

#[test]
fn nothing_is_invented() {
    let unclear = "1. e4 e5 2. Nf3 Nc6 3. ??? a6 4. h3 h6 5. a3 *\n";
    let castles_through_check =
        "1. e4 b6 2. g3 Ba6 3. Bg2 e6 4. Nf3 d6 5. O-O Nd7 6. d3 h6 7. a3 *\n";
    for text in [unclear, castles_through_check] {
        let ran = pipe(text, "fix --guess");
        assert_eq!((ran.status, &*ran.out), (1, text));
    }
    assert!(
        pipe(unclear, "validate --suggest --format jsonl").field("suggestions")[0][1].is_object()
    );
    let broken = OPERA.replace("Qb3", "Qc3");
    assert_eq!(pipe(&broken, "fix --unsafe").out, broken);
    assert_eq!(pipe(OPERA, "fix --guess --truncate").out, OPERA);
}

#[test]
fn the_last_two_plies_are_cut_and_never_replaced() {
    let ran = pipe(OPERA.replace("Rd8#", "Rd9"), "fix --guess");
    assert_eq!(ran.out, OPERA.replace("17. Rd8#", "{not replayed: 17. Rd9}"));
}

#[test]
fn truncation_ends_each_line_at_its_last_legal_move() {
    let ran =
        pipe("1. e4 e5 (1... c5 2. Ke3 {why} a6) (1... Ke7) 2. Qa8 Rh4 1-0\n", "fix --truncate");
    let cut = "1. e4 e5 (1... c5 {not replayed: 2. Ke3 (why) a6}) {not replayed: (1... Ke7)} \
        {not replayed: 2. Qa8 Rh4} 1-0\n";
    assert_eq!((ran.status, &*ran.out), (0, cut));
}

#[test]
fn garbage_and_endless_games_get_no_suggestion() {
    let endless = format!("1. e5 {} *", "Nf6 Nf3 Ng8 Ng1 ".repeat(600));
    for (text, remark) in [
        ("Qh8 Ka1 Rc5 Bb2 ".repeat(30) + "*", "ran out of its budget"),
        (endless, "over 2000 plies"),
    ] {
        let ran = pipe(text, "validate --suggest --select illegal-move --format jsonl");
        assert_eq!(ran.field("suggestions"), [json!([])]);
        assert!(ran.out.contains(remark), "{}", ran.out);
    }
}

#[test]
fn a_lost_ply_is_not_taken_for_swapped_columns() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. b5 Bb3 7. d6 c3 8. O-O d4 9. Bg4 d5 *";
    let fixed = pipe(game, "fix --guess").out;
    assert!(!fixed.contains("written:"), "{fixed}");
}

#[test]
fn the_marks_of_a_broken_game_are_evidence() {
    let game = "1. e4 d5 2. exd5+ Qd5 3. Ke3 Nf6 4. Kh7 *\n";
    assert_eq!(pipe(game, "fix --unsafe").out, game);
}

/// The main line that `fix --guess` makes of a scoresheet, which must come out valid.
fn guessed(sheet: &str) -> String {
    let mended = pipe(sheet, "fix --guess");
    assert_eq!(mended.status, 0, "{sheet}\n{}", mended.err);
    rows(mended.out, "games", "moves").concat()
}

#[test]
fn a_habit_is_one_way_to_read_and_is_named() {
    let russian = pipe(OPERA, "convert --to ru --width 0")
        .out
        .lines()
        .rfind(|line| line.len() > 50)
        .unwrap()
        .to_owned();
    let sounded = |text: &str| {
        let file = |sign| "abcdefgh".find(sign).and_then(|index| "абцдефгх".chars().nth(index));
        text.chars().map(|sign| file(sign).unwrap_or(sign)).collect::<String>()
    };
    for (sheet, habit) in [
        (OPERA.to_lowercase(), "small letters"),
        (OPERA.to_uppercase(), "capitals"),
        (russian.to_lowercase(), "small letters"),
        (sounded(&russian), "as they sound"),
        (sounded(&russian).to_lowercase().replace("кбд7", "кд7"), "which of two"),
        (sounded(&russian).replace("Фб3", "Фц3"), "Фb3 instead of"),
        (
            OPERA.replace("dxe5 6. Bc4", "? 6. Bc4").replace("cxb5", "?").replace("Nxb8", "?"),
            "not written",
        ),
    ] {
        assert_eq!(guessed(&sheet), guessed(OPERA), "{sheet}");
        assert!(pipe(&sheet, "validate --suggest -f short").out.contains(habit), "{sheet}");
    }

    let walk = "1. e4 e5 2. Кf3 Кf6 3. Кe2 Кe7 4. Кe3 Кe6 5. Кd3 Кd6 *";
    assert_eq!(guessed(walk), "e4 e5 Nf3 Nf6 Ke2 Ke7 Ke3 Ke6 Kd3 Kd6");
    assert_eq!(
        guessed("[GameType \"25\"]\n1. ц3-д4 ф6-г5 2. г3-х4 г7-ф6 *"),
        "c3-d4 f6-g5 g3-h4 g7-f6"
    );
}

#[test]
fn a_wrong_start_square_is_clear_even_at_the_end() {
    let sheet = "1. e2-e4 e7-e5 2. Сf1-c4 Кb8-c6 3. Фd1-h5 Кg8-f6 4. Фb3:f7# 1-0";
    assert_eq!(guessed(sheet), "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#");
}

#[test]
fn a_person_chooses_what_is_not_guessed() {
    let open = "[Event \"?\"]\n\n1. e4 *\n\n[Event \"?\"]\n\n1. d4 d5 2. кf3 кf6 3. кd2 e6 *\n";
    let folder = Folder::new();
    folder.write("sheets.pgn", open);
    assert_eq!(folder.run("fix --guess sheets.pgn").out, open);
    let listed = folder.run("validate --suggest sheets.pgn").out;
    assert!(listed.contains("fix --accept 2:1") && listed.contains("fix --accept 2:2"), "{listed}");
    let mut chosen =
        ["2:1", "2:2"].map(|choice| folder.run(&format!("fix --accept {choice} sheets.pgn")).out);
    assert_eq!(folder.pipe("7\n2\n", "fix --ask sheets.pgn").out, chosen[1]);
    assert_eq!(folder.pipe("\n", "fix --ask sheets.pgn").out, open);
    chosen.sort();
    assert!(
        chosen[0].contains("3. Кbd2 {written: кd2}")
            && chosen[1].contains("3. Кfd2 {written: кd2}"),
        "{chosen:?}"
    );
    for wrong in ["2:9", "1:1", "3:1", "2:1,2:2", "2:1 mistakes.pgn"] {
        assert_eq!(
            folder.run(&format!("fix --in-place --accept {wrong} sheets.pgn")).status,
            2,
            "{wrong}"
        );
    }
    assert_eq!(folder.text("sheets.pgn"), open);
}

#[test]
fn a_pair_that_was_not_written_is_missed_even_if_the_rest_is_legal() {
    let sheet = "1. e4 e5 2. ? ? 3. Bc4 Bc5 4. d3 d6 *";
    assert_eq!(pipe(sheet, "validate -f jsonl").field("code"), ["syntax"]);
    assert!(pipe(sheet, "validate --suggest").out.contains("not written"));
    assert_eq!(pipe("1. e4 ? e5 2. Nf3 ?? *", "validate --deny-warnings").status, 0);
}

#[test]
fn neither_an_early_slip_nor_a_lack_of_marks_hides_a_habit() {
    let walk = "1. e4 e9 2. Кf3 Кf6 3. К:e5 Кe7 4. Кe2 Кe6 5. Кe3 К:e5 6. d4+ Кe6 7. d5+ Кe7 *";
    assert!(pipe(walk, "validate --suggest").out.contains("as the king too"));
    assert_eq!(guessed(&OPERA.replace(['x', '+', '#'], "").replace("Nbd7", "Nd7")), guessed(OPERA));
}
