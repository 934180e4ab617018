use serde_json::Value;

use crate::support::{Folder, pipe, run, utf16, zip};

#[test]
fn compression_is_recognised_by_content_and_truncation_is_a_failure() {
    let folder = Folder::new();
    folder.write("out.zip", zip(&[("a.pgn", &folder.read("classics.pgn"))]));
    for extension in ["zst", "gz", "bz2", "zip"] {
        folder.run(&format!("filter classics.pgn -o out.{extension}"));
        let packed = folder.read(&format!("out.{extension}"));
        assert_eq!(
            folder.pipe(&packed, "filter").bytes,
            folder.read("classics.pgn"),
            "{extension}"
        );
        let cut = folder.pipe(&packed[..packed.len() - 10], "convert -o cut.pgn");
        assert!(
            cut.status == 2
                && cut.err.contains("truncated or damaged")
                && !folder.path("cut.pgn").exists(),
            "{}",
            cut.err
        );
    }
}

#[test]
fn folders_are_read_in_name_order_and_a_missing_file_stops_nothing() {
    let ran = run("replay -f jsonl absent.pgn .");
    let mut files = ran.field("file");
    files.dedup();
    assert_eq!(
        files,
        ["./classics.pgn", "./clocks.pgn", "./draughts.pdn", "./mistakes.pgn", "./russian.pgn"]
    );
    assert!(ran.status == 2 && ran.err.starts_with("error: absent.pgn: "));
}

#[test]
fn empty_input_is_no_games_and_prose_is_an_error() {
    for command in
        ["validate", "replay", "convert", "fix", "filter", "dedupe", "stats", "export moves"]
    {
        assert_eq!(
            [pipe("", command).status, pipe("hello world\n", command).status],
            [0, 1],
            "{command}"
        );
    }
}

#[test]
fn threads_and_shards_change_no_result() {
    let folder = Folder::new();
    let games = folder.run("filter .").out.repeat(200);
    folder.write("plain.pgn", &games);
    folder.write("wide.pgn", utf16(&games));
    folder.run("filter plain.pgn -o packed.pgn.zst");
    for name in ["plain.pgn", "wide.pgn", "packed.pgn.zst"] {
        let export = |options: &str| {
            folder.run(&format!("export games -f jsonl --columns game,offset,fen {name} {options}"))
        };
        let whole = export("-j 1");
        assert_eq!(
            (whole.field("game").last(), &export("-j 5").out),
            (Some(&2200.into()), &whole.out)
        );
        let shards = [1, 2, 3].map(|shard| export(&format!("--shard {shard}/3")));
        let mut offsets: Vec<_> = shards.iter().flat_map(|shard| shard.field("offset")).collect();
        offsets.sort_by_key(Value::as_u64);
        assert_eq!(offsets, whole.field("offset"), "{name}");
        assert_eq!(shards[1].field("game")[0].is_null(), name == "plain.pgn");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    folder.write("many.pgn", folder.text("classics.pgn").repeat(500));
    let mut child = folder
        .command("convert many.pgn")
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    for command in [
        "validate",
        "replay",
        "convert",
        "fix",
        "filter",
        "dedupe",
        "stats",
        "export games -f parquet",
    ] {
        let ran = run(&format!("{command} mistakes.pgn -o /dev/full"));
        assert!(
            ran.status == 2 && ran.err.contains("cannot write /dev/full: No space left"),
            "{command}: {}",
            ran.err
        );
    }
}
