//! The sequential probability ratio test, which ends a match once the answer is clear.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::tally::{Tally, expected_score};
use crate::error::{Error, Result, refuse};
use crate::limits;

/// A test of whether the first player leads by `elo0` or by `elo1`, wrong 5% of the time at each.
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

    /// The test after these results. It takes the mean of the pairs' scores to be normal.
    pub(super) fn after(self, tally: &Tally) -> Self {
        let (low, high) = (expected_score(self.elo0), expected_score(self.elo1));
        let (_, variance) = tally.cautious_moments();
        let per_pair = (high - low) * (tally.mean() - (low + high) / 2.0) / variance;
        let llr = tally.pair_count() * per_pair;
        let verdict = match llr {
            Self::BOUND.. => Decision::H1,
            _ if llr <= -Self::BOUND => Decision::H0,
            _ => Decision::Undecided,
        };
        Self { llr, verdict, ..self }
    }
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
        let (test, mut stream) = ("0,40".parse::<Sprt>().unwrap(), crate::seed::stream(2));
        for (truth, wrong) in [(0.0, Decision::H1), (40.0, Decision::H0)] {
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
            assert!((25..=65).contains(&errors), "{truth}: {errors}");
        }
    }

    #[test]
    fn bounds_must_be_two_numbers_in_order() {
        assert_eq!("[-5, 2.5]".parse::<Sprt>().map(|test| (test.elo0, test.elo1)), Ok((-5.0, 2.5)));
        for text in ["", "5", "5,5", "9,1", "0,1,2", "0,nan", "0,inf", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
