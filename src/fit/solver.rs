//! Minimising the loss and the pull within bounds, with no learning rate.
//!
//! It is L-BFGS (Nocedal, 1980), with a sampled Hessian as its first guess at the curvature, so it
//! is near Newton's method wherever that is affordable. Bounds are kept by Bertsekas's two-metric
//! projection (1982).

use std::collections::VecDeque;

use super::Loss;
use super::curvature::hessian;
use super::rows::{Part, Usage};
use crate::matrix::{Matrix, dot};

const MOST_STEPS: usize = 2000;
/// The steps whose change of gradient is remembered.
const MEMORY: usize = 20;
/// Armijo's rule: a step must gain this share of what its slope promises.
const SUFFICIENT_GAIN: f64 = 1e-4;
const MOST_HALVINGS: usize = 40;
/// The Hessian is measured again once the loss has changed by this share (fitted).
const STALE_AFTER: f64 = 0.02;
/// A whole Hessian is also measured again after this many steps, which a good one never needs.
const STEPS_PER_HESSIAN: usize = 20;
/// This share of each diagonal entry is added to it, so that rounding leaves the matrix definite.
const JITTER: f64 = 1e-10;
/// A loss under this share of the first counts as this much, or rounding would hide the tolerance.
const LEAST_LOSS: f64 = 1e-4;

/// What holds the weights, beside the rows.
pub(super) struct Prior {
    pub(super) centre: Vec<f64>,
    /// The least and the most of each.
    pub(super) bounds: Vec<[f64; 2]>,
    /// A weight costs half of this, times its feature's mean square, times its squared distance
    /// from the centre.
    pub(super) pull: f64,
}

pub(super) struct Solution {
    pub(super) weights: Vec<f64>,
    pub(super) has_converged: bool,
}

/// Weights, with the rows' loss and its gradient there. The pull is no part of those.
struct Point {
    weights: Vec<f64>,
    loss: f64,
    gradient: Vec<f64>,
}

/// A step, and how it changed the rows' gradient.
struct Secant {
    step: Vec<f64>,
    change: Vec<f64>,
}

/// It goes on from where it stopped, so a second prior near the first costs few passes.
pub(super) struct Solver<'a> {
    rows: Part<'a>,
    usage: &'a Usage,
    point: Point,
    first_loss: f64,
    hessian: Matrix,
    loss_at_hessian: f64,
    secants: VecDeque<Secant>,
    /// Passes over the rows so far.
    pub(super) passes: usize,
}

impl<'a> Solver<'a> {
    pub(super) fn new(rows: Part<'a>, usage: &'a Usage, weights: Vec<f64>) -> Self {
        let (loss, gradient) = rows.loss_and_gradient(&weights);
        Self {
            rows,
            usage,
            hessian: hessian(rows, usage, &weights),
            point: Point { weights, loss, gradient },
            first_loss: loss,
            loss_at_hessian: loss,
            secants: VecDeque::new(),
            passes: 1,
        }
    }

    /// Goes on from `weights` with more `rows` of the same kind, whose curvature is much the same.
    pub(super) fn widen_to(&mut self, rows: Part<'a>, weights: Vec<f64>) {
        let growth = rows.cases() as f64 / self.rows.cases() as f64;
        if growth == 1.0 {
            return;
        }
        self.rows = rows;
        self.point = self.visit(weights);
        // A diagonal is cheap, and is used for sparse rows, where the new ones bring new features.
        if self.hessian.is_full() {
            self.hessian.scale(growth);
        } else {
            self.hessian = hessian(rows, self.usage, &self.point.weights);
        }
        self.loss_at_hessian *= growth;
        self.secants.clear();
    }

    /// Stops once the next step would gain less than `tolerance`, as a share of what is minimised.
    pub(super) fn minimise(&mut self, prior: &Prior, tolerance: f64) -> Solution {
        let stiffness: Vec<f64> = self.usage.squares.iter().map(|mean| prior.pull * mean).collect();
        let goal = Goal { prior, stiffness };
        let allowed = goal.within_bounds(self.point.weights.iter().copied());
        if allowed != self.point.weights {
            self.point = self.visit(allowed);
        }
        let mut factor: Option<Factor> = None;
        for steps in 1..=MOST_STEPS {
            if self.renew_hessian(steps % STEPS_PER_HESSIAN == 0) {
                factor = None;
            }
            let gradient = goal.gradient(&self.point);
            let (free, mut direction) = self.press_on_bounds(&goal, &gradient);
            factor.take_if(|factor| factor.free != free);
            let factor = factor.get_or_insert_with(|| Factor::new(&self.hessian, &goal, free));
            for (&index, step) in factor.free.iter().zip(self.free_step(&goal, factor, &gradient)) {
                direction[index] = step;
            }
            let size = goal.value(&self.point).max(LEAST_LOSS * self.first_loss);
            if -dot(&gradient, &direction) / 2.0 <= tolerance * size {
                let weights = goal.along(&self.point, &direction, 1.0);
                return Solution { weights, has_converged: true };
            }
            if !self.search_line(&goal, &gradient, &direction) {
                if self.secants.is_empty() {
                    break;
                }
                self.secants.clear();
            }
        }
        Solution { weights: self.point.weights.clone(), has_converged: false }
    }

    fn visit(&mut self, weights: Vec<f64>) -> Point {
        self.passes += 1;
        let (loss, gradient) = self.rows.loss_and_gradient(&weights);
        Point { weights, loss, gradient }
    }

