use crate::support::{Folder, pipe, run};

#[test]
fn a_finding_has_its_place_in_characters() {
    let ran = pipe("[White \"Таль\"]\n\n1. Кf3 Кf6 2. Фd3 *", "validate -f jsonl");
    assert_eq!(
        ["game", "line", "column", "ply"].map(|name| ran.field(name).remove(0)),
        [1, 3, 15, 3]
    );
    assert_eq!(ran.status, 1);
}

#[test]
fn warnings_do_not_bury_an_error() {
    let games = "1. e4 f5 2. Qh5 *\n\n".repeat(10_000) + "1. e5 *\n";
    let ran = pipe(&games, "validate");
    assert_eq!((ran.out.matches("warning[").count(), ran.out.matches("error[").count()), (10, 1));
    assert!(
        ran.out.contains("further check-mark findings")
            && ran.err.contains("10,000  warning  check-mark")
    );
    assert_eq!(pipe(&games, "validate -f short").out.lines().count(), 10_001);
}

#[test]
fn a_long_line_is_shown_as_a_window_with_its_true_column() {
    let ran = pipe(format!("1. e4 {{{}}} e6 2. e6 *", "a ".repeat(2000)), "validate");
    assert!(
        ran.out.contains("--> -:1:4016\n") && ran.out.lines().all(|line| line.len() <= 100),
        "{}",
        ran.out
    );
}

#[test]
fn the_chosen_codes_decide_the_status() {
    for (options, status, lines) in [
        ("", 1, 2),
        ("--ignore illegal-move", 0, 1),
        ("--select check-mark --deny-warnings", 1, 1),
        ("--select syntax", 0, 0),
    ] {
        let ran = run(&format!("validate -f short mistakes.pgn {options}"));
        assert_eq!((ran.status, ran.out.lines().count()), (status, lines), "{options}");
    }
    assert_eq!(run("validate --strict --deny-warnings classics.pgn").status, 0);
    assert_eq!(
        pipe("[GameType \"21\"]\n\n1. 1-0", "validate --strict -f jsonl").field("code"),
        ["not-standard"]
    );
}

#[test]
fn quiet_and_colour_are_honoured() {
    assert_eq!(run("validate -q mistakes.pgn").err, "");
    assert_eq!(run("replay -q mistakes.pgn").err.lines().count(), 1);
    assert!(run("validate --color always mistakes.pgn").out.contains("\x1b["));
    assert!(!run("validate mistakes.pgn").out.contains('\x1b'));
}

#[test]
fn a_files_text_stays_text_in_every_format() {
    let hostile =
        "[White \"\x1b[2J%0A::error::x <a>&\"]\n[Black \"\u{9b}\u{ffff}\"]\n\n1. e5\x07 *";
    for command in [
        "validate",
        "validate -f short",
        "validate -f github",
        "validate -f junit",
        "replay",
        "stats --by player",
    ] {
        let ran = pipe(hostile, command);
        assert!(ran.out.contains("␛[2J"), "{command}: {}", ran.out);
        assert!(
            !(ran.out + &ran.err).contains(['\x1b', '\x07', '\u{9b}', '\u{ffff}']),
            "{command}"
        );
    }
    assert!(pipe(hostile, "validate -f github").out.contains("%250A"));
    assert!(pipe(hostile, "validate -f junit").out.contains("&lt;a&gt;&amp;"));
}

#[test]
fn junit_counts_failures_and_unreadable_inputs() {
    let counts = |options| {
        run(&format!("validate -f junit mistakes.pgn classics.pgn {options}"))
            .out
            .lines()
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert!(
        counts("").contains(r#"tests="3""#) && counts("").contains(r#"failures="1" errors="0""#)
    );
    assert!(!counts("").contains("skipped"));
    assert!(counts("--deny-warnings absent.pgn").contains(r#"failures="2" errors="1""#));
}

#[test]
fn a_baseline_excuses_old_findings_wherever_their_games_move() {
    let folder = Folder::new();
    assert_eq!(folder.run("validate --write-baseline known.json mistakes.pgn").status, 0);
    let moved = folder.text("classics.pgn")
        + "\n"
        + &folder.text("mistakes.pgn").replace("Qe7\n8.", "Qe7 8.");
    let ran = folder.pipe(&moved, "validate --baseline known.json --deny-warnings");
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
    for new in [folder.text("mistakes.pgn"), "1. e5 *".to_owned()] {
        assert_eq!(
            folder.pipe(format!("{moved}\n{new}"), "validate --baseline known.json").status,
            1
        );
    }
}

#[test]
fn a_baseline_survives_convert_and_excuses_no_other_game() {
    let folder = Folder::new();
    let games = "[TimeControl \"60\"]\n\n1. Кf3 { [%clk 0:05:00] } -- 2. e2-e4 {White resigns} 1-0\n\n1. e4+ e5 *\n";
    folder.pipe(games, "validate --write-baseline known.json");
    let status =
        |games: &str| folder.pipe(games, "validate --baseline known.json --deny-warnings").status;
    assert_eq!([games, &pipe(games, "convert").out, "1. e4+ c5 *"].map(status), [0, 0, 1]);
}

#[test]
fn every_version_of_a_baseline_opens_and_a_later_one_is_refused() {
    let folder = Folder::new();
    let check = || folder.run("validate --baseline known.json --deny-warnings mistakes.pgn");
    for version in [3, 1, 2] {
        folder.write(
            "known.json",
            std::fs::read(format!("fixtures/saved/baseline-v{version}.json")).unwrap(),
        );
        assert_eq!(check().status, 0, "{version}");
    }
    folder.write(
        "known.json",
        folder.text("known.json").replace("\"version\": 2", "\"version\": 99"),
    );
    assert!(check().status == 2 && check().err.contains("version 99"));
}

#[test]
fn clocks_follow_periods_and_the_flag() {
    let messages = |control: &str, moves: &str| {
        pipe(format!("[TimeControl \"{control}\"]\n\n{moves} *"), "validate -f jsonl")
            .field("message")
    };
    let second_period = "1. e4 {[%clk 0:00:50]} e5 2. Nf3 {[%clk 0:10:40]} Nc6";
    assert_eq!(messages("2/60:600", second_period), [""; 0]);
    assert_eq!(
        messages("3/60:600", second_period),
        ["White's clock shows 0:10:40, but could show at most 0:00:50"]
    );
    assert_eq!(messages("?", second_period), [""; 0]);
    assert_eq!(
        messages("60", "1. e4 {[%emt 0:00:40]} e5 2. Nf3 {[%emt 0:00:40]}"),
        ["White's flag had fallen before this move"]
    );
}

#[test]
fn a_chess960_start_is_checked_but_may_differ_between_the_sides() {
    let codes = |white: &str| {
        let game = format!(
            "[Variant \"Chess960\"]\n[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/{white} w - - 0 1\"]\n\n*"
        );
        pipe(game, "validate -f jsonl").field("code")
    };
    assert_eq!(
        [codes("RNBQKBNR").len(), codes("BNBQRKNR").len(), codes("KRBBQNNR").len()],
        [0, 1, 1]
    );
}
