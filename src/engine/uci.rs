//! The Universal Chess Interface, as far as analysis needs it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::process::Process;
use crate::model::excerpt;
use crate::model::message::EngineFault;
use crate::read::evaluation::Evaluation;
use crate::replay::{Board, Move};
use crate::rules::{Variant, chess};

/// How often a wait looks whether it has been interrupted.
const POLL: Duration = Duration::from_millis(20);
const USUAL_PATIENCE: Duration = Duration::from_secs(30);
const MAX_OPTIONS: usize = 10_000;

/// How long an engine looks at each position.
///
/// ```
/// assert_eq!(scoresheet::SearchLimit::default(), scoresheet::SearchLimit::Nodes(1_000_000));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchLimit {
    /// So many positions. The result does not depend on the machine's speed.
    Nodes(u64),
    /// So many plies deep.
    Depth(u32),
    /// For so long.
    Time(Duration),
}

impl Default for SearchLimit {
    fn default() -> Self {
        Self::Nodes(1_000_000)
    }
}

pub struct EngineSetup {
    pub program: PathBuf,
    pub options: Vec<(String, String)>,
    pub limit: SearchLimit,
    /// How long one answer may take.
    pub timeout: Option<Duration>,
    pub interrupt: Arc<AtomicBool>,
}

/// Why there is no answer.
pub enum Halt {
    Fault(EngineFault),
    Interrupted,
}

impl From<EngineFault> for Halt {
    fn from(fault: EngineFault) -> Self {
        Self::Fault(fault)
    }
}

/// What the engine thinks of one position.
pub struct Search {
    /// From White's side.
    pub evaluation: Evaluation,
    /// It has at least the best move.
    pub line: Vec<Move>,
}

pub struct Engine<'a> {
    process: Process,
    setup: &'a EngineSetup,
    /// The name of each, and its words after that.
    options: Vec<(String, Vec<String>)>,
}

/// What an `info` line says of the best line.
#[derive(Debug, PartialEq)]
struct Info<'a> {
    /// From the side of the engine.
    score: Option<Evaluation>,
    is_bound: bool,
    line: Vec<&'a str>,
}

/// None for another line than the best. Unknown words are passed over, as the protocol asks.
fn info<'a>(words: impl Iterator<Item = &'a str>) -> Option<Info<'a>> {
    let (mut words, mut info) = (
        words.take_while(|&word| word != "string").peekable(),
        Info { score: None, is_bound: false, line: Vec::new() },
    );
    let is_move =
        |word: &&str| word.len() >= 4 && word.is_ascii() && word.as_bytes()[3].is_ascii_digit();
    while let Some(word) = words.next() {
        match word {
            "multipv" if words.next() != Some("1") => return None,
            "cp" => {
                info.score =
                    Some(Evaluation::Pawns(f64::from(words.next()?.parse::<i32>().ok()?) / 100.0))
            }
            "mate" => {
                info.score = Some(Evaluation::Mate(words.next()?.parse::<i16>().ok()?.into()))
            }
            "lowerbound" | "upperbound" => info.is_bound = true,
            "pv" => info.line = std::iter::from_fn(|| words.next_if(is_move)).collect(),
            _ => {}
        }
    }
    Some(info)
}

/// The words behind `command`, if the line is one. Unknown words may stand in front of it.
fn behind<'a>(line: &'a str, command: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    let mut words = line.split_ascii_whitespace();
    let first = words
        .find(|word| ["id", "uciok", "readyok", "bestmove", "info", "option"].contains(word))?;
    (first == command).then_some(words)
}

pub(super) fn spelled(board: &Board, played: Move) -> String {
    match (board.as_chess(), played) {
        (Some(position), Move::Chess(played)) => position.spelled(played, chess::Style::UCI),
        _ => String::new(),
    }
}

