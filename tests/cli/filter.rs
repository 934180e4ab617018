use crate::support::{Folder, pipe, run, utf16, windows_1251};

#[test]
fn each_condition_selects_its_games() {
    for (conditions, count) in [
        ("--player РЕТИ", 2),
        ("--player tartakower --player morphy", 4),
        ("--player Tartakower --colour white", 0),
        ("--player Tartakower --result loss", 2),
        ("--white anderssen --black kies", 1),
        ("--result draw,black", 4),
        ("--result 0-1,1/2-1/2", 4),
        ("--result 0-2,1-1", 4),
        ("--min-elo 1900", 1),
        ("--min-elo 1901", 0),
        ("--max-elo 2099", 0),
        ("--from 1858 --until 1910", 4),
        ("--from 1858-06 --until 1900", 1),
        ("--from 09.03.2024 --until 2024.03.09", 1),
        ("--eco C20-C39", 2),
        ("--tag site=VIENNA", 2),
        ("--tag-regex 'Event=^Cas' --tag Site=Paris", 1),
        ("--is-variant english,russian", 2),
        ("--min-plies 33 --max-plies 36", 2),
        ("--ending checkmate", 5),
        ("--termination timeout", 1),
        ("--starts-with '1. e4 c6 2. d4 d5 3. Кc3'", 2),
        ("--starts-with 'e2e4 e7e5 Sf3'", 3),
        ("--starts-with '11-15 22-18'", 1),
        ("--starts-with 'c3-d4 d6-c5'", 1),
        ("--fen 'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2'", 1),
        ("--fen rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR", 5),
        ("--fen B:W28,31,33-50:B1-20", 1),
        ("--material 'KQRBNPPPPP v KRBPPPPPPP'", 1),
        ("--material 'MMMMMMMMMMM v MMMMMMMMMMMM'", 2),
        ("--invalid", 1),
        ("--valid --invert", 1),
        ("--limit 3", 3),
    ] {
        let ran = run(&format!("filter --count {conditions} ."));
        assert_eq!((ran.status, ran.out), (0, format!("{count}\n")), "{conditions}: {}", ran.err);
    }
}

#[test]
fn a_condition_that_cannot_be_meant_is_refused() {
    for conditions in [
        "--from 2024-13-01",
        "--from 03/09/2024",
        "--starts-with 'e4 Nf9'",
        "--result win",
        "--eco F00",
        "--material KRP",
        "--fen x",
        "--tag TimeControl>=300",
        "--min-elo 2000 --max-elo 1000",
        "--from 2020 --until 2019",
    ] {
        assert_eq!(run(&format!("filter {conditions} classics.pgn")).status, 2, "{conditions}");
    }
}

#[test]
fn games_come_out_as_they_were_read() {
    let text = "[White \"Таль\"]\r\n1.  Кf3 *\r\n[White \"Б\"]\r\n1. e5 *";
    for bytes in [text.into(), windows_1251(text), utf16(text)] {
        assert_eq!(pipe(&bytes, "filter").bytes, bytes);
    }
    assert_eq!(pipe(utf16(text), "filter --invalid").bytes, utf16("[White \"Б\"]\r\n1. e5 *"));
}

#[test]
fn inputs_in_several_encodings_come_out_in_one() {
    let (folder, game) = (Folder::new(), "[White \"Таль\"]\n\n1. Кf3 *");
    folder.write("a.pgn", windows_1251(game));
    folder.write("b.pgn", utf16(game));
    folder.write("c.pgn", format!("\u{feff}{game}"));
    assert_eq!(folder.run("filter a.pgn b.pgn c.pgn").out, [game; 3].join("\n\n"));
    assert_eq!(folder.run("filter a.pgn a.pgn").bytes, windows_1251(&[game; 2].join("\n\n")));
}

#[test]
fn splits_into_safely_named_files() {
    let folder = Folder::new();
    let games = ["../up", "A/B", "a b", "?", "../up"]
        .map(|event| format!("[Event \"{event}\"]\n\n1. e4 *\n\n"))
        .concat();
    folder.pipe(games, "filter --split-by Event -o events");
    assert_eq!(folder.list("events"), ["A_B.pgn", "a_b~3.pgn", "unknown.pgn", "up.pgn"]);
    assert_eq!(folder.text("events/up.pgn").matches("e4").count(), 2);
    folder.run("filter --split-every 4 -o parts classics.pgn draughts.pdn");
    assert_eq!(folder.list("parts"), ["000001.pgn", "000002.pdn"]);
    assert_eq!(folder.run("filter --split-every 1 -o parts parts").status, 2);
}

#[test]
fn dedupe_sees_through_notation_but_not_through_errors() {
    let folder = Folder::new();
    folder.run("convert --to ru --long --strip comments classics.pgn -o again.pgn");
    assert_eq!(
        folder.run("dedupe classics.pgn again.pgn --duplicates dropped.pgn").out,
        folder.text("classics.pgn")
    );
    assert_eq!(folder.text("dropped.pgn"), folder.text("again.pgn"));
    assert!(folder.run("dedupe classics.pgn russian.pgn").err.contains("5 games kept"));
    assert!(
        folder
            .run("dedupe --moves-only classics.pgn russian.pgn")
            .err
            .contains("4 games kept, 1 dropped")
    );
    assert!(
        pipe("1. e4 e4 2. d4 *\n\n1. e4 e4 2. c4 *\n\n1. e4 *\n", "dedupe")
            .err
            .contains("3 games kept")
    );
}

#[test]
fn a_tag_that_no_game_has_is_named() {
    for command in
        ["filter --tag Evnt=x", "filter --split-by Evnt -o parts", "export games --columns Evnt"]
    {
        assert!(
            run(&format!("{command} classics.pgn")).err.contains("no game has the tag Evnt"),
            "{command}"
        );
    }
    assert!(!run("filter --tag Event=x classics.pgn").err.contains("warning"));
}

#[test]
fn each_flag_selects_what_its_expression_does() {
    let folder = Folder::new();
    for (flag, expression) in [
        (["--white", "рети"], "named(white, 'рети')"),
        (["--tag", "site=LONDON"], "lower(Site) == 'london'"),
        (["--from", "1860"], "date >= '1860'"),
        (["--min-plies", "34"], "plies >= 34"),
        (["--ending", "checkmate"], "ending == 'checkmate'"),
        (["--starts-with", "1. e4 e5"], "starts_with('1. e4 e5')"),
        (["--material", "R * v RR *"], "ever(material('R * v RR *'))"),
        (["--pattern", "*/*/*/*/*/*/*/??KR*"], "ever(pattern('*/*/*/*/*/*/*/??KR*'))"),
    ] {
        let selected = |arguments| {
            folder
                .command("filter classics.pgn mistakes.pgn clocks.pgn")
                .args(arguments)
                .output()
                .unwrap()
                .stdout
        };
        let games = String::from_utf8(selected(flag)).unwrap().matches("[Event ").count();
        assert!((1..7).contains(&games), "{flag:?} selects {games}");
        assert_eq!(selected(flag), selected(["--where", expression]), "{expression}");
    }
}
