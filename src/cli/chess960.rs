use anyhow::{Context, Result};

use super::console::Console;
use super::locale::say;
use crate::{Position, Status};

/// Turn a Chess960 number into its FEN, or a FEN into its number
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  scoresheet chess960 518
  scoresheet chess960 'bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1'
  scoresheet chess960 --random --seed 7")]
pub struct Args {
    /// A number from 0 to 959, a FEN, or a back rank such as BBQNNRKR
    #[arg(value_name = "NUMBER|FEN", required_unless_present = "random")]
    start: Vec<String>,

    /// Draw a start position, and print its FEN
    #[arg(long, conflicts_with = "start")]
    random: bool,

    /// Make --random repeatable
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "start")]
    seed: Option<u64>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let given = args.start.join(" ");
    let number = if args.random {
        // A hash, unlike a library's generator, gives the same position in every release.
        let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
        let number = (twox_hash::XxHash3_128::oneshot(&seed.to_le_bytes()) % 960) as u16;
        console.say(&say!("position {number}", "позиция {number}"));
        Some(number)
    } else if given.bytes().all(|byte| byte.is_ascii_digit()) {
        given.parse().ok()
    } else {
        return console.print(format!("{}\n", Position::chess960_number(&given)?));
    };
    let start = number.and_then(Position::chess960).context(say!(
        "start positions are numbered from 0 to 959",
        "начальные позиции нумеруются от 0 до 959"
    ))?;
    console.print(start.fen() + "\n")
}
