//! The time control that one side really played under.

use shakmaty::Color;

use crate::model::{Game, KnownTag};
use crate::read::commands;
use crate::read::time_control::{self, TimeControl};

/// That of the game, where a side has none of its own.
pub fn common(game: Game<'_>) -> Option<TimeControl> {
    time_control::parse(game.known(KnownTag::TimeControl)?.1)
}

/// The TimeControl tag as the first clock shows it to be meant. It needs no replay.
pub fn stated(game: Game<'_>) -> Option<TimeControl> {
    let first_clock = || {
        let comments = game.tokens.iter().take(8).filter(|token| token.kind.is_comment());
        let mut all = comments.flat_map(|token| commands::find_all(game.slice(token.span)));
        commands::time_for(all.find(|command| command.name == "clk")?.value, Color::White)?
    };
    let mut control = common(game)?;
    correct_minutes(&mut control, first_clock);
    Some(control)
}

/// Broadcasts write `90+30` in minutes. No gift of time comes near what the clock then shows.
#[inline]
fn correct_minutes(control: &mut TimeControl, first_clock: impl FnOnce() -> Option<i64>) {
    let start = control.period(0);
    let in_minutes = 10 * start.time + start.increment..=60 * start.time + 2 * start.increment;
    if (1..=180_000).contains(&start.time)
        && first_clock().is_some_and(|first| in_minutes.contains(&first))
    {
        control.change(|period| period.time *= 60);
    }
}

/// `shown` gives the side's clock after each of its moves, in milliseconds.
pub fn for_side(
    game: Game<'_>,
    side: Color,
    common: Option<TimeControl>,
    mut shown: impl Iterator<Item = Option<i64>>,
) -> Option<TimeControl> {
    let has_own_tags = game.known_tag(KnownTag::SideClock).is_some();
    let own = |white, black| has_own_tags.then(|| game.stated(side.fold_wb(white, black)))?;
    let own_control = own("WhiteTimeControl", "BlackTimeControl")
        .or_else(|| own("TimeControlWhite", "TimeControlBlack"));
    let mut control = match own_control {
        Some(value) => time_control::parse(&value)?,
        None => common?,
    };
    let (start, first) = (control.period(0), shown.next().flatten());
    correct_minutes(&mut control, || first);
    // On Lichess the first move is free, so the clock then shows the time given.
    let is_halved = first == Some(start.time / 2) && start.time > 0;
    let never_rises = || {
        let rise = |last: i64, now: i64| (now <= last).then_some(now);
        shown.flatten().try_fold(start.time / 2, rise).is_some()
    };
    let is_tagged_berserk = own("WhiteBerserk", "BlackBerserk")
        .is_some_and(|value| value.eq_ignore_ascii_case("true") || value == "1");
    if is_tagged_berserk || is_halved && never_rises() {
        // At 1+2 the increment is most of the time, and losing it is price enough.
        let keeps_time = first.is_some_and(|first| first > start.time / 2 + 1000);
        control.change(|period| {
            period.time /= if keeps_time { 1 } else { 2 };
            period.increment = 0;
        });
    }
    // Programs disagree on whether this is the clock at the start or at the end.
    let clock = own("WhiteClock", "BlackClock").and_then(|value| commands::time_for(&value, side)?);
    control.raise_start(clock.unwrap_or(0));
    Some(control)
}
