use crate::support::{Folder, pipe, run, utf16, windows_1251};

fn moves(input: &str, options: &str) -> String {
    let ran = pipe(input, &format!("convert --verify --width 0 {options}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.trim_end().rsplit("\n\n").next().unwrap().to_owned()
}

#[test]
fn spells_each_notation() {
    let game = "1. e4 d5 2. exd5 Nf6 3. Bb5+ (3. Ke2) c6 4. dxc6 e5 5. cxb7+ Ke7 6. bxa8=Q *";
    for (options, expected) in [
        (
            "--to ru",
            "1. e4 d5 2. e:d5 Кf6 3. Сb5+ (3. Крe2) 3... c6 4. d:c6 e5 5. c:b7+ Крe7 6. b:a8Ф *",
        ),
        (
            "--to de --long --strip variations",
            "1. e2-e4 d7-d5 2. e4xd5 Sg8-f6 3. Lf1-b5+ c7-c6 4. d5xc6 e7-e5 5. c6xb7+ Ke8-e7 6. b7xa8=D *",
        ),
        (
            "--to uci",
            "1. e2e4 d7d5 2. e4d5 g8f6 3. f1b5 (3. e1e2) 3... c7c6 4. d5c6 e7e5 5. c6b7 e8e7 6. b7a8q *",
        ),
    ] {
        assert_eq!(moves(game, options), expected);
    }
}

#[test]
fn a_short_game_records_its_language() {
    let french = pipe("1. e4 e5 2. Ke2 *", "convert --to fr").out;
    assert!(french.contains("[Notation \"fr\"]") && french.contains("2. Re2"));
    assert_eq!(moves(&french, ""), "1. e4 e5 2. Ke2 *");
}

#[test]
fn keeps_or_strips_annotations() {
    let game = "1. e4! {good [%clk 0:01:00]} (=) e5 {[%clk 0:01:00]} Белые сдались 0-1";
    assert_eq!(moves(game, "--strip clocks"), "1. e4 $1 {good} {(=)} 1... e5 {Белые сдались} 0-1");
    assert_eq!(moves(game, "--strip comments,nags"), "1. e4 e5 0-1");
}

#[test]
fn chooses_and_adds_tags() {
    let out =
        run("convert --keep-tags White --ply-count --final-fen --line-ending crlf russian.pgn").out;
    let names: Vec<_> =
        out.split("\r\n").filter_map(|line| line.strip_prefix('[')?.split(' ').next()).collect();
    assert_eq!(names, ["White", "Result", "FinalFEN", "PlyCount"]);
    assert!(!run("convert --drop-tags eco classics.pgn").out.contains("ECO"));
}

#[test]
fn writes_draughts_in_each_style() {
    let game =
        "[GameType \"21\"]\n[FEN \"W:W22:B1,11,18\"]\n[Result \"0-1\"]\n\n1... 22x15 {hop} 15x8 *";
    assert_eq!(moves(game, ""), "1... 22x8 {hop} *");
    assert_eq!(moves(game, "--full-paths"), "1... 22x15x8 {hop} *");
    let lettered = pipe(game, "convert --squares algebraic --results 2-0").out;
    assert!(lettered.contains("[Result \"0-2\"]") && !lettered.contains("22"), "{lettered}");
    assert_eq!(moves(&lettered, "--squares numeric"), "1... 22x8 {hop} *");
}

#[test]
fn an_invalid_game_is_kept_dropped_or_collected() {
    let folder = Folder::new();
    let text = folder.text("mistakes.pgn");
    let broken = &text[..text.rfind("[Event").unwrap()];
    for (options, is_kept) in
        [("", true), ("--skip-invalid", false), ("--rejects rejects.pgn", false)]
    {
        let ran = folder.run(&format!("convert --to ru mistakes.pgn {options}"));
        assert_eq!((ran.status, ran.out.starts_with(broken)), (1, is_kept));
        assert!(ran.out.contains("С:f7+") && ran.err.contains("mistakes.pgn:7:60: error"));
    }
    assert_eq!(folder.text("rejects.pgn"), broken);
}

#[test]
fn an_unchanged_game_still_gets_the_output_encoding() {
    let game = "[White \"Таль\"]\n\n1. Кf3 Кf3 *\n";
    assert_eq!(pipe(windows_1251(game), "convert").out, game);
    assert_eq!(pipe(game, "convert --output-encoding windows-1251").bytes, windows_1251(game));
    assert_eq!(
        run("convert --output-encoding utf-16le russian.pgn").bytes,
        utf16(&run("convert russian.pgn").out)
    );
    assert_eq!(run("convert --to figurine --output-encoding koi8-r russian.pgn").status, 2);
}

#[test]
fn an_output_that_names_an_input_is_refused() {
    let folder = Folder::new();
    let before = folder.read("russian.pgn");
    for command in [
        "convert -o ./russian.pgn",
        "fix -o russian.pgn",
        "convert --rejects russian.pgn",
        "dedupe -o a.pgn --duplicates a.pgn",
    ] {
        assert_eq!(folder.run(&format!("{command} russian.pgn")).status, 2, "{command}");
    }
    assert_eq!((folder.read("russian.pgn"), folder.list("").len()), (before, 5));
}

#[test]
fn no_tag_is_lost_and_every_name_is_standard() {
    let tags = "[event \"A\"]\n[Белые \"B\"]\n[White-Elo \"1\"]\n[Note \"x\"]\n[Note \"y\"]\n\
                [Notation \"SAN\"]\n[Result \"3-1\"]\n\n1. e4 e5 2. Ke2 1-0";
    let out = pipe(tags, "convert --to fr").out;
    let tags: Vec<_> =
        out.lines().filter(|line| line.starts_with('[') && !line.contains('?')).collect();
    assert_eq!(
        tags.join(" "),
        r#"[Event "A"] [Result "1-0"] [Belye "B"] [Notation "fr"] [NotationText "SAN"] [Note "x"] [Note_2 "y"] [ResultText "3-1"] [White_Elo "1"]"#
    );
}

#[test]
fn a_variation_is_written_only_with_moves() {
    assert_eq!(
        moves("1. e4 (a mistake) e5 () 2. d4 ((2. c4)) *", ""),
        "1. e4 {a mistake} 1... e5 2. d4 (2. c4) *"
    );
    assert_eq!(moves("1. d4 d5 (* 2. Nf3) 2. c4 *", ""), "1. d4 d5 (1... d5 2. Nf3) 2. c4 *");
    assert_eq!(
        moves("1. e4 e5 (1... c5 2. Ke3) 2. Nf3 *", "--strip variations"),
        "1. e4 e5 2. Nf3 *"
    );
}

#[test]
fn glyphs_and_words_get_their_standard_forms() {
    assert_eq!(
        moves("1. e4 N Nc6 =/& 2. d4 ~ d5 +> 3. e5 ↑↑ ⊙ *", ""),
        "1. e4 $146 Nc6 $44 2. d4 $13 d5 $40 3. e5 $32 $22 *"
    );
    assert_eq!(moves("1. e4 e5 Белые сдались", ""), "1. e4 e5 {Белые сдались} 0-1");
    assert_eq!(moves("1. e4 e5 2. Nf3 Nc6 3. Bb5 *", "--to cs"), "1. e4 e5 2. Jf3 Jc6 3. Sb5 *");
}

#[test]
fn what_a_start_needs_survives() {
    for (tags, play, kept) in [
        ("[Variant \"giveaway\"]", "1. Nh3 Nh6 2. g3 g6 3. Bg2 e6 4. Bxb7 Bxb7 5. O-O", "giveaway"),
        ("[GameType \"20\"] [FEN \"W:WK50,45:BK1,6:H49:F70\"]", "70. 50-44", ":H49:F70"),
        ("[FEN \"7k/8/8/8/8/8/R7/K7 b - - 0 0\"]", "1... Kg7", "b - - 0 1"),
    ] {
        let ran = pipe(format!("{tags}\n\n{play} *"), "convert --keep-tags White");
        assert!(ran.status == 0 && ran.out.contains(kept), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_suspect_mark_is_reported_before_it_is_rewritten() {
    assert!(pipe("1. e4 e5 2. Nxf3 *", "convert").err.contains("warning[capture-mark]"));
    assert_eq!(pipe("1. e4 f5 2. Qh5 *", "convert").err, "1 game converted\n");
}

#[test]
fn a_game_that_does_not_fit_the_encoding_is_left_out_aloud() {
    let games = "[White \"Müller\"]\n\n1. e4 *\n\n[White \"Müller\"]\n\n1. e5 *\n\n[White \"Lee\"]\n\n1. d4 *\n";
    for command in ["convert", "filter", "dedupe"] {
        let ran = pipe(games, &format!("{command} --output-encoding ascii"));
        assert_eq!((ran.status, ran.err.matches("error[unwritable]").count()), (1, 2), "{command}");
        assert!(ran.bytes.is_ascii() && ran.out.contains("Lee"), "{command}");
    }
    let folder = Folder::new();
    folder.pipe(games, "convert --output-encoding ascii --rejects rest.pgn");
    assert_eq!(folder.text("rest.pgn").matches("Müller").count(), 2);
}
