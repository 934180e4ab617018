use std::io::Read;

use crate::support::{Folder, pipe, utf16, windows_1251, zip};

const WRONG: &str = "Заголовок\r\n\r\n[Event \"Матч \"А\"\"]\r\n[Result \"1-0\"]\r\n\r\n1.  e4 d5 3. Сb5 c6+ 3. Сc6 {так} К:c6\r\n";
const RIGHT: &str = "Заголовок\r\n\r\n[Event \"Матч \\\"А\\\"\"]\r\n[Result \"1-0\"]\r\n\r\n1.  e4 d5 2. Сb5+ c6 3. С:c6+ {так} К:c6 1-0\r\n";

#[test]
fn only_the_faults_change_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] =
        [|text| text.into(), |text| format!("\u{feff}{text}").into(), windows_1251, utf16];
    for encode in encodings {
        assert_eq!(pipe(encode(WRONG), "fix").bytes, encode(RIGHT));
    }
}

#[test]
fn results_and_odds_need_unsafe() {
    for (wrong, repair) in
        [("1. f3 e5 2. g4 Qh4# 1-0\n", "Qh4# 0-1"), ("1. e4 e5 2. Rb1 *\n", "R1BQKBNR w KQkq")]
    {
        let (careful, bold) = (pipe(wrong, "fix"), pipe(wrong, "fix --unsafe"));
        assert_eq!((careful.status, careful.out.as_str(), bold.status), (1, wrong, 0));
        assert!(
            careful.err.contains("--unsafe would change") && bold.out.contains(repair),
            "{}",
            bold.out
        );
    }
}

#[test]
fn check_and_diff_write_no_games() {
    let game = "1. d4 *\n\n[White \"A\"]\n\n1. e4 f5\n2. Qh5 *\n";
    let (checked, diffed) = (pipe(game, "fix --check"), pipe(game, "fix --diff"));
    assert_eq!(
        (checked.status, checked.out.as_str(), pipe(RIGHT, "fix --check").status),
        (1, "-\n", 0)
    );
    assert_eq!(diffed.out, "--- -\n+++ -\n@@ -6,1 +6,1 @@\n-2. Qh5 *\n+2. Qh5+ *\n");
}

#[test]
fn in_place_keeps_compression_and_the_other_members() {
    let folder = Folder::new();
    folder.write("all/packed.pgn", zstd::encode_all(WRONG.as_bytes(), 0).unwrap());
    folder.write(
        "all/two.zip",
        zip(&[("z.pgn", WRONG.as_bytes()), ("notes.txt", b"notes"), ("a.pgn", b"1. e4 *")]),
    );
    assert_eq!(folder.run("fix --in-place all").status, 0);
    assert_eq!(zstd::decode_all(&folder.read("all/packed.pgn")[..]).unwrap(), RIGHT.as_bytes());
    let mut archive =
        zip::ZipArchive::new(std::io::Cursor::new(folder.read("all/two.zip"))).unwrap();
    for (index, expected) in [RIGHT, "notes", "1. e4 *"].into_iter().enumerate() {
        let mut text = String::new();
        archive.by_index(index).unwrap().read_to_string(&mut text).unwrap();
        assert_eq!(text, expected);
    }
    assert_eq!(folder.list("all"), ["packed.pgn", "two.zip"]);
}

#[cfg(unix)]
#[test]
fn in_place_keeps_the_mode_and_links_and_leaves_a_sound_file_alone() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real.pgn", WRONG);
    std::fs::set_permissions(folder.path("real.pgn"), std::fs::Permissions::from_mode(0o640))
        .unwrap();
    symlink("real.pgn", folder.path("link.pgn")).unwrap();
    let metadata = |name| folder.path(name).symlink_metadata().unwrap();
    let sound = metadata("classics.pgn").ino();
    folder.run("fix --in-place link.pgn classics.pgn");
    assert_eq!(
        (folder.text("real.pgn").as_str(), metadata("real.pgn").mode() & 0o777),
        (RIGHT, 0o640)
    );
    assert_eq!((metadata("link.pgn").is_symlink(), metadata("classics.pgn").ino()), (true, sound));
}

