//! The moves that a game has to start with, in any notation that is read.

use std::str::FromStr;

use crate::model::message::BadCondition;
use crate::model::{Findings, Game, Kind, Language, ParsedGame, SquareName, excerpt};
use crate::read::Reader;
use crate::replay::{Board, Replay, Visit, draughts_text};
use crate::rules::Variant;

#[derive(Debug, Clone)]
pub struct FirstMoves {
    text: String,
    parsed: ParsedGame,
    /// The tokens of its main line that are moves.
    moves: Vec<usize>,
    language: Language,
}

impl FromStr for FirstMoves {
    type Err = BadCondition;

    fn from_str(text: &str) -> Result<Self, BadCondition> {
        let (text, mut reader) = (text.replace(['\n', '\r'], " "), Reader::small());
        let game = reader.read(&text, 0, &mut Findings::default());
        let is_unreadable =
            |kind| matches!(kind, Kind::Unreadable | Kind::UnknownMove | Kind::Stray);
        if let Some(token) = game.tokens.iter().find(|token| is_unreadable(token.kind)) {
            return Err(BadCondition::BadMove { text: excerpt(game.slice(token.span)) });
        }
        let moves: Vec<_> = game
            .line_from(0)
            .filter(|(_, token)| token.kind.is_move())
            .map(|(index, _)| index)
            .collect();
        if moves.is_empty() || game.span.end as usize != text.len() {
            return Err(BadCondition::NotOneGame);
        }
        // Its language is its own, not that of the games: English first, unless only another is legal.
        let languages = game.features.letters().languages();
        let is_legal = |&language: &Language| {
            Board::initial(Variant::Chess).in_language(language).trial(game, u32::MAX).is_legal
        };
        let language = languages
            .clone()
            .find(is_legal)
            .or(languages.clone().next())
            .ok_or(BadCondition::MixedLetters)?;
        Ok(Self { parsed: game.parsed.clone(), text, moves, language })
    }
}

impl FirstMoves {
    /// Whether the moves name squares as the game or its variant does. `1. c3-d4` asks about Russian
    /// draughts, although English draughts could be written so too.
    pub fn suits(&self, game: Game<'_>, start: &Board) -> bool {
        let Board::Draughts(_, position) = start else { return true };
        let is_lettered = |game: Game<'_>| {
            let (first, _) = game.line_from(0).find(|(_, token)| token.kind.is_move())?;
            Some(!matches!(draughts_text(game, first)?.to, SquareName::Number(_)))
        };
        let own = is_lettered(Game { text: &self.text, parsed: &self.parsed });
        own == Some(position.notation().own_style().is_lettered) || own == is_lettered(game)
    }

    pub fn played_from(&self, start: Board) -> Option<Board> {
        let (written, start) =
            (Game { text: &self.text, parsed: &self.parsed }, start.in_language(self.language));
        self.moves
            .iter()
            .try_fold(start, |board, &token| Some(board.after(board.meaning(written, token)?)))
    }

    /// Whether the main line or any variation does.
    pub(super) fn starts_a_line(&self, game: Game<'_>, replay: &Replay) -> bool {
        if replay.start.as_ref().is_none_or(|start| !self.suits(game, start)) {
            return false;
        }
        let written = Game { text: &self.text, parsed: &self.parsed };
        // The state of a line is how many of the moves it has agreed with, unless it has left them.
        let mut found = false;
        replay.follow_lines(game, Some(0), |agreed, visit, _| {
            let (Some(count), Visit::Move(ply)) = (agreed, visit) else { return agreed };
            let meanings = ply
                .before
                .clone()
                .in_language(self.language)
                .meanings(written, *self.moves.get(count)?);
            let agreed = meanings.contains(&ply.step.played).then_some(count + 1);
            found |= agreed == Some(self.moves.len());
            agreed
        });
        found
    }

    pub(super) fn starts(&self, game: Game<'_>, replay: &Replay) -> bool {
        let Some(start) = replay
            .start
            .as_ref()
            .filter(|start| replay.steps.len() >= self.moves.len() && self.suits(game, start))
        else {
            return false;
        };
        let (written, mut board) = (
            Game { text: &self.text, parsed: &self.parsed },
            start.clone().in_language(self.language),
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