    /// Measures the Hessian again if it is out of date, and says whether it was.
    fn renew_hessian(&mut self, is_slow: bool) -> bool {
        let change = (self.point.loss - self.loss_at_hessian).abs();
        let has_moved = self.rows.loss != Loss::Value && change > STALE_AFTER * self.point.loss;
        let is_stale = has_moved || is_slow && self.hessian.is_full();
        if is_stale {
            self.hessian = hessian(self.rows, self.usage, &self.point.weights);
            self.loss_at_hessian = self.point.loss;
            self.secants.clear();
        }
        is_stale
    }

    /// The weights that are free to move together, and a step that takes to its bound each of
    /// those that would cross it if it moved alone.
    fn press_on_bounds(&self, goal: &Goal<'_>, gradient: &[f64]) -> (Vec<usize>, Vec<f64>) {
        let (mut free, mut step) = (Vec::new(), vec![0.0; gradient.len()]);
        for (index, &[min, max]) in goal.prior.bounds.iter().enumerate() {
            if self.usage.counts[index] == 0.0 {
                continue;
            }
            let curvature = self.hessian.diagonal(index) + goal.stiffness[index];
            let weight = self.point.weights[index];
            let alone = weight - gradient[index] / curvature;
            if min < alone && alone < max {
                free.push(index);
            } else {
                step[index] = alone.clamp(min, max) - weight;
            }
        }
        (free, step)
    }

    /// The two-loop recursion of L-BFGS, over the free weights.
    fn free_step(&self, goal: &Goal<'_>, factor: &Factor, gradient: &[f64]) -> Vec<f64> {
        let free = &factor.free;
        let restricted = |Secant { step, change }: &Secant| Secant {
            step: free.iter().map(|&at| step[at]).collect(),
            change: free.iter().map(|&at| change[at] + goal.stiffness[at] * step[at]).collect(),
        };
        let secants = self.secants.iter().map(restricted);
        let secants = secants.map(|secant| (dot(&secant.step, &secant.change), secant));
        let secants: Vec<_> = secants.filter(|&(curvature, _)| curvature > 0.0).collect();

        let mut step: Vec<f64> = free.iter().map(|&at| -gradient[at]).collect();
        let mut shares = Vec::new();
        for (curvature, secant) in secants.iter().rev() {
            let share = dot(&secant.step, &step) / curvature;
            add_scaled(&mut step, -share, &secant.change);
            shares.push(share);
        }
        step = factor.root.solve(step);
        // A diagonal has the weights' proportions, but not their common size.
        if let Some((curvature, last)) = secants.last().filter(|_| !factor.root.is_full()) {
            let size = curvature / dot(&last.change, &factor.root.solve(last.change.clone()));
            step.iter_mut().for_each(|part| *part *= size);
        }
        for ((curvature, secant), share) in secants.iter().zip(shares.into_iter().rev()) {
            let correction = share - dot(&secant.change, &step) / curvature;
            add_scaled(&mut step, correction, &secant.step);
        }
        step
    }

    /// Moves as far along `direction` as gains enough, and says whether any distance did.
    fn search_line(&mut self, goal: &Goal<'_>, gradient: &[f64], direction: &[f64]) -> bool {
        let (before, mut length) = (goal.value(&self.point), 1.0);
        for _ in 0..MOST_HALVINGS {
            let next = self.visit(goal.along(&self.point, direction, length));
            let step = difference(&next.weights, &self.point.weights);
            let gain = before - goal.value(&next);
            if gain > 0.0 && gain >= -SUFFICIENT_GAIN * dot(gradient, &step) {
                let change = difference(&next.gradient, &self.point.gradient);
                if self.secants.len() == MEMORY {
                    self.secants.pop_front();
                }
                self.secants.push_back(Secant { step, change });
                self.point = next;
                return true;
            }
            length /= 2.0;
        }
        false
    }
}

/// What is minimised: the rows' loss and the cost of the pull.
struct Goal<'a> {
    prior: &'a Prior,
    /// The pull's second derivative by each weight.
    stiffness: Vec<f64>,
}

impl Goal<'_> {
    fn value(&self, point: &Point) -> f64 {
        let distances = difference(&point.weights, &self.prior.centre);
        let squares: Vec<f64> = distances.iter().map(|distance| distance * distance).collect();
        point.loss + dot(&self.stiffness, &squares) / 2.0
    }

    fn gradient(&self, point: &Point) -> Vec<f64> {
        let pull = |at: usize| self.stiffness[at] * (point.weights[at] - self.prior.centre[at]);
        point.gradient.iter().enumerate().map(|(at, slope)| slope + pull(at)).collect()
    }

    fn within_bounds(&self, weights: impl Iterator<Item = f64>) -> Vec<f64> {
        weights
            .zip(&self.prior.bounds)
            .map(|(weight, &[min, max])| weight.clamp(min, max))
            .collect()
    }

    fn along(&self, point: &Point, direction: &[f64], length: f64) -> Vec<f64> {
        let moved = point.weights.iter().zip(direction);
        self.within_bounds(moved.map(|(weight, step)| weight + length * step))
    }
}

/// The Cholesky factor of the goal's Hessian among the `free` weights.
struct Factor {
    free: Vec<usize>,
    root: Matrix,
}

impl Factor {
    fn new(hessian: &Matrix, goal: &Goal<'_>, free: Vec<usize>) -> Self {
        let mut matrix = hessian.restricted_to(&free);
        matrix.add_diagonal(|at| goal.stiffness[free[at]] + JITTER * hessian.diagonal(free[at]));
        Self { root: matrix.cholesky(), free }
    }
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

fn add_scaled(total: &mut [f64], factor: f64, vector: &[f64]) {
    total.iter_mut().zip(vector).for_each(|(sum, part)| *sum += factor * part);
}
