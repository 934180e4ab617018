//! Writes a single game that a program has read, and perhaps changed.

use std::io::Cursor;

use super::Convert;
use crate::api::{Error, Game, GameNode, Games, Options};
use crate::model::Language;
use crate::replay::Overrides;

impl Convert {
    /// The text of a game as it was read, unless it has errors. `encoding` plays no part.
    ///
    /// ```
    /// use scoresheet::{Convert, Games, Options};
    ///
    /// let game = Games::from_reader("1. Кf3 *".as_bytes(), &Options::default()).next().unwrap()?;
    /// assert!(Convert::default().rewrite(&game)?.ends_with("1. Nf3 *\n\n"));
    /// # Ok::<(), scoresheet::Error>(())
    /// ```
    pub fn rewrite(&self, game: &Game) -> Result<String, Error> {
        self.write_record(
            game.text().to_owned(),
            Overrides { variant: game.variant, language: game.language() },
        )
    }
}

impl Game {
    /// This game with other tags, and with the tree that `node` belongs to. A changed Result tag
    /// changes the result. Illegal moves become comments. The new game has its own findings.
    ///
    /// ```
    /// use scoresheet::{Ending, Games, Language, Options};
    ///
    /// let game = Games::from_reader("1. f3 e5 2. g4 *".as_bytes(), &Options::default()).next().unwrap()?;
    /// let mate = game.root().unwrap().main_line().last().unwrap().add(Language::English, "Qh4")?;
    /// let game = game.revised(&[("Result".to_owned(), "0-1".to_owned())], &mate)?;
    /// assert!(game.ending == Some(Ending::Checkmate) && game.text().contains("Qh4# 0-1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn revised(&self, tags: &[(String, String)], node: &GameNode) -> Result<Self, Error> {
        let text = self.with_changes(tags, node)?;
        let options = Options {
            variant: self.variant,
            language: Some(Language::English),
            ..Options::default()
        };
        let read = Games::from_reader(Cursor::new(text), &options).next();
        let mut game = read.ok_or_else(|| Error::BadTree("it is no game".to_owned()))??;
        (game.file, game.number, game.line, game.offset) =
            (self.file.clone(), self.number, self.line, self.offset);
        Ok(game)
    }
}
