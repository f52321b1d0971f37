//! The sequential probability ratio test, which ends a match once the answer is clear.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::tally::{PAIR_SCORES, Tally};
use crate::error::{Error, Result, refuse};
use crate::limits;
use crate::stats::expected_score;

/// A test of whether the first player leads by `elo0` or by `elo1` in logistic Elo, wrong at most
/// about 5% of the time at each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The log-likelihood ratio so far.
    pub(crate) llr: f64,
    pub(crate) verdict: Decision,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decision {
    Undecided,
    H0,
    H1,
}

impl Sprt {
    /// Wald's bound on the log-likelihood ratio: ln(0.95 / 0.05).
    pub(crate) const BOUND: f64 = 2.944_438_979_166_44;

    /// The test after these results: the generalised ratio, in which each hypothesis takes the
    /// likeliest chances of a pair's five scores that have its mean.
    pub(super) fn after(self, tally: &Tally) -> Self {
        let [low, high] = [self.elo0, self.elo1].map(|elo| likeliest(tally, expected_score(elo)));
        let terms = (0..low.len()).map(|at| tally.pairs[at] as f64 * libm::log(high[at] / low[at]));
        let llr = terms.sum();
        let verdict = match llr {
            Self::BOUND.. => Decision::H1,
            _ if llr <= -Self::BOUND => Decision::H0,
            _ => Decision::Undecided,
        };
        Self { llr, verdict, ..self }
    }
}

/// The chances of each score that make `tally` likeliest, among those with this `mean`. By
/// Lagrange, each is its share of the pairs over 1 + λ (score − mean).
fn likeliest(tally: &Tally, mean: f64) -> [f64; 5] {
    // A score that has not come up keeps a little room, so that any mean can be met.
    let counts = tally.pairs.map(|count| (count as f64).max(1e-3));
    let (total, gaps) = (counts.iter().sum::<f64>(), PAIR_SCORES.map(|score| score - mean));
    let chances = |lambda: f64| -> [f64; 5] {
        std::array::from_fn(|at| counts[at] / total / (1.0 + lambda * gaps[at]))
    };
    let (mut low, mut high) = (-1.0 / gaps[4], -1.0 / gaps[0]);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        let excess: f64 = chances(middle).iter().zip(gaps).map(|(chance, gap)| chance * gap).sum();
        if excess > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    chances(f64::midpoint(low, high))
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split([',', ';', ':', ' ', '[', ']']).filter(|word| !word.is_empty());
        let Ok(&[elo0, elo1]) = words.map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref()
        else {
            refuse!("expected two Elo differences, such as 0,20");
        };
        limits::within("ELO0", elo0, -1000.0..=1000.0)?;
        limits::within("ELO1", elo1, -1000.0..=1000.0)?;
        if elo0 >= elo1 {
            refuse!("ELO0 ({elo0}) must be below ELO1 ({elo1})");
        }
        Ok(Self { elo0, elo1, llr: 0.0, verdict: Decision::Undecided })
    }
}

#[cfg(test)]
mod tests {
    use super::super::tally::simulated_pair;
    use super::*;

    #[test]
    fn each_error_comes_about_one_time_in_twenty() {
        let mut stream = crate::seed::stream(2);
        let cases = |gap: f64| [(gap, 0.0, Decision::H1), (gap, gap, Decision::H0)];
        for (gap, truth, wrong) in [40.0, 100.0].into_iter().flat_map(cases) {
            let test: Sprt = format!("0,{gap}").parse().unwrap();
            let mut run = || {
                let mut tally = Tally::default();
                loop {
                    tally.add(simulated_pair(expected_score(truth), &mut stream));
                    match test.after(&tally).verdict {
                        Decision::Undecided => {}
                        verdict => return verdict,
                    }
                }
            };
            let errors = (0..1000).filter(|_| run() == wrong).count();
            assert!((20..=62).contains(&errors), "{gap} {truth}: {errors}");
        }
    }

    #[test]
    fn with_only_sweeps_the_ratio_is_the_binomials() {
        let tally = Tally { wins: 60, draws: 0, losses: 20, pairs: [10, 0, 0, 0, 30] };
        let llr = "0,100".parse::<Sprt>().unwrap().after(&tally).llr;
        let chance = expected_score(100.0);
        let known = 30.0 * libm::log(2.0 * chance) + 10.0 * libm::log(2.0 * (1.0 - chance));
        assert!((llr - known).abs() < 0.01, "{llr} {known}");
    }

    #[test]
    fn bounds_must_be_two_numbers_in_order() {
        assert_eq!("[-5, 2.5]".parse::<Sprt>().map(|test| (test.elo0, test.elo1)), Ok((-5.0, 2.5)));
        for text in ["", "5", "5,5", "9,1", "0,1,2", "0,nan", "0,inf", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
