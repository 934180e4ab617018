//! The sequential probability ratio test in normalised Elo, after Van den Bergh's "Comments on normalized Elo".

use serde::Serialize;

use super::match_elo::{moments, normalised_scale, scores};
use crate::model::named_enum;

/// Tests whether a player is stronger by `elo1` rather than by `elo0`, in normalised Elo.
///
/// ```
/// let mut sprt = scoresheet::Sprt::new(0.0, 5.0);
/// sprt.beta = 0.1;
/// assert_eq!(sprt.alpha, 0.05);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sprt {
    /// The difference under the null hypothesis, from −200.
    pub elo0: f64,
    /// A greater difference, up to 200.
    pub elo1: f64,
    /// The chance to accept `elo1` wrongly.
    pub alpha: f64,
    /// The chance to accept `elo0` wrongly.
    pub beta: f64,
}

named_enum! {
    pub enum Verdict {
        H0 = "h0",
        H1 = "h1",
        Undecided = "undecided",
    }
}

#[derive(Debug, Serialize)]
pub struct SprtResult {
    pub llr: f64,
    pub bounds: [f64; 2],
    #[serde(serialize_with = "by_name")]
    pub verdict: Verdict,
}

fn by_name<S: serde::Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.name())
}

impl Sprt {
    /// With both chances of error at 5%.
    ///
    /// ```
    /// assert_eq!(scoresheet::Sprt::new(-3.0, 1.0).elo1, 1.0);
    /// ```
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    pub(crate) fn is_sound(self) -> bool {
        let Self { elo0, elo1, alpha, beta } = self;
        -200.0 <= elo0
            && elo0 < elo1
            && elo1 <= 200.0
            && alpha > 0.0
            && beta > 0.0
            && alpha + beta < 1.0
    }

    /// `counts` says how often each score was made, in single games or in pairs.
    pub(super) fn test(self, counts: &[u64]) -> SprtResult {
        let llr = if counts.iter().all(|&count| count == 0) { 0.0 } else { self.llr(counts) };
        let bounds = [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln);
        let verdict = match () {
            () if llr >= bounds[1] => Verdict::H1,
            () if llr <= bounds[0] => Verdict::H0,
            () => Verdict::Undecided,
        };
        SprtResult { llr, bounds, verdict }
    }

    fn llr(self, counts: &[u64]) -> f64 {
        // A score that was never made must stay possible. fastchess and fishtest use the same weight.
        let weights: Vec<_> = counts.iter().map(|&count| (count as f64).max(1e-3)).collect();
        let total: f64 = weights.iter().sum();
        let shares: Vec<_> = weights.iter().map(|weight| weight / total).collect();
        let log_likelihood = |elo: f64| {
            let chances = likeliest(&shares, elo / normalised_scale(counts));
            weights.iter().zip(chances).map(|(weight, chance)| weight * chance.ln()).sum::<f64>()
        };
        log_likelihood(self.elo1) - log_likelihood(self.elo0)
    }
}

/// The distribution that best explains `shares`, of those whose mean is `lead` deviations above a half.
fn likeliest(shares: &[f64], lead: f64) -> Vec<f64> {
    let mut chances = vec![1.0 / shares.len() as f64; shares.len()];
    for _ in 0..20 {
        // The constraint, made linear at the present distribution.
        let (mean, variance) = moments(&chances);
        let slope = |score: f64| {
            score - 0.5 - lead * (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt())
        };
        let slopes: Vec<_> = scores(shares.len()).map(slope).collect();
        let tilted = |tilt: f64| {
            shares.iter().zip(&slopes).map(move |(share, slope)| share / (1.0 + tilt * slope))
        };
        let (least, most) = slopes
            .iter()
            .fold((0.0, 0.0), |(least, most), &slope| (slope.min(least), slope.max(most)));
        if least == 0.0 || most == 0.0 {
            break;
        }
        let (mut low, mut high) = (-1.0 / most, -1.0 / least);
        for _ in 0..64 {
            let middle = f64::midpoint(low, high);
            let excess: f64 =
                tilted(middle).zip(&slopes).map(|(chance, slope)| chance * slope).sum();
            *(if excess > 0.0 { &mut low } else { &mut high }) = middle;
        }
        chances = tilted(f64::midpoint(low, high)).collect();
    }
    chances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_is_the_one_that_fastchess_prints() {
        let result = Sprt::new(0.0, 5.0).test(&[26, 1, 24, 4, 5]);
        assert_eq!(((100.0 * result.llr).round(), result.verdict), (-56.0, Verdict::Undecided));
        assert_eq!(result.bounds.map(|bound| (100.0 * bound).round()), [-294.0, 294.0]);
    }

    #[test]
    fn one_sided_results_are_decided_and_none_are_not() {
        let verdict = |counts: &[u64]| Sprt::new(0.0, 10.0).test(counts).verdict;
        assert_eq!(verdict(&[0, 0, 0, 0, 500]), Verdict::H1);
        assert_eq!(verdict(&[500, 0, 0]), Verdict::H0);
        assert_eq!(verdict(&[0, 0, 0, 0, 2]), Verdict::Undecided);
        assert_eq!(verdict(&[0, 0, 0]), Verdict::Undecided);
    }
}
