//! The moves that a game has to start with, in any notation that is read.

use std::str::FromStr;

use crate::chess::Chess;
use crate::model::{Findings, Game, Kind, Language, Sheet, Variant, excerpt};
use crate::read::Reader;
use crate::replay::{Board, Replay};

#[derive(Debug, Clone)]
pub struct Opening {
    text: String,
    sheet: Sheet,
    /// The tokens of its main line that are moves.
    moves: Vec<usize>,
    language: Language,
}

impl FromStr for Opening {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (text, mut reader) = (text.replace(['\n', '\r'], " "), Reader::small());
        let game = reader.read(&text, 0, &mut Findings::default());
        let is_unreadable =
            |kind| matches!(kind, Kind::Unreadable | Kind::UnknownMove | Kind::Stray);
        if let Some(token) = game.tokens.iter().find(|token| is_unreadable(token.kind)) {
            return Err(format!("cannot read {} as a move", excerpt(game.slice(token.span))));
        }
        let moves: Vec<_> = game
            .line_from(0)
            .filter(|(_, token)| token.kind.is_move())
            .map(|(index, _)| index)
            .collect();
        if moves.is_empty() || game.span.end as usize != text.len() {
            return Err("expected the moves of one game, such as '1. e4 c5'".to_owned());
        }
        // Its language is its own, not that of the games: English first, unless only another is legal.
        let languages = game.features.letters().languages();
        let is_legal = |&language: &Language| {
            in_language(Board::initial(Variant::Chess), language).trial(game, u32::MAX).is_legal
        };
        let language = languages
            .clone()
            .find(is_legal)
            .or(languages.clone().next())
            .ok_or("no one language has all these piece letters")?;
        Ok(Self { sheet: game.sheet.clone(), text, moves, language })
    }
}

fn in_language(board: Board, language: Language) -> Board {
    match board {
        Board::Chess(_, position) => Board::Chess(Chess { language }, position),
        Board::Draughts(_, position) => Board::Draughts(position.notation(), position),
    }
}

impl Opening {
    pub(super) fn starts(&self, replay: &Replay) -> bool {
        let Some(start) = replay.start.as_ref().filter(|_| replay.steps.len() >= self.moves.len())
        else {
            return false;
        };
        let (written, mut board) = (
            Game { text: &self.text, sheet: &self.sheet },
            in_language(start.clone(), self.language),
        );
        self.moves.iter().zip(&replay.steps).all(|(&token, step)| {
            let agrees = board.meanings(written, token).contains(&step.played);
            if agrees {
                board.play(step.played);
            }
            agrees
        })
    }
}
