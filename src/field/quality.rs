//! How well a move or a game was played, by the evaluations that its record has. The formulas are Lichess's.

use shakmaty::{ByColor, Color};

use super::{Plies, PlySubject};
use crate::model::{Features, Outcome, named_enum};
use crate::read::evaluation::Evaluation;
use crate::read::{commands, engine};
use crate::replay::Board;
use crate::rules::Variant;

/// What the usual start of chess counts as.
const USUAL_START: Evaluation = Evaluation::Pawns(0.15);
const MOST_CENTIPAWNS: f64 = 1000.0;

named_enum! {
    /// How bad a move is.
    pub enum Judgement {
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

impl Judgement {
    pub const fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub const fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

fn chance(centipawns: f64) -> f64 {
    100.0 / (1.0 + libm::exp(-0.003_682_08 * centipawns))
}

/// An evaluation from one side.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Prospect {
    Centipawns(f64),
    Mates,
    IsMated,
}

impl Prospect {
    /// `last_mover` has given the mate that is 0 moves away.
    pub fn new(evaluation: Evaluation, last_mover: Color, side: Color) -> Self {
        match evaluation {
            Evaluation::Pawns(pawns) => Self::Centipawns(side.fold_wb(100.0, -100.0) * pawns),
            Evaluation::Mate(moves)
                if side == if moves == 0 { last_mover } else { Color::from_white(moves > 0) } =>
            {
                Self::Mates
            }
            Evaluation::Mate(_) => Self::IsMated,
        }
    }

    fn held(self) -> f64 {
        match self {
            Self::Centipawns(own) => own.clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS),
            Self::Mates => MOST_CENTIPAWNS,
            Self::IsMated => -MOST_CENTIPAWNS,
        }
    }

    pub fn win_chance(self) -> f64 {
        chance(self.held())
    }
}

/// The mover's prospects before a move and after it.
#[derive(Debug, Clone, Copy)]
pub struct MoveQuality(Prospect, Prospect);

impl MoveQuality {
    pub fn new(before: Evaluation, after: Evaluation, mover: Color) -> Self {
        Self(Prospect::new(before, !mover, mover), Prospect::new(after, mover, mover))
    }

    pub fn accuracy(self) -> f64 {
        let fall = self.0.win_chance() - self.1.win_chance();
        if fall <= 0.0 {
            100.0
        } else {
            (103.1668 * libm::exp(-0.043_544 * fall) - 2.1669).clamp(0.0, 100.0)
        }
    }

    /// In centipawns.
    pub fn loss(self) -> f64 {
        (self.0.held() - self.1.held()).max(0.0)
    }

    pub fn judgement(self) -> Option<Judgement> {
        use Judgement::{Blunder, Inaccuracy, Mistake};
        use Prospect::{Centipawns, IsMated, Mates};
        // A mate matters less where the game is decided anyway.
        let by_lead = |lead: f64| {
            if lead.round() > 999.0 {
                Inaccuracy
            } else if lead.round() > 700.0 {
                Mistake
            } else {
                Blunder
            }
        };
        match (self.0, self.1) {
            (Centipawns(before), Centipawns(after)) => {
                let fall = chance(before) - chance(after);
                [(15.0, Blunder), (10.0, Mistake), (5.0, Inaccuracy)]
                    .into_iter()
                    .find(|&(least, _)| fall >= least)
                    .map(|(_, own)| own)
            }
            (Centipawns(before), IsMated) => Some(by_lead(-before)),
            (Mates, Centipawns(after)) => Some(by_lead(after)),
            (Mates, IsMated) => Some(Blunder),
            _ => None,
        }
    }
}

/// Of one side, in a game that is evaluated throughout.
#[derive(Debug, Clone, Copy, Default)]
pub struct SideQuality {
    pub accuracy: f64,
    pub mean_loss: f64,
    /// For each `Judgement`.
    pub errors: [u64; 3],
}

type JudgedMove = (Color, MoveQuality);

fn deviation(chances: &[f64]) -> f64 {
    let mean = |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / chances.len() as f64;
    let middle = mean(&mut chances.iter().copied());
    mean(&mut chances.iter().map(|chance| (chance - middle).powi(2))).sqrt()
}

impl Plies<'_> {
    pub fn has_usual_start(&self) -> bool {
        let start = self.subject.judge.replay.start.as_ref();
        start.is_some_and(|start| {
            start.as_chess().is_some() && start.fen() == Board::initial(Variant::Chess).fen()
        })
    }

    /// That of a comment in front of the first move, unless the game has the usual start.
    pub fn start_evaluation(&self) -> Option<Evaluation> {
        if self.has_usual_start() {
            return Some(USUAL_START);
        }
        let game = self.subject.game;
        let comments = game
            .line_from(0)
            .map(|(_, token)| token)
            .take_while(|token| !token.kind.is_move())
            .filter(|token| token.kind.is_comment());
        let all = comments.flat_map(|token| commands::find_all(game.words_of(token)));
        all.filter(|command| command.name == "eval")
            .find_map(|command| self.style().command(command.value, Color::White))
    }

    /// None unless every move has an evaluation. A last move that ends the game needs none.
    pub fn quality(&self) -> ByColor<Option<SideQuality>> {
        let Some((chances, moves)) = self.evaluated_moves() else { return ByColor::default() };
        let width = (moves.len() / 10).clamp(2, 8).min(chances.len());
        let weight = |index: usize| {
            deviation(&chances[(index + 2).saturating_sub(width)..][..width]).clamp(0.5, 12.0)
        };
        ByColor::new_with(|side| {
            let own = || {
                moves
                    .iter()
                    .enumerate()
                    .filter(|(_, (mover, _))| *mover == side)
                    .map(|(index, &(_, quality))| (index, quality))
            };
            let (count, sum) =
                (own().count() as f64, |term: &dyn Fn(usize, MoveQuality) -> f64| {
                    own().map(|(index, quality)| term(index, quality)).sum::<f64>()
                });
            let weighted = sum(&|index, quality| weight(index) * quality.accuracy())
                / sum(&|index, _| weight(index));
            let harmonic = count / sum(&|_, quality| 1.0 / quality.accuracy().max(1.0));
            (count > 0.0).then(|| SideQuality {
                accuracy: (weighted + harmonic) / 2.0,
                mean_loss: sum(&|_, quality| quality.loss()) / count,
                errors: std::array::from_fn(|kind| {
                    own()
                        .filter(|(_, quality)| quality.judgement() == Some(Judgement::ALL[kind]))
                        .count() as u64
                }),
            })
        })
    }

    /// White's chance before the first move that can be judged and after each, and those moves.
    fn evaluated_moves(&self) -> Option<(Vec<f64>, Vec<JudgedMove>)> {
        let (game, judge) = (self.subject.game, self.subject.judge);
        // Most games have no evaluation, and that is seen soonest at the first move.
        let has_figures = |words: &str| {
            words.contains("%eval")
                || !words.trim_start().starts_with('[') && engine::parse(words).is_some()
        };
        let first = judge
            .replay
            .steps
            .first()
            .filter(|_| judge.replay.is_complete && game.features.has(Features::COMMENT))?;
        let mut notes = judge.replay.comments_after(game, first);
        (judge.replay.steps.len() == 1 || notes.any(|token| has_figures(game.words_of(token))))
            .then_some(())?;

        let (mut before, mut chances, mut moves) =
            (self.start_evaluation(), Vec::new(), Vec::new());
        let gap = self.find(|ply| {
            let (Some(after), mover) = (ply.worth(), ply.ply.before.turn()) else {
                return Some(ply.index);
            };
            if let Some(before) = before.replace(after) {
                chances.extend(
                    chances
                        .is_empty()
                        .then(|| Prospect::new(before, !mover, Color::White).win_chance()),
                );
                chances.push(Prospect::new(after, mover, Color::White).win_chance());
                moves.push((mover, MoveQuality::new(before, after, mover)));
            }
            None
        });
        let is_whole = gap.is_none_or(|index| {
            index + 1 == judge.replay.steps.len() && judge.verdict.ending.is_some()
        });
        is_whole.then_some((chances, moves))
    }
}

