//! The top of a smooth function near the origin, by Newton's method on finite differences.

use crate::matrix::{Matrix, dot};

/// The most steps, and about the most heights that they may take. All constants are fitted.
const MOST_STEPS: usize = 4;
const MOST_HEIGHTS: usize = 1000;
/// The spacing of the differences.
const SPACING: f64 = 0.05;
/// How often a step that gains nothing is damped, and how the damping grows.
const RETRIES: usize = 12;
const DAMPING_GROWTH: f64 = 4.0;
/// The first damping, as a share of one that would hold a step within the radius.
const FIRST_DAMPING: f64 = 1.0 / 1024.0;

/// The highest place found within `radius` of the origin.
pub(super) fn climb(height: impl Fn(&[f64]) -> f64, dimensions: usize, radius: f64) -> Vec<f64> {
    let mut place = vec![0.0; dimensions];
    let mut best = height(&place);
    let heights_a_step = dimensions * (dimensions + 3) / 2;
    for _ in 0..(MOST_HEIGHTS / heights_a_step).clamp(1, MOST_STEPS) {
        let (slope, mut curvature) = derivatives(&height, &place, best);
        // Levenberg's damping shortens the step, and turns it up the slope.
        let mut damping = FIRST_DAMPING * dot(&slope, &slope).sqrt() / radius;
        let higher = (0..RETRIES).find_map(|_| {
            let step = curvature.cholesky().solve(slope.clone());
            curvature.add_diagonal(|_| damping);
            damping *= DAMPING_GROWTH;
            let next: Vec<f64> = place.iter().zip(step).map(|(at, step)| at + step).collect();
            let level = (dot(&next, &next) <= radius * radius).then(|| height(&next))?;
            (level > best).then_some((next, level))
        });
        let Some(higher) = higher else { break };
        (place, best) = higher;
    }
    place
}

/// The gradient and the negated Hessian at `place`, whose height is `level`.
fn derivatives(height: impl Fn(&[f64]) -> f64, place: &[f64], level: f64) -> (Vec<f64>, Matrix) {
    let rise = |moves: &[(usize, f64)]| {
        let mut moved = place.to_vec();
        moves.iter().for_each(|&(axis, sign)| moved[axis] += sign * SPACING);
        height(&moved) - level
    };
    let axes = 0..place.len();
    let [up, down] =
        [1.0, -1.0].map(|sign| axes.clone().map(|axis| rise(&[(axis, sign)])).collect::<Vec<_>>());
    let mut curvature = Matrix::full(place.len());
    for row in axes.clone() {
        for column in 0..row {
            let joint = rise(&[(row, 1.0), (column, 1.0)]);
            curvature.row_mut(row)[column] = up[row] + up[column] - joint;
        }
        curvature.row_mut(row)[row] = -up[row] - down[row];
    }
    curvature.scale(1.0 / (SPACING * SPACING));
    (axes.map(|axis| (up[axis] - down[axis]) / (2.0 * SPACING)).collect(), curvature)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_top_of_a_narrow_ridge_or_stops_at_the_radius() {
        let ridge = |at: &[f64]| {
            let (along, across) = (at[0] + at[1] - 2.0, at[0] - at[1] - 1.0);
            -along * along - 100.0 * across * across
        };
        let top = climb(ridge, 2, 5.0);
        assert!((top[0] - 1.5).abs() < 1e-6 && (top[1] - 0.5).abs() < 1e-6, "{top:?}");
        let near = climb(ridge, 2, 1.0);
        assert!(dot(&near, &near) <= 1.0 && ridge(&near) > -2.0, "{near:?}");
    }
}
