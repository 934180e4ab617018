use anyhow::{Result, anyhow, ensure};

use super::console::Console;
use crate::chess::chess960::{self, COUNT};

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

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let given = args.start.join(" ");
    let answer = if args.random {
        // A hash, unlike a library's generator, gives the same position in every release.
        let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
        let number =
            (twox_hash::XxHash3_128::oneshot(&seed.to_le_bytes()) % u128::from(COUNT)) as u16;
        console.say(&format!("position {number}"));
        chess960::fen(number)
    } else if given.bytes().all(|byte| byte.is_ascii_digit()) {
        let number = given.parse().unwrap_or(COUNT);
        ensure!(number < COUNT, "start positions are numbered from 0 to {}", COUNT - 1);
        chess960::fen(number)
    } else {
        chess960::number_of_text(&given)
            .map_err(|cause| anyhow!("this is no Chess960 start: {cause}"))?
            .to_string()
    };
    console.print(format!("{answer}\n").as_bytes())
}
