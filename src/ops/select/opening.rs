//! The moves that a game has to start with, in any notation that is read.

use std::str::FromStr;

use crate::model::{Findings, Game, Kind, Language, ParsedGame, SquareName, excerpt};
use crate::read::Reader;
use crate::replay::{Board, Replay, Visit, draughts_text};
use crate::rules::Variant;

#[derive(Debug, Clone)]
pub struct Opening {
    text: String,
    parsed: ParsedGame,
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
            Board::initial(Variant::Chess).in_language(language).trial(game, u32::MAX).is_legal
        };
        let language = languages
            .clone()
            .find(is_legal)
            .or(languages.clone().next())
            .ok_or("no one language has all these piece letters")?;
        Ok(Self { parsed: game.parsed.clone(), text, moves, language })
    }
}

impl Opening {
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
        // How many of the moves the line agrees with, before its last move and after it.
        let (mut agreed, mut outer, mut found) = ([Some(0); 2], Vec::new(), false);
        replay.each_token(game, |visit| match visit {
            Visit::Move(ply) => {
                let agrees = |&token: &usize| {
                    ply.before
                        .clone()
                        .in_language(self.language)
                        .meanings(written, token)
                        .contains(&ply.step.played)
                };
                agreed = [
                    agreed[1],
                    agreed[1]
                        .filter(|&count| self.moves.get(count).is_some_and(agrees))
                        .map(|count| count + 1),
                ];
                found |= agreed[1] == Some(self.moves.len());
            }
            Visit::Other(token) if token.kind == Kind::Open => {
                outer.push(agreed);
                agreed[1] = agreed[0];
            }
            Visit::Other(token) if token.kind == Kind::Close => {
                agreed = outer.pop().unwrap_or(agreed)
            }
            _ => {}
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
