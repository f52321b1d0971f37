//! How hard to pull the weights towards their start: as hard as suits the held-out rows.

use super::ROUGH_TOLERANCE;
use super::rows::Part;
use super::solver::{Prior, Solver};

/// The first pull tried, and the one used if no row is held out.
pub(super) const USUAL: f64 = 1.0;
/// Each pull that is tried is this many times the last, or this many times less.
const FACTOR: f64 = 4.0;
const WEAKEST: f64 = 1e-9;
/// With this pull for each case, the weights all but stay at the start.
const STRONGEST_PER_CASE: f64 = 1000.0;
/// A weaker pull must lower the held-out loss by this share, or the search would not end where the
/// pull has ceased to matter.
const LEAST_GAIN: f64 = 1e-6;

/// Sets the pull of `prior` to the best nearby: it goes up for as long as that helps, or else down.
pub(super) fn choose(solver: &mut Solver<'_>, prior: &mut Prior, held_out: Part<'_>) {
    let strongest = STRONGEST_PER_CASE * held_out.cases() as f64;
    let first = prior.pull;
    let mut loss_at = |pull: f64| {
        prior.pull = pull;
        held_out.total_loss(&solver.minimise(prior, ROUGH_TOLERANCE).weights)
    };
    let (mut best, mut lowest) = (first, loss_at(first));
    for (factor, least_gain) in [(FACTOR, 0.0), (1.0 / FACTOR, LEAST_GAIN)] {
        while (WEAKEST..=strongest).contains(&(best * factor)) {
            let loss = loss_at(best * factor);
            if loss >= lowest * (1.0 - least_gain) {
                break;
            }
            (best, lowest) = (best * factor, loss);
        }
        if best != first {
            break;
        }
    }
    prior.pull = best;
}
