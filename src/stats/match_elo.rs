//! How much stronger one of two players is, from their pairs of games.

use std::collections::HashMap;

use serde::Serialize;

use super::event::{Encounter, Tournament};

/// Standard errors that hold 95% of a normal distribution.
const REACH: f64 = 1.96;

/// A figure is missing where the games do not bound it.
#[derive(Debug, Serialize)]
pub struct MatchElo<'a> {
    pub player: &'a str,
    /// How often the player scored 0, ½, 1, 1½ and 2.
    pub pairs: [u64; 5],
    /// Games that are in no pair of two played games.
    pub unpaired: u64,
    pub elo: Option<f64>,
    pub margin: Option<f64>,
    pub los: Option<f64>,
}

impl<'a> MatchElo<'a> {
    pub fn from_event(event: &'a Tournament, player: usize) -> Self {
        let games: Vec<_> = event.meetings.iter().filter(|meeting| !meeting.is_bye()).collect();
        let score = |game: &Encounter| {
            game.play.score(game.side_of(player)).filter(|_| !game.play.is_forfeit)
        };
        let mut pairs = [0; 5];
        for (one, other) in paired(&games) {
            if let Some((one, other)) = score(one).zip(score(other)) {
                pairs[(one + other) as usize] += 1;
            }
        }
        let unpaired = games.len() as u64 - 2 * pairs.iter().sum::<u64>();
        let [elo, margin, los] = figures(pairs);
        Self { player: &event.names[player], pairs, unpaired, elo, margin, los }
    }
}

/// Games that were played side by side are written as they end, but a pair shares its round.
fn paired<'a>(games: &[&'a Encounter]) -> Vec<(&'a Encounter, &'a Encounter)> {
    let mut rounds = HashMap::<&str, Vec<&Encounter>>::new();
    games.iter().for_each(|game| rounds.entry(&game.play.round).or_default().push(game));
    let twos = rounds.values().filter(|round| round.len() == 2).count();
    let runs = match 4 * twos > games.len() {
        true => rounds.into_values().collect(),
        false => vec![games.to_vec()],
    };
    runs.iter().flat_map(|run| run.chunks_exact(2)).map(|pair| (pair[0], pair[1])).collect()
}

fn figures(pairs: [u64; 5]) -> [Option<f64>; 3] {
    let total = pairs.iter().sum::<u64>() as f64;
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        let terms = pairs
            .iter()
            .zip(0..)
            .map(|(&count, halves)| count as f64 * value(f64::from(halves) / 4.0));
        terms.sum::<f64>() / total
    };
    let mean = mean_of(&|score| score);
    let error = (mean_of(&|score| (score - mean).powi(2)) / total).sqrt();
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    // Pairs that all end alike say nothing of the spread.
    let error = if error > 0.0 { error } else { f64::NAN };
    let margin = (elo(mean + REACH * error) - elo(mean - REACH * error)) / 2.0;
    let los = (1.0 + libm::erf((mean - 0.5) / error / std::f64::consts::SQRT_2)) / 2.0;
    [elo(mean), margin, los].map(|figure| figure.is_finite().then_some(figure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_comes_with_its_margin_where_the_pairs_bound_it() {
        let rounded = |pairs| figures(pairs).map(|figure| Some((100.0 * figure?).round() / 100.0));
        assert_eq!(rounded([0, 6, 32, 12, 0]), [Some(20.87), Some(28.47), Some(0.93)]);
        assert_eq!(rounded([0, 0, 9, 0, 0]), [Some(0.0), None, None]);
        assert_eq!(rounded([0, 0, 0, 0, 3]), [None; 3]);
        assert_eq!(rounded([0; 5]), [None; 3]);
    }
}
