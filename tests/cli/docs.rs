//! What the manual shows is what the program does.

use std::fs;

use scoresheet::Code;

use crate::support::{Folder, pipe, run};

#[test]
fn console_examples_print_what_they_show() {
    trycmd::TestCases::new().env("LC_ALL", "C").case("README.md").case("docs/*.md");
}

#[test]
fn every_code_is_explained_and_its_example_gives_it() {
    let page = fs::read_to_string("docs/findings.md").unwrap();
    for &code in Code::ALL {
        let section =
            page.split("\n## ").find(|section| section.starts_with(&format!("{code}\n"))).unwrap();
        assert!(run(&format!("explain {code}")).out.contains(section.lines().nth(2).unwrap()));
        let Some(example) =
            section.split("```").nth(1).and_then(|block| block.strip_prefix("pgn\n"))
        else {
            assert!([Code::Limit, Code::EngineFailure].contains(&code));
            continue;
        };
        if [Code::Misprint, Code::StrayMoves].contains(&code) {
            assert!(pipe(example, "extract").err.contains(&format!("warning[{code}]")));
            continue;
        }
        if code == Code::Unwritable {
            assert!(
                pipe(example, "convert --output-encoding windows-1251")
                    .err
                    .contains("error[unwritable]")
            );
        } else {
            assert_eq!(
                pipe(example, &format!("validate -f jsonl --enable {code}")).field("code"),
                [code.name()]
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_merge_replaces_the_base_only_if_every_step_works() {
    let text = fs::read_to_string("docs/cookbook.md").unwrap();
    let script = text
        .split("```")
        .find(|block| block.contains("set -e"))
        .unwrap()
        .strip_prefix("sh\n")
        .unwrap();
    let folder = Folder::new();
    let merges = || {
        let script = format!("scoresheet() {{ \"$0\" \"$@\"; }}\n{script}");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, crate::support::BINARY])
            .current_dir(folder.path(""))
            .output()
            .unwrap()
            .status
            .success()
    };
    folder.write("games.pgn", folder.read("classics.pgn"));
    folder.write("archive/same.pgn", folder.read("classics.pgn"));
    folder.write("archive/mistakes.pgn", folder.read("mistakes.pgn"));
    assert!(merges());
    let base = folder.text("base.pgn");
    assert!(base.contains("Morphy") && folder.text("broken.pgn").contains("[Event"));
    folder.write("archive/damaged.pgn.gz", [0x1f, 0x8b, 8, 0, 0]);
    assert!(!merges() && folder.text("base.pgn") == base);
}

/// Other programs in a pipeline need not be installed, so only the leading commands of ours run.
#[test]
fn the_shell_examples_run() {
    for page in ["docs/cookbook.md", "docs/ci.md"] {
        let folder = Folder::new();
        folder.run("filter classics.pgn clocks.pgn -o lichess.pgn.zst");
        ["games.pgn", "archive/2024.pgn"]
            .into_iter()
            .for_each(|name| folder.write(name, folder.read("classics.pgn")));
        for name in ["club.pgn", "engines.pgn", "lesson.pgn"] {
            folder.write(name, fs::read(format!("fixtures/{name}")).unwrap());
        }
        let (text, mut count) = (fs::read_to_string(page).unwrap().replace("\\\n", ""), 0);
        let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
        folder.write("base.pgn", folder.read("classics.pgn"));
        // The merge has a test of its own.
        for line in blocks.filter(|block| !block.contains("set -e")).flat_map(str::lines) {
            let mut piped = Vec::new();
            for arguments in
                line.split(" | ").map_while(|stage| stage.trim().strip_prefix("scoresheet "))
            {
                let ran = folder.pipe(&piped, arguments);
                assert_eq!(ran.status, 0, "{line}: {}", ran.err);
                (piped, count) = (ran.bytes, count + 1);
            }
        }
        assert!(count > 2, "{page}");
    }
}

#[test]
fn the_hooks_and_the_workflow_fail_on_a_bad_file_only() {
    let text = [".pre-commit-hooks.yaml", "examples/github-actions.yml"]
        .map(|name| fs::read_to_string(name).unwrap())
        .concat();
    let commands: Vec<_> = text
        .lines()
        .filter_map(|line| {
            line.split_once("entry: scoresheet ").or(line.split_once("run: scoresheet "))
        })
        .collect();
    assert_eq!(commands.len(), 5);
    for (_, arguments) in commands {
        let status = |name: &str| {
            let folder = Folder::new();
            folder.write("games/new.pgn", folder.read(name));
            folder.run(&format!("{arguments} games/new.pgn")).status
        };
        assert_eq!([status("classics.pgn"), status("mistakes.pgn")], [0, 1], "{arguments}");
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    assert!(run("completions bash").out.contains("--write-baseline"));
    assert!(run("man export moves").out.contains(r"\-\-columns"));
    let folder = Folder::new();
    folder.run("man -o pages");
    assert!(folder.list("pages").contains(&"scoresheet-validate.1".to_owned()));
}
