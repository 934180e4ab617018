//! What a record says of one move: times, evaluations, glyphs and comments.

use shakmaty::Color;

use super::PlySubject;
use crate::check::{ClockReading, time_controls};
use crate::model::{Features, Kind};
use crate::read::commands;
use crate::read::engine::{self, EngineComment};
use crate::read::evaluation::{self, Evaluation};
use crate::replay::Step;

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

    /// The legal moves of the first variation that has any and replaces this move.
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
        openers.flatten().find(|&open| line(open).next().is_some()).into_iter().flat_map(line)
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
