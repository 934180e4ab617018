//! The games that a first move could begin: chess in some language, or some kind of draughts.

use shakmaty::Square;

use super::move_run::MoveRun;
use crate::model::{Features, Game, Language, SquareName};
use crate::replay::{Board, Overrides, draughts_text};
use crate::rules::chess::{Chess, start};
use crate::rules::{Family, Variant};

/// Enough moves to meet every piece letter.
const SAMPLE: usize = 200;

pub struct StartCandidate {
    pub variant: Variant,
    pub board: Board,
    /// Whether it is not the usual start.
    pub is_set_up: bool,
}

impl StartCandidate {
    pub fn language(&self) -> Option<Language> {
        match self.board {
            Board::Chess(rules, _) => Some(rules.language),
            Board::Draughts(..) => None,
        }
    }
}

/// The usual starts in which the first move is legal, the likeliest first.
pub fn candidates(
    game: Game<'_>,
    runs: &[MoveRun],
    overrides: Overrides,
    odds: &[Square],
) -> Vec<StartCandidate> {
    let first = draughts_text(game, runs[0].moves[0]);
    let is_numeric = first.is_some_and(|text| matches!(text.from, SquareName::Number(_)));
    let families = Family::ALL.iter().filter(|&&family| (family != Family::Lettered) == is_numeric);
    let guessed = families.flat_map(|family| family.members()).copied();
    let mut variants: Vec<_> = overrides.variant.into_iter().collect();
    for variant in
        [Variant::Chess].into_iter().chain(guessed).filter(|_| overrides.variant.is_none())
    {
        variants.extend((!variants.contains(&variant)).then_some(variant));
    }
    let at_odds = Some(odds)
        .filter(|odds| !odds.is_empty() && variants[0] == Variant::Chess)
        .and_then(start::without);
    let at_odds =
        at_odds.map(|position| Board::Chess(Chess { language: Language::English }, position));
    let usual = variants.into_iter().map(|variant| (variant, Board::initial(variant), false));
    fitting(
        game,
        runs,
        overrides,
        at_odds.map(|board| (Variant::Chess, board, true)).into_iter().chain(usual),
    )
}

/// Each of the positions, in each language in which the first move is legal there.
pub fn fitting(
    game: Game<'_>,
    runs: &[MoveRun],
    overrides: Overrides,
    positions: impl IntoIterator<Item = (Variant, Board, bool)>,
) -> Vec<StartCandidate> {
    let languages =
        overrides.language.map_or_else(|| languages(game, runs), |language| vec![language]);
    let mut starts = Vec::new();
    for (variant, board, is_set_up) in positions {
        let count = if variant.is_draughts() { 1 } else { languages.len() };
        let boards = languages[..count].iter().map(|&language| board.clone().in_language(language));
        let fitting = boards.filter(|board| !board.meanings(game, runs[0].moves[0]).is_empty());
        starts.extend(fitting.map(|board| StartCandidate { variant, board, is_set_up }));
    }
    starts
}

/// The languages that have the letters of nearly all moves, and that read them differently.
fn languages(game: Game<'_>, runs: &[MoveRun]) -> Vec<Language> {
    let own = runs
        .iter()
        .enumerate()
        .take_while(|&(index, run)| index == 0 || !super::follow::may_start(run));
    let moves = own.flat_map(|(_, run)| &run.moves).take(SAMPLE);
    let features: Vec<_> =
        moves.map(|&token| Features::from_kind(game.tokens[token].kind)).collect();
    let misfits =
        |language: &Language| features.iter().filter(|one| !one.letters().fit(*language)).count();
    let mut ranked = Language::ALL.to_vec();
    ranked.sort_by_cached_key(misfits);
    let (all, tolerated) =
        (features.iter().fold(Features::default(), |all, &one| all | one), misfits(&ranked[0]) + 2);
    let mut distinct = Vec::new();
    for language in ranked.into_iter().filter(|language| misfits(language) <= tolerated) {
        if !distinct.iter().any(|&known| all.letters().read_alike(known, language)) {
            distinct.push(language);
        }
    }
    distinct
}
