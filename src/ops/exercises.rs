//! Picks the moves that make exercises, for `show`.

use std::io::{Result, Write};
use std::sync::Arc;

use super::listener::Conclusion;
use super::run::Run;
use super::selection::by_unit;
use super::{Condition, Output};
use crate::field::{Cost, Judgement, PlayerQuery, Plies, PlySubject};
use crate::model::message::{Count, Misuse, Noun, OverLimit, Remark};
use crate::model::{Omission, ensure};
use crate::render::show::ShowJob;
use crate::render::show::exercises::{Exercise, ExerciseSheet};
use crate::run::{Job, Outlet, Record};
use crate::select::{Expression, Scope};

const MAX_EXERCISES: usize = 10_000;

struct ExerciseJob<'a> {
    composer: &'a ShowJob,
    /// Without any, mistakes and blunders are taken.
    move_tests: Vec<Expression>,
    player: Option<Arc<PlayerQuery>>,
}

impl Job for ExerciseJob<'_> {
    /// For each game, its chosen moves. One without a better line makes no exercise.
    type Output = Vec<Vec<Option<Exercise>>>;

    fn record(&self, record: &mut Record<'_>, out: &mut Outlet<'_, Self::Output>) {
        let (subject, mut own, mut found) = (record.subject(Cost::Replay), Vec::new(), 0);
        let side = self.player.as_ref().map(|player| player.side(&subject));
        let is_wanted = |ply: &PlySubject<'_>| match self.move_tests.is_empty() {
            true => {
                ply.quality().and_then(|quality| quality.judgement()) >= Some(Judgement::Mistake)
                    && !ply.is_praised()
            }
            false => self.move_tests.iter().all(|test| test.holds(Scope::of_move(ply))),
        };
        Plies::new(&subject).find(|ply| {
            if side.is_none_or(|side| side == Some(ply.ply.before.turn())) && is_wanted(ply) {
                let exercise = self.composer.exercise(ply);
                found += usize::from(exercise.is_some());
                own.push(exercise);
            }
            (found > MAX_EXERCISES).then_some(())
        });
        if found == 0 {
            record.leave_out(Omission::NotSelected);
        }
        out.push(own);
    }
}

pub fn write(
    run: &mut Run<'_>,
    composer: &ShowJob,
    conditions: Vec<Condition>,
    is_page: bool,
    output: Output,
) -> Result<Conclusion> {
    let (of_game, move_tests) = by_unit(conditions);
    run.select(of_game);
    let job = ExerciseJob { composer, move_tests, player: run.definitions.player.clone() };
    let (mut destination, mut exercises, mut games) = (run.open(output)?, Vec::new(), 0);
    let mut chosen = 0;
    run.each_part(&job, |part| {
        games += part.output.iter().filter(|own| own.iter().any(Option::is_some)).count() as u64;
        exercises.extend(part.output.drain(..).flatten().inspect(|_| chosen += 1).flatten());
        ensure(exercises.len() <= MAX_EXERCISES, OverLimit::Exercises { most: MAX_EXERCISES })
    })?;
    ensure(run.games() > 0, Misuse::NothingToShow)?;
    ensure(chosen > 0, Misuse::NoMistakes)?;
    ensure(!exercises.is_empty(), Misuse::NoExercises)?;
    let sheet = ExerciseSheet { locale: composer.locale, exercises: &exercises };
    if is_page {
        writeln!(destination, "{sheet}")?
    } else {
        destination.write_all(sheet.text().as_bytes())?
    }
    run.commit([destination])?;
    if chosen > exercises.len() {
        run.listener.warn(Remark::WithoutAnswers { moves: chosen - exercises.len() });
    }
    Ok(Conclusion::new(
        games,
        [Remark::Exercises { exercises: exercises.len(), games: Count(games, Noun::Game) }],
    ))
}
