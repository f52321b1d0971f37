//! One named set of points in a chart.

use super::axis::Axis;
use crate::stats::Estimate;

/// A line through points. Those that an axis cannot show, such as NaN, are left out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub(super) name: String,
    pub(super) points: Vec<(f64, f64)>,
    pub(super) band: Vec<(f64, f64, f64)>,
    /// Whether it was measured at its points alone, which are then marked.
    pub(super) is_sparse: bool,
}

/// A position in a chart's frame, from 0 to 1 rightward and upward.
pub(super) type Place = (f64, f64);

/// Finer than this, thinning cannot be seen.
const COLUMNS: f64 = 500.0;

impl Series {
    /// Points (x, y), joined in their order.
    pub(crate) fn line(name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().collect();
        Self { name: name.into(), points, band: Vec::new(), is_sparse: false }
    }

    /// A line through means, with their intervals as its band.
    pub(crate) fn of_estimates(name: &str, points: Vec<(f64, Estimate)>) -> Self {
        let band = points.iter().filter_map(|(x, y)| y.ci95.map(|[low, high]| (*x, low, high)));
        Self::line(name, points.iter().map(|(x, y)| (*x, y.mean))).band(band)
    }

    /// Marks its points, since nothing was measured between them.
    pub(crate) fn sparse(self) -> Self {
        Self { is_sparse: true, ..self }
    }

    /// Shades from low to high along (x, low, high), as for a confidence interval.
    pub(crate) fn band(self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        Self { band: band.into_iter().collect(), ..self }
    }

    /// The points to draw. A line keeps each column's extremes, so thinning hides no spike.
    pub(super) fn places(&self, x: &Axis, y: &Axis) -> Vec<Place> {
        let placed = self.points.iter().filter_map(|&(a, b)| x.place(a).zip(y.place(b)));
        let mut places: Vec<Place> = placed.collect();
        let extremes = |column: &[Place]| {
            let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
            let low = (0..column.len()).min_by(by_height).unwrap_or(0);
            let high = (0..column.len()).max_by(by_height).unwrap_or(0);
            [column[low.min(high)], column[low.max(high)]]
        };
        places = places.chunk_by(|a, b| share_a_column(a.0, b.0)).flat_map(extremes).collect();
        places.dedup();
        places
    }

    /// The outline of the band: along its top and back along its bottom.
    pub(super) fn outline(&self, x: &Axis, y: &Axis) -> Vec<Place> {
        // An interval can reach below zero, which on a log axis is the bottom of the frame.
        let place = |&(at, low, high): &(f64, f64, f64)| {
            Some((x.place(at)?, y.place(low).unwrap_or(0.0), y.place(high)?))
        };
        let mut spans: Vec<_> = self.band.iter().filter_map(place).collect();
        spans.dedup_by(|next, kept| {
            let is_merged = share_a_column(next.0, kept.0);
            if is_merged {
                *kept = (kept.0, kept.1.min(next.1), kept.2.max(next.2));
            }
            is_merged
        });
        let top = spans.iter().map(|&(x, _, high)| (x, high));
        top.chain(spans.iter().rev().map(|&(x, low, _)| (x, low))).collect()
    }
}

fn share_a_column(a: f64, b: f64) -> bool {
    (a * COLUMNS) as u32 == (b * COLUMNS) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_spike() {
        let height = |n| if n == 54_321 { 9.0 } else { f64::from(n % 2) };
        let points = (0..100_000).map(|n| (f64::from(n), height(n)));
        let series = Series::line("", points.clone()).band(points.map(|(x, y)| (x, 0.0, y)));
        let (x, y) = (Axis::covering([0.0, 1e5], false), Axis::covering([0.0, 9.0], false));
        for places in [series.places(&x, &y), series.outline(&x, &y)] {
            assert!(places.len() <= 1000 && places.iter().any(|place| place.1 == 1.0));
        }
    }
}
