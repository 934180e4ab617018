//! What `extract` takes from the text around a game, and what it must not.

use crate::support::{pipe, rows};

const MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";
const SPANISH: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5";

fn found(page: &str, columns: &str) -> Vec<String> {
    rows(pipe(page, "extract").out, "games", columns)
}

#[test]
fn no_tag_is_invented() {
    for (heading, tags) in [
        ("Anna A. (1912) - Bert B. (1875)", "Anna A.,Bert B.,1912,1875,,"),
        ("Ash – Birch (1985)\nTroll Masters, 2023.01.06, B40", "Ash,Birch,,1985,,2023"),
        ("ash1967 (1765) – birch (1700)  1-0", "ash1967,birch,1765,1700,,"),
        ("Wit: Anna A. (1574 echte Elo)\nZwart: Bert B.", "Anna A.,Bert B.,,,,"),
        (
            "Ash,J (2534) – Birch,P (2629)\nWorld Cup, Sochi, 2021.07.12",
            "\"Ash,J\",\"Birch,P\",2534,2629,Sochi,2021",
        ),
        ("Tal – Keres (1959)", "Tal,Keres,,,,1959"),
        ("Rossi-Bianchi (1-0), Trento, 1981.", "Rossi,Bianchi,,,Trento,1981"),
        ("Rossi-Bianchi, Trento, 1981.", ",,,,Trento,1981"),
        ("ван Вели — де Ривьер\nВейк-ан-Зее, 2001", "ван Вели,де Ривьер,,,Вейк-ан-Зее,2001"),
        ("Ash - Birch\nOslo, 1999\n\nThe game is lost.\n\nCedar - Elm", "Cedar,Elm,,,,"),
    ] {
        assert_eq!(
            found(&format!("{heading}\n\n{MATE}"), "white,black,white_elo,black_elo,site,year"),
            [tags],
            "{heading}"
        );
    }
}

#[test]
fn a_short_game_keeps_its_own_heading() {
    let page = format!(
        "Белые: Гибо (Париж) Черные: м. Лазар.\n1. d4 Кf6 2. Кd2 e5 3. de Кg4 4. h3 Кe3 Белые сдались.\n\nAsh — Birch\n{MATE}"
    );
    assert_eq!(found(&page, "white,black,result"), ["Гибо,Лазар,black", "Ash,Birch,white"]);
}

#[test]
fn a_remark_does_not_end_the_game_and_a_supposed_line_does_not_continue_it() {
    assert_eq!(found(&format!("{SPANISH} forced 7. Bb3 d6"), "plies"), ["14"]);
    assert_eq!(
        found(
            &format!(
                "{SPANISH} 7. Bb3!\nКрасиво! На 7. ... d6 последует 8. c3 h6 9. d4. Черные сдались."
            ),
            "plies,result"
        ),
        ["13,white"]
    );
}

#[test]
fn a_game_that_may_go_on_is_not_called_whole() {
    let ran = pipe(
        format!("{SPANISH}\n\nMuch later there came the moves 7. Bb3 d6 8. c3 and many more."),
        "extract",
    );
    assert!(
        ran.err.contains("may go on with 7. Bb3") && ran.err.contains("0 whole"),
        "{}",
        ran.err
    );
}

#[test]
fn moves_may_be_wrapped_spaced_or_without_numbers() {
    for (page, plies) in [
        ("1. e2-e4 e7-\ne5 2. Сf1—\nc4 Кb8-c6 3. Фd1-h5 Кg8-f6 4. Фh5:\nf7#", "7"),
        ("1. P-K4   P-K 4\n2. B-B 4   Kt-Q B 3\n3. Q-R5   Kt-B3\n4. QxBP mate", "7"),
        ("32-28 19-23\n28x19 14x23\n37-32 10-14\n41-37 5-10\n46-41 14-19\n35-30 20-25\n2-0", "12"),
    ] {
        assert_eq!(found(page, "plies,result"), [format!("{plies},white")], "{page}");
    }
}

#[test]
fn columns_that_overlap_are_no_game() {
    assert!(found("1f3 c5 2c6 4P4D\n3CxP-9P4R P3 P4D\nD2D", "plies").is_empty());
}

#[test]
fn a_broken_game_ends_at_its_result_and_takes_no_move_from_a_note() {
    let next = "\n\nWhite: Cedar. Black: Elm.\n\n(From the diagram.)\n\n7. Bb3   d6\n8. c3   O-O\n9. h3   Na5\n10. Bc2   c5\n0-1";
    let page = format!("{SPANISH}\n7. Bb9   d6\n8. c3   Resigns{next}");
    assert_eq!(found(&page, "result"), ["white"]);
    let ran = pipe(format!("{SPANISH}\n\n7. B-(a4)b9   d6\n\nNot 7. d4.\n"), "extract");
    assert!(!ran.err.contains("1 whole") && !ran.out.contains("\n7. d4"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_blogs_bold_remarks_are_no_moves_and_its_gaps_are_reported() {
    let blog = |rest: &str| pipe(format!("**{SPANISH} 7. Bb3**\n\n{rest}"), "extract");
    assert_eq!(
        rows(blog("The right move was **d6** here.\n\n**1-0**").out, "games", "plies,result"),
        ["13,white"]
    );
    assert!(blog("Later:\n\n**19. a4 a5 20. h3 h6**").err.contains("may go on with 19. a4"));
    assert!(pipe(format!("**{MATE}**\n\nA nice **Qxf7#**"), "extract").err.contains("1 whole"));
}

#[test]
fn prose_adds_no_move_and_no_fact_of_its_own() {
    for (page, columns, expected) in [
        (format!("Ash – Birch\n\nMar del Plata 1960\n\n{MATE}"), "date", "1960.??.??"),
        (
            format!("# Ash (2416) - Birch (2472)\n## Blitz, 2022.09.11\n\n{MATE}"),
            "white_elo,year",
            "2416,2022",
        ),
        (format!("# Ash - Birch\n\n**{SPANISH}**\n\nThat was fun!\n\n**1-0**"), "result", "white"),
        (
            format!("# Ash - Birch\n\n**{MATE}**\n\nIt ended with **Qxf7#**, as planned."),
            "plies",
            "7",
        ),
        (
            format!("# Ash - Birch\n\n**{SPANISH} 7. Bb3**\n\nThe square **d6** was weak."),
            "plies",
            "13",
        ),
        (format!("{SPANISH} --+ 7. Bb3 d6"), "plies", "14"),
    ] {
        assert_eq!(found(&page, columns), [expected], "{page}");
    }
}
