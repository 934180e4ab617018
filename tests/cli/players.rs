//! A player's side, repertoires, and the conditions in every command.

use serde_json::json;

use crate::support::{Folder, game, pipe};

fn games() -> String {
    [
        game("White=Ash, A;Black=Elm;BlackElo=2000;Date=2025.10.01", "1. e4 e5 1-0"),
        game("White=Oak;Black=Ash;WhiteElo=2200;Date=2025.09.01", "1. e4 c5 1-0"),
        game("White=Nash;Black=Ash;Date=2025.10.02", "1. d4 0-1"),
        game("White=Oak;Black=Elm", "1. c4 1/2-1/2"),
    ]
    .concat()
}

#[test]
fn the_fields_are_from_the_players_side() {
    let ran =
        pipe(games(), "export games --player ash --columns colour,opponent,opponent_elo,outcome");
    assert!(
        ran.out.ends_with("\nwhite,Elm,2000,win\nblack,Oak,2200,loss\nblack,Nash,,win\n"),
        "{}",
        ran.out
    );
    assert!(ran.err.contains("the name matched \"Ash\" (2), \"Ash, A\" (1)"), "{}", ran.err);
    let ran = pipe(game("White=Ash, A;Black=Ash, B", "1-0"), "export games -f jsonl --player Ash");
    assert!(
        ran.field("outcome")[0].is_null() && ran.err.contains("matches both players of 1 game")
    );
    assert!(
        pipe(game("White=Ash, A;Black=Ash, B", "1-0"), "filter --player Ash --where outcome")
            .err
            .contains("matches both players")
    );
    assert_eq!(pipe(games(), "filter -c --player Ash --result loss").out, "1\n");
    assert!(pipe(games(), "export games --columns outcome").err.contains("name one with --player"));
}

#[test]
fn statistics_count_from_the_players_side_and_can_be_sorted() {
    let ran = pipe(games(), "stats -f jsonl --player Ash --by month");
    assert_eq!(
        (ran.field("month"), ran.field("wins")),
        (vec![json!("2025-09"), json!("2025-10")], vec![json!(0), json!(2)])
    );
    assert_eq!(ran.field("performance"), [1800, 2400]);
    assert_eq!(pipe(games(), "stats -f jsonl --player Ash").field("colour"), ["black", "white"]);
    assert_eq!(
        pipe(games(), "stats -f jsonl --by player --sort -score,player --top 2").field("player"),
        ["Ash, A", "Oak"]
    );
    assert!(
        pipe(games(), "stats --by player --sort points")
            .err
            .contains("there are player, games, wins")
    );

    let folder = Folder::new();
    folder.pipe(games(), "stats --player Ash --by month -o ash.json");
    folder.pipe(games(), "stats --by month -o all.json");
    assert_eq!(folder.run("stats --merge -f jsonl ash.json ash.json").field("wins"), [0, 4]);
    assert_eq!(folder.run("stats --merge ash.json all.json").status, 2);
    folder.pipe(games(), "stats --let x=plies --by x -o one.json");
    folder.pipe(games(), "stats --let x=year --by x -o other.json");
    assert_eq!(folder.run("stats --merge one.json other.json").status, 2);
}

#[test]
fn every_command_that_chooses_games_takes_the_same_flags() {
    for command in [
        "filter",
        "export games --columns white",
        "replay",
        "sort",
        "show",
        "standings",
        "stats --by white",
        "tree --top-games 9",
    ] {
        let ran = pipe(games(), &format!("{command} --min-plies 2 --result white --from 2025-10"));
        assert!(
            ran.out.contains("Ash, A") && !ran.out.contains("Oak") && !ran.out.contains("Nash"),
            "{command}: {}",
            ran.out
        );
    }
}

#[test]
fn a_tree_lists_the_strongest_games_of_each_move() {
    let listed = pipe(games(), "tree -f jsonl --top-games 1").field("top_games");
    assert_eq!(
        (listed[0].as_array().unwrap().len(), &listed[0][0]["game"], &listed[0][0]["white_elo"]),
        (1, &json!(2), &json!(2200))
    );
}

#[test]
fn a_repertoire_is_compared_by_position() {
    let folder = Folder::new();
    let draughts = game("GameType=20", "1. 32-28 19-23 *");
    folder.write("book.pgn", game("", "1. d4 d5 (1... Nf6 2. c4 e6 3. Nc3) 2. c4 *") + &draughts);
    let played = ["1. c4 e6 2. d4 Nf6 3. Nf3 *", "1. d4 f5 *", "1. d4 d5 2. c4 c6 *"]
        .map(|moves| game("", moves))
        .concat()
        + &draughts.replace("19-23", "18-23")
        + &game("Variant=Atomic", "1. d4 *");
    let ran = folder.pipe(&played, "export games --repertoire book.pgn --columns book_plies,left_book_by,left_book_with,book_moves");
    assert!(
        ran.out.ends_with("\n4,white,Nf3,Nc3\n1,black,f5,d5 Nf6\n3,,,\n1,black,18-23,19-23\n,,,\n"),
        "{}",
        ran.out
    );
    assert!(
        folder
            .pipe(&played, "filter --repertoire book.pgn -o book.pgn")
            .err
            .contains("also an input")
    );
    assert!(
        folder
            .pipe(&played, "filter --repertoire mistakes.pgn")
            .err
            .contains("mistakes.pgn:7: Nc5 is illegal")
    );
}

#[test]
fn a_given_name_finds_its_initial() {
    let games: String = [
        "Rapport,R",
        "R. Rapport",
        "Rapport,Ri",
        "Rapport,J",
        "Rapport",
        "Ri Rapport",
        "Richard,B",
    ]
    .map(|name| game(&format!("White={name}"), "*"))
    .concat();
    let ran = pipe(games, "export games -f jsonl --player 'Richard Rapport'");
    assert_eq!(ran.field("white"), ["Rapport,R", "R. Rapport", "Rapport,Ri"]);
}
