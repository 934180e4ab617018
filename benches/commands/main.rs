//! Times the real binary beside a baseline, in one run on one machine.
//!
//! `cargo bench --bench commands -- [--copies N] [FILE]` takes any PGN file, and by default seeded random games.

mod baseline;
mod generate;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use scoresheet::Variant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Chess games in standard PGN [default: random games]
    file: Option<PathBuf>,
    /// International draughts games [default: random games]
    #[arg(long)]
    draughts: Option<PathBuf>,
    /// How many times each input is repeated
    #[arg(long, default_value_t = 100)]
    copies: usize,
    /// Each figure is the best of this many rounds
    #[arg(long, default_value_t = 7)]
    rounds: usize,
    /// Also time the other commands, and pgn-extract if it is on the PATH
    #[arg(long)]
    all: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// A white knight on d5, in front of a pawn on d6.
const PATTERN: &str = "*/*/???p????/???N????/*/*/*/*";

struct Case {
    label: String,
    /// None for the baseline, which runs in this process.
    command: Option<Command>,
    plies: f64,
    best: Duration,
}

fn scoresheet(arguments: &str, input: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_scoresheet"));
    command.args(arguments.split(' ')).arg("-q").arg(input);
    command
}

fn plies_in(input: &Path) -> Result<f64> {
    let stats: serde_json::Value =
        serde_json::from_slice(&scoresheet("stats --format json", input).output()?.stdout)?;
    Ok(stats["plies"].as_f64().ok_or("stats gave no plies")?)
}

fn repeat(path: &Path, games: &[u8], copies: usize) -> Result<()> {
    let mut file = File::create(path)?;
    Ok((0..copies).try_for_each(|_| file.write_all(&[games, b"\n"].concat()))?)
}

fn cases(args: &Args, folder: &Path) -> Result<Vec<Case>> {
    let [chess, russian, draughts, packed] =
        ["chess.pgn", "russian.pgn", "draughts.pdn", "chess.pgn.zst"].map(|name| folder.join(name));
    let read_or_generate = |file: &Option<PathBuf>, variant| {
        file.as_ref().map_or_else(|| Ok(generate::games(variant, 1000).into_bytes()), fs::read)
    };
    repeat(&chess, &read_or_generate(&args.file, Variant::Chess)?, args.copies)?;
    repeat(&draughts, &read_or_generate(&args.draughts, Variant::International)?, args.copies)?;
    scoresheet("convert --to ru", &chess).arg("-o").arg(&russian).status()?;

    let plies = plies_in(&chess)?;
    let case = |label: &str, command| Case {
        label: label.to_owned(),
        command,
        plies,
        best: Duration::MAX,
    };
    let ours = |arguments: &str| case(arguments, Some(scoresheet(arguments, &chess)));
    let mut cases = vec![
        case("baseline: pgn-reader and shakmaty", None),
        ours("validate -j 1"),
        ours("validate -j 2"),
        case("validate -j 1, in Russian", Some(scoresheet("validate -j 1", &russian))),
        Case {
            plies: plies_in(&draughts)?,
            ..case("validate -j 1, draughts", Some(scoresheet("validate -j 1", &draughts)))
        },
    ];
    if args.all {
        scoresheet("filter", &chess).arg("-o").arg(&packed).status()?;
        cases.push(case("validate, from zstd", Some(scoresheet("validate", &packed))));
        let others = [
            "validate",
            "convert",
            "filter --result white",
            "filter --where result=='white'",
            "filter --ending checkmate",
            &format!("filter --pattern {PATTERN}"),
            "dedupe",
            "dedupe --similar",
            "names",
            "sort --by white",
            "tree --depth 20",
            "stats",
            "stats --classify --by eco",
            "export games",
            "export moves",
            "export moves --format parquet",
        ];
        cases.extend(others.map(ours));
        let is_installed = Command::new("pgn-extract").arg("--version").output().is_ok();
        fs::write(folder.join("pattern"), format!("FENPattern \"{PATTERN}\"\n"))?;
        for arguments in ["-r", "", "-Tr1-0", "--checkmate", "-tpattern", "-D"]
            .into_iter()
            .filter(|_| is_installed)
        {
            let mut command = Command::new("pgn-extract");
            command
                .args(arguments.split_whitespace())
                .args(["-s", "--quiet"])
                .arg(&chess)
                .current_dir(folder);
            cases.push(case(&format!("pgn-extract {arguments}"), Some(command)));
        }
    }
    Ok(cases)
}

fn time(case: &mut Case, folder: &Path) -> Result<()> {
    let start = Instant::now();
    match &mut case.command {
        None => case.plies = baseline::replay(File::open(folder.join("chess.pgn"))?)? as f64,
        Some(command) => {
            let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
            status
                .code()
                .filter(|&code| code < 2)
                .ok_or(format!("{} failed: {status}", case.label))?;
        }
    }
    case.best = case.best.min(start.elapsed());
    Ok(())
}

/// In MiB. Sampled while the command runs, which only Linux allows.
fn peak_memory(mut command: Command) -> Result<Option<f64>> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        peak = kib.map(|kib| kib / 1024.0).or(peak);
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok(peak)
}

fn main() -> Result<()> {
    let (args, folder) = (Args::parse(), tempfile::tempdir()?);
    let mut cases = cases(&args, folder.path())?;
    // Rounds go through all cases, so that a busy spell slows them alike.
    for _ in 0..args.rounds.max(1) {
        cases.iter_mut().try_for_each(|case| time(case, folder.path()))?;
    }
    let speed = |case: &Case| case.plies / case.best.as_secs_f64();
    let chess = folder.path().join("chess.pgn");
    println!("{:.0} MB, {} plies", chess.metadata()?.len() as f64 / 1e6, cases[1].plies);
    println!("{:48}{:>9}{:>12}{:>12}", "", "seconds", "Mplies/s", "x baseline");
    for case in &cases {
        println!(
            "{:48}{:9.3}{:12.2}{:12.2}",
            case.label,
            case.best.as_secs_f64(),
            speed(case) / 1e6,
            speed(case) / speed(&cases[0])
        );
    }
    println!("two threads against one: {:.2}x", speed(&cases[2]) / speed(&cases[1]));
    if let Some(peak) = peak_memory(scoresheet("validate -j 2", &chess))? {
        println!("peak memory of validate -j 2: {peak:.1} MiB");
    }
    Ok(())
}
