//! A sheet of positions in which a better move was missed, with the answers at the end.

use askama::Template;

use super::compose::{ShowJob, heading};
use super::{Diagram, GameView};
use crate::field::PlySubject;
use crate::model::message::Label;
use crate::model::{Locale, Words};
use crate::replay::{Board, Ply, Step, Turn};
use crate::write::{self, Lines};

/// An answer gives so much of the better line.
const ANSWER_PLIES: usize = 5;

pub struct Exercise {
    /// Of the position alone.
    view: GameView,
    letters: String,
    is_flipped: bool,
    task: String,
    answer: String,
    source: String,
}

impl ShowJob {
    /// None unless a variation gives a better move.
    pub fn exercise(&self, wrong: &PlySubject<'_>) -> Option<Exercise> {
        let (board, turn) = (wrong.ply.before, wrong.ply.turn);
        wrong.better_line().next()?;
        let game = heading(&wrong.plies.subject, self.locale);
        let sign =
            wrong.quality().and_then(|quality| quality.judgement()).map_or("", |own| own.sign());
        let played = self.numbered(board, turn, [wrong.ply.step].into_iter()) + sign;
        let place = [&*game.players, &game.facts]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(", ");
        let task = Label::ToMove { side: board.turn() }.say(self.locale);
        Some(Exercise {
            letters: self.view(board).text(),
            is_flipped: board.turn().is_black(),
            answer: self.numbered(board, turn, wrong.better_line().take(ANSWER_PLIES)),
            source: Label::Played { played, game: place }.say(self.locale),
            view: GameView {
                players: task.clone(),
                face: Some(self.view(board).face()),
                nodes: vec![self.node(None, board)],
                ..game
            },
            task,
        })
    }

    fn numbered(&self, start: &Board, mut turn: Turn, steps: impl Iterator<Item = Step>) -> String {
        let (mut text, mut before) = (String::new(), start.clone());
        for step in steps {
            let (after, gap) = (before.after(step.played), if text.is_empty() { "" } else { " " });
            text += &match turn.is_second() {
                false => format!("{gap}{}. ", turn.number()),
                true if text.is_empty() => format!("{}... ", turn.number()),
                true => gap.to_owned(),
            };
            write::spell(
                Ply { before: &before, step, after: &after, turn },
                &self.options,
                &mut text,
            );
            (before, turn) = (after, turn.after(1));
        }
        text
    }
}

impl Exercise {
    fn diagram(&self) -> Option<Diagram<'_>> {
        let mut diagram = Diagram::new(&self.view, 0, self.is_flipped)?;
        diagram.has_shapes = false;
        Some(diagram)
    }
}

#[derive(Template)]
#[template(path = "exercises.html")]
pub struct ExerciseSheet<'a> {
    pub locale: Locale,
    pub exercises: &'a [Exercise],
}

impl ExerciseSheet<'_> {
    pub fn text(&self) -> String {
        let mut out = String::new();
        for (exercise, number) in self.exercises.iter().zip(1..) {
            out += &format!("{number}. {}\n\n", exercise.task);
            exercise.letters.lines().for_each(|line| out.extend(["    ", line, "\n"]));
            out.push('\n');
        }
        out += &format!("{}\n\n", Label::Answers.said(self.locale));
        for (exercise, number) in self.exercises.iter().zip(1..) {
            let mut lines = Lines::new(&mut out, 79);
            format!("{number}) {}. {}", exercise.answer, exercise.source)
                .split(' ')
                .for_each(|word| lines.word().push_str(word));
            lines.end_line();
        }
        out
    }
}
