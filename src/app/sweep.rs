//! The values that one weight runs through.

use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result, refuse};
use crate::games::puzzle::{FEATURES, Mix};
use crate::names;

const MOST_VALUES: usize = 201;

/// A heuristic and its weights, typed as `manhattan=0:3:0.5` or `manhattan=1,2,5`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Sweep {
    pub(super) name: &'static str,
    #[serde(skip)]
    pub(super) feature: usize,
    /// In rising order.
    pub(super) values: Vec<f64>,
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, range) = text.split_once('=').unwrap_or((text, "0:3:0.25"));
        let (feature, range) = (Mix::feature(name)?, range.replace("..", ":"));
        let number = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) => Mix::default().with(feature, number).map(|_| number),
            Err(_) => refuse!("`{}` is no number; write FROM:TO:STEP", names::excerpt(text)),
        };
        let numbers: Vec<f64> = range.split([':', ',']).map(number).collect::<Result<_>>()?;
        let mut values = match numbers[..] {
            _ if !range.contains(':') => numbers,
            [from, to] if !range.contains(',') => steps(from, to, (to - from) / 10.0)?,
            [from, to, step] if !range.contains(',') => steps(from, to, step)?,
            _ => refuse!("write either FROM:TO:STEP or a list such as 1,2,5"),
        };
        if values.len() > MOST_VALUES {
            refuse!("a sweep may have up to {MOST_VALUES} values; take larger steps");
        }
        values.sort_by(f64::total_cmp);
        values.dedup();
        Ok(Self { name: FEATURES[feature].name, feature, values })
    }
}

fn steps(from: f64, to: f64, step: f64) -> Result<Vec<f64>> {
    if from >= to || step <= 0.0 || step > to - from + 1e-9 {
        refuse!("FROM:TO:STEP needs FROM below TO, and a STEP above 0 that fits between them");
    }
    // Rounded, so that three steps of 0.1 make 0.3.
    let round = |value: f64| (value * 1e9).round() / 1e9 + 0.0;
    let values = (0..=MOST_VALUES).map(|index| round(from + index as f64 * step));
    Ok(values.take_while(|&value| value <= round(to)).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_range_includes_both_ends_and_a_list_is_sorted() {
        let values = |text: &str| text.parse::<Sweep>().map(|sweep| sweep.values);
        assert_eq!(values("manhattan=0:0.3:0.1"), Ok(vec![0.0, 0.1, 0.2, 0.3]));
        assert_eq!(values("Linear-Conflict=5, -1, 2"), Ok(vec![-1.0, 2.0, 5.0]));
        assert!(values("manhattan=0:1:1e-9").is_err() && values("manhattan=0:1:nan").is_err());
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn any_text_is_a_short_sweep_or_an_error(range in r"(-?[0-9](e-?[0-9]{1,3})?[:,.]?|\PC){0,4}") {
            let count = format!("patterns={range}").parse().map_or(1, |s: Sweep| s.values.len());
            prop_assert!((1..=MOST_VALUES).contains(&count));
        }
    }
}
