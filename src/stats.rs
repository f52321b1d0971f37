//! Means with intervals, and paired differences.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The 97.5% point of the normal distribution.
pub(crate) const Z_975: f64 = 1.959_964;

/// A mean and its 95% confidence interval.
///
/// ```
/// use weightsmith::{Parameter, Space, Tuner, objective};
///
/// let space = Space::new([Parameter::new("x", 0.0, 1.0)])?;
/// let dice = objective(space, |weights, seed| weights[0] + (seed % 6) as f64);
/// let score = Tuner::new().generations(5).run(&dice)?.held_out;
/// let [low, high] = score.ci95.expect("many games were played");
/// assert!(low < score.mean && score.mean < high);
/// # Ok::<(), weightsmith::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples.
    pub mean: f64,
    /// The interval's two ends. It is longer on the side to which scores are skewed. One sample
    /// gives none.
    pub ci95: Option<[f64; 2]>,
}

impl Estimate {
    /// The estimate from one or more independent samples.
    pub(crate) fn of(samples: &[f64]) -> Self {
        let (mean, count) = (mean(samples), samples.len());
        if count < 2 {
            return Self { mean, ci95: None };
        }
        // Rounding in their sum must not pass for luck.
        if samples.iter().all(|&sample| sample == samples[0]) {
            return Self::exactly(samples[0]);
        }
        Self::around(mean, t_975(count - 1) * (variance(samples) / count as f64).sqrt())
    }

    /// Like [`Self::of`], for samples that may be none.
    pub(crate) fn of_any(samples: &[f64]) -> Option<Self> {
        (!samples.is_empty()).then(|| Self::of(samples))
    }

    /// The estimate from games' scores, which may be none, and are often skewed.
    ///
    /// A sample that missed the long tail has both a low mean and a low spread, so Student's
    /// interval is too short on that side. Johnson (1978) lengthens it in proportion to the
    /// skewness. A small sample shows too little of that, so the factor is fitted on
    /// `benches/coverage.rs`.
    pub(crate) fn of_games(samples: &[f64]) -> Option<Self> {
        /// The skewness that small normal samples often show by luck.
        const UNREMARKABLE: f64 = 0.4;
        const FACTOR: f64 = 13.0;
        let mut estimate = Self::of_any(samples)?;
        if let Some([low, high]) = &mut estimate.ci95 {
            let (count, skewness) = (samples.len() as f64, skewness(samples));
            let error = (variance(samples) / count).sqrt();
            let excess = (skewness.abs() - UNREMARKABLE).max(0.0);
            let extra = error * FACTOR * excess / (count * count.sqrt()).sqrt();
            if skewness > 0.0 { *high += extra } else { *low -= extra }
        }
        Some(estimate)
    }

    /// A quantity that is known with no doubt.
    pub(crate) fn exactly(value: f64) -> Self {
        Self::around(value, 0.0)
    }

    /// The same, where samples are known not to vary, so that a single one leaves no doubt.
    pub(crate) fn without_luck(self) -> Self {
        Self { ci95: self.ci95.or(Some([self.mean; 2])), ..self }
    }

