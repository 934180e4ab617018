use serde_json::Value;

use crate::support::{Folder, pipe, run, utf16, windows_1251, zip};

#[test]
fn compression_is_recognised_by_content_and_truncation_is_a_failure() {
    let folder = Folder::new();
    folder.write("out.zip", zip(&[("a.pgn", &folder.read("classics.pgn"))]));
    for extension in ["zst", "gz", "bz2", "xz", "zip"] {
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

#[test]
fn padding_behind_a_stream_is_no_damage() {
    let folder = Folder::new();
    for name in ["a.gz", "a.bz2", "a.xz", "a.zst"] {
        folder.run(&format!("filter classics.pgn -o {name}"));
        let padded = [folder.read(name), vec![0; 512]].concat().repeat(2);
        assert_eq!(pipe(&padded, "filter --count").out, "8\n", "{name}");
        assert_eq!(pipe([&padded[..], b"rubbish"].concat(), "filter --count").status, 2, "{name}");
    }
}

#[test]
fn every_kind_of_archive_gives_its_games_and_names_the_rest() {
    for name in ["tar.gz", "7z", "lzma.zip", "deflate64.zip"] {
        let packed = std::fs::read(format!("fixtures/archives/games.{name}")).unwrap();
        let ran = pipe(&packed, "replay -f jsonl");
        assert_eq!((ran.status, ran.field("file").len()), (0, 5), "{name}: {}", ran.err);
        assert!(
            ran.err.contains("1 other file passed over") && ran.err.contains("-/notes.txt"),
            "{name}"
        );
        assert_eq!(pipe(&packed[..packed.len() / 2], "validate").status, 2, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_read_once() {
    let folder = Folder::new();
    folder.write("elsewhere/a.pgn", "1. e4 *");
    folder.write("all/b.txt", "1. e4 *");
    for (target, link) in
        [("../elsewhere", "all/one"), ("../elsewhere", "all/two"), (".", "all/loop")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let ran = folder.run("replay -f jsonl all");
    assert_eq!((ran.status, ran.field("file")), (0, vec!["all/one/a.pgn".into()]));
    assert!(ran.err.contains("all/b.txt"));
}

#[test]
fn each_game_has_its_own_encoding() {
    use encoding_rs::{GBK, IBM866, KOI8_U, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let names = [
        (WINDOWS_1251, "Ботвинник, Михаил"),
        (WINDOWS_1252, "Müller, Jürgen"),
        (WINDOWS_1250, "Dvořáček, Jiří"),
        (KOI8_U, "Євген Їжакевич"),
        (UTF_8, "Réti и Таль"),
        (IBM866, "Чижов, Алексей"),
        (GBK, "国际象棋冠军赛，北京"),
    ];
    let game = |(encoding, name): (&'static encoding_rs::Encoding, _)| {
        encoding.encode(&format!("[White \"{name}\"]\n\n1. e4 *\n\n")).0.into_owned()
    };
    let joined = names.map(game).concat();
    assert_eq!(pipe(&joined, "export games -f jsonl").field("white"), names.map(|(_, name)| name));
    assert_eq!(pipe(&joined, "filter").bytes, joined);
}

#[test]
fn options_replace_each_guess() {
    let field = |input: &[u8], options: &str, name| {
        pipe(input, &format!("export games -f jsonl --columns {name} {options}")).field(name)
    };
    let game = windows_1251("[White \"Иванов\"]\n\n1. e4 *");
    assert_eq!(field(&game, "", "white"), ["Иванов"]);
    assert_eq!(field(&game, "--encoding latin1", "white"), ["Èâàíîâ"]);
    let rook = b"[FEN \"7k/8/8/8/8/8/8/K1R5 w - - 0 1\"]\n\n1. Rb1 *";
    assert_eq!(field(rook, "", "moves"), [serde_json::json!(["Rb1"])]);
    assert_eq!(field(rook, "--language fr", "moves"), [serde_json::json!(["Kb1"])]);
    assert_eq!(
        field(&pipe(rook, "filter --language fr").bytes, "", "moves"),
        [serde_json::json!(["Kb1"])]
    );
    let pool = b"[GameType \"21\"]\n\n1. 11-15 *";
    assert_eq!(field(pool, "--variant pool", "variant"), ["pool"]);
    assert_eq!(field(&pipe(pool, "filter --variant pool").bytes, "", "variant"), ["pool"]);
}
