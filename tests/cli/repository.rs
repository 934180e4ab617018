//! `format`, and the settings that it shares with `validate` and `fix`.

use crate::support::{Folder, game, pipe, windows_1251};

#[test]
fn only_white_space_and_numbers_change() {
    for (messy, neat) in [
        (
            "[B  \"x\"] [A \"y\"]\n1.e2—e4   1...e5 2.Кf3 !?$14{ so }Кc6( 2…d6 )*\n\n\n",
            "[B \"x\"]\n[A \"y\"]\n\n1. e2—e4 e5 2. Кf3!? $14 {so} 2... Кc6 (2... d6) *\n",
        ),
        (
            "1.e4 {Plans:\n  - a\n\nNext.} e5 ; why\n2.d4 *",
            "1. e4 {Plans:\n  - a\n\nNext.} 1... e5 ; why\n2. d4 *\n",
        ),
        (
            "[GameType \"20\"]\r\n1.32-28\r\n19-23 2.28x19 2-0",
            "[GameType \"20\"]\r\n\r\n1. 32-28 19-23 2. 28x19 2-0\r\n",
        ),
        ("1.e4 e5 3.d4 *", "1. e4 e5 3. d4 *\n"),
        ("[A \"1\"]\n1.e4 * [A \"2\"]\n1.e5   *", "[A \"1\"]\n\n1. e4 *\n\n[A \"2\"]\n1.e5   *"),
    ] {
        assert_eq!(pipe(messy, "format").out, neat);
        assert_eq!(pipe(neat, "format --diff").out, "");
    }
    let narrow = pipe("1.e4 {one two three four five} e5 *", "format --width 14").out;
    assert_eq!(narrow, "1. e4\n{one two three\nfour five}\n1... e5 *\n");
    assert_eq!(
        pipe(windows_1251("1.Кf3 {Начало Рети} *"), "format").bytes,
        windows_1251("1. Кf3 {Начало Рети} *\n")
    );
}

#[test]
fn a_long_file_has_a_blank_line_between_all_its_games() {
    let text = "[Round \"1\"]\n1.e4 e5 2.Nf3 Nc6 *\n".repeat(30_000);
    assert!(
        pipe(text, "format").out == ["[Round \"1\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n"; 30_000].join("\n")
    );
}

fn repository() -> Folder {
    let folder = Folder::new();
    folder.write("repo/a.pgn", "[White \"Ash\"]\n\n1. e4+ e5 *\n");
    folder.write("repo/old/b.pgn", game("White=Birch;Event=Cup", "1.e4   e4 *"));
    folder
}

#[test]
fn the_three_commands_agree_on_the_settings() {
    let folder = repository();
    folder.run("validate --write-baseline repo/known.json repo");
    let statuses = |settings: &str| {
        folder.write("repo/scoresheet.toml", format!("deny-warnings = true\n{settings}"));
        ["validate", "fix --check", "format --check"]
            .map(|command| folder.run(&format!("{command} repo")).status)
    };
    assert_eq!(statuses(""), [1, 1, 1]);
    assert_eq!(statuses("baseline = 'known.json'"), [0, 0, 0]);
    assert_eq!(statuses("ignore = ['check-mark', 'illegal-move']"), [0, 0, 0]);
    assert_eq!(
        statuses("[per-file-ignores]\n'old/' = ['illegal-move']\n'!old/' = ['check-mark']"),
        [0, 0, 0]
    );
    assert_eq!(statuses("[per-file-ignores]\n'b.pgn' = ['illegal-move', 'check-mark']"), [1, 1, 0]);
    assert_eq!(statuses("exclude = ['*.pgn', '!a.pgn']"), [1, 1, 0]);
    assert_eq!(statuses("baseline = 'known.json'\nwidth = 5"), [0, 0, 1]);
    assert_eq!(statuses("baseline = 'known.json'\nvariant = 'russian'"), [1, 1, 1]);
    assert_eq!(statuses("exclude = ['']"), [2, 2, 2]);
}

#[test]
fn an_editor_names_its_text() {
    let folder = repository();
    folder.write("repo/scoresheet.toml", "exclude = ['old/']\nwidth = 8");
    let formatted =
        |name| folder.pipe("1.e4 e5 2.d4 *", &format!("format --stdin-filename {name}")).out;
    assert_eq!(
        ["repo/new.pgn", "repo/old/new.pgn"].map(formatted),
        ["1. e4 e5\n2. d4 *\n", "1.e4 e5 2.d4 *"]
    );
    assert!(
        folder
            .pipe("1. e5 *", "validate -f short --stdin-filename x.pgn")
            .out
            .starts_with("x.pgn:1:4")
    );
}

