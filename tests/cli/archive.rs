use serde_json::json;

use crate::support::{Folder, game, pipe, utf16, windows_1251};

const OPENING: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7";

#[test]
fn sorting_is_natural_and_stable_with_missing_values_last() {
    let games = [
        "Round=?",
        "Round=2.10;Date=09.03.2024",
        "Round=2.9;Date=2023.12.31",
        "Round=2.9;Date=2024.03.??",
    ]
    .map(|tags| game(tags, "1.e4  *"));
    for (keys, order) in [
        ("round", [2, 3, 1, 0]),
        ("-Round", [1, 2, 3, 0]),
        ("date", [2, 1, 3, 0]),
        ("plies,-year", [1, 3, 2, 0]),
    ] {
        assert_eq!(
            pipe(games.concat(), &format!("sort --by {keys}")).out,
            order.map(|index| &*games[index]).concat(),
            "{keys}"
        );
    }
    assert_eq!(pipe(games.concat(), "sort --where 'year < 2024'").out, games[2]);
}

#[test]
fn sorted_games_still_read_as_they_did() {
    let folder = Folder::new();
    folder.write("old.pgn", windows_1251(&game("White=Яша", "1. e4 e5 2. Кf3")));
    let sorted = folder.run("sort --by -white classics.pgn old.pgn draughts.pdn").out;
    let replayed = pipe(sorted, "replay -f jsonl");
    assert_eq!((replayed.status, &replayed.field("moves")[0]), (0, &json!(["e4", "e5", "Nf3"])));
}

