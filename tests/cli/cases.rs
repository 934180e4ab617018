//! The fixtures that come with their answers.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{pipe, run};

/// Draughts pieces may be listed in any order.
fn pieces(fen: &Value) -> BTreeSet<String> {
    let fields = fen.as_str().unwrap().split(':');
    fields
        .flat_map(|field| field[1..].split(',').map(move |piece| format!("{}{piece}", &field[..1])))
        .collect()
}

#[test]
fn every_case_gets_its_verdicts_and_findings() {
    for group in ["chess", "draughts", "rulings", "wild"] {
        let expected: Value = serde_json::from_slice(
            &fs::read(format!("fixtures/cases/{group}/expected.json")).unwrap(),
        )
        .unwrap();
        for (name, case) in expected.as_object().unwrap() {
            let input = fs::read(format!("fixtures/cases/{group}/{name}")).unwrap();
            let replayed = pipe(
                &input,
                &format!("replay -f jsonl {}", case["args"][0].as_str().unwrap_or("")),
            );
            let games = case["games"].as_array().unwrap();
            assert_eq!(replayed.out.lines().count(), games.len(), "{name}");
            for (index, game) in games.iter().enumerate() {
                for (field, wanted) in game.as_object().unwrap() {
                    let got = &replayed.field(field)[index];
                    match field.as_str() {
                        "fen" => assert_eq!(pieces(got), pieces(wanted), "{name}"),
                        "tags" => wanted
                            .as_object()
                            .unwrap()
                            .iter()
                            .for_each(|(tag, value)| assert_eq!(&got[tag], value, "{name}")),
                        _ => assert_eq!(got, wanted, "{name}: {field}"),
                    }
                }
            }
            let validated = pipe(&input, "validate -f jsonl");
            let codes = |wanted: &str| {
                let findings = validated.field("severity").into_iter().zip(validated.field("code"));
                let of_severity = findings.filter(|(severity, _)| severity == wanted);
                json!(
                    of_severity
                        .map(|(_, code)| code.as_str().unwrap().to_owned())
                        .collect::<BTreeSet<_>>()
                )
            };
            assert_eq!(
                [&codes("error"), &codes("warning")],
                [&case["errors"], &case["warnings"]],
                "{name}"
            );
            assert_eq!(validated.status, i32::from(case["errors"] != json!([])), "{name}");
            if let Some(at) = case.get("at") {
                let error =
                    validated.field("severity").iter().position(|severity| severity == "error");
                let place =
                    ["line", "column"].map(|name| validated.field(name).remove(error.unwrap()));
                assert_eq!(&json!(place), at, "{name}");
            }
        }
    }
}

#[test]
fn perft_gives_the_known_counts() {
    for row in fs::read_to_string("fixtures/perft.tsv").unwrap().lines().skip(1) {
        let [variant, fen, counts] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let start = if fen.is_empty() { String::new() } else { format!("--fen '{fen}'") };
        for (depth, count) in (1..).zip(counts.split(' ')) {
            assert_eq!(
                run(&format!("perft --variant {variant} --depth {depth} {start}")).out.trim(),
                count,
                "{row}"
            );
        }
    }
}

#[test]
fn chess960_numbers_and_fens_lead_to_each_other() {
    let fen = run("chess960 100").out;
    assert_eq!(fen, "qbbnrnkr/pppppppp/8/8/8/8/PPPPPPPP/QBBNRNKR w KQkq - 0 1\n");
    assert_eq!(
        [run(&format!("chess960 {fen}")).out, run("chess960 RNBQKBNR").out],
        ["100\n", "518\n"]
    );
    assert_eq!(run("chess960 --random --seed 7").out, run("chess960 --random --seed 7").out);
    assert_ne!(run("chess960 --random --seed 7").out, run("chess960 --random --seed 8").out);
    assert!(run("chess960 BNBQRKNR").err.contains("the bishops stand on one colour"));
    assert_eq!(run("chess960 960").status, 2);
}
