//! A document is read as its specification says that a reader sees it.

use crate::support::{Folder, pipe, rows, zip};

const MOVES: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
const GAME: [&str; 1] = ["Légal,Brie,e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"];

#[track_caller]
fn assert_read(name: &str, document: impl AsRef<[u8]>) {
    let folder = Folder::new();
    folder.write(name, &document);
    let ran = folder.run(&format!("extract {name}"));
    assert_eq!(
        rows(&ran.out, "games", "white,black,moves"),
        GAME,
        "{}\n{}",
        String::from_utf8_lossy(document.as_ref()),
        ran.err
    );
    assert!(ran.err.contains("1 whole") && !ran.out.contains("junk"), "{}{}", ran.out, ran.err);
}

#[test]
fn html_hides_deletes_and_numbers() {
    for body in [
        "1. e4 e5 2. <del>d4</del> <s>junk</s> <ins>Bc4</ins> Nc6 3. Qh5 Nf6 4. Qxf7#",
        "1. e4 e5 <span hidden><span>2. d4</span> junk</span><input hidden> 2. Bc4 Nc6 <p style='display: none'>junk<p>3. Qh5 Nf6 4. Qxf7#",
        "1.&lrm; e4 e5 2. \u{202a}Bc4\u{202c} N\u{200f}c6 3. Qh5 Nf6 4. Qxf7#",
        "<ol><li>e4 e5<li>Bc4 Nc6</ol><p>A trap.<ol><li value=3>Qh5 Nf6<li>Qxf7#</ol>",
        r#"<script>show({"pgn":"[White \"L\u00e9gal\"]\r\n[Black \"Brie\"]\r\n\r\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"})</script>"#,
        "<ol type=a><li>1. e4 e5 2. Bc4<li>2... Nc6 3. Qh5 Nf6 4. Qxf7#</ol>",
        "<div hidden>[Event \"x\"]<br>[White \"Légal\"]<br>[Black \"Brie\"]<br><br>1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0</div>",
    ] {
        assert_read("a.html", format!("<head><title/></head><p>Légal - Brie</p>{body}"));
    }
}

#[test]
fn a_declared_charset_counts_unless_the_page_is_utf8() {
    let page = format!("<meta charset=\"iso-8859-2\"><p>Szabó - Erdős<p>{MOVES}");
    for bytes in [&*encoding_rs::ISO_8859_2.encode(&page).0, page.as_bytes()] {
        assert_eq!(rows(pipe(bytes, "extract").out, "games", "black"), ["Erdős"]);
    }
}

#[test]
fn markdown_counts_a_lazy_list_and_strikes_out() {
    assert_read(
        "a.md",
        "# Légal - Brie\n\n1. e4 e5\n1. ~~d4~~ Bc4 Nc6\n1. Qh5 <del>junk</del> Nf6\n1. Qxf7#\n",
    );
    assert_read("a.md", "# Légal - Brie\n\n1. e4 e5 2. Bc4 Nc6\n3. Qh5\n3. ... Nf6\n4. Qxf7#\n");
}

#[test]
fn docx_has_its_main_part_boxes_and_tracked_changes() {
    let run = |text: &str| format!("<w:r><w:t>{text}</w:t></w:r>");
    let paragraph = |text: &str| format!("<w:p>{}</w:p>", run(text));
    let boxed =
        format!("<w:txbxContent>{}{}</w:txbxContent>", paragraph("Légal - Brie"), paragraph(MOVES));
    let (start, end) = MOVES.split_at(9);
    for body in [
        format!(
            "<w:p><w:r><mc:AlternateContent><mc:Choice>{boxed}</mc:Choice><mc:Fallback>{boxed}</mc:Fallback></mc:AlternateContent></w:r></w:p>"
        ),
        format!(
            "{}<w:p>{}<w:moveFrom>{}</w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>junk</w:t></w:r><w:moveTo>{}</w:moveTo></w:p>",
            paragraph("Légal - Brie"),
            run(start),
            run("2. d4 junk "),
            run(end)
        ),
    ] {
        let index = br#"<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>"#;
        let text = format!("<w:document><w:body>{body}</w:body></w:document>");
        assert_read(
            "a.docx",
            zip(&[("_rels/.rels", index), ("word/document2.xml", text.as_bytes())]),
        );
    }
}

#[test]
fn games_are_found_all_through_a_long_document() {
    let page =
        format!("Ash - Birch\n\n**{MOVES}**\n\n{}\n\n", "Some words of no account. ".repeat(800))
            .repeat(150);
    let ran = pipe(page, "extract --from markdown");
    assert!(
        ran.err.contains("150 games: 150 whole") && ran.out.matches("Birch").count() == 150,
        "{}",
        ran.err
    );
    assert!(ran.out.contains("[SourceLine \"897\"]"));
}

#[test]
fn fb2_is_read_in_its_encoding_and_from_a_zip() {
    let book = format!(
        "<?xml version=\"1.0\" encoding=\"windows-1252\"?>\n<FictionBook><description><p>junk</p></description><body><section>\
         <title><p>L&#233;gal - Brie</p></title><p>{}</p></section></body><binary>junk</binary></FictionBook>",
        MOVES.replace("Nc6", "Nc6<a type=\"note\">junk</a></p><p>Q & A</p><p>")
    );
    assert_read("book.fb2", &book);
    assert_read("book.fb2.zip", zip(&[("book.fb2", book.as_bytes())]));
}