    /// The estimate from results between 0 and 1, each with its count, by Wilson's interval. Unlike
    /// Student's, it stays honest near a clean sweep.
    pub(crate) fn of_results(results: impl Iterator<Item = (f64, f64)>) -> Self {
        let sums = |[count, sum, squares]: [f64; 3], (x, times): (f64, f64)| {
            [count + times, sum + times * x, squares + times * x * x]
        };
        let [count, sum, squares] = results.fold([0.0; 3], sums);
        // Half a loss and half a win are added, so that a few equal results are no certainty.
        let (mean, centre) = (sum / count, (sum + 0.5) / (count + 1.0));
        let variance = (squares + 0.5) / (count + 1.0) - centre * centre;
        // As many coin tosses as would tell as much as these results.
        let pull = Z_975 * Z_975 / (count * centre * (1.0 - centre) / variance);
        let reach = (pull * (mean * (1.0 - mean) + pull / 4.0)).sqrt();
        let end = |reach: f64| ((mean + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0);
        Self { mean, ci95: Some([end(-reach), end(reach)]) }
    }

    /// The estimate of the quantity less this `amount`.
    pub(crate) fn minus(self, amount: f64) -> Self {
        Self { mean: self.mean - amount, ci95: self.ci95.map(|ends| ends.map(|end| end - amount)) }
    }

    pub(crate) fn around(mean: f64, margin: f64) -> Self {
        Self { mean, ci95: Some([mean - margin, mean + margin]) }
    }

    /// The estimate of `a − b` from two or more unrelated samples of each, by Welch's rule.
    pub(crate) fn of_unpaired_difference(a: &[f64], b: &[f64]) -> Self {
        let shares = [a, b]
            .map(|sample| (variance(sample) / sample.len() as f64, sample.len() as f64 - 1.0));
        let total = shares[0].0 + shares[1].0;
        let inverse: f64 =
            shares.iter().map(|(share, free)| share / total * share / total / free).sum();
        Self::around(mean(a) - mean(b), t_975(((1.0 / inverse) as usize).max(1)) * total.sqrt())
    }

    /// The estimate of this many times the quantity.
    pub(crate) fn times(self, factor: f64) -> Self {
        let ends = self.ci95.map(|ends| ends.map(|end| end * factor));
        Self { mean: self.mean * factor, ci95: ends.map(|[a, b]| [a.min(b), a.max(b)]) }
    }

    /// The estimate of `a − b`, where samples at one index share a seed.
    pub(crate) fn of_difference(a: &[f64], b: &[f64]) -> Self {
        Self::of(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
    }

    /// Whether the whole interval is on the side of zero that `sign` points to.
    pub(crate) fn is_clearly(&self, sign: f64) -> bool {
        self.exceeds(sign, 0.0)
    }

    /// Whether the whole interval is further than `margin` from zero, on that side.
    pub(crate) fn exceeds(&self, sign: f64, margin: f64) -> bool {
        self.ci95.is_some_and(|ends| ends.iter().all(|end| end * sign > margin))
    }

    /// As it is shown, with a plus sign if it is above 0.
    pub(crate) fn signed(&self) -> String {
        format!("{}{self}", if self.mean > 0.0 { "+" } else { "" })
    }

    /// Half the interval's width.
    pub(crate) fn margin(&self) -> Option<f64> {
        self.ci95.map(|[low, high]| (high - low) / 2.0)
    }

    /// Whether "mean ± margin" would misstate the interval, or the side of zero that it is on.
    fn is_lopsided(&self, margin: f64) -> bool {
        let Some([low, high]) = self.ci95 else { return false };
        let (below, above) = (self.mean - low, high - self.mean);
        let has_zero = (low..=high).contains(&0.0);
        below.max(above) > 2.0 * below.min(above) || has_zero != (self.mean.abs() <= margin)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Two digits of the margin are all that the samples can tell.
        let decimals = |size: f64, digits: f64| {
            if size == 0.0 {
                0
            } else {
                (digits - libm::log10(size)).ceil().clamp(0.0, 9.0) as usize
            }
        };
        match self.ci95.zip(self.margin()) {
            Some(([low, high], margin)) if margin > 1e-9 => {
                let (mean, places) = (self.mean, decimals(margin, 1.0));
                if self.is_lopsided(margin) {
                    write!(f, "{mean:.places$} ({low:.places$} to {high:.places$})")
                } else {
                    write!(f, "{mean:.places$} ± {margin:.places$}")
                }
            }
            Some(_) if (f64::MIN_POSITIVE..1e-6).contains(&self.mean.abs()) => {
                write!(f, "{:.3e} ± 0", self.mean)
            }
            Some(_) => write!(f, "{:.*} ± 0", decimals(self.mean.abs(), 3.0), self.mean),
            None => write!(f, "{:.*}", decimals(self.mean.abs(), 3.0), self.mean),
        }
    }
}

pub(crate) fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

/// The unbiased variance of two or more samples.
pub(crate) fn variance(samples: &[f64]) -> f64 {
    let mean = mean(samples);
    samples.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (samples.len() - 1) as f64
}

/// The mean cube of the standardised samples. It is above 0 where the long tail is the upper one.
pub(crate) fn skewness(samples: &[f64]) -> f64 {
    mean(&standardised(samples).iter().map(|z| z * z * z).collect::<Vec<_>>())
}

/// The middle sample, or the higher of the two in the middle.
pub(crate) fn median(samples: &[f64]) -> f64 {
    *samples.to_vec().select_nth_unstable_by(samples.len() / 2, f64::total_cmp).1
}

/// The standard deviation that normal samples with this median absolute deviation would have.
pub(crate) fn robust_spread(samples: &[f64]) -> f64 {
    let centre = median(samples);
    1.4826 * median(&samples.iter().map(|x| (x - centre).abs()).collect::<Vec<_>>())
}

/// The largest distance of any of the `values` from 0.
pub(crate) fn largest_size(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

/// The samples moved to a mean of 0 and a mean square of 1. Equal ones all become 0.
pub(crate) fn standardised(samples: &[f64]) -> Vec<f64> {
    let mean = mean(samples);
    let squares: f64 = samples.iter().map(|x| (x - mean) * (x - mean)).sum();
    let spread = (squares / samples.len() as f64).sqrt();
    let is_flat = samples.iter().all(|&x| x == samples[0]) || spread == 0.0;
    samples.iter().map(|x| if is_flat { 0.0 } else { (x - mean) / spread }).collect()
}

/// The score that one Elo is worth between near equals.
pub(crate) const ELO: f64 = std::f64::consts::LN_10 / 1600.0;

/// The expected score of a player who is this many Elo ahead.
pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp10(-elo / 400.0))
}

/// The Elo difference at which `score`, between 0 and 1, is the expected score. A clean sweep has
/// none, so the score is kept a `margin` from either end.
pub(crate) fn elo(score: f64, margin: f64) -> f64 {
    let score = score.clamp(margin, 1.0 - margin);
    400.0 * libm::log10(score / (1.0 - score))
}

/// The 97.5% point of Student's t. It uses no function that differs between machines, because
/// races branch on it.
pub(crate) fn t_975(freedom: usize) -> f64 {
    const SMALL: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
    // The Cornish-Fisher series in 1 / freedom (Abramowitz and Stegun 26.7.5).
    const SERIES: [f64; 5] = [Z_975, 2.372_271, 2.822_499, 2.555_850, 1.589_534];
    match SMALL.get(freedom - 1) {
        Some(&exact) => exact,
        None => SERIES.iter().rev().fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_tables() {
        for (freedom, table) in [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (120, 1.980)] {
            assert!((t_975(freedom) - table).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn an_estimate_shows_the_digits_that_its_interval_supports() {
        assert_eq!(Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]).to_string(), "3.0 ± 2.0");
        assert_eq!(Estimate::of(&[5000.0, 5100.0, 5200.0]).to_string(), "5100 ± 248");
        assert_eq!(Estimate::of(&[7.0]).ci95, None);
    }

    #[test]
    fn skewed_scores_lengthen_the_interval_on_their_side_alone() {
        let mut scores = vec![1.0; 23];
        scores.extend([3.0, 30.0]);
        let [low, high] = Estimate::of(&scores).ci95.unwrap();
        let skewed = Estimate::of_games(&scores).unwrap();
        assert!(skewed.ci95.is_some_and(|ends| ends[0] == low && ends[1] > high));
        assert_eq!(skewed.to_string(), "2.2 (-0.2 to 10.4)");
        let even = [1.0, 2.0, 3.0, 4.0, 5.0];
        assert_eq!(Estimate::of_games(&even), Some(Estimate::of(&even)));
    }

    #[test]
    fn welchs_interval_has_the_freedom_of_the_noisier_side() {
        let gap = Estimate::of_unpaired_difference(&[1.0, 2.0, 3.0, 4.0, 5.0], &[1.0; 9]);
        assert_eq!(gap.to_string(), "2.0 ± 2.0");
    }

    #[test]
    fn pairing_cancels_shared_luck() {
        let difference = Estimate::of_difference(&[11.0, 101.0, 1001.0], &[10.0, 100.0, 1000.0]);
        assert_eq!(difference.ci95, Some([1.0, 1.0]));
    }
}