impl PlySubject<'_> {
    /// In the main line, the evaluation of the position that the move is played in.
    pub fn evaluation_before(&self) -> Option<Evaluation> {
        match self.index.checked_sub(1) {
            _ if self.variation[0] > 0 => None,
            Some(index) => {
                self.evaluation_after(&self.judge.replay.steps[index], !self.ply.before.turn())
            }
            None => self.plies.start_evaluation(),
        }
    }

    /// A last move that draws by the rules needs no evaluation to be judged.
    fn worth(&self) -> Option<Evaluation> {
        let is_last = self.variation[0] == 0 && self.index + 1 == self.judge.replay.steps.len();
        self.evaluation().or((is_last && self.judge.verdict.ruling == Some(Outcome::Draw))
            .then_some(Evaluation::Pawns(0.0)))
    }

    pub fn quality(&self) -> Option<MoveQuality> {
        let after = self.worth()?;
        Some(MoveQuality::new(self.evaluation_before()?, after, self.ply.before.turn()))
    }
}

#[cfg(test)]
mod tests {
    use super::Evaluation::{Mate, Pawns};
    use super::*;

    #[test]
    fn a_move_is_judged_from_the_movers_side() {
        for (before, after, wanted) in [
            (Pawns(0.0), Pawns(-0.54), None),
            (Pawns(0.0), Pawns(-0.55), Some("inaccuracy")),
            (Pawns(0.0), Pawns(-1.11), Some("mistake")),
            (Pawns(0.0), Pawns(-1.69), Some("blunder")),
            (Pawns(30.0), Pawns(7.5), Some("inaccuracy")),
            (Pawns(-7.0), Mate(-3), Some("blunder")),
            (Pawns(-7.01), Mate(-3), Some("mistake")),
            (Pawns(-10.0), Mate(-3), Some("inaccuracy")),
            (Mate(2), Pawns(7.01), Some("mistake")),
            (Mate(2), Mate(-1), Some("blunder")),
            (Mate(1), Mate(0), None),
            (Mate(-9), Mate(-1), None),
        ] {
            let mirrored = |own| match own {
                Pawns(pawns) => Pawns(-pawns),
                Mate(moves) => Mate(-moves),
            };
            for quality in [
                MoveQuality::new(before, after, Color::White),
                MoveQuality::new(mirrored(before), mirrored(after), Color::Black),
            ] {
                assert_eq!(quality.judgement().map(Judgement::name), wanted, "{quality:?}");
            }
        }
    }
}