#[test]
fn writing_a_baseline_for_one_file_keeps_the_others() {
    let folder = repository();
    let write = |inputs: &str| {
        folder.run(&format!("validate --write-baseline repo/known.json {inputs}"));
        folder.text("repo/known.json")
    };
    let whole = write("repo");
    assert!(
        whole.contains("\"file\": \"old/b.pgn\",\n      \"game\": \"Birch – ?, Cup\""),
        "{whole}"
    );
    assert_eq!(write("repo/old/../a.pgn"), whole);
    folder.write("repo/a.pgn", "");
    assert!(!write("repo/a.pgn").contains("Ash") && write("repo/a.pgn").contains("Birch"));
    std::fs::remove_file(folder.path("repo/old/b.pgn")).unwrap();
    assert!(!write("repo/a.pgn").contains("Birch"));
}

#[test]
fn an_old_baseline_keeps_its_entries_until_their_file_is_read() {
    for version in [1, 2] {
        let folder = repository();
        folder.write(
            "known.json",
            std::fs::read(format!("fixtures/saved/baseline-v{version}.json")).unwrap(),
        );
        assert!(
            folder.run("validate --write-baseline known.json repo").err.contains("were kept: 2")
        );
        assert_eq!(
            folder.run("validate --baseline known.json --deny-warnings mistakes.pgn repo").status,
            0
        );
        assert!(
            !folder.run("validate --write-baseline known.json mistakes.pgn").err.contains("kept")
        );
        assert_eq!(folder.text("known.json").matches("\"fingerprint\"").count(), 4);
    }
}

#[test]
fn a_run_on_nothing_says_so() {
    assert!(pipe("", "validate").err.contains("no game was found"));
    assert_eq!(["", "1. e4 *"].map(|text| pipe(text, "validate --min-games 1").status), [1, 0]);
}

#[test]
fn format_loses_no_word_and_mends_no_tag() {
    let signs = |text: &str| text.replace(char::is_whitespace, "");
    for text in [
        "1.e4 e5 <I prefer f4> 2.Nf3 <a href=\"x\">Nc6</a> *",
        "1.e4 e5 as played in 1985. 2.Nf3 *",
        "[Site \"Moscow\" (USSR)]\n\n1.e4 *",
    ] {
        assert_eq!(signs(&pipe(text, "format").out), signs(text));
    }
    assert!(pipe("1.e4 <b>e5</b> *", "format --check").err.contains("uncertain-reading"));
    let diagram = "1. e4 {\n  +---+\n  | K |\n} *\n";
    assert_eq!(pipe(diagram, "format").out, diagram);
}

#[test]
fn a_baseline_keeps_what_was_not_checked_and_a_folder_can_be_an_exception() {
    let folder = Folder::new();
    folder.run("validate --write-baseline known.json mistakes.pgn");
    let whole = folder.text("known.json");
    for part in ["--select clock", "--shard 1/2", "--shard 2/2"] {
        folder.run(&format!("validate {part} --write-baseline known.json mistakes.pgn"));
        assert_eq!(folder.text("known.json"), whole, "{part}");
    }
    folder.write("sub/z.pgn", "1. e5 *");
    folder.write("scoresheet.toml", "exclude = [\"*\", \"!sub/\"]");
    assert!(folder.run("validate .").err.contains("1 game, 0 valid"));
}

#[test]
fn fix_keeps_a_baseline_true_and_an_excluded_input_empties_no_file() {
    let folder = Folder::new();
    folder.write("a.pgn", game("Event=x;Date=1895", "1. e4 e5 2. Ke3 *"));
    folder.run("validate --write-baseline k.json a.pgn");
    folder.write("scoresheet.toml", "baseline = \"k.json\"\nexclude = [\"classics.pgn\"]");
    assert_eq!(["fix -i a.pgn", "validate a.pgn"].map(|line| folder.run(line).status), [0, 0]);
    assert!(folder.run("validate --select clock a.pgn").err.contains(" 0 no longer"));
    assert_eq!(folder.run("format classics.pgn -o a.pgn").status, 2);
    assert!(folder.text("a.pgn").contains("Ke3"));
}
