//! A list of pieces, with the words that set its task and the moves that solve it.

use shakmaty::Color;

use super::{ProseReading, as_comment};
use crate::extract::draft::{Draft, ProseNote};
use crate::extract::follow::may_start;
use crate::extract::heading::Heading;
use crate::extract::move_run::MoveRun;
use crate::extract::piece_list::{self, PieceList};
use crate::extract::players::Players;
use crate::extract::scan::MoveRuns;
use crate::extract::starts::{self, StartCandidate};
use crate::extract::words::{is_among, lower_words};
use crate::extract::{FoundGame, notes};
use crate::replay::{Overrides, Turn};

/// How far behind a list of pieces its first move may stand, in bytes.
const SOLUTION_REACH: usize = 800;

const CAPTION_BYTES: usize = 240;
const ANSWERS: &str = "ответы решения answers solutions lösungen oplossingen";

impl ProseReading<'_> {
    /// Where the few words begin that stand above a list, such as its number and its author.
    pub(super) fn caption_start(&self, from: usize, list: &PieceList) -> usize {
        let (text, end) = (self.game.text, list.span.start);
        let near = text.floor_char_boundary(from.max(end.saturating_sub(CAPTION_BYTES)).min(end));
        let lines = text[near..end].rmatch_indices('\n').map(|(at, _)| near + at + 1);
        let is_caption = |&start: &usize| {
            let runs = MoveRuns::scan(text, start..end, &|_| false).list;
            !text[start..end].trim_end().contains("\n\n")
                && runs.iter().all(|run| run.turn.is_none())
        };
        lines.chain((near == 0).then_some(0)).take_while(is_caption).last().unwrap_or(end)
    }

    /// The words above a list and those behind it up to `end`, which set the task.
    pub(super) fn task(&self, list: &PieceList, end: usize) -> String {
        let above = &self.game.text
            [self.caption_start(self.free.start.saturating_sub(1), list)..list.span.start];
        let parts = [above, &self.game.text[list.span.end..end]].map(notes::cleaned);
        parts
            .into_iter()
            .filter(|part| part.contains(char::is_alphanumeric))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// A position, with the play that follows it before `end`.
    pub(super) fn position_at(
        &mut self,
        list: &PieceList,
        runs: &[MoveRun],
        end: usize,
    ) -> FoundGame {
        let above = self.free.start..list.span.start;
        let heading = Heading::read(self.page, above, &Players::default());
        let near =
            runs.iter().take_while(|run| run.span.start < list.span.end + SOLUTION_REACH).count();
        let mut firsts = (0..near)
            .filter(|&at| runs[at].depth == 0)
            .filter_map(|at| Some((&runs[at..], runs[at].turn?)));
        let mut tries: Vec<_> = firsts.clone().take(4).collect();
        let text = self.game.text;
        let above = |run: &MoveRun| &text[list.span.end.min(run.span.start)..run.span.start];
        // Answers that are gathered at the end may be those of any problem.
        tries
            .retain(|(runs, _)| !lower_words(above(&runs[0])).any(|word| is_among(ANSWERS, &word)));
        let is_try = |run: &MoveRun| {
            let behind = &text[self.game.tokens[run.moves[0]].span.end as usize..];
            behind.starts_with('?')
        };
        tries.sort_by_key(|(runs, _)| (is_try(&runs[0]), runs[0].is_supposed));
        let play = tries.into_iter().find_map(|(runs, turn)| {
            let positions = list
                .positions(turn, None, self.overrides)
                .into_iter()
                .map(|(variant, board)| (variant, board, true));
            Some((
                runs,
                self.follow(runs, starts::fitting(self.game, runs, self.overrides, positions))?,
            ))
        });
        let own_end = runs.iter().map(|run| run.span.end).fold(end, usize::max);
        let whole = std::mem::replace(&mut self.free.end, own_end);
        let game = play.and_then(|(runs, (start, line))| {
            // A few moves may fit by chance, and be those of the next game.
            let is_own = line.legal == line.plies || !may_start(&runs[0]) || line.legal > 2;
            is_own.then(|| self.draft(runs, heading.clone(), start, line, Some(list)))?
        });
        self.free.end = whole;
        if let Some(game) = game {
            return game;
        }
        let behind = &self.game.text[list.span.end..end];
        let behind =
            behind.split("\n\n").next().filter(|own| own.len() < CAPTION_BYTES).unwrap_or("");
        let task_end = firsts
            .clone()
            .next()
            .map_or(usize::MAX, |(runs, _)| runs[0].span.start)
            .min(list.span.end + behind.len());
        let task = self.task(list, task_end);
        self.free.start = task_end;
        let unfitting = firsts.next().filter(|(runs, _)| {
            !may_start(&runs[0])
                || starts::candidates(self.game, runs, self.overrides, &[]).is_empty()
        });
        let turn = Turn::new(1, unfitting.is_some_and(|(_, turn)| turn.is_second()));
        let sequel = unfitting.and_then(|(runs, _)| self.may_go_on(&runs[0]));
        // A check leaves no choice.
        let movers = [piece_list::mover(&task), Some(Color::Black), Some(Color::White)];
        let position = movers
            .into_iter()
            .find_map(|mover| list.positions(turn, mover, self.overrides).into_iter().next());
        let draft = position.map(|(variant, board)| {
            let start = StartCandidate { variant, board, is_set_up: true };
            Draft {
                record: self.tags(&heading, &start, list.span.start)
                    + "\n"
                    + &as_comment(&task)
                    + "*\n",
                overrides: Overrides { variant: Some(variant), language: start.language() },
                places: vec![(0, list.span.start)],
                prose: Some(ProseNote { result: None, is_set_up: true, sequel }),
            }
        });
        FoundGame { span: list.span.clone(), plies: 0, draft }
    }
}