#[test]
fn a_file_that_cannot_be_read_whole_stays_as_it_is() {
    let folder = Folder::new();
    let games: String =
        (0..20_000).map(|round| format!("[Round \"{round}\"]\n\n1. e4 f5 2. Qh5 *\n\n")).collect();
    let packed = zstd::encode_all(games.as_bytes(), 0).unwrap();
    for damaged in
        [packed[..packed.len() - 9].to_vec(), [utf16(WRONG), vec![0, 0xd8, b' ', 0]].concat()]
    {
        folder.write("damaged.pgn", &damaged);
        assert_eq!(
            (folder.run("fix --in-place damaged.pgn").status, folder.read("damaged.pgn")),
            (2, damaged)
        );
    }
}

#[test]
fn the_trace_of_a_wrong_or_lost_move_needs_unsafe() {
    for (suspect, repaired) in [
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf5# *", "4. Qf5 *"),
        ("1. e4 f5 2. Qg4+ *", "2. Qg4 *"),
        ("1. e4 e5 3. d3 d6 4. Be2 *", "2. d3 d6 3. Be2 *"),
    ] {
        assert_eq!(pipe(suspect, "fix").out, suspect);
        assert!(pipe(suspect, "fix --unsafe").out.ends_with(repaired), "{suspect}");
    }
    assert_eq!(pipe("Event \"x\"]\n\n1. e4+ e51-0", "fix").out, "[Event \"x\"]\n\n1. e4 e5 1-0");
}

/// Applies a diff without context as `patch` does, checking each line that it removes.
fn patched(old: &[u8], diff: &[u8]) -> Vec<u8> {
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
    let (mut old, mut new, mut taken) = (lines(old), Vec::new(), 0);
    let mut diff = lines(diff).skip(2).peekable();
    while let Some(line) = diff.next() {
        let is_last = diff.next_if(|next| next.starts_with(b"\\")).is_some();
        let text = &line[1..line.len() - usize::from(is_last)];
        match line[0] {
            b'+' => new.extend_from_slice(text),
            b'-' => taken += usize::from(old.next().is_some_and(|removed| removed == text)),
            _ => {
                let mut numbers = str::from_utf8(text)
                    .unwrap()
                    .split(['-', ',', ' '])
                    .flat_map(str::parse::<usize>);
                let before = numbers.next().unwrap() - numbers.next().unwrap().min(1);
                new.extend(old.by_ref().take(before - taken).flatten());
                taken = before;
            }
        }
    }
    new.into_iter().chain(old.flatten().copied()).collect()
}

#[test]
fn a_diff_turns_the_file_into_its_repair() {
    let text = format!(
        "{WRONG}\n1. e4 f5 2. Qh5 * 1. e4+ *\n\n[White \"A\"]\n1. e4 e5\n2. Rb1 *\n\n1. d4+"
    );
    for bytes in [windows_1251(&text), text.into_bytes()] {
        let diff = pipe(&bytes, "fix --unsafe --diff").bytes;
        assert_eq!(patched(&bytes, &diff), pipe(&bytes, "fix --unsafe").bytes);
    }
}

#[test]
fn in_place_keeps_a_dos_name_and_refuses_two_members_of_one_name() {
    let renamed = |packed: Vec<u8>, from: &[u8], to: &[u8]| {
        let mut bytes = packed.clone();
        memchr::memmem::find_iter(&packed, from)
            .for_each(|at| bytes[at..at + to.len()].copy_from_slice(to));
        bytes
    };
    let (folder, name) = (Folder::new(), encoding_rs::IBM866.encode("Партии.pgn").0);
    folder
        .write("dos.zip", renamed(zip(&[("xxxxxx.pgn", WRONG.as_bytes())]), b"xxxxxx.pgn", &name));
    folder.run("fix --in-place dos.zip");
    assert_eq!(memchr::memmem::find_iter(&folder.read("dos.zip"), &*name).count(), 2);
    assert_eq!(folder.run("replay -f jsonl dos.zip").field("file"), ["dos.zip/Партии.pgn"]);
    assert_eq!(folder.run("fix dos.zip").out, RIGHT);

    let twice =
        renamed(zip(&[("a.pgn", b"1. c4 *"), ("b.pgn", WRONG.as_bytes())]), b"b.pgn", b"a.pgn");
    folder.write("twice.zip", &twice);
    assert_eq!(
        (folder.run("fix --in-place twice.zip").status, folder.read("twice.zip")),
        (2, twice)
    );
}
