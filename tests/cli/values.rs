//! Fields whose right value is easily mistaken for another.

use crate::support::{Folder, game, pipe, rows};

#[test]
fn half_a_point_to_nothing_survives_conversion() {
    let converted =
        pipe(game("Result=1/2-0", "1. e4 1/2-0") + &game("Result=0-1/2", "1. e4 *"), "convert").out;
    assert_eq!(rows(converted, "games", "result,score"), ["white-half,1/2-0", "black-half,0-1/2"]);
}

#[test]
fn time_controls_keep_fractions_and_may_be_words() {
    let games = ["2.5+0.025", "15 min/game + 10 sec/move", "as agreed"]
        .map(|control| game(&format!("TimeControl={control}"), "1. e4 *"))
        .concat();
    assert_eq!(
        rows(&games, "games", "time_base,time_increment,speed"),
        ["2.5,0.025,ultrabullet", "900,10,rapid", ",,"]
    );
    assert!(pipe(games, "export games --columns time_base").err.contains("TimeControl"));
}

#[test]
fn a_daily_game_has_time_spent_and_no_clock() {
    let daily = game("TimeControl=1/259200", "1. e4 {[%clk 0:50:47.6]} e5 {[%clk 0:00:01]} *");
    assert_eq!(rows(daily, "moves", "clock,spent"), [",30476", ",10"]);
}

#[test]
fn an_engines_mate_counts_as_an_evals_does() {
    let moves = |[one, two]: [&str; 2]| format!("1. f3 e5 2. g4 {{{one}}} Qh4# {{{two}}} 0-1");
    assert_eq!(
        rows(moves(["-M2/9 0.1s", "+M1/9 0.1s"]), "moves", "mate"),
        rows(moves(["[%eval #-1]", ""]), "moves", "mate")
    );
}

#[test]
fn figures_that_are_not_read_are_counted() {
    let ran = pipe("1. e4 {+0.25/13/77 odd 5} e5 {a plan} *", "export moves --columns eval");
    assert!(ran.err.contains("1 comment"), "{}", ran.err);
}

#[test]
fn dates_compare_as_dates() {
    let games = ["2026.01.09", "2026.11.02", "24.12.2025"]
        .map(|date| game(&format!("Date={date}"), "*"))
        .concat();
    for test in
        ["date >= \"2026-06-01\"", "iso_date >= \"2026.06.01\"", "iso_date > \"2026-02-31\""]
    {
        assert_eq!(pipe(&games, &format!("filter -c --where '{test}'")).out, "1\n", "{test}");
    }
}

#[test]
fn a_merge_conflict_is_an_error() {
    let ran = pipe(
        "<<<<<<< HEAD\n[Event \"a\"]\n\n1. e4 *\n=======\n[Event \"b\"]\n\n1. d4 *\n>>>>>>> topic\n",
        "validate",
    );
    assert!(ran.status == 1 && ran.out.contains("conflict"), "{}", ran.out);
}

#[test]
fn text_from_a_web_page_reads_as_a_clean_record() {
    assert_eq!(
        rows("<p><b>1.e4 e52.Nf3&nbsp;Nc63.Bb5</b><br>a61-0</p>", "games", "moves,score,valid"),
        ["e4 e5 Nf3 Nc6 Bb5 a6,1-0,true"]
    );
    assert_eq!(rows("1.32-28 19-232.28x19 14x232-0", "games", "plies,score"), ["4,1-0"]);
}

#[test]
fn a_folder_is_no_name_for_one_file() {
    let folder = Folder::new();
    assert_eq!(
        (folder.run("convert -o out/ clocks.pgn").status, folder.path("out").exists()),
        (2, false)
    );
}

#[test]
fn a_brace_in_a_comment_is_an_error_only_if_moves_are_missing() {
    let status = |rest: &str| {
        pipe(format!("1. e4 e5 {{N 1...c5 2. Nf3 {{a book}} {rest} *"), "validate").status
    };
    assert_eq!(["2. Nf3 Nc6", "Nc6 3. Bb5", ""].map(status), [0, 1, 1]);
}

#[test]
fn a_tree_says_that_a_variation_breaks_off() {
    let ran = pipe("1. e4 c6 2. d4 (2. Nc3 d5 3. Nf6 dxe4) *", "tree --variations --depth 9");
    assert!(ran.err.contains("only the moves before the error"), "{}", ran.err);
}

#[test]
fn evals_with_alternating_signs_are_each_movers_own() {
    let game =
        "Nf3 {[%eval 785,24]} Nf6 {[%eval -786,20]} Ng1 {[%eval 785,24]} Ng8 {[%eval -786,20]} "
            .repeat(2)
            + "*";
    assert_eq!(rows(game, "moves", "eval")[..2], ["7.85", "7.86"]);
}
