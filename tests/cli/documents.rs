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
