//! `--messages`, and the locale.

use crate::support::{Folder, pipe, run};

#[test]
fn russian_findings_use_the_games_own_terms() {
    for (game, words) in [
        (
            "1. e4 e5 2. Nc3 Bb4 3. d3 Nf6 4. Nd5 *",
            "связка, конь на c3 закрывает короля от слона на b4",
        ),
        ("1. e4 d5 2. e5 f5 3. a3 a6 4. exf6 *", "взятие на проходе пешки f5"),
        ("[GameType \"25\"]\n[FEN \"W:WKa1:Bh8\"]\n1. a1-a3 *", "дамка на a1 не может пойти на a3"),
    ] {
        let out = pipe(game, "validate --messages ru").out;
        assert!(out.starts_with("ошибка[illegal-move]: ход ") && out.contains(words), "{out}");
    }
}

#[test]
fn formats_for_people_follow_the_locale_and_those_for_programs_do_not() {
    let folder = Folder::new();
    let is_russian = |locale: &str, arguments: &str| {
        let mut command = folder.command(&format!("validate mistakes.pgn {arguments}"));
        let output = command
            .env("LC_ALL", "")
            .env_remove("LC_MESSAGES")
            .env("LANG", locale)
            .output()
            .unwrap();
        [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap().contains("парти"))
    };
    for format in ["human", "short"] {
        assert_eq!(is_russian("ru_RU.UTF-8", &format!("-f {format}")), [true, true]);
    }
    for format in ["github", "junit"] {
        assert_eq!(is_russian("ru_RU.UTF-8", &format!("-f {format}")), [false, true]);
        assert_eq!(is_russian("de_DE", &format!("-f {format} --messages ru")), [true, true]);
    }
    assert_eq!(is_russian("ru_RU.UTF-8", "--messages en"), [false, false]);
    assert_eq!(is_russian("rue_SK", ""), [false, false]);
}

#[test]
fn only_the_message_of_a_record_changes() {
    let [english, russian] =
        ["en", "ru"].map(|code| run(&format!("validate -f jsonl mistakes.pgn --messages {code}")));
    for field in ["code", "severity", "line", "column", "ply"] {
        assert_eq!(english.field(field), russian.field(field));
    }
    assert_eq!(russian.field("message")[1], "Bxf7 объявляет шах, но знака шаха нет");
}

#[test]
fn every_summary_and_explanation_is_in_russian() {
    for command in
        ["validate", "replay --ply 99", "convert", "fix", "filter", "dedupe", "export games"]
    {
        let err = run(&format!("{command} classics.pgn --messages ru")).err;
        assert!(err.contains("парти") && !err.contains(|c: char| c.is_ascii_lowercase()), "{err}");
    }
    let explained = run("explain null-move --messages ru").out;
    assert!(
        explained.contains("пропуск хода") && explained.ends_with("\n\n    1. e4 -- 2. d4 *\n")
    );
}

#[test]
fn help_and_usage_errors_are_russian() {
    let help = run("filter --messages ru --help").out;
    assert!(
        help.contains("Использование: scoresheet filter")
            && help.contains("[значения: white, black]"),
        "{help}"
    );
    for (arguments, words) in [
        ("validate absent.pgn", "ошибка: absent.pgn: нет такого файла"),
        ("validate --formt csv", "неизвестный аргумент '--formt'\n  может быть: --format"),
        ("validate --shard 3/2", "нужно I/N"),
        ("validate -j many", "нужно целое число"),
        ("stats --top 3 classics.pgn", "нужен --by"),
        ("filter --where whitte", "может быть, white? Все поля покажет"),
    ] {
        let ran = run(&format!("--messages=ru {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn fix_writes_russian_into_a_game_only_when_the_flag_asks() {
    let (folder, game) = (Folder::new(), "1. e4 e5 2. Ke3 *");
    folder.write("game.pgn", game);
    let by_locale =
        folder.command("fix --truncate game.pgn").env("LC_ALL", "ru_RU.UTF-8").output().unwrap();
    assert_eq!(by_locale.stdout, pipe(game, "fix --truncate").bytes);
    assert!(
        by_locale.stdout.is_ascii() && !pipe(game, "fix --truncate --messages ru").bytes.is_ascii()
    );
}
