use serde_json::json;

use crate::support::{Folder, pipe};

const GAMES: &str = "[WhiteElo \"2000\"]\n[Date \"1990\"]\n\n1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 1-0\n\n\
    [WhiteElo \"2200\"]\n[Date \"2001\"]\n\n1. c4 e6 2. d4 Nf6 3. Nc3 d5 1/2-1/2\n\n\
    [White \"Tal\"]\n\n1. d4 d5 0-1\n\n[GameType \"20\"]\n\n1. 32-28 *\n";
const BRANCHED: &str = "[Termination \"Normal\"]\n[PlyCount \"3\"]\n\n\
    1. f3 e5 $1 (1... e6 2. g4 {why} Qh4# (2... a6)) 2. e4 {[%clk 0:01:00] [%eval 0.1] [%cal Ge2e4] or Nc3} 1-0\n";

fn moves(written: &str) -> String {
    pipe(written, "convert --bare").out
}

#[test]
fn openings_are_named_by_position() {
    let named = pipe(GAMES, "export games --classify -f jsonl --columns eco,opening");
    assert_eq!(named.field("eco"), [json!("E20"), json!("D35"), json!("D00"), json!(null)]);
    assert!(pipe(GAMES, "convert --classify").out.contains("[Opening \"Nimzo-Indian Defense\"]"));
    let ran = pipe(GAMES, "filter --classify --eco D --count");
    assert_eq!((&*ran.out, ran.err.contains("no game has the tag")), ("2\n", false));
}

