//! Collects the games that end in mate within 25 moves, and prints them in Russian notation.
//!
//! `cargo run --example miniatures -- fixtures/classics.pgn`

use std::io::Cursor;

use scoresheet::{Condition, Convert, Event, Filter, Input, Language, Lettering, Options, Output};

fn show(event: Event<'_>) {
    if let Event::Line { text, .. } = event {
        eprintln!("{text}");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = Options::default();
    let mut filter = Filter::default();
    filter.conditions =
        vec![Condition::equals("ending", "checkmate")?, Condition::between("plies", 1..=50)?];
    let input = Input::paths(std::env::args_os().skip(1), &options).observe(show);
    let selected = filter.run(input, Output::memory())?;

    let mut convert = Convert::default();
    convert.to = Lettering::Language(Language::Russian);
    convert.run(
        Input::reader(Cursor::new(selected.output), &options).observe(show),
        Output::file("-"),
    )?;
    eprintln!("{}", selected.lines.join("\n"));
    Ok(())
}
