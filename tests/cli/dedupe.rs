use crate::support::pipe;

const LONG: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O \
                    9. h3 Nb8 10. d4 Nbd7";

fn kept(games: &[(&str, &str)], options: &str) -> usize {
    let game = |(tags, moves): &(&str, &str)| {
        format!("[White \"A\"]\n{tags}\n\n{}\n\n", moves.replace("LONG", LONG))
    };
    let ran = pipe(games.iter().map(game).collect::<String>(), &format!("dedupe {options}"));
    ran.out.matches("[White").count()
}

#[test]
fn other_games_with_the_same_moves_stay() {
    let [one, other] = ["[Round \"1\"]", "[Round \"2\"]"];
    assert_eq!(kept(&[(one, "1-0"), (other, "1-0"), (one, "1-0")], ""), 2);
    assert_eq!(kept(&[(one, "LONG *"), (other, "LONG *")], ""), 1);
    assert_eq!(kept(&[(one, "LONG 1-0"), (one, "LONG 0-1")], ""), 2);
    assert_eq!(kept(&[(one, "LONG unread *"), (other, "LONG unread *")], ""), 2);
    assert_eq!(kept(&[("[Date \"????.??.??\"]", "1. e4 *"), ("[Site \"x\"]", "1. e4 *")], ""), 1);
    assert_eq!(kept(&[(one, "1. e4 {a} 1-0"), (other, "1. e4 {b} 0-1")], "--moves-only"), 1);
}

#[test]
fn a_copy_goes_only_if_one_earlier_copy_has_all_its_notes() {
    let count = |copies: &[&str]| {
        kept(&copies.iter().map(|&moves| ("[Site \"x\"]", moves)).collect::<Vec<_>>(), "")
    };
    let full = "1. e4! {a b} e5 (1... c5 2. Nf3 {c}) (1... e6) *";
    for less in ["1. e4 e5 *", "1. e4 $1 e5 (1... e6) *", "1. e4 { a\nb } e5 (1... c5 2. Кf3) *"] {
        assert_eq!([count(&[full, less]), count(&[less, full])], [1, 2], "{less}");
    }
    assert_eq!(count(&[full, "1. e4 e5 {a b} *"]), 2);
    assert_eq!(count(&["1. e4 {a} *", "1. e4 {b} *", "1. e4 {a} {b} *", "1. e4 {b} *"]), 3);
    assert_eq!(
        count(&["1. e4 {[%clk 0:01:00] a} *", "1. e4 {a} *", "1. e4 {[%clk 0:02:00]} *"]),
        2
    );
}

#[test]
fn text_between_games_stays() {
    let text =
        "Chapter one\n\n[White \"A\"]\n\n1. e4 *\n\nChapter two\n\n[White \"B\"]\n\n1. d4 *\n";
    assert_eq!(pipe(text, "dedupe").out, text);
}