#[test]
fn word_counts_its_lists_by_style_and_restarts_them() {
    let numbering = "<numbering><abstractNum abstractNumId='0'><lvl ilvl='0'><start val='1'/><numFmt val='decimal'/><lvlText val='%1.'/></lvl></abstractNum>\
        <num numId='1'><abstractNumId val='0'/></num><num numId='2'><abstractNumId val='0'/><lvlOverride ilvl='0'><startOverride val='1'/></lvlOverride></num></numbering>";
    let styles =
        "<styles><style styleId='List'><pPr><numPr><numId val='1'/></numPr></pPr></style></styles>";
    let paragraph = |properties: &str, text: &str| {
        format!("<p><pPr>{properties}</pPr><r><t>{text}</t></r></p>")
    };
    let (styled, restarted) =
        ("<pStyle val='List'/>", "<numPr><ilvl val='0'/><numId val='2'/></numPr>");
    let body = [
        (styled, "Preface"),
        ("", "Légal - Brie"),
        (restarted, "e4 e5"),
        (styled, "Bc4 Nc6"),
        ("", "Now a trap."),
        (styled, "Qh5 Nf6"),
        (restarted, "Qxf7#"),
    ];
    let document =
        format!("<document>{}</document>", body.map(|(own, text)| paragraph(own, text)).concat());
    let parts = [
        ("word/document.xml", &*document),
        ("word/numbering.xml", numbering),
        ("word/styles.xml", styles),
    ];
    assert_read("list.docx", zip(&parts.map(|(name, text)| (name, text.as_bytes()))));
}

#[test]
fn a_game_runs_on_into_the_next_chapter() {
    let (start, end) = MOVES.split_at(MOVES.find("3.").unwrap());
    let chapter = |text: &str| {
        format!("<html><head><title>junk</title></head><body><p>{text}</p></body></html>")
    };
    let parts = [
        ("META-INF/container.xml", "<rootfile full-path='book.opf'/>".to_owned()),
        ("book.opf", "<p><item id='a' href='a.html'/><item id='b' href='b.html'/><itemref idref='a'/><itemref idref='b'/></p>".to_owned()),
        ("a.html", chapter(&format!("Légal - Brie</p><p>{start}"))),
        ("b.html", chapter(end)),
    ];
    assert_read("book.epub", zip(&parts.each_ref().map(|(name, text)| (*name, text.as_bytes()))));
}

#[test]
fn a_viewer_and_a_scanner_hide_no_game() {
    assert_read(
        "a.html",
        format!("<p>Légal - Brie</p><script>view('junk', {{pgn: '{MOVES}'}})</script>"),
    );
    assert_read("b.html", format!("<p>Légal - Brie</p><div data-pgn='{MOVES}'></div>"));
    assert_read("c.txt", "Légal - Brie\n\n1. e4 e5 2. ¥c4 ¤c6 3. £h5 ¤f6 4. £xf7#");
    assert_read("e.txt", "Légal - Brie\n\n1.e4 e5 2.¥c4² [2.d4 exd4] 2...¤c6µ 3.£h5™ ¤f6 4.£xf7#");
    assert_read("f.txt", "Légal - Brie\n\n1. е4 е5 2. Сс4 Ксб 3. Фh5 Кg8 — fб 4. Ф : f7#");
    let study = "<script>view({position: '7K/8/k1P5/7p/8/8/8/8 w - - 0 1', pgn: '1. Kg7 h4 2. Kf6 *'})</script>";
    assert_eq!(rows(pipe(study, "extract").out, "games", "moves"), ["Kg7 h4 Kf6"]);
    assert_read("d.txt", "Légal - Brie\n\nl. е4 еS 2. Сс4 Ксб З. Фh5 Кfб 4. Ф:f7#");
}

#[test]
fn a_list_of_pieces_starts_a_game() {
    let book = "Белые: Крg1, Лe1, п. h2. Черные: Крg8, Фa2, пп. f7, g7, h7.\n\n23... Фb3 24. Лe8#\n\n\
        Белые: Крa1, Фb7. Черные: Крh8. Ход черных.\n\nБелые: c3, e3. Черные: d6, f6, дамка b8.\n1. c3-d4 d6-e5\n\n\
        Белые: Крa1, Фb7 (3). Черные: Крh8.";
    let ran = pipe(book, "extract");
    let expected = [
        "6k1/5ppp/8/8/8/8/q6P/4R1K1 b - - 0 23,Qb3 Re8#",
        "7k/1Q6/8/8/8/8/8/K7 b - - 0 1,",
        "\"W:Wc3,e3:BKb8,d6,f6\",c3-d4 d6-e5",
    ];
    assert_eq!(rows(&ran.out, "games", "FEN,moves"), expected, "{}", ran.err);
    let problem = "Белые: Крc8, Лa1, п. b6. Черные: Крa8, Сb8, пп. a7, b7.\n";
    let moves =
        |text: &str| rows(pipe(format!("{problem}{text}"), "extract").out, "games", "plies");
    assert_eq!(moves("Ложный след: 1. Л:a7+? С:a7! Решение: 1. Лa6! ba 2. b7#"), ["3"]);
    assert_eq!(moves("\nОтветы\n\n1. Лa6! ba 2. b7#"), ["0"]);
    let studies = "Рети\nБелые: Крh8, п. c6. Черные: Крa6, п. h5. Ничья.\n1. Крg7 h4\n\nСааведра\nБелые: Крb6, п. c6. Черные: Крa1, Лd5.\nВ партии последовало 1. c7";
    let written = pipe(studies, "extract").out;
    assert!(
        written.contains("{Рети Ничья.} 1. Kg7 h4 *")
            && written.contains("{Сааведра В партии последовало} 1. c7"),
        "{written}"
    );
    assert!(ran.err.contains("list of pieces"), "{}", ran.err);
}
