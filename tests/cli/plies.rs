//! Conditions on moves and positions, `--let` and `--mark`.

use crate::support::{Folder, game, pipe, rows, windows_1251};

const SCHOLAR: &str = "1. e4 e5 2. Qh5!? Nc6 (2... g6 3. Qxe5+) 3. Bc4 Nf6 4. Qxf7# 1-0\n";

fn value(games: &str, expression: &str) -> String {
    let folder = Folder::new();
    folder.write("in.pgn", games);
    let arguments = ["--let", &format!("x={expression}")];
    let output = folder
        .command("export games -f jsonl --columns x in.pgn")
        .args(arguments)
        .output()
        .unwrap();
    let row: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    row["x"].to_string()
}

#[test]
fn functions_look_at_the_plies_of_the_main_line() {
    for (expression, wanted) in [
        ("count(piece == 'queen')", "2"),
        ("first(capture)", "7"),
        ("first(castle)", "null"),
        ("any(move == 'Qxe5+')", "false"),
        ("all(balance >= 0)", "true"),
        ("streak(on('h5') == 'Q')", "4"),
        ("at(plies, move)", "\"Qxf7#\""),
        ("at(8, check)", "null"),
        ("at(0, pieces('Pp'))", "16"),
        ("at(first(piece == 'queen'), next(move, 2))", "\"Bc4\""),
        ("at(1, previous(move))", "null"),
        ("count(ply > first(piece == 'queen'))", "4"),
        ("on('f7')", "\"Q\""),
        ("pieces('B', 'light') * 10 + pieces('p', 7)", "16"),
        ("0.3 - 0.1", "0.2"),
        ("if(plies > 9, 'long', 'short')", "\"short\""),
    ] {
        assert_eq!(value(SCHOLAR, expression), wanted, "{expression}");
    }
}

#[test]
fn a_move_says_what_it_does() {
    let columns =
        "from_square,to_square,captured,taken,promotion,castle,balance,material_after,phase";
    let chess =
        game("FEN=r3k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 1", "1. exd6 Kd7 2. O-O Kxd6 3. bxa8=N *");
    assert_eq!(
        rows(chess, "moves", columns),
        [
            "e5,d6,pawn,1,,,2,KRPP v KR,endgame",
            "e8,d7,,0,,,2,KRPP v KR,endgame",
            "e1,g1,,0,,short,2,KRPP v KR,endgame",
            "d7,d6,pawn,1,,,1,KRP v KR,endgame",
            "b7,a8,rook,1,knight,,8,KRN v K,endgame"
        ]
    );
    let draughts = game("GameType=20;FEN=W:W24:BK19,9,36", "1. 24x4 *");
    assert_eq!(rows(draughts, "moves", columns), ["24,4,king,2,king,,2,K v M,endgame"]);
    let clocks = game(
        "White=Ash;WhiteElo=1500;TimeControl=60+1",
        "1. e4 {[%clk 0:00:59]} e5 {[%clk 0:00:58]} 2. a3 {[%clk 0:00:50]} *",
    );
    assert_eq!(
        rows(clocks, "moves", "mover,mover_elo,clock_before"),
        ["Ash,1500,60", ",,60", "Ash,1500,59"]
    );
}

#[test]
fn neighbours_stay_in_their_own_line() {
    let ran = pipe(
        SCHOLAR,
        "export moves --variations --let a=previous(move) --let b=next(move) --columns move,a,b",
    );
    assert!(
        ran.out.contains("\nNc6,Qh5,Bc4\ng6,Qh5,Qxe5+\nQxe5+,g6,\nBc4,Nc6,Nf6\n"),
        "{}",
        ran.out
    );
}

