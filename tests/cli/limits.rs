use crate::support::{Folder, pipe};

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 *\n";

#[test]
fn nesting_is_limited_at_a_thousand() {
    let nested =
        |depth: usize| format!("1. e4 {}{} *{NEXT}", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(pipe(nested(1000), "convert").status, 0);
    assert_eq!(pipe(nested(1001), "replay -f jsonl").field("valid"), [false, true]);
    assert_eq!(pipe(nested(1001), "validate -f jsonl").field("code"), ["limit"]);
}

#[test]
fn an_oversized_game_is_reported_and_passed_on_whole() {
    let folder = Folder::new();
    let text = format!("[Event \"huge\"]\n\n1. e4 {{{}}} *{NEXT}", "word ".repeat(3_500_000));
    folder.write("huge.pgn", &text);
    assert_eq!(folder.run("validate -f jsonl huge.pgn").field("code"), ["limit"]);
    assert_eq!(folder.run("export games -f jsonl huge.pgn").field("valid"), [false, true]);
    for command in ["fix", "filter", "dedupe"] {
        assert!(folder.run(&format!("{command} huge.pgn")).out == text, "{command}");
    }
    assert_eq!(folder.run("filter --tag Event=next huge.pgn").out, NEXT.trim_start());
    assert!(
        folder.run("filter --limit 1 huge.pgn").out.trim_end() == text.strip_suffix(NEXT).unwrap()
    );
    assert!(folder.run("convert --skip-invalid huge.pgn").out.starts_with("[Event \"next\"]"));
}

#[test]
fn the_next_game_survives_hostile_input_in_every_command() {
    let tags: String = (0..100_000).map(|index| format!("[T{index} \"x\"]\n")).collect();
    let ambiguous =
        format!("[FEN \"4k3/3p4/3p4/4P3/4P3/8/8/4K3 w - - 0 1\"]\n\n{} *", "ed ".repeat(50_000));
    for hostile in [
        tags + "\n1. e4 *",
        format!("1. e4 {{{}", "x ".repeat(200_000)),
        format!("1. e4 {}", "( ".repeat(100_000)),
        ambiguous,
    ] {
        for command in [
            "replay -f jsonl",
            "convert",
            "fix",
            "filter --valid",
            "dedupe",
            "stats --by event",
            "export games",
        ] {
            let ran = pipe(hostile.clone() + NEXT, command);
            assert!(ran.status < 2 && ran.out.contains("next"), "{command}: {}", &hostile[..20]);
        }
    }
}
