//! The values that one weight runs through.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};
use crate::names;

const MOST_VALUES: usize = 201;

/// A weight and what to try for it, typed as `holes=-10:0:1`, `holes=-1,-2,-5` or `holes` alone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sweep {
    pub(crate) name: String,
    range: Option<String>,
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, range) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b.into())));
        Ok(Self { name: name.trim().into(), range })
    }
}

impl Sweep {
    /// The words of its list, if it has one.
    pub(crate) fn words(&self) -> Option<impl Iterator<Item = &str>> {
        self.range.as_ref().map(|list| list.split(',').map(str::trim))
    }

    /// Its numbers in rising order, or those of the `usual` FROM, TO and STEP.
    pub(crate) fn values(&self, [from, to, step]: [f64; 3]) -> Result<Vec<f64>> {
        let Some(range) = &self.range else { return steps(from, to, step) };
        if range.contains("...") {
            refuse!("`{}` has three dots in a row; write FROM:TO:STEP", names::excerpt(range));
        }
        let range = range.replace("..", ":");
        let number = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) if number.abs() <= 1e100 => Ok(number),
            _ => refuse!("`{}` is no number; write FROM:TO:STEP", names::excerpt(text)),
        };
        let numbers: Vec<f64> = range.split([':', ',']).map(number).collect::<Result<_>>()?;
        let mut values = match numbers[..] {
            _ if !range.contains(':') => numbers,
            [from, to] if !range.contains(',') => steps(from, to, (to - from) / 10.0)?,
            [from, to, step] if !range.contains(',') => steps(from, to, step)?,
            _ => refuse!("write either FROM:TO:STEP or a list such as 1,2,5"),
        };
        check_count(values.len())?;
        values.sort_by(f64::total_cmp);
        values.dedup();
        Ok(values)
    }
}

fn steps(from: f64, to: f64, step: f64) -> Result<Vec<f64>> {
    if from >= to || step <= 0.0 || step > (to - from) * (1.0 + 1e-9) {
        refuse!("FROM:TO:STEP needs FROM below TO, and a STEP above 0 that fits between them");
    }
    let last = ((to - from) / step + 1e-9).floor();
    check_count((last + 1.0) as usize)?;
    // Rounded, so that three steps of 0.1 make 0.3.
    let decimals = (9.0 - libm::log10(step).ceil().min(0.0)) as usize;
    let round = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
    Ok((0..=last as usize).map(|index| round(from + index as f64 * step)).collect())
}

fn check_count(count: usize) -> Result<()> {
    if count > MOST_VALUES {
        refuse!("a sweep may have up to {MOST_VALUES} values; take larger steps");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values(text: &str) -> Result<Vec<f64>> {
        text.parse::<Sweep>()?.values([0.0, 1.0, 0.5])
    }

    #[test]
    fn a_range_includes_both_ends_and_a_list_is_sorted() {
        assert_eq!(values("manhattan"), Ok(vec![0.0, 0.5, 1.0]));
        assert_eq!(values("manhattan=0:0.3:0.1"), Ok(vec![0.0, 0.1, 0.2, 0.3]));
        assert_eq!(values("Linear-Conflict=5, -1, 2"), Ok(vec![-1.0, 2.0, 5.0]));
        assert!(values("manhattan=0:1:1e-9").is_err() && values("manhattan=0:1:nan").is_err());
        assert!(values("holes=0...5").is_err());
    }

    #[test]
    fn a_step_may_be_tiny_only_if_the_range_is() {
        assert!(values("holes=0:1:1e-300").unwrap_err().to_string().contains("larger steps"));
        assert_eq!(values("holes=0:2e-300:1e-300"), Ok(vec![0.0, 1e-300, 2e-300]));
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(500))]

        #[test]
        fn only_a_part_of_a_number_changes_a_sweep(at in 0..=7usize, damage in "[ -~]") {
            let mut range = String::from("10:30:5");
            range.insert_str(at, &damage);
            let is_explained = damage.contains(|mark: char| mark.is_ascii_digit() || ".-eE".contains(mark));
            if let Ok(values) = values(&format!("holes={range}")) {
                prop_assert!(values == [10.0, 15.0, 20.0, 25.0, 30.0] || is_explained, "{}", range);
            }
        }

        #[test]
        fn any_text_is_a_short_sweep_or_an_error(range in r"(-?[0-9](e-?[0-9]{1,3})?[:,.]?|\PC){0,4}") {
            let count = values(&format!("patterns={range}")).map_or(1, |values| values.len());
            prop_assert!((1..=MOST_VALUES).contains(&count));
        }
    }
}
