//! Lets a person choose among the suggestions for each broken game.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;

use super::locale::say;
use crate::{Game, Input, printable};

/// Pairs of a game and its suggestion. With `guesses`, nothing is asked where one is clear.
pub fn choices(
    input: Input<'_>,
    guesses: bool,
    settled: &[(u64, usize)],
) -> Result<Vec<(u64, usize)>> {
    let (mut broken, mut chosen) = (Vec::new(), Vec::new());
    // What cannot be read is reported when the file is repaired.
    input.for_each(|game| {
        broken.extend(game.ok().filter(|game| !game.valid));
        ControlFlow::Continue(())
    })?;
    for game in broken {
        let Some(finding) = game.findings.iter().find(|found| !found.suggestions.is_empty()) else {
            continue;
        };
        if guesses && finding.suggestions[0].clear || settled.iter().any(|own| own.0 == game.number)
        {
            continue;
        }
        let mut text = format!("{}\n{}\n", heading(&game), printable(&finding.message));
        for (one, number) in finding.suggestions.iter().zip(1..) {
            let percent = (100.0 * one.confidence).floor().max(1.0);
            text += &format!("  {number}) {} ({percent}%)\n", printable(&one.description));
        }
        io::stderr().write_all(text.as_bytes())?;
        let Some(answer) = answer(finding.suggestions.len())? else { break };
        chosen.extend((answer > 0).then_some((game.number, answer)));
    }
    Ok(chosen)
}

fn heading(game: &Game) -> String {
    let [white, black] = ["White", "Black"].map(|side| printable(game.tag(side).unwrap_or("?")));
    let (number, line) = (game.number, game.line);
    say!(
        "Game {number}, line {line}: {white} – {black}",
        "Партия {number}, строка {line}: {white} – {black}"
    )
}

/// 0 leaves the game as it is, and None all the rest.
fn answer(count: usize) -> io::Result<Option<usize>> {
    loop {
        let question = say!(
            "Type a number to apply it, Enter to leave the game, or q to ask no more: ",
            "Введите номер исправления, Enter, чтобы пропустить партию, или q, чтобы больше не спрашивать: "
        );
        io::stderr().write_all(question.as_bytes())?;
        let mut line = String::new();
        let is_at_end = io::stdin().read_line(&mut line)? == 0;
        io::stderr().write_all(b"\n")?;
        match line.trim() {
            _ if is_at_end => return Ok(None),
            "q" | "Q" | "й" => return Ok(None),
            "" => return Ok(Some(0)),
            word if let Some(number) = word.parse().ok().filter(|&own| own <= count) => {
                return Ok(Some(number));
            }
            _ => {}
        }
    }
}
