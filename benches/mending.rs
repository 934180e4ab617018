//! Puts seeded slips into real games, and measures how well and how fast they are found.
//!
//! `cargo bench --bench mending -- [GAMES.pgn]`

use std::io::Cursor;
use std::time::Instant;

use fastrand::Rng;
use scoresheet::{Game, Games, Options};

const TRIALS: usize = 200;
/// A guess that is shown with this confidence should be right as often.
const SURE: f64 = 0.95;

/// Spoils the moves at a ply, if that ply allows it.
type Slip = fn(&mut Vec<String>, usize, &mut Rng) -> Option<()>;

const SLIPS: [(&str, Slip); 9] = [
    ("a square or digit", |moves, ply, random| digit_or_file(moves, ply, random)),
    ("a piece letter", |moves, ply, random| {
        let rest = moves[ply].strip_prefix(['K', 'Q', 'R', 'B', 'N'])?;
        moves[ply] = format!("{}{rest}", random.choice(["K", "Q", "R", "B", "N", ""])?);
        Some(())
    }),
    ("an unreadable move", |moves, ply, _| moves.get_mut(ply).map(|one| *one = "???".into())),
    ("two moves swapped", |moves, ply, _| {
        (ply + 2 < moves.len()).then(|| moves.swap(ply, ply + 2))
    }),
    ("columns swapped", |moves, ply, _| (ply % 2 == 0).then(|| moves.swap(ply, ply + 1))),
    ("a pair repeated", |moves, ply, _| {
        (ply % 2 == 0).then(|| drop(moves.splice(ply..ply, moves[ply..ply + 2].to_vec())))
    }),
    ("a ply left out", |moves, ply, _| (ply < moves.len()).then(|| drop(moves.remove(ply)))),
    ("a pair left out", |moves, ply, _| (ply % 2 == 0).then(|| drop(moves.drain(ply..ply + 2)))),
    ("two squares", |moves, ply, random| {
        digit_or_file(moves, ply, random)?;
        digit_or_file(moves, random.usize(..ply), random)
    }),
];

/// Rewrites a move in Russian notation. Each runs through the whole game.
type Habit = fn(&str) -> String;

const HABITS: [(&str, Habit); 6] = [
    ("small letters", str::to_lowercase),
    ("files as they sound", spoken),
    ("К for the king", |one| one.replace("Кр", "К")),
    ("never which piece", unnamed),
    ("all four", |one| spoken(&unnamed(one)).replace("Кр", "К").to_lowercase()),
    ("rooks to d1 left out", |one| {
        if one.starts_with('Л') && one.contains("d1") { "?" } else { one }.into()
    }),
];

fn russian(one: &str) -> String {
    let pairs =
        [("K", "Кр"), ("Q", "Ф"), ("R", "Л"), ("B", "С"), ("N", "К"), ("x", ":"), ("=", "")];
    pairs.iter().fold(one.to_owned(), |text, (from, to)| text.replace(from, to))
}

fn spoken(one: &str) -> String {
    let file = |sign| "abcdefgh".find(sign).and_then(|index| "абцдефгх".chars().nth(index));
    one.chars().map(|sign| file(sign).unwrap_or(sign)).collect()
}

fn unnamed(one: &str) -> String {
    let mut signs: Vec<_> = one.chars().collect();
    if "КЛФС".contains(signs[0])
        && signs.iter().filter(|sign| sign.is_ascii_alphanumeric()).count() == 3
    {
        signs.remove(1);
    }
    signs.into_iter().collect()
}

/// Takes the last file or a digit for its neighbour.
fn digit_or_file(moves: &mut [String], ply: usize, random: &mut Rng) -> Option<()> {
    let signs = moves[ply].char_indices().rev().filter(|(_, c)| matches!(c, 'a'..='h' | '1'..='9'));
    let (at, sign) = random.choice(signs.take(2).collect::<Vec<_>>())?;
    let wrong = char::from(if random.bool() { sign as u8 + 1 } else { sign as u8 - 1 });
    wrong.is_alphanumeric().then(|| moves[ply].replace_range(at..=at, &wrong.to_string()))
}

fn replay(original: &Game, moves: &[String], suggest: bool) -> Option<Game> {
    let mut text = format!("[Variant \"{}\"]\n\n", original.variant?);
    for (index, pair) in moves.chunks(2).enumerate() {
        text += &format!("{}. {} ", index + 1, pair.join(" "));
    }
    let mut options = Options::default();
    options.suggest = suggest;
    Games::from_reader(Cursor::new(text + "*"), &options).next()?.ok()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let games =
        Games::open(path.as_deref().unwrap_or("fixtures/classics.pgn"), &Options::default());
    let mut games = games.collect::<Result<Vec<_>, _>>()?;
    games.retain(|game| game.valid && game.moves.len() > 20 && game.tag("FEN").is_none());
    println!(
        "{:20}{:>7}{:>9}{:>9}{:>7}{:>7}{:>7}{:>11}{:>9}",
        "", "games", "first %", "clear %", "wrong", "sure", "wrong", "median ms", "x plain"
    );
    let slips = SLIPS.map(|(name, slip)| (name, Some(slip), None));
    let habits = HABITS.map(|(name, habit)| (name, None, Some(habit)));
    let both = ("all four and a slip", Some(SLIPS[0].1), Some(HABITS[4].1));
    for (name, slip, habit) in slips.into_iter().chain(habits).chain([both]) {
        let (mut random, mut times) = (Rng::with_seed(1), Vec::new());
        let (mut first, mut clear, mut wrong, mut sure, mut sure_but_wrong) = (0, 0, 0, 0, 0);
        for _ in 0..20 * TRIALS {
            let game = random.choice(&games).ok_or("no valid game of over 20 plies")?;
            let (mut moves, ply) = (game.moves.clone(), random.usize(4..game.moves.len() - 6));
            if times.len() == TRIALS
                || slip.is_some_and(|slip| slip(&mut moves, ply, &mut random).is_none())
            {
                continue;
            }
            // A slip that leaves the game legal cannot be found, with or without a habit.
            if slip.is_some()
                && habit.is_some()
                && replay(game, &moves, false).is_none_or(|spoilt| spoilt.valid)
            {
                continue;
            }
            if let Some(habit) = habit {
                moves.iter_mut().for_each(|one| *one = habit(&russian(one)));
            }
            let start = Instant::now();
            if replay(game, &moves, false).is_none_or(|spoilt| spoilt.valid) {
                continue;
            }
            let plain = start.elapsed();
            let findings = replay(game, &moves, true).map(|spoilt| spoilt.findings);
            times.push((start.elapsed() - plain, plain));
            if let Some(best) = findings.iter().flatten().find_map(|one| one.suggestions.first()) {
                first += usize::from(best.moves == game.moves);
                clear += usize::from(best.clear);
                wrong += usize::from(best.clear && best.moves != game.moves);
                let is_sure = best.confidence >= SURE;
                sure += usize::from(is_sure);
                sure_but_wrong += usize::from(is_sure && best.moves != game.moves);
            }
        }
        times.sort();
        let Some(&(median, plain)) = times.get(times.len() / 2) else { continue };
        let (count, ratio) = (times.len(), median.div_duration_f64(plain));
        let [first, clear] = [first, clear].map(|share| 100.0 * share as f64 / count as f64);
        let median = 1e3 * median.as_secs_f64();
        println!(
            "{name:20}{count:7}{first:9.0}{clear:9.0}{wrong:7}{sure:7}{sure_but_wrong:7}{median:11.1}{ratio:9.0}"
        );
    }
    Ok(())
}