impl<'a> Engine<'a> {
    pub fn start(setup: &'a EngineSetup) -> Result<Self, Halt> {
        let process = Process::start(&setup.program)
            .map_err(|cause| EngineFault::NotStarted { cause: (&cause).into() })?;
        let (mut engine, mut options) = (Self { process, setup, options: Vec::new() }, Vec::new());
        engine.ask("uci", USUAL_PATIENCE, |line| {
            if let Some(words) = behind(line, "option").filter(|_| options.len() < MAX_OPTIONS) {
                let mut words = words.skip(1);
                let name: Vec<_> = words.by_ref().take_while(|&word| word != "type").collect();
                options.push((name.join(" "), words.map(str::to_lowercase).collect()));
            }
            behind(line, "uciok").map(drop)
        })?;
        engine.options = options;
        engine.set("UCI_AnalyseMode", "true");
        for (name, value) in &setup.options {
            if !engine.set(name, value) {
                let all: Vec<_> = engine.options.iter().map(|(name, _)| &**name).collect();
                return Err(
                    EngineFault::NoSuchOption { name: name.clone(), all: all.join(", ") }.into()
                );
            }
            if !engine.option(name).is_some_and(|kind| fits(kind, value)) {
                return Err(EngineFault::BadValue {
                    name: name.clone(),
                    kind: engine.option(name).unwrap_or_default().join(" "),
                }
                .into());
            }
        }
        engine.wait().map(|()| engine)
    }

