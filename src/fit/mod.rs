//! Weights from labelled rows. Nothing here knows a game.
//!
//! A fit works in the labels' own unit, which for results and choices is log odds. Only its answer
//! is put on the program's [`Scale`].

mod block;
mod collinear;
mod curvature;
mod held_out;
mod loss;
mod pull;
mod read;
mod rows;
mod scale;
mod solver;
#[cfg(test)]
mod tests;

use std::ops::AddAssign;

pub(crate) use self::collinear::MOST_SETS;
pub(crate) use self::held_out::{HeldOut, Showing};
pub(crate) use self::loss::Loss;
pub(crate) use self::read::{Columns, Reader, Vocabulary};
pub(crate) use self::rows::Rows;
use self::rows::Usage;
pub(crate) use self::scale::{Basis, Scale};
use self::solver::{Prior, Solution, Solver};

/// A fit has converged once a further step would lower its loss by less than this share.
pub(crate) const TOLERANCE: f64 = 1e-10;
/// That for the fits that only choose the pull and the scale, or are scored on held-out rows.
const ROUGH_TOLERANCE: f64 = 1e-6;
const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// What is known of one weight before the fit, on the program's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Term {
    pub(crate) start: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) is_integer: bool,
}

impl Term {
    pub(crate) fn unbounded(start: f64) -> Self {
        Self { start, min: UNBOUNDED[0], max: UNBOUNDED[1], is_integer: false }
    }

    fn is_frozen(&self) -> bool {
        self.min == self.max
    }
}

pub(crate) struct Task<'a> {
    /// One for each of the rows' features.
    pub(crate) terms: &'a [Term],
    /// These two are found from the rows unless they are given.
    pub(crate) pull: Option<f64>,
    pub(crate) scale: Option<f64>,
    /// Makes weights meet any rules beyond their bounds.
    pub(crate) repair: &'a dyn Fn(Vec<f64>) -> Vec<f64>,
}

pub(crate) struct Fitted {
    /// Fitted to all the rows.
    pub(crate) weights: Vec<f64>,
    pub(crate) pull: f64,
    pub(crate) scale: Scale,
    /// How the same fit does when it is made without the held-out rows.
    pub(crate) held_out: Option<HeldOut>,
    pub(crate) has_converged: bool,
    pub(crate) passes: usize,
    /// Whether the start's sums are higher where the labels are lower.
    pub(crate) is_start_reversed: bool,
    /// The rows in which each feature counts.
    pub(crate) counts: Vec<u64>,
    /// Sets of features that cannot be told apart.
    pub(crate) collinear: Vec<Vec<usize>>,
}

pub(crate) fn fit(rows: &Rows, task: &Task<'_>) -> Fitted {
    let usage = rows.all().usage();
    let fit = Fit { rows, task, usage: &usage };
    let start: Vec<f64> = task.terms.iter().map(|term| term.start).collect();
    let is_start_seen = start.iter().zip(&usage.counts).any(|(start, count)| start * count != 0.0);
    let factor = is_start_seen.then(|| scale::best_factor(rows.training(), &start));

    let known_scale = fit.known_scale(is_start_seen);
    let start_points = match (known_scale, factor) {
        (Some(scale), _) => scale.points,
        (None, Some(factor)) if factor > 0.0 => 1.0 / factor,
        _ => Some(rows.all().mean_square(&start).sqrt()).filter(|size| *size > 0.0).unwrap_or(1.0),
    };
    let start = in_units(&start, start_points);
    let mut solver = Solver::new(rows.training(), &usage, start.clone());
    let scale = known_scale.unwrap_or_else(|| fit.find_scale(&mut solver, start_points));

    let mut prior = fit.prior(scale.points);
    fit.choose_pull(&mut solver, &mut prior);
    let trained = fit.settle(&mut solver, &prior, scale, ROUGH_TOLERANCE).weights;
    let trained = in_units(&trained, scale.points);
    let held_out = rows.held_out().map(|rows| HeldOut::measure(rows, &trained, &start));

    solver.widen_to(rows.all(), trained);
    let Solution { weights, has_converged } = fit.settle(&mut solver, &prior, scale, TOLERANCE);
    let fitted_features = usage.fitted(task.terms);
    Fitted {
        weights,
        pull: prior.pull,
        scale,
        held_out,
        has_converged,
        passes: solver.passes,
        is_start_reversed: factor.is_some_and(|factor| factor < 0.0),
        counts: usage.counts.iter().map(|&count| count as u64).collect(),
        collinear: collinear::sets(rows.all(), &usage, fitted_features),
    }
}

