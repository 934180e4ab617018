//! `analyse`, with an engine that is a shell script.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{Folder, game, rows, windows_1251};

/// It knows the positions of 1. e4 f6 2. d4 g5 and of 1. d4. `on_c4` is what it does after 1. c4.
fn with_engine(on_c4: &str) -> Folder {
    let folder = Folder::new();
    let script = format!(
        r#"#!/bin/sh
echo $$ >> pids
while read -r line; do
  echo "$line" >> log
  case $line in
    uci) echo 'option name Move Overhead type spin default 10 min 0 max 99'; echo uciok;;
    isready) echo readyok;;
    quit) exit;;
    position*) position=$line;;
    go*) case $position in
      *g7g5) echo 'info score mate 1 pv d1h5'; echo 'bestmove d1h5';;
      *d2d4) echo 'info score cp -50 pv e7e6 g1f3 a1a8'; echo 'info score cp 900 lowerbound pv a7a6'; echo 'bestmove e7e6';;
      *f7f6) echo 'info multipv 1 score cp 50 pv d2d4'; echo 'info multipv 2 score cp -900 pv a2a3'; echo 'bestmove d2d4';;
      *e2e4) echo 'info score cp -20 pv e7e5'; echo 'info string score cp 700'; echo 'bestmove e7e5 ponder g1f3';;
      *) {on_c4};;
    esac;;
  esac
done
"#
    );
    folder.write("engine.txt", script);
    // A copy by another process, since a file that a thread of this one has open cannot be run.
    assert!(
        Command::new("cp")
            .args([folder.path("engine.txt"), folder.path("engine")])
            .status()
            .unwrap()
            .success()
    );
    std::fs::set_permissions(folder.path("engine"), PermissionsExt::from_mode(0o755)).unwrap();
    folder
}

const ANALYSE: &str = "analyse --engine ./engine --nodes 5";

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_any_engine_left(folder: &Folder) -> bool {
    let is_running = |pid: &str| {
        Command::new("sh")
            .args(["-c", &format!("kill -0 {pid}")])
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    };
    folder.text("pids").lines().any(is_running)
}

#[test]
fn evaluations_glyphs_and_lines_join_what_the_record_has() {
    let folder = with_engine(":");
    let done = folder.pipe(
        windows_1251("1. e4 f6 2. d4 ; так\ng5 {моё} (2... d5) 3. Фh5# 1-0\n"),
        &format!("{ANALYSE} --option 'move overhead=7'"),
    );
    let text = encoding_rs::WINDOWS_1251.decode(&done.bytes).0;
    assert_eq!(
        on_one_line(&text),
        "1. e4 {[%eval 0.20]} 1... f6 {[%eval 0.50]} 2. d4 {[%eval 0.50]} ; так 2... g5?? {[%eval #1]} {моё} (2... e6 3. Кf3) (2... d5) 3. Фh5# 1-0"
    );
    assert!(
        folder.text("log").contains("setoption name Move Overhead value 7\n")
            && !is_any_engine_left(&folder)
    );
    assert_eq!(folder.pipe(&done.bytes, ANALYSE).bytes, done.bytes);
    let again = folder.pipe(&done.bytes, &format!("{ANALYSE} --again")).bytes;
    assert_eq!(on_one_line(&encoding_rs::WINDOWS_1251.decode(&again).0), on_one_line(&text));
}

#[test]
fn only_missing_evaluations_are_added_and_other_games_are_passed_on() {
    let others = game("GameType=20", "1. 32-28 *")
        + &game("Variant=Atomic", "1. e4 *")
        + &game("", "1. e5 *");
    let ran = with_engine(":").pipe(game("", "1. e4 {[%eval 0.3]} f6 *") + &others, ANALYSE);
    assert!(
        ran.out.contains("{[%eval 0.3]} f6 {[%eval 0.50]} *") && ran.out.ends_with(&others),
        "{}",
        ran.out
    );
    assert!(
        ran.err.contains("does not play atomic") && ran.err.contains("does not play international"),
        "{}",
        ran.err
    );
}