    fn option(&self, name: &str) -> Option<&[String]> {
        self.options
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, kind)| &kind[..])
    }

    /// False if the engine has no such option.
    fn set(&self, name: &str, value: &str) -> bool {
        let Some((name, _)) = self.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
        else {
            return false;
        };
        self.process.send(&format!(
            "setoption name {name}{}{value}",
            if value.is_empty() { "" } else { " value " }
        ));
        true
    }

    fn wait(&self) -> Result<(), Halt> {
        self.ask("isready", USUAL_PATIENCE, |line| behind(line, "readyok").map(drop))
    }

    /// Reads until `answer` takes a line.
    fn ask<T>(
        &self,
        command: &str,
        usual_patience: Duration,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Halt> {
        let (patience, start) = (self.setup.timeout.unwrap_or(usual_patience), Instant::now());
        self.process.send(command);
        loop {
            if self.setup.interrupt.load(Ordering::Relaxed) {
                return Err(Halt::Interrupted);
            }
            match self.process.read(POLL) {
                Ok(line) if let Some(found) = answer(&line) => return Ok(found),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(EngineFault::Ended { command: excerpt(command) }.into());
                }
                _ if start.elapsed() > patience => {
                    return Err(EngineFault::Hung {
                        command: excerpt(command),
                        seconds: patience.as_secs(),
                    }
                    .into());
                }
                _ => {}
            }
        }
    }

    /// Makes it forget the last game, so that results do not depend on which engine gets which. False if it lacks the variant.
    pub fn begin(&self, variant: Variant) -> Result<bool, Halt> {
        let names: &[&str] = match variant {
            Variant::Chess | Variant::Chess960 => &["chess", "standard"],
            Variant::Antichess => &["antichess", "giveaway"],
            Variant::KingOfTheHill => &["kingofthehill"],
            Variant::RacingKings => &["racingkings"],
            Variant::ThreeCheck => &["3check", "threecheck"],
            other => &[other.name()],
        };
        let offered = names.iter().find(|&name| {
            self.option("UCI_Variant")
                .is_some_and(|kind| kind.windows(2).any(|pair| pair == ["var", *name]))
        });
        let is_offered = match variant {
            Variant::Chess => true,
            Variant::Chess960 => self.option("UCI_Chess960").is_some(),
            _ => offered.is_some(),
        };
        if is_offered {
            offered.into_iter().for_each(|name| _ = self.set("UCI_Variant", name));
            self.set("UCI_Chess960", if variant == Variant::Chess960 { "true" } else { "false" });
            self.process.send("ucinewgame");
            self.wait()?;
        }
        Ok(is_offered)
    }

    /// `position` is the command that leads to `board`, which must have a legal move.
    pub fn search(&self, position: &str, board: &Board) -> Result<Search, Halt> {
        let (command, patience) = match self.setup.limit {
            SearchLimit::Nodes(nodes) => (
                format!("go nodes {nodes}"),
                USUAL_PATIENCE.max(Duration::from_secs(nodes / 10_000)),
            ),
            SearchLimit::Depth(plies) => (format!("go depth {plies}"), 20 * USUAL_PATIENCE),
            SearchLimit::Time(time) => {
                (format!("go movetime {}", time.as_millis()), time.saturating_add(USUAL_PATIENCE))
            }
        };
        self.process.send(position);
        let (mut score, mut is_exact, mut lines) = (None, false, Vec::<Vec<String>>::new());
        let best = self.ask(&command, patience, |line| {
            if let Some(info) = behind(line, "info").and_then(info) {
                // A bound is all that is known only until there is an exact score.
                if info.score.is_some() && (!info.is_bound || !is_exact) {
                    (score, is_exact) = (info.score, !info.is_bound);
                }
                if !info.line.is_empty() && !info.is_bound {
                    lines.retain(|own| own[0] != info.line[0]);
                    lines.push(info.line.into_iter().map(str::to_owned).collect());
                }
            }
            behind(line, "bestmove").map(|mut words| words.next().unwrap_or_default().to_owned())
        })?;
        let words = lines.into_iter().find(|line| line[0] == best).unwrap_or(vec![best.clone()]);
        let mut now = board.clone();
        let line: Vec<_> = words
            .iter()
            .map_while(|word| {
                let played = now
                    .legal_moves()
                    .into_iter()
                    .find(|&played| spelled(&now, played).eq_ignore_ascii_case(word))?;
                now.play(played);
                Some(played)
            })
            .collect();
        let sign = board.turn().fold_wb(1, -1);
        let evaluation = match score {
            _ if line.is_empty() => {
                return Err(
                    EngineFault::IllegalMove { played: excerpt(&best), fen: board.fen() }.into()
                );
            }
            Some(Evaluation::Pawns(pawns)) => Evaluation::Pawns(f64::from(sign) * pawns + 0.0),
            Some(Evaluation::Mate(moves)) if moves != 0 => {
                Evaluation::Mate(i64::from(sign) * moves)
            }
            _ => return Err(EngineFault::NoScore { fen: board.fen() }.into()),
        };
        Ok(Search { evaluation, line })
    }
}

/// Engines pass over a value that is out of range without a word.
fn fits(kind: &[String], value: &str) -> bool {
    let bound = |name: &str| {
        kind.windows(2).find(|pair| pair[0] == name).and_then(|pair| pair[1].parse::<i64>().ok())
    };
    match kind.first().map(String::as_str) {
        Some("check") => matches!(value, "true" | "false"),
        Some("spin") => value.parse().is_ok_and(|own| {
            (bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX)).contains(&own)
        }),
        Some("combo") => {
            kind.join(" ").split(" var ").skip(1).any(|choice| choice.eq_ignore_ascii_case(value))
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_info_line_is_read_as_the_protocol_says() {
        let read = |line| behind(line, "info").and_then(info);
        let wanted = Info {
            score: Some(Evaluation::Mate(-2)),
            is_bound: true,
            line: vec!["e2e4", "N@f3", "a7a8q"],
        };
        assert_eq!(
            read("joho info depth 3\tscore mate -2 upperbound pv e2e4 N@f3 a7a8q nodes 9"),
            Some(wanted)
        );
        assert_eq!(read("info string score cp 5 pv e2e4").unwrap().score, None);
        assert_eq!(read("info multipv 2 score cp 5"), None);
        assert!(behind("info string bestmove e2e4", "bestmove").is_none());
    }
}
