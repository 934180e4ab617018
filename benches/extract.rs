//! Times `extract` on a document that is repeated to 1 MB, and to ten times that.
//!
//! `cargo bench --bench extract -- [BOOK.txt]`

use std::io::Cursor;
use std::time::Instant;

use scoresheet::{Extract, Input, Options, Output};

fn main() -> std::io::Result<()> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let book = std::fs::read(path.as_deref().unwrap_or("fixtures/book.txt"))?;
    let mut first = None;
    for megabytes in [1, 10] {
        let text: Vec<_> = book.iter().copied().cycle().take(megabytes * 1_000_000).collect();
        let (input, start) =
            (Input::reader(Cursor::new(text), &Options::default()), Instant::now());
        let games = Extract::default().run(input, Output::memory())?.games;
        let seconds = start.elapsed().as_secs_f64();
        let ratio = seconds / *first.get_or_insert(seconds);
        println!("{megabytes:2} MB: {games:6} games, {seconds:6.2} s, {ratio:4.1} times the first");
    }
    Ok(())
}
