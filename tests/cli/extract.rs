use serde_json::{Value, json};

use crate::support::{Folder, Ran, pipe, utf16, windows_1251, zip};

const LEGAL: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";
const OPERA: &str = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6\n7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5\n\
    10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+\n";
const RUSSIAN: &str = "Легаль — Сен-Бри\nПариж, 1750\n\n1. e2—e4, e7—e5; 2. Кg1—f3, d7—d6; 3. Сf1—c4, Сc8—g4.\n\n\
    Лучше было 3. ... Кf6 4. d3 (или 4. Кg5 d5) 4... Сe7.\n\n4. Кb1—c3, g7—g6; 5. Кf3:e5! Сg4:d1; 6. Сc4:f7+, Крe8—e7; 7. Кc3—d5 мат.\n";

/// Each game that was written, which must be valid.
fn games(ran: &Ran) -> Vec<Value> {
    let replayed = pipe(&ran.bytes, "replay --format jsonl");
    assert_eq!(replayed.status, 0, "{}", ran.out);
    replayed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn moves(game: &Value) -> String {
    let moves = game["moves"].as_array().unwrap().iter();
    moves.map(|one| one.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_game_in_many_layouts() {
    for page in [
        include_str!("../../fixtures/book.txt"),
        RUSSIAN,
        "1 P to K4   P to K4    5 Kt takes P    B takes Q\n2 Kt to KB3 P to Q3    6 B takes P ch  K to K2\n\
         3 B to B4   B to Kt5   7 Kt to Q5 mate\n4 Kt to B3  P to KKt3\n",
        "(1) P-e4   P-e5\n(2) Kt-f3\n\n(2) P-d4 is sharper.\n\n(2) ...    P-d6\n(3) B-c4   B-g4\n(4) Kt-c3  P-g6\n\n12\n\n\
         (5) Ktxe5  Bxd1\n(6) Bxf7+  K-e7\n(7) Kt-d5 mate\n",
        "1.- P4R, P4R; 2.- C3AR, P3D; 3.- A4A, A5C; 4.- C3A, P3CR; 5.- CxP, AxD; 6.- AxP+, R2R; 7.- C5D mate.",
        "It went 1. e4 e5 2. Nf3, and Black chose 2... d6, although 2... Nc6 is better. After 3. Bc4 Bg4 4. Nc3 g6\n\
         came 5. Nxe5! (5. d3 is dull) Bxd1 and then 6. Bxf7+ Ke7 7. Nd5#.",
        "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6\nNxe5 Bxd1 Bxf7+ Ke7 Nd5#\n",
        "# Partie\n\n**1. e4 e5 2. Cf3**, ou 2. d4 exd4, et **2... d6 3. Fc4 Fg4 4. Cc3 g6 5. Cxe5**\n\
         5. d3 Cf6\n\n(**5... Fxd1**) **6. Fxf7+ Re7 7. Cd5#**",
        "# List\n\n1. e4 e5\n2. Sf3 d6\n3. Lc4 Lg4\n\nDann:\n\n4. Sc3 g6\n5. Sxe5 Lxd1\n6. Lxf7+ Ke7\n7. Sd5#\n",
        "# Table\n\n| | W | B |\n|-|-|-|\n| 1 | e4 | e5 |\n| 2 | ♘f3 | d6 |\n| 3 | ♗c4 | ♝g4 |\n| 4 | ♘c3 | g6 |\n\
         | 5 | ♘xe5 | ♝xd1 |\n| 6 | ♗xf7+ | ♚e7 |\n| 7 | ♘d5# | |\n",
        "<ol><li>e4 e5<li>Nf3<sup>1</sup> d6<li>Bc4&nbsp;Bg4<li>Nc3 g6</ol><script>x = '5. d3 d5'</script>\
         <table><tr><td><p>5.<td><p>Nxe5<td>Bxd1<tr><td>6.<td>Bxf7+<td>Ke7<tr><td>7.<td><img alt=♘>d5#</table>",
        "<p>See <pre>[Event \"x\"]\n\n1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0</pre> and so on.",
    ] {
        let ran = pipe(page, "extract");
        let found: Vec<_> =
            games(&ran).iter().map(|game| (moves(game), game["result"].clone())).collect();
        assert_eq!(
            (found, ran.status),
            (vec![(LEGAL.to_owned(), json!("white"))], 0),
            "{page}\n{}",
            ran.err
        );
    }
}

#[test]
fn headings_and_notes_are_kept_in_any_encoding() {
    let ran = pipe(RUSSIAN, "extract");
    let tags = &games(&ran)[0]["tags"];
    let values =
        ["White", "Black", "Site", "Date", "SourceLine"].map(|name| tags[name].as_str().unwrap());
    assert_eq!(values, ["Легаль", "Сен-Бри", "Париж", "1750.??.??", "4"]);
    let text = ran.out.replace('\n', " ");
    assert!(
        text.contains("Сe7.} (3... Nf6 4. d3 (4. Ng5 d5) 4... Be7) 4. Nc3 g6 5. Nxe5 $1"),
        "{text}"
    );
    for bytes in [windows_1251(RUSSIAN), utf16(RUSSIAN), RUSSIAN.replace('\n', "\r\n").into()] {
        assert_eq!(pipe(bytes, "extract").out, ran.out);
    }
}

#[test]
fn odds_become_a_fen() {
    let ran = pipe("Белые без ладьи a1\n\n1. e4 e5 2. Фh5 Крe7 3. Ф:e5 мат", "extract");
    assert!(
        ran.out.contains("[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1\"]"),
        "{}",
        ran.out
    );
}

#[test]
fn draughts_are_told_by_their_moves() {
    for (page, variant, result) in [
        (
            "1. c3-d4 f6-g5 2. g3-f4 g7-f6\n\nСлабее 2... b6-a5.\n\n3. b2-c3 g5-h4\n\nЧёрные сдались.",
            "russian",
            "white",
        ),
        ("1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 0-2", "international", "black"),
        (
            "Black   White\n(1) 11-15   23-19\n(2) 8-11    22-17\n(3) 4-8 and wins.",
            "english",
            "black",
        ),
    ] {
        let found = games(&pipe(page, "extract"));
        assert_eq!([&found[0]["variant"], &found[0]["result"]], [variant, result]);
    }
}

#[test]
fn misprints_breaks_and_strays_are_reported_by_line() {
    let broken = OPERA.replace("10. Nxb5 cxb5 11. Bxb5+", "10. Ka8 Qh1 11. Ra5");
    let stray = "From the diagram:\n\n31. Kg2 Rb2 32. Kg3 Rb3\n33. Kg4 Rb4\n";
    let ran =
        pipe([&OPERA.replace("Qb3", "Qc3"), &broken, stray, OPERA].join("\nNext.\n\n"), "extract");
    let plies: Vec<_> = games(&ran).iter().map(|game| game["plies"].clone()).collect();
    assert_eq!((plies, ran.status), (vec![json!(31), json!(18), json!(31)], 1));
    let text = ran.out.replace('\n', " ");
    assert!(
        text.contains("Qb3 {written: Qc3}") && text.contains("{not replayed: 10. Ka8"),
        "{}",
        ran.out
    );
    for line in [
        "-:2:1: warning[misprint]: mended: 7. Qb3 instead of 7. Qc3",
        "-:9:1: error[illegal-move]: Ka8 is illegal",
        "-:15:1: warning[stray-moves]: a run of 6 plies",
        "3 games: 1 whole, 1 mended, 1 broken",
    ] {
        assert!(ran.err.contains(line), "{line}: {}", ran.err);
    }
}

#[test]
fn talk_is_no_game_and_validate_points_here() {
    let talk = "In 1858 he won 8-3.\n\nHe liked 1. e4 e5 2. Nf3 Nc6 3. Bc4, see pages 11-15.\n";
    let ran = pipe(talk, "extract");
    assert_eq!((ran.status, &*ran.out, ran.err.contains("-: no game found")), (0, "", true));
    assert!(pipe(talk, "validate").out.contains("scoresheet extract"));
    assert!(pipe(RUSSIAN, "validate").out.contains("scoresheet extract"));
}

#[test]
fn epub_and_docx_are_read_from_folders() {
    let chapter = |text: &str| {
        format!("<?xml version='1.0'?><html><head><title/></head><body><p>{text}</p></body></html>")
    };
    let epub = zip(&[
        ("META-INF/container.xml", b"<container><rootfile full-path='book/all.opf'/></container>"),
        ("book/all.opf", b"<package><item id='a' href='a.xhtml'/><item id='z' href='../z%20z.xhtml'/><itemref idref='z'/><itemref idref='a'/></package>"),
        ("book/a.xhtml", chapter(OPERA).as_bytes()),
        ("z z.xhtml", chapter(LEGAL).as_bytes()),
    ]);
    let run =
        |text: &str, style: &str| format!("<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>");
    let paragraphs = [
        run("Tal &#8212; Keres", ""),
        run("1. f3 e", "<w:b/>")
            + &run("5", "<w:b/>")
            + &run(" 2. e4 was due, not ", "<w:b w:val='0'/>")
            + &run("2. g4 Qh4#", "<w:b/>"),
    ];
    let xml = format!("<w:document><w:p>{}</w:p></w:document>", paragraphs.join("</w:p><w:p>"));
    let folder = Folder::new();
    folder.write("shelf/a.epub", epub);
    folder.write("shelf/b.docx", zip(&[("word/document.xml", xml.as_bytes())]));
    folder.write("shelf/c.png", "");
    let ran = folder.run("extract shelf");
    let summary = |game: &Value| {
        format!("{} {} {}", game["tags"]["Source"], game["tags"]["White"], game["plies"])
    };
    assert_eq!(
        games(&ran).iter().map(summary).collect::<Vec<_>>(),
        [
            r#""shelf/a.epub/z z.xhtml" "?" 13"#,
            r#""shelf/a.epub/book/a.xhtml" "?" 31"#,
            r#""shelf/b.docx" "Tal" 4"#,
        ]
    );
    assert!(ran.err.contains("c.png"), "{}", ran.err);
}

#[test]
fn what_cannot_be_read_is_refused_and_no_file_is_left() {
    let huge = zip(&[("word/document.xml", &vec![b' '; 65 << 20])]);
    for (bytes, cause) in [
        (&b"%PDF-1.7"[..], "pdftotext -layout"),
        (b"\x89PNG\0\0\0\x01\x02\x03", "no text"),
        (&huge, "64 MiB"),
    ] {
        let folder = Folder::new();
        let ran = folder.pipe(bytes, "extract -o out.pgn");
        assert_eq!(
            (ran.status, ran.err.contains(cause), folder.path("out.pgn").exists()),
            (2, true, false),
            "{}",
            ran.err
        );
    }
    assert_eq!(games(&pipe("<div><b>".repeat(50_000) + OPERA, "extract")).len(), 1);
}