#[test]
fn an_engine_that_fails_costs_no_game() {
    let games = game("Round=1", "1. c4 *") + &game("Round=2", "1. e4 *");
    for (fault, words) in [
        ("exit 1", "ended without answering"),
        ("sleep 99", "within 1 s"),
        ("echo bestmove e2e4", "illegal move \"e2e4\""),
        ("echo bestmove e7e5", "no score"),
    ] {
        let folder = with_engine(fault);
        let ran = folder.pipe(&games, &format!("{ANALYSE} --timeout 1 -j 1"));
        assert!(
            ran.status == 1 && ran.err.contains(words) && !is_any_engine_left(&folder),
            "{}",
            ran.err
        );
        assert_eq!(rows(&ran.out, "moves", "move,eval"), ["c4,", "e4,0.2"]);
    }
    let ran =
        with_engine("exit").pipe(game("Round=1", "1. c4 *").repeat(9), &format!("{ANALYSE} -j 1"));
    assert!(
        ran.status == 2 && ran.err.contains("6 still to do") && ran.out.matches("c4").count() == 9,
        "{}",
        ran.err
    );
    for (flags, words) in
        [("--option Hash=1", "it has: Move Overhead"), ("--option 'Move Overhead=100'", "max 99")]
    {
        assert!(with_engine(":").run(&format!("{ANALYSE} {flags}")).err.contains(words));
    }
}

#[test]
fn an_interrupt_keeps_the_finished_games_and_the_others() {
    // A shell makes its background jobs ignore SIGINT, and both signals take the same path.
    let folder = with_engine("kill -TERM $PPID; sleep 99");
    folder.write(
        "in.pgn",
        ["1. e4 *", "1. c4 *", "1. e4 *"].map(|moves| game("Round=1", moves)).concat(),
    );
    let status =
        folder.command(&format!("{ANALYSE} -j 1 in.pgn -o out.pgn")).output().unwrap().status;
    assert!(status.signal() == Some(15) && !is_any_engine_left(&folder));
    assert_eq!(rows(folder.read("out.pgn"), "moves", "move,eval"), ["e4,0.2", "c4,", "e4,"]);
}

#[test]
#[ignore = "needs the path of Stockfish in STOCKFISH"]
fn stockfish_finds_the_blunder_on_any_number_of_threads() {
    let chess960 =
        game("Variant=Chess960;FEN=1k6/p7/8/8/8/8/8/RK5R w KQ - 0 1", "1. O-O-O a6 2. -- a5 *");
    let games =
        game("", "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0")
            .repeat(3)
            + &chess960;
    let command = format!("analyse --engine {} --nodes 20000", std::env::var("STOCKFISH").unwrap());
    let [one, three] =
        [1, 3].map(|threads| Folder::new().pipe(&games, &format!("{command} -j {threads}")));
    assert_eq!((one.status, &one.out), (0, &three.out), "{}", one.err);
    assert_eq!(rows(&one.out, "moves", "move,judgement,mate,best")[9], "Bxd1,blunder,2,dxe5");
    assert!(one.err.contains("4 games analysed"));
}

#[test]
fn centipawns_stay_and_a_repetition_ends_level() {
    let folder = with_engine("echo 'info score cp 500 pv g1f3'; echo 'bestmove g1f3'");
    let ran = folder.pipe("1. e4 {[%eval 30,20]} f6 *", ANALYSE);
    assert_eq!(on_one_line(&ran.out), "1. e4 {[%eval 30,20]} f6 {[%eval 50]} *");
    let moves = ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]
        .map(|one| format!("{one} {{[%eval 0.1]}} "));
    let drawn = folder.pipe(format!("1. {}Ng8 1/2-1/2", moves.concat()), ANALYSE).out;
    assert!(on_one_line(&drawn).ends_with("Ng8 {[%eval 0.00]} 1/2-1/2"), "{drawn}");
}
