//! Prints the errors in some files or folders, and fails if there are any.
//!
//! `cargo run --example check_archive -- fixtures/mistakes.pgn`

use std::ops::ControlFlow::Continue;
use std::process::ExitCode;

use scoresheet::{Input, Options, Severity, printable};

fn main() -> std::io::Result<ExitCode> {
    let summary =
        Input::paths(std::env::args_os().skip(1), &Options::default()).for_each(|game| {
            match game {
                Ok(game) => {
                    for finding in game
                        .findings
                        .iter()
                        .filter(|found| found.code.severity() == Severity::Error)
                    {
                        println!("{}", printable(&format!("{}:{finding}", game.file)));
                    }
                }
                Err(error) => println!("{}", printable(&error.to_string())),
            }
            Continue(())
        })?;
    summary.failures.iter().for_each(|failure| eprintln!("{}", printable(failure)));
    println!("{} of {} games are broken", summary.invalid, summary.games);
    Ok(ExitCode::from(summary.status as u8))
}