#[test]
fn a_defined_field_is_a_column_a_group_and_a_key() {
    let games = game("Round=1", "1. e4 d5 2. exd5 *") + &game("Round=2", "1. e4 *");
    assert!(
        pipe(&games, "export games --let n=count(capture)")
            .out
            .lines()
            .next()
            .unwrap()
            .ends_with(",fen,n")
    );
    assert!(pipe(&games, "sort --let n=count(capture) --by n").out.starts_with("[Round \"2\"]"));
    let groups = pipe(&games, "stats -f jsonl --let n=count(capture) --let m=-10*n --by m");
    assert_eq!(groups.field("m"), ["-10", "0"]);
    assert_eq!(
        pipe(&games, "export games -f jsonl --let plies=plies*2 --columns plies").field("plies"),
        [6, 2]
    );
    let doubling: String = (1..30).map(|n| format!(" --let a{n}=a{0}+a{0}", n - 1)).collect();
    for (flags, words) in [
        ("--let a=1 --let a=2", "twice"),
        ("--let and=1", "cannot be called"),
        ("--let a=check --where a", "inside any("),
        (&format!("--let a0=1{doubling}"), "more than 1000 times"),
    ] {
        let ran = pipe(&games, &format!("filter {flags}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn a_mark_stands_behind_the_move_that_was_found() {
    for (flags, wanted) in [
        ("--where 'any(ply == 3)'", "Qh5!? {x} Nc6"),
        ("--where 'not any(castle) and (any(promotion) or first(capture))'", "Qxf7# {x} 1-0"),
        ("--where 'streak(ply != 2) > 1'", "Qh5!? {x} Nc6"),
        ("--in-variations --pattern */*/*/????Q???/*/*/*/*", "Qxe5+ {x})"),
        ("--in-variations --where 'any(check and ply < 7)'", "Qxe5+ {x})"),
        ("--material '* v *'", "{x} 1. e4"),
    ] {
        let out = pipe(SCHOLAR, &format!("filter --mark x {flags}")).out;
        assert!(
            out.contains(wanted) && out.replace(" {x}", "").replace("{x} ", "") == SCHOLAR,
            "{out}"
        );
    }
    let russian = windows_1251("1. e4 e5 2. Фh5 Кc6 *\n");
    assert_eq!(
        pipe(&russian, "filter --mark x --where any(ply==3)").bytes,
        windows_1251("1. e4 e5 2. Фh5 {x} Кc6 *\n")
    );
    assert!(pipe(&russian, "filter --mark ½ --where any(ply==3)").out.contains("Фh5 {½} Кc6"));
    assert_eq!(
        ["x --valid", "} --where any(check)"].map(|flags| pipe(
            SCHOLAR,
            &format!("filter --mark {flags}")
        )
        .status),
        [2, 2]
    );
}

#[test]
fn rows_can_be_unique_or_a_sample() {
    let games =
        game("", "1. e4 e5 2. Nf3 *") + &game("", "1. e4 e5 *") + &game("", "1. Nf3 e5 2. e4 d6 *");
    let ran = pipe(&games, "export moves --unique -f jsonl --columns game,move");
    assert_eq!(
        (ran.field("game"), &ran.field("move")[5]),
        ([1, 1, 1, 3, 3, 3].map(Into::into).into(), &"d6".into())
    );
    assert!(
        ran.err
            .contains("2 games exported, 2 valid, 1 left out as duplicates\n6 of 9 rows written"),
        "{}",
        ran.err
    );
    let (many, all) =
        (games.repeat(3000), "export moves -f jsonl --columns game,iso_date,ply,tags,moves,check");
    let sample = pipe(&many, &format!("{all} --sample 50 -j 1")).out;
    let whole = pipe(&many, all).out;
    assert!(sample.lines().count() == 50 && sample.lines().all(|row| whole.contains(row)));
    assert_eq!(pipe(&many, &format!("{all} --sample 50 -j 3")).out, sample);
    assert!(
        pipe(&games, "export moves -f epd")
            .out
            .starts_with("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -\n")
    );
    let ran = pipe(
        &games,
        "export positions --ply 2 --let played=next(move) --where played --columns game,move,played,plies",
    );
    assert_eq!(ran.out, "game,move,played,plies\n1,e5,Nf3,2\n3,e5,e4,2\n");
}

#[test]
fn a_search_says_when_a_game_broke_off() {
    for command in ["filter --where any(capture)", "stats --let x=count(check) --by x"] {
        assert!(
            pipe("1. e4 e5 2. Nf3 Ke6 3. Nxe5 *", command)
                .err
                .contains("before the error were searched in 1 game"),
            "{command}"
        );
    }
}