#[test]
fn a_table_of_ones_own_serves_draughts_too_and_is_checked() {
    let folder = Folder::new();
    folder.write("own.tsv", include_str!("../../fixtures/openings.tsv"));
    folder.write(
        "own.pgn",
        "[ECO \"Q\"]\n[Opening \"Queen\"]\n[Variation \"closed\"]\n\n1. d4 d5 *\n",
    );
    let names = |table: &str| {
        folder.pipe(GAMES, &format!("export games --openings {table} --columns opening")).out
    };
    assert_eq!(
        [names("own.tsv"), names("own.pgn")],
        ["opening\n\"\"\n\"\"\n\"\"\nCentre\n", "opening\n\"\"\n\"\"\nQueen: closed\n\"\"\n"]
    );
    for (table, cause) in [
        ("eco\tname\tpgn\nA\tB\t1. e4\nA\tB\t1. e5\n", "bad:3: e5 is illegal"),
        ("eco\tname\tpgn\nA\n", "bad:2:"),
        ("1. e4 *", "bad:1: this line"),
    ] {
        folder.write("bad", table);
        let ran = folder.pipe(GAMES, "stats --openings bad");
        assert!(ran.status == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn a_tree_counts_each_move_however_its_position_was_reached() {
    let rows = pipe(GAMES, "tree -f csv --after '1. d4 Nf6 2. c4 e6' --depth 2");
    let expected = "Nc3,2,1,1,0,75,2100,2001,,,1,,false\nBb4,1,1,0,0,0,,1990,E20,Nimzo-Indian Defense,2,Nc3,false\n";
    assert!(
        rows.out.contains(expected) && rows.err.contains("2 games in the tree, of 4"),
        "{}{}",
        rows.out,
        rows.err
    );
    let deep = pipe(GAMES, "tree -f jsonl --depth 9");
    assert_eq!(deep.field("move").iter().filter(|&played| played == "Nc3").count(), 1);
    assert_eq!(deep.field("transposes").iter().filter(|&mark| mark == true).count(), 1);
    assert_eq!(pipe(GAMES, "tree -f jsonl --depth 9 --min-games 2").field("move"), ["d4"]);
    assert_eq!(pipe(GAMES, "tree -f jsonl --player Tal --colour white").field("score"), [0]);
    assert_eq!(
        pipe("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *", "tree -f jsonl --depth 9").field("games"),
        [1; 4]
    );
    assert_eq!(
        ["--depth 1001", "--after Ke5", "--fen x"]
            .map(|bad| pipe(GAMES, &format!("tree {bad}")).status),
        [2; 3]
    );
}

#[test]
fn a_book_has_polyglots_keys_and_moves() {
    // The key of the start position, and then e2e4 with the weight of a win.
    let first = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 2, 0, 0, 0, 0];
    assert_eq!(pipe("1. e4 1-0", "tree -f polyglot").bytes, first);
    let castling = pipe("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n1. O-O *", "tree -f polyglot");
    assert_eq!(castling.bytes[8..12], [0x01, 0x07, 0, 1]);
    assert_eq!(pipe("1. 32-28 *", "tree -f polyglot").status, 2);
}

#[test]
fn each_line_becomes_a_game_and_merging_undoes_it() {
    let split = pipe(BRANCHED, "convert --split-variations").out;
    assert_eq!(moves(&split), "f3 e5 e4\nf3 e6 g4 Qh4#\nf3 e6 g4 a6\n");
    assert_eq!(
        pipe(&split, "replay -f jsonl").field("result"),
        [json!("white"), json!("black"), json!(null)]
    );
    assert_eq!(
        (split.matches("Termination").count(), split.matches("[PlyCount \"4\"]").count()),
        (1, 2)
    );
    let merged = pipe(&split, "tree -f pgn").out.replace('\n', " ");
    assert!(merged.contains("1. f3 e6 (1... e5 $1 2. e4 {[%eval 0.1] [%cal Ge2e4] or Nc3}) 2. g4 {why} 2... Qh4# (2... a6)"), "{merged}");
}

#[test]
fn variations_are_searched_and_exported() {
    for condition in ["--starts-with 'f3 e6 g4 a6'", "--pattern '*/*/*/*/*q/*/*/*'"] {
        let count = |more| pipe(BRANCHED, &format!("filter --count {condition} {more}")).out;
        assert_eq!([count(""), count("--in-variations")], ["0\n", "1\n"]);
    }
    let rows =
        pipe(BRANCHED, "export moves --variations --columns ply,move,variation,parent,clock").out;
    assert!(
        rows.ends_with("2,e5,0,,\n2,e6,1,0,\n3,g4,1,0,\n4,Qh4#,1,0,\n4,a6,2,1,\n3,e4,0,,60\n"),
        "{rows}"
    );
}

#[test]
fn a_cut_game_is_honest_about_it() {
    let cut = pipe(BRANCHED, "convert --cut-after 2").out;
    assert!(
        cut.contains(
            "[Result \"*\"]\n[OriginalResult \"1-0\"]\n[PlyCount \"2\"]\n\n1. f3 e5 $1 (1... e6) *"
        ),
        "{cut}"
    );
    let late = pipe(GAMES, "convert --start-at 5 --verify");
    assert!(
        late.out.contains("b KQkq - 1 3\"]") && late.out.contains("3... Bb4 1-0"),
        "{}",
        late.out
    );
    assert!(
        late.err.contains("2 games converted, 2 left out for ending before ply 5"),
        "{}",
        late.err
    );
    let bare = pipe("1. e4 e5 *\n\n1. e5 *\n\n1. d4 *", "convert --bare --to uci --cut-after 1");
    assert_eq!((bare.status, &*bare.out), (1, "e2e4\nd2d4\n"));
}

#[test]
fn positions_are_exported_once_if_asked() {
    let position = "rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq -";
    assert_eq!(
        pipe(GAMES, "export positions --ply 4 -f fen").out,
        format!("{position} 0 3\n{position} 1 3\n")
    );
    assert_eq!(pipe(GAMES, "export positions --ply 4 --unique").out, format!("{position}\n"));
    assert_eq!(
        pipe(GAMES, "export positions --ply 2 --unique --columns game").out,
        "game\n1\n2\n3\n"
    );
}

#[test]
fn marks_commands_and_letters_can_be_chosen() {
    let written = |options: &str| pipe(BRANCHED, &format!("convert --width 0 {options}")).out;
    assert!(
        written("--strip evals,arrows,checks")
            .contains("Qh4 (2... a6)) 2. e4 {[%clk 0:01:00] or Nc3}")
    );
    assert!(
        written("--piece-letters Kr,Dm,V,S,J --translate-comments")
            .contains("Dmh4# (2... a6)) 2. e4 {[%clk 0:01:00] [%eval 0.1] [%cal Ge2e4] or Jc3}")
    );
    assert!(
        written("--fen-comments")
            .contains("e5 $1 {rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2} (1...")
    );
    assert_eq!(pipe(BRANCHED, "convert --piece-letters KKRBN").status, 2);
}

#[test]
fn a_tree_says_what_it_does_not_count() {
    let repertoire = "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *";
    let (plain, all) = (
        pipe(repertoire, "tree -f jsonl --depth 3"),
        pipe(repertoire, "tree -f jsonl --depth 3 --variations"),
    );
    assert!(plain.err.contains("variation"), "{}", plain.err);
    assert_eq!([plain, all].map(|ran| ran.field("move").len()), [3, 5]);

    let mixed = "[GameType \"21\"]\n1. 11-15 *\n\n[GameType \"21\"]\n1. 9-13 *\n\n[GameType \"25\"]\n1. c3-d4 b6-a5 2. d4-c5 *";
    assert!(pipe(mixed, "tree").err.contains("russian"));
    assert_eq!(pipe(mixed, "tree -f jsonl --after '1. c3-d4 b6-a5'").field("move"), ["d4-c5"]);
}

#[test]
fn a_chapter_that_starts_inside_the_tree_joins_it() {
    let chapter = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"]\n\n2. Bc4 {quiet} *";
    let merged =
        pipe(format!("1. e4 e5 2. Nf3 *\n\n1. e4 e5 2. Nf3 *\n\n{chapter}"), "tree -f pgn").out;
    assert!(merged.contains("2. Nf3 (2. Bc4 {quiet})"), "{merged}");
}

#[test]
fn a_cut_keeps_each_comment_at_its_position() {
    let converted =
        |game: &str, flags: &str| crate::support::pipe(game, &format!("convert {flags}")).out;
    let puzzle = converted(
        "{Intro} 1. e4 e5 {[%clk 0:01:00] [%clock B0:01:00] Find the plan} 2. Qh5 *",
        "--start-at 2",
    );
    assert!(puzzle.contains("\n{Find the plan} 2. Qh5 *"), "{puzzle}");
    let lines = converted("1. e4 e5 ({Better is} 1... c5) *", "--split-variations");
    assert!(lines.contains("1. e4 {Better is} 1... c5 *"), "{lines}");
    let merged = crate::support::pipe("1. e4 {Key position} e5 *", "tree -f pgn --after e4").out;
    assert!(merged.contains("{Key position} 1... e5"), "{merged}");
}

#[test]
fn a_later_start_keeps_every_split_line_and_the_side_to_move() {
    let converted =
        |game: &str, flags: &str| crate::support::pipe(game, &format!("convert {flags}")).out;
    let lines =
        converted("1. e4 e5 (1... c5 2. Nf3 d6 3. d4) *", "--start-at 3 --split-variations");
    assert!(
        lines.ends_with("\n2... d6 3. d4 *\n\n") && lines.matches("[FEN").count() == 1,
        "{lines}"
    );
    let draughts = converted(
        "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x23 2-0",
        "--start-at 1 --cut-after 3 --verify",
    );
    assert!(
        draughts.contains("1... 19-23 2. 28x19 *") && draughts.contains("[OriginalResult \"2-0\"]"),
        "{draughts}"
    );
}
