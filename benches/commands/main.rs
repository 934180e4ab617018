//! Times the real binary beside a yardstick. Each ratio is the median of back-to-back pairs of runs.

mod generate;

use std::error::Error;
use std::fs;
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
    /// Games with comments and variations [default: random games]
    #[arg(long)]
    book: Option<PathBuf>,
    /// Games from Lichess, some with evaluations [default: random games]
    #[arg(long)]
    lichess: Option<PathBuf>,
    /// Games from chess.com [default: random games]
    #[arg(long)]
    chess_com: Option<PathBuf>,
    /// International draughts games [default: random games]
    #[arg(long)]
    draughts: Option<PathBuf>,
    /// Each input is repeated up to this size
    #[arg(long, default_value_t = 100)]
    megabytes: usize,
    /// How many pairs of runs each figure rests on
    #[arg(long, default_value_t = 15)]
    pairs: usize,
    /// Time the other commands instead, some of them against pgn-extract, which must be on the PATH
    #[arg(long)]
    others: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// A white knight on d5, in front of a pawn on d6.
const PATTERN: &str = "*/*/???p????/???N????/*/*/*/*";

/// Our arguments and input, and those of the yardstick, whose first word is its program.
type Case = [&'static str; 2];

const MAIN_CASES: &[Case] = &[
    ["validate -j 1 chess.pgn", "baseline chess.pgn"],
    ["validate -j 1 variation.pgn", "baseline variation.pgn"],
    ["validate -j 1 book.pgn", "baseline book.pgn"],
    ["validate -j 1 clean-book.pgn", "baseline clean-book.pgn"],
    ["validate -j 1 lichess.pgn", "baseline lichess.pgn"],
    ["validate -j 1 evaluated.pgn", "baseline evaluated.pgn"],
    ["validate -j 1 chess-com.pgn", "baseline chess-com.pgn"],
    ["validate -j 1 russian.pgn", "baseline chess.pgn"],
    ["validate -j 1 draughts.pdn", "scoresheet validate -j 1 chess.pgn"],
    ["validate -j 2 chess.pgn", "scoresheet validate -j 1 chess.pgn"],
    ["convert -j 1 chess.pgn", "baseline chess.pgn"],
    ["export moves -j 1 chess.pgn", "baseline chess.pgn"],
    ["export moves -j 1 -f parquet chess.pgn", "baseline chess.pgn"],
];

const OTHER_CASES: &[Case] = &[
    ["validate chess.pgn", "pgn-extract -r chess.pgn"],
    ["convert chess.pgn", "pgn-extract chess.pgn"],
    ["filter --result white chess.pgn", "pgn-extract -Tr1-0 chess.pgn"],
    ["filter --pattern PATTERN chess.pgn", "pgn-extract -tpattern chess.pgn"],
    ["dedupe chess.pgn", "pgn-extract -D chess.pgn"],
    ["filter --where result=='white' chess.pgn", "scoresheet filter --result white chess.pgn"],
    ["filter -c --where min_elo>2500 chess.pgn", "scoresheet validate chess.pgn"],
    ["filter -c --where any(promotion=='knight') chess.pgn", "scoresheet validate chess.pgn"],
    ["filter -c --where any(move=='Bxh7+') chess.pgn", "scoresheet validate chess.pgn"],
    ["filter -c --where any(ply>999) chess.pgn", "scoresheet validate chess.pgn"],
    ["filter -c --where streak(balance<=-3)>=6 chess.pgn", "scoresheet validate chess.pgn"],
    ["validate chess.pgn.zst", "scoresheet validate chess.pgn"],
    ["stats chess.pgn", "scoresheet validate chess.pgn"],
    ["standings chess.pgn", "scoresheet validate chess.pgn"],
    ["names chess.pgn", "scoresheet validate chess.pgn"],
    ["sort --by white chess.pgn", "scoresheet validate chess.pgn"],
    ["dedupe --similar chess.pgn", "scoresheet validate chess.pgn"],
    ["tree --depth 20 chess.pgn", "scoresheet validate chess.pgn"],
];

struct Bench {
    folder: tempfile::TempDir,
    baseline: PathBuf,
}

impl Bench {
    fn new(args: &Args) -> Result<Self> {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/baseline/Cargo.toml");
        let build = ["build", "-q", "--release", "--manifest-path", manifest, "--target-dir"];
        time(Command::new(env!("CARGO")).args(build).arg(target))?;
        let bench =
            Self { folder: tempfile::tempdir()?, baseline: target.join("release/baseline") };
        let games = |file: &Option<PathBuf>, variant, note| match file {
            Some(file) => fs::read(file),
            None => Ok(generate::games(variant, 1000, note).into_bytes()),
        };
        let chess = games(&args.file, Variant::Chess, generate::PLAIN)?;
        let first_move = regex::bytes::Regex::new(r"(?m)^(1\. \S+) ")?;
        let evaluated = games(&args.lichess, Variant::Chess, generate::EVALUATED)?;
        let evaluated = String::from_utf8_lossy(&evaluated);
        let evaluated = evaluated
            .split("[Event ")
            .filter(|game| game.contains("%eval"))
            .flat_map(|game| ["[Event ", game]);
        for (name, games) in [
            ("variation.pgn", first_move.replace_all(&chess, b"$1 (1. a3) ").into_owned()),
            ("chess.pgn", chess),
            ("book.pgn", games(&args.book, Variant::Chess, generate::BOOK)?),
            ("lichess.pgn", games(&args.lichess, Variant::Chess, generate::LICHESS)?),
            ("evaluated.pgn", evaluated.collect::<String>().into_bytes()),
            ("chess-com.pgn", games(&args.chess_com, Variant::Chess, generate::CHESS_COM)?),
            ("draughts.pdn", games(&args.draughts, Variant::International, generate::PLAIN)?),
        ] {
            if !games.is_empty() {
                let copies = (args.megabytes * 1_000_000).div_ceil(games.len());
                fs::write(bench.path(name), [&games[..], b"\n"].concat().repeat(copies))?;
            }
        }
        fs::write(bench.path("pattern"), format!("FENPattern \"{PATTERN}\"\n"))?;
        time(&mut bench.command("scoresheet convert --to ru -o russian.pgn chess.pgn"))?;
        time(&mut bench.command("scoresheet filter -o chess.pgn.zst chess.pgn"))?;
        time(&mut bench.command("scoresheet convert --skip-invalid -o clean-book.pgn book.pgn"))?;
        Ok(bench)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let (program, arguments) = line.split_once(' ').unwrap_or_default();
        let (program, quiet): (&Path, &[&str]) = match program {
            "scoresheet" => (env!("CARGO_BIN_EXE_scoresheet").as_ref(), &["-q"]),
            "baseline" => (&self.baseline, &[]),
            other => (other.as_ref(), &["-s", "--quiet"]),
        };
        let mut command = Command::new(program);
        command
            .args(quiet)
            .args(arguments.replace("PATTERN", PATTERN).split(' '))
            .current_dir(&self.folder);
        command
    }

    /// Those of the input that `line` ends with.
    fn plies(&self, line: &str) -> Result<f64> {
        let stats = self.command(&format!("scoresheet stats -f json {}", input(line))).output()?;
        let stats: serde_json::Value = serde_json::from_slice(&stats.stdout)?;
        Ok(stats["plies"].as_f64().ok_or("stats gave no plies")?)
    }
}

fn input(line: &str) -> &str {
    line.rsplit(' ').next().unwrap_or_default()
}

fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    status.code().filter(|&code| code < 2).ok_or(format!("{command:?} failed: {status}"))?;
    Ok(start.elapsed().as_secs_f64())
}

