//! How much stronger one of two players is.

use serde::Serialize;

use super::event::Tournament;
use super::sprt::{Sprt, SprtResult, Verdict};
use super::{ELO_SCALE, REACH, pairs};

/// A figure is missing where the games do not bound it.
#[derive(Debug, Serialize)]
pub struct MatchElo<'a> {
    pub player: &'a str,
    /// How often the player scored 0, ½, 1, 1½ and 2.
    pub pairs: [u64; 5],
    /// Games that are in no pair of two played games.
    pub unpaired: u64,
    #[serde(flatten)]
    pub estimate: Estimate,
    #[serde(flatten)]
    pub sprt: Option<SprtResult>,
    /// Whether the test would pass only for the games that it leaves out or counts again.
    #[serde(skip)]
    pub is_withheld: bool,
}

#[derive(Debug, Serialize)]
pub struct Estimate {
    pub elo: Option<f64>,
    pub margin: Option<f64>,
    pub los: Option<f64>,
    pub nelo: Option<f64>,
    pub nelo_margin: Option<f64>,
}

impl<'a> MatchElo<'a> {
    pub fn new(event: &'a Tournament, player: usize, sprt: Option<Sprt>) -> Self {
        let games: Vec<_> = event.meetings.iter().filter(|meeting| !meeting.is_bye()).collect();
        let score = |place: usize| {
            let game = games[place];
            game.play
                .score(game.side_of(player))
                .filter(|_| game.is_played())
                .map(|halves| halves as usize)
        };
        let (mut pairs, mut singles) = ([0; 5], [0; 3]);
        let both = pairs::pairs(&games)
            .into_iter()
            .filter_map(|[one, other]| Some(score(one)? + score(other)?));
        both.for_each(|halves| pairs[halves] += 1);
        (0..games.len()).filter_map(score).for_each(|halves| singles[halves] += 1);
        let (played, paired) = (singles.iter().sum::<u64>(), 2 * pairs.iter().sum::<u64>());
        // So few have met by chance.
        if 4 * paired < played {
            pairs = [0; 5];
        }
        let counts = if pairs == [0; 5] { &singles[..] } else { &pairs[..] };
        let mut test = sprt.map(|sprt| sprt.test(counts));
        let is_withheld = sprt.zip(test.as_ref()).is_some_and(|(sprt, test)| {
            let distinct = 1.0 - event.repeated as f64 / games.len() as f64;
            test.verdict == Verdict::H1
                && (test.llr * distinct < test.bounds[1]
                    || paired < played && sprt.test(&singles).llr <= 0.0)
        });
        test.iter_mut().filter(|_| is_withheld).for_each(|test| test.verdict = Verdict::Undecided);
        Self {
            player: &event.names[player],
            pairs,
            unpaired: games.len() as u64 - 2 * pairs.iter().sum::<u64>(),
            estimate: Estimate::new(counts),
            sprt: test,
            is_withheld,
        }
    }

    pub fn has_pairs(&self) -> bool {
        self.pairs != [0; 5]
    }
}

/// The mean and the variance of scores that go from 0 to 1 in equal steps.
pub fn moments(shares: &[f64]) -> (f64, f64) {
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        scores(shares.len()).zip(shares).map(|(score, share)| share * value(score)).sum::<f64>()
    };
    let mean = mean_of(&|score| score);
    (mean, mean_of(&|score| (score - mean).powi(2)))
}

pub fn scores(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| step as f64 / (count - 1) as f64)
}

/// The normalised Elo of a lead of one standard deviation, in single games or in pairs.
pub fn normalised_scale(counts: &[u64]) -> f64 {
    2.0 * ELO_SCALE / ((counts.len() / 2) as f64).sqrt()
}

impl Estimate {
    /// From how often each score was made, in single games or in pairs.
    fn new(counts: &[u64]) -> Self {
        let total = counts.iter().sum::<u64>() as f64;
        let (mean, variance) =
            moments(&counts.iter().map(|&count| count as f64 / total).collect::<Vec<_>>());
        // Results that are all alike say nothing of the spread.
        let deviation = if variance > 0.0 { variance.sqrt() } else { f64::NAN };
        let error = deviation / total.sqrt();
        let elo = |score: f64| ELO_SCALE * (score / (1.0 - score)).ln();
        let finite = |figure: f64| figure.is_finite().then_some(figure);
        Self {
            elo: finite(elo(mean)),
            margin: finite((elo(mean + REACH * error) - elo(mean - REACH * error)) / 2.0),
            los: finite((1.0 + libm::erf((mean - 0.5) / error / std::f64::consts::SQRT_2)) / 2.0),
            nelo: finite((mean - 0.5) / deviation * normalised_scale(counts)),
            nelo_margin: finite(REACH * error / deviation * normalised_scale(counts)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(counts: &[u64]) -> [Option<f64>; 5] {
        let Estimate { elo, margin, los, nelo, nelo_margin } = Estimate::new(counts);
        [elo, margin, los, nelo, nelo_margin].map(|figure| Some((100.0 * figure?).round() / 100.0))
    }

    #[test]
    fn elo_comes_with_its_margin_where_the_results_bound_it() {
        assert_eq!(rounded(&[0, 6, 32, 12, 0])[..3], [20.87, 28.47, 0.93].map(Some));
        assert_eq!(rounded(&[26, 1, 24, 4, 5]), [-117.16, 65.61, 0.0, -121.5, 62.16].map(Some));
        assert_eq!(rounded(&[0, 0, 9, 0, 0]), [Some(0.0), None, None, None, None]);
        assert_eq!(rounded(&[0, 0, 0, 0, 3]), [None; 5]);
        assert_eq!(rounded(&[0; 3]), [None; 5]);
    }

    #[test]
    fn single_games_have_their_own_scale() {
        // A mean of 0.75 is one deviation above a half.
        assert_eq!(rounded(&[0, 50, 50])[3..], [347.44, 68.1].map(Some));
    }
}
