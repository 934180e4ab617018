//! What holds for every file that a command writes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, pipe, run};

#[test]
fn the_extension_picks_the_format_or_is_refused() {
    let folder = Folder::new();
    for (command, name, start) in [
        ("replay", "a.csv", "file,game"),
        ("validate", "a.xml", "<?xml"),
        ("validate", "a.jsonl", "{\"file\""),
        ("export games -f jsonl", "a.json", "{\"file\""),
        ("stats", "a.txt", "games"),
    ] {
        folder.run(&format!("{command} mistakes.pgn -o {name}"));
        assert!(folder.text(name).starts_with(start), "{command} {name}");
    }
    for command in
        ["export games -o b.xlsx", "convert -o b.csv", "stats -f csv -o b.7z", "filter -o b.tar.gz"]
    {
        assert_eq!(run(&format!("{command} classics.pgn")).status, 2, "{command}");
    }
}

#[test]
fn no_output_lands_on_an_input_another_output_or_a_protected_file() {
    let folder = Folder::new();
    folder.run("validate --write-baseline known.json mistakes.pgn");
    folder.write("sub/locked.pgn", "1. e4+ *");
    let mut permissions = fs::metadata(folder.path("sub/locked.pgn")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("sub/locked.pgn"), permissions).unwrap();
    for (command, cause) in [
        ("validate --baseline known.json -f csv -o known.json", "also an input"),
        ("convert -o new.pgn --rejects sub/../new.pgn", "two outputs"),
        ("filter -o sub/locked.pgn", "read-only"),
        ("fix --in-place sub/locked.pgn", "read-only"),
    ] {
        let ran = folder.run(&format!("{command} classics.pgn"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{command}: {}", ran.err);
    }
    assert_eq!((folder.text("sub/locked.pgn").as_str(), folder.list("").len()), ("1. e4+ *", 7));
}

#[cfg(unix)]
#[test]
fn standard_output_by_name_is_appended_to_and_counts_as_an_output() {
    let folder = Folder::new();
    folder.write("log", "first\n");
    let status = |command| {
        let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
        folder.command(command).stdout(log).stderr(Stdio::null()).status().unwrap().code()
    };
    assert_eq!(status("filter --count classics.pgn -o /dev/stdout"), Some(0));
    assert_eq!(status("dedupe classics.pgn --duplicates log"), Some(2));
    assert_eq!(folder.text("log"), "first\n4\n");
}

#[test]
fn a_split_folder_holds_one_run() {
    let folder = Folder::new();
    let status = |options: &str| folder.run(&format!("filter classics.pgn {options}")).status;
    assert_eq!(
        ["1 -o a", "1 -o a", "2 -o a"].map(|rest| status(&format!("--split-every {rest}"))),
        [0, 0, 2]
    );
    assert_eq!(folder.run("filter --count a").out, "4\n");
    let shards =
        ["1/2", "1/2", "2/2"].map(|shard| status(&format!("--split-every 9 -o b --shard {shard}")));
    assert_eq!((shards, folder.list("b").len()), ([0, 0, 2], 1));
}

#[test]
fn games_get_the_tags_that_they_need_in_their_new_file() {
    let folder = Folder::new();
    folder.write("a.pgn", "1. e4 e5 2. Cf3 Cc6 3. Fb5 Dh4 *\n");
    folder.write("b.pgn", "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Rd1 *\n");
    folder.write("c.pdn", "[White \"A\"]\n");
    folder.write("d.pgn", "d4 d5\n\nc4\n");
    let moves = |ran: crate::support::Ran| (ran.field("variant"), ran.field("moves"));
    let (inputs, replay) = ("a.pgn b.pgn c.pdn d.pgn", "replay -f jsonl");
    let before = moves(folder.run(&format!("{replay} {inputs}")));
    for command in
        ["filter", "dedupe", "fix", "filter --output-encoding utf-16le", "filter --unbuffered"]
    {
        let written = folder.run(&format!("{command} a.pgn c.pdn d.pgn")).bytes;
        assert_eq!(
            moves(pipe(written, replay)),
            moves(folder.run(&format!("{replay} a.pgn c.pdn d.pgn")))
        );
    }
    folder.run(&format!("filter --split-every 9 -o parts {inputs}"));
    assert_eq!(moves(folder.run(&format!("{replay} parts"))), before);
    let joined = folder.run("filter a.pgn b.pgn").out;
    assert_eq!(
        (joined.matches("[Notation").count(), joined.contains("[Notation \"en\"]")),
        (1, true)
    );
}

#[test]
fn a_closed_pipe_passes_no_verdict_and_loses_no_second_output() {
    let folder = Folder::new();
    folder.write("many.pgn", "1. e4+ *\n\n".repeat(30_000) + "1. e5 *\n");
    let closed = |command| {
        let mut child =
            folder.command(command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), output.stderr.is_empty())
    };
    assert_eq!(closed("validate -f short many.pgn"), (2, true));
    assert_eq!(closed("fix --check --diff many.pgn"), (1, true));
    assert_eq!(closed("convert many.pgn --rejects rest.pgn").0, 1);
    assert_eq!(folder.text("rest.pgn"), "1. e5 *\n");
}

#[test]
fn unbuffered_answers_each_game_while_the_pipe_is_open() {
    let folder = Folder::new();
    for command in ["replay -f fen", "filter", "validate -f short"] {
        let mut command = folder.command(&format!("{command} -q --unbuffered"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut games, answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answered) = std::sync::mpsc::channel();
        std::thread::spawn(move || answers.lines().try_for_each(|line| sender.send(line)));
        for _ in 0..2 {
            games.write_all(b"1. e4 e5 2. Nf3+ *\n").unwrap();
            assert!(
                answered.recv_timeout(std::time::Duration::from_secs(60)).is_ok(),
                "{command:?}"
            );
        }
        drop(games);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;
    // A shell that starts the tests in the background makes them ignore some signals.
    let arrives = |signal: &i32| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("kill -{signal} $$")]).status().unwrap().signal().is_some()
    };
    let hang_up = cfg!(target_os = "linux").then_some(1);
    for signal in hang_up.into_iter().chain([2]).filter(arrives).chain([15]) {
        let folder = Folder::new();
        let mut child = folder.command("convert -o new.pgn").stdin(Stdio::piped()).spawn().unwrap();
        let open_pipe = child.stdin.take();
        while folder.list("").len() == 5 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!((child.wait().unwrap().signal(), folder.list("").len()), (Some(signal), 5));
        drop(open_pipe);
    }
}
