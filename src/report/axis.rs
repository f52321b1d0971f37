//! From values to positions, and round numbers to label them with.

use super::with_digits;

/// A linear or logarithmic range that covers some values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// The two ends, as logarithms on a logarithmic axis.
    low: f64,
    high: f64,
    is_log: bool,
}

impl Axis {
    /// Covers those `values` that can be drawn. With none, or one, it still has a length.
    pub(super) fn covering(values: impl IntoIterator<Item = f64>, is_log: bool) -> Self {
        let warped = values.into_iter().filter_map(|value| warp(value, is_log));
        let range = warped.map(|x| (x, x)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or((0.0, 1.0));
        let is_flat = high - low <= (high.abs() * 1e-9).max(1e-200);
        let margin = if is_flat { (high.abs() / 10.0).max(0.5) } else { 0.0 };
        Self { low: low - margin, high: high + margin, is_log }
    }

    /// With a little room at both ends, so that no mark sits on the frame.
    pub(super) fn padded(self) -> Self {
        let margin = (self.high - self.low) * 0.04;
        Self { low: self.low - margin, high: self.high + margin, ..self }
    }

    /// Where `value` lies, from 0 to 1, if it can be drawn.
    pub(super) fn place(&self, value: f64) -> Option<f64> {
        Some(((warp(value, self.is_log)? - self.low) / (self.high - self.low)).clamp(0.0, 1.0))
    }

    /// The value that lies at `place`.
    pub(super) fn value_at(&self, place: f64) -> f64 {
        let warped = self.low + place * (self.high - self.low);
        if self.is_log { libm::exp10(warped) } else { warped }
    }

    /// The places and labels of at most about `most` round values.
    pub(super) fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let values = match self.high - self.low {
            decades if self.is_log && decades > most as f64 / 3.0 => {
                let step = (decades / most as f64).ceil();
                multiples(step, self.low, self.high).map(libm::exp10).collect()
            }
            decades if self.is_log && decades > 0.8 => multiples(1.0, self.low - 1.0, self.high)
                .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(power)))
                .filter(|value| (self.low..=self.high).contains(&libm::log10(*value)))
                .collect(),
            _ => round_values(self.value_at(0.0), self.value_at(1.0), most),
        };
        let tick = |value| Some((self.place(value)?, with_digits(value, 10)));
        values.into_iter().filter_map(tick).collect()
    }
}

fn warp(value: f64, is_log: bool) -> Option<f64> {
    let warped = if is_log { libm::log10(value) } else { value };
    // Larger values would overflow the axis's length.
    (warped.abs() < 1e300).then_some(warped)
}

fn round_values(low: f64, high: f64, most: usize) -> Vec<f64> {
    let finest = (high - low) / most as f64;
    let power = libm::exp10(libm::log10(finest).floor());
    let step = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power).into_iter().find(|&s| s >= finest);
    step.map_or(Vec::new(), |step| multiples(step, low, high).take(most + 1).collect())
}

fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |n| n as f64 * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: [f64; 2], is_log: bool) -> String {
        let ticks = Axis::covering(values, is_log).ticks(6);
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels([-0.05, 0.42], false), "0 0.1 0.2 0.3 0.4");
        assert_eq!(labels([7.0, 7.0], false), "6.5 7 7.5");
        assert_eq!(labels([3.0, 2e5], true), "10 100 1000 10k 100k");
        assert_eq!(labels([3.0, 60.0], true), "5 10 20 50");
    }
}