/// In MiB. Sampled while the command runs, which only Linux allows.
fn peak_memory(mut command: Command) -> Result<Option<f64>> {
    let (mut child, mut peak) =
        (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, None);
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
    let args = Args::parse();
    let bench = Bench::new(&args)?;
    println!("Plies a second against the yardstick's: the median, the range, and our peak memory");
    for [ours, yardstick] in if args.others { OTHER_CASES } else { MAIN_CASES } {
        if !bench.path(input(ours)).exists() {
            continue;
        }
        let (ours, mut ratios) = (format!("scoresheet {ours}"), Vec::new());
        let scale = bench.plies(&ours)? / bench.plies(yardstick)?;
        for _ in 0..args.pairs.max(1) {
            ratios.push(
                scale * time(&mut bench.command(yardstick))? / time(&mut bench.command(&ours))?,
            );
        }
        ratios.sort_by(f64::total_cmp);
        let [least, median, most] = [0, ratios.len() / 2, ratios.len() - 1].map(|at| ratios[at]);
        let peak =
            peak_memory(bench.command(&ours))?.map_or("?".to_owned(), |peak| format!("{peak:.0}"));
        println!("{median:6.2} ({least:5.2} to {most:5.2}) {peak:>4} MiB  {ours} / {yardstick}");
    }
    Ok(())
}