struct Fit<'a> {
    rows: &'a Rows,
    task: &'a Task<'a>,
    usage: &'a Usage,
}

impl Fit<'_> {
    /// The scale, unless it takes a fit to find it.
    fn known_scale(&self, is_start_seen: bool) -> Option<Scale> {
        if let Some(points) = self.task.scale {
            return Some(Scale { points, set_by: Basis::User });
        }
        let mut terms = self.task.terms.iter().zip(&self.usage.counts);
        let has_integers = terms.any(|(term, &count)| term.is_integer && count > 0.0);
        let has_own_unit = self.rows.loss != Loss::Value && (is_start_seen || has_integers);
        (!has_own_unit).then_some(Scale { points: 1.0, set_by: Basis::Labels })
    }

    /// Fits with no bounds, which depend on the scale, and sees what scale that calls for.
    fn find_scale(&self, solver: &mut Solver<'_>, start_points: f64) -> Scale {
        let (rows, terms) = (self.rows.all(), self.task.terms);
        let mut prior = self.prior(start_points);
        // A weight that is frozen at 0 is 0 on any scale.
        let scaled_bounds = prior.bounds.iter_mut().filter(|bounds| **bounds != [0.0; 2]);
        scaled_bounds.for_each(|bounds| *bounds = UNBOUNDED);
        self.choose_pull(solver, &mut prior);
        let fitted = solver.minimise(&prior, ROUGH_TOLERANCE).weights;
        scale::like_start(rows, terms, &fitted)
            .or_else(|| scale::within_bounds(self.usage, terms, &fitted))
            .unwrap_or(Scale { points: start_points, set_by: Basis::Start })
    }

    fn prior(&self, points: f64) -> Prior {
        let terms = self.task.terms.iter();
        Prior {
            centre: terms.clone().map(|term| term.start / points).collect(),
            bounds: terms.map(|term| [term.min / points, term.max / points]).collect(),
            pull: self.task.pull.unwrap_or(pull::USUAL),
        }
    }

    fn choose_pull(&self, solver: &mut Solver<'_>, prior: &mut Prior) {
        if let (None, Some(held_out)) = (self.task.pull, self.rows.held_out()) {
            pull::choose(solver, prior, held_out);
        }
    }

    /// The best weights that the program can take, on its scale.
    fn settle(
        &self,
        solver: &mut Solver<'_>,
        prior: &Prior,
        scale: Scale,
        tolerance: f64,
    ) -> Solution {
        let mut solution = solver.minimise(prior, tolerance);
        let terms = self.task.terms;
        if terms.iter().any(|term| term.is_integer) {
            // The other weights make up for the rounding.
            let mut bounds = prior.bounds.clone();
            let rounded = self.in_points(&solution.weights, scale);
            for at in (0..terms.len()).filter(|&at| terms[at].is_integer) {
                bounds[at] = [rounded[at] / scale.points; 2];
            }
            let prior = Prior { centre: prior.centre.clone(), bounds, pull: prior.pull };
            solution.weights = solver.minimise(&prior, tolerance).weights;
        }
        let weights = (self.task.repair)(self.in_points(&solution.weights, scale));
        Solution { weights, ..solution }
    }

    fn in_points(&self, weights: &[f64], Scale { points, .. }: Scale) -> Vec<f64> {
        let value = |(at, term): (usize, &Term)| match weights[at] {
            _ if self.usage.counts[at] == 0.0 => term.start,
            weight if weight <= term.min / points => term.min,
            weight if weight >= term.max / points => term.max,
            // Adding 0 turns a rounded -0 into 0.
            weight if term.is_integer => (weight * points).round() + 0.0,
            weight => (weight * points).clamp(term.min, term.max),
        };
        self.task.terms.iter().enumerate().map(value).collect()
    }
}

fn in_units(weights: &[f64], points: f64) -> Vec<f64> {
    weights.iter().map(|weight| weight / points).collect()
}

/// Sorts the entries of a sparse vector by index, and adds up those that share one.
fn merge_entries<I: Ord + Copy, V: AddAssign + Copy>(entries: &mut Vec<(I, V)>) {
    entries.sort_by_key(|&(index, _)| index);
    entries.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        if is_same {
            kept.1 += next.1;
        }
        is_same
    });
}