#[test]
fn a_temporary_folder_that_fails_is_a_clear_error() {
    let folder = Folder::new();
    let ran = folder
        .command("sort classics.pgn -o sorted.pgn")
        .env("TMPDIR", folder.path("absent"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot use temporary files in"));
    assert_eq!((ran.status.code(), folder.list("").len()), (Some(2), 5));
}

#[test]
fn a_reviewed_table_renames_however_it_was_saved() {
    let (folder, games) = (
        Folder::new(),
        ["White=Таль, Михаил", "Black=М. Таль", "White=-x-"].map(|tags| game(tags, "*")).concat(),
    );
    let table = folder.pipe(&games, "names").out;
    assert_eq!(
        table,
        "spelling,name,games,first_year,last_year,reason\n\"Таль, Михаил\",\"Таль, Михаил\",1,,,\n\
         М. Таль,\"Таль, Михаил\",1,,,initials\n'-x-,'-x-,1,,,\n"
    );
    let edited = "Spelling;Name;games\r\nМ. Таль;Таль, Михаил;1\r\n'-x-;X;1\r\n;;\r\n";
    for bytes in [
        windows_1251(edited),
        utf16(&edited.replace(';', "\t")),
        format!("\u{feff}{edited}").into(),
    ] {
        folder.write("names.csv", bytes);
        let renamed = folder.pipe(&games, "convert --rename names.csv").out;
        assert_eq!(
            (renamed.matches("Таль, Михаил").count(), renamed.contains("[White \"X\"]")),
            (2, true),
            "{renamed}"
        );
    }
    for (table, cause) in [
        ("a,b\n", "names.csv:1:"),
        ("spelling,name\nA,B\nA,C\n", "names.csv:3:"),
        ("spelling,name\nA,B, C\n", "quotes"),
    ] {
        folder.write("names.csv", table);
        let ran = folder.pipe(&games, "convert --rename names.csv");
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn the_best_of_similar_copies_is_kept_and_completed() {
    let longer = format!("{OPENING} 11. c4 c6 1-0");
    let games = [
        game(
            "White=Reti,R;Black=Tal;Site=Bled;PlyCount=20;Date=1959.??.??",
            &format!("{OPENING} *"),
        ),
        game("White=Richard Réti;Black=Таль;Site=?", &longer),
        game("White=Reti, Rudolf;Black=Keres", &longer),
        game("White=Reti;Black=Tal;Date=1960", &format!("{OPENING} 11. c4 1/2-1/2")),
        game(
            "White=Reti;Black=Tal;Date=1961",
            &format!("{OPENING} 11. c4 {{a note of its own}} *"),
        ),
    ];
    let ran = pipe(games.concat(), "dedupe --similar --explain");
    let best = game("White=Richard Réti;Black=Таль;Site=Bled;Date=1959.??.??", &longer);
    let kept = pipe(&ran.out, "replay -f jsonl").field("plies");
    assert_eq!((kept.len(), ran.out.starts_with(&best)), (4, true), "{}", ran.out);
    assert!(
        ran.err.contains("-:1:1: warning[duplicate-game]: this is a shortened copy of game 2 in -"),
        "{}",
        ran.err
    );
}

#[test]
fn additions_are_compared_against_a_base() {
    let folder = Folder::new();
    let [old, respelled, new] = ["White=Tal, M", "White=Mikhail Tal", "White=Keres"]
        .map(|tags| game(tags, &format!("{OPENING} *")));
    folder.write("base.pgn", &old);
    let week = [&*old, &respelled, &new].concat();
    let ran = folder.pipe(&week, "dedupe --against base.pgn --explain");
    assert_eq!(ran.out, respelled + &new);
    assert!(
        ran.err.contains("a copy of game 1 in base.pgn")
            && ran.err.contains("2 games kept, 1 dropped"),
        "{}",
        ran.err
    );
    assert_eq!(folder.pipe(&week, "dedupe --similar --against base.pgn").out, new);
    for arguments in ["--against base.pgn -o base.pgn", "--against absent.pgn"] {
        assert_eq!(folder.pipe(&week, &format!("dedupe {arguments}")).status, 2);
    }
    let found = folder.pipe(&week, "validate -f jsonl --enable duplicate-game base.pgn -");
    assert_eq!(found.field("message"), ["this is a copy of game 1 in base.pgn"]);
}

#[test]
fn tags_are_set_renamed_and_dropped() {
    let text = game("Place=Bled;Site=?;Annotator=;Date=25.3.1959", "*");
    let written =
        pipe(&text, "convert --rename-tag Place=Site --set-tag 'Event=a \"b\"' --drop-empty-tags")
            .out;
    assert!(
        written.starts_with("[Event \"a \\\"b\\\"\"]\n[Site \"Bled\"]\n")
            && !written.contains("Annotator"),
        "{written}"
    );
    for refused in ["--set-tag Result=1-0", "--set-tag 'my tag=x'", "--rename-tag Place=FEN"] {
        assert_eq!(pipe(&text, &format!("convert {refused}")).status, 2, "{refused}");
    }
    assert_eq!(pipe(&text, "fix").out, text.replace("25.3.1959", "1959.03.25"));
    assert_eq!(pipe(&text, "fix --ignore date-form").out, text);
}

#[test]
fn settings_are_found_above_the_inputs_and_flags_win() {
    let folder = Folder::new();
    folder.write("repo/games/unmarked.pgn", "1. e4 f6 2. Qh5 *\n");
    folder.write("repo/games/old/broken.pgn", "1. e5 *\n");
    let status = |settings: &str, options: &str| {
        folder.write("repo/scoresheet.toml", settings);
        folder.run(&format!("validate {options}")).status
    };
    let lenient = "exclude = ['old/']\ndeny-warnings = true\nignore = ['check-mark']";
    assert_eq!(status(lenient, "repo/games"), 0);
    assert_eq!(status(lenient, "repo/games/old/broken.pgn"), 0);
    assert_eq!(status(lenient, "--enable check-mark repo/games"), 1);
    assert_eq!(status(lenient, "--no-config repo/games"), 1);
    assert_eq!(status("baseline = 'known.json'", "--write-baseline repo/known.json repo/games"), 0);
    assert_eq!(status("baseline = 'known.json'", "repo/games"), 0);
    for (settings, cause) in [
        ("\nigonre = []", "scoresheet.toml:2: unknown field `igonre`"),
        ("select = ['x']", "unknown name \"x\""),
    ] {
        assert_eq!(status(settings, "repo"), 2);
        assert!(folder.run("fix --check repo").err.contains(cause));
    }
}

#[test]
fn one_draw_on_two_occasions_is_two_games() {
    let on = |date: &str| {
        game(&format!("White=Ash;Black=Birch;Date={date}"), &format!("{OPENING} 1/2-1/2"))
    };
    for command in ["dedupe", "dedupe --similar"] {
        let kept =
            |dates: [&str; 2]| pipe(dates.map(on).concat(), command).out.matches("[White").count();
        assert_eq!(
            [
                ["2020.11.22", "2021.03.14"],
                ["2020.11.22", "2020.11.23"],
                ["2020.11.22", "2020.??.??"]
            ]
            .map(kept),
            [2, 1, 1],
            "{command}"
        );
    }
}

#[test]
fn similar_copies_keep_the_exact_date_and_name_the_other() {
    let copy = |date: &str, note: &str| {
        game(&format!("White=Ash;Black=Birch;Date={date}"), &format!("{OPENING} {note} 1-0"))
    };
    let ran = pipe(copy("1858.11.02", "") + &copy("1837.??.??", "{Weak.}"), "dedupe --similar");
    assert!(
        ran.out.contains("1858.11.02") && ran.out.contains("Weak") && ran.err.contains("1837"),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn names_in_doubt_stay_apart() {
    let players = [
        "Speelman;Date=1989",
        "Spielmann;Date=1927",
        "Spielmann;Date=1935",
        "Lum,Yi",
        "Lum,Youran",
        "Lum,Yu",
        "Andersen,A;Date=2003",
        "Anderssen, Adolf;Date=1858",
    ];
    let common = [["Brock, Da"; 8].as_slice(), &["Brock, Do"; 8], &["Brock, D."]].concat();
    let common: String = common.iter().map(|name| game(&format!("White={name}"), "*")).collect();
    let games = common + &players.map(|tags| game(&format!("White={tags}"), "*")).concat();
    assert_eq!(pipe(games, "names --changes").out.lines().count(), 1);
}

#[test]
fn a_damaged_archive_replaces_no_file() {
    let folder = Folder::new();
    folder.run("filter classics.pgn -o all.pgn.bz2");
    folder.write("all.pgn.bz2", [b"C", &folder.read("all.pgn.bz2")[1..]].concat());
    let before = folder.read("clocks.pgn");
    assert_eq!(
        (folder.run("sort --by date -o clocks.pgn all.pgn.bz2").status, folder.read("clocks.pgn")),
        (2, before)
    );
}
