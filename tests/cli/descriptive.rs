use serde_json::json;

use crate::support::{pipe, run};

fn moves(text: &str) -> String {
    let ran = pipe(text, "replay --format jsonl");
    assert_eq!(ran.field("valid"), [json!(true)], "{text}: {}", ran.err);
    let moves = ran.field("moves").remove(0);
    moves.as_array().unwrap().iter().map(|one| one.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn english_and_spanish_are_read_in_pgn() {
    for text in [
        "1. P-K4 P-K4 2. Kt-KB3 P-Q3 3. B-B4 B-Kt5 4. Kt-B3 P-KKt3 5. KtxP BxQ 6. BxPch K-K2 7. Kt-Q5 mate 1-0",
        "1. P - K 4 P - K 4 2. N - K B 3 P - Q 3 3. B - B 4 B - N 5 4. N - B 3 P - K N 3 5. N × P! B × Q 6. B × P ch K - K 2 7. N - Q 5# 1-0",
        "1. P4R P4R 2. C3AR P3D 3. A4A A5C 4. C3A P3CR 5. CxP AxD 6. AxP+ R2R 7. C5D++ 1-0",
        "1. P-e4 P-e5 2. Kt-f3 P-d6 3. B-c4 B-g4 4. Ktb1-c3 P-g6 5. Ktxe5 Bxd1 6. Bxf7+ K-e7 7. Kt-d5# 1-0",
    ] {
        assert_eq!(moves(text), "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#");
    }
    assert_eq!(moves("1. P4R P4R 2. A4A A4A 3. AxP+ RxA *"), "e4 e5 Bc4 Bc5 Bxf7+ Kxf7");
}

#[test]
fn later_moves_settle_a_description_or_it_is_ambiguous() {
    assert_eq!(moves("1. P-K4 P-K4 2. N-B3 N-QB3 3. NxP *"), "e4 e5 Nf3 Nc6 Nxe5");
    let ran = pipe("1. P-K4 P-K4 2. N-B3 P-Q3 *", "validate --format short");
    assert!(ran.out.contains("N-B3 is ambiguous: it could be N-QB3 or N-KB3"), "{}", ran.out);
    let ran = pipe("1. P-K4 P-K4 2. BxP *", "validate --format short");
    assert!(
        ran.out.contains("BxP is illegal: no bishop of White's has such a move"),
        "{}",
        ran.out
    );
}

#[test]
fn it_is_written_so_that_it_reads_back() {
    let described = run("convert --to descriptive --verify classics.pgn");
    assert!(described.out.contains("1. P-K4 P-K4 2. N-KB3 P-Q3"), "{}", described.out);
    assert_eq!(pipe(described.out, "convert").out, run("convert classics.pgn").out);
}
