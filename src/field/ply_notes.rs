//! What a record says of one move: times, evaluations, glyphs and comments.

use shakmaty::Color;

use super::PlySubject;
use super::quality::Prospect;
use crate::check::{ClockReading, time_controls};
use crate::model::{Features, Kind};
use crate::read::commands;
use crate::read::engine::{self, EngineComment};
use crate::read::evaluation::{self, Evaluation};
use crate::replay::{Move, Step};
use crate::rules::chess;

impl PlySubject<'_> {
    pub(super) fn tick(&self) -> Option<&ClockReading> {
        self.judge.ticks.get(self.index).filter(|_| self.variation[0] == 0)
    }

    /// In milliseconds.
    pub fn clock(&self) -> Option<i64> {
        self.tick().and_then(|tick| tick.clock).or_else(|| self.thinking()?.clock)
    }

    /// Likewise.
    pub fn spent(&self) -> Option<i64> {
        self.tick().and_then(|tick| tick.spent).or_else(|| self.thinking()?.spent)
    }

    /// The mover's last clock or, before a first move that shows one, the time control's start.
    pub fn clock_before(&self) -> Option<i64> {
        let (replay, ticks) = (&self.judge.replay, &self.judge.ticks);
        if self.variation[0] > 0 {
            return None;
        }
        let Some(index) = self.index.checked_sub(2) else {
            self.clock().filter(|_| self.ply.turn.number() == 1)?;
            let shown = ticks.iter().skip(self.index).step_by(2).map(|tick| tick.clock);
            let control = time_controls::for_side(
                self.game,
                self.ply.before.turn(),
                time_controls::common(self.game),
                shown,
            );
            return Some(control?.period(0).time);
        };
        ticks
            .get(index)
            .and_then(|tick| tick.clock)
            .or_else(|| self.comments_after(&replay.steps[index]).find_map(engine::parse)?.clock)
    }

    /// The legal moves of the first variation that is offered in place of this move. One with `!` goes first.
    /// One that starts with the same move or a null move is no offer, nor one whose notes call it bad.
    pub fn better_line(&self) -> impl Iterator<Item = Step> + use<'_> {
        let (game, steps) = (self.game, &self.judge.replay.side_steps);
        let line = move |open: usize| {
            let tokens = game.parsed.line_from(open + 1).filter(|(_, token)| token.kind.is_move());
            tokens.filter_map(|(index, _)| {
                Some(steps[steps.binary_search_by_key(&index, |step| step.token as usize).ok()?])
            })
        };
        let mut depth = 0;
        let following = game.parsed.tokens.iter().enumerate().skip(self.ply.step.last as usize + 1);
        let openers = following.map_while(|(index, token)| {
            let is_end = depth == 0 && (token.kind.is_move() || token.kind == Kind::Close);
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            (!is_end).then_some((token.kind == Kind::Open && depth == 1).then_some(index))
        });
        let offers = openers.flatten().filter_map(|open| {
            let is_other = |step: &Step| {
                ![self.ply.step.played, Move::Chess(chess::Move::Pass)].contains(&step.played)
            };
            let (first, mover) = (line(open).next().filter(is_other)?, self.ply.before.turn());
            let behind = &game.parsed.tokens[first.last as usize + 1..];
            let glyphs = behind.iter().map_while(|token| {
                if let Kind::Glyph(number) = token.kind { Some(number) } else { None }
            });
            let chance = |step| {
                Some(Prospect::new(self.evaluation_after(step, mover)?, mover, mover).win_chance())
            };
            let is_no_better = chance(&first)
                .zip(chance(&self.ply.step))
                .is_some_and(|(own, played)| own <= played);
            if is_no_better || glyphs.clone().any(|number| number == Some(mover.fold_wb(19, 18))) {
                return None;
            }
            match glyphs.flatten().find(|number| (1..=6).contains(number)) {
                Some(2 | 4 | 6) => None,
                glyph => Some((!matches!(glyph, Some(1 | 3)), open)),
            }
        });
        offers.min().into_iter().flat_map(move |(_, open)| line(open))
    }

    /// Most games have none, and are not searched for them ply after ply.
    #[inline(always)]
    fn in_comments<T>(&self, search: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.game.features.has(Features::COMMENT) { search() } else { None }
    }

    #[inline]
    pub(super) fn thinking(&self) -> Option<EngineComment> {
        self.in_comments(|| self.comments().find_map(engine::parse))
    }

    fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments_after(&self.ply.step)
    }

    fn comments_after(&self, step: &Step) -> impl Iterator<Item = &str> {
        self.judge.replay.comments_after(self.game, step).map(|token| self.game.words_of(token))
    }

    /// Whether the annotator gave it `!`, `!!` or `!?`.
    pub fn is_praised(&self) -> bool {
        let behind = self.game.parsed.tokens[self.ply.step.last as usize + 1..]
            .iter()
            .map(|token| token.kind);
        behind
            .take_while(|kind| matches!(kind, Kind::Glyph(_)))
            .any(|kind| matches!(kind, Kind::Glyph(Some(1 | 3 | 5))))
    }

    pub(super) fn write_glyphs(&self, out: &mut String) {
        let following =
            self.game.line_from(self.ply.step.last as usize + 1).map(|(_, token)| token.kind);
        for kind in following.take_while(|kind| !kind.is_move()) {
            if let Kind::Glyph(Some(number)) = kind {
                out.extend([
                    if out.is_empty() { "$" } else { " $" },
                    itoa::Buffer::new().format(number),
                ]);
            }
        }
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        self.in_comments(|| self.evaluation_after(&self.ply.step, self.ply.before.turn()))
    }

    pub(super) fn evaluation_after(&self, step: &Step, mover: Color) -> Option<Evaluation> {
        let of_engine =
            |comment| engine::parse(comment)?.evaluation(mover, self.plies.style().engine_view);
        let own = self
            .evaluation_commands(step)
            .find_map(|value| self.plies.style().command(value, mover));
        own.or_else(|| self.comments_after(step).find_map(of_engine))
    }

    pub(super) fn evaluation_commands(&self, step: &Step) -> impl Iterator<Item = &str> {
        let all = self.comments_after(step).flat_map(commands::find_all);
        all.filter(|command| command.name == "eval").map(|command| command.value)
    }

    /// Without the commands that were read into columns of their own.
    pub(super) fn write_comment(&self, out: &mut String) {
        for comment in self.comments() {
            let rest = commands::without(comment, |command| match command.name {
                "clk" | "clock" | "emt" => {
                    commands::time_for(command.value, self.ply.before.turn()).is_some()
                }
                "eval" => evaluation::parse(command.value, self.plies.style().unit).is_some(),
                _ => false,
            });
            for word in rest.split_ascii_whitespace() {
                out.extend([if out.is_empty() { "" } else { " " }, word]);
            }
        }
    }
}
