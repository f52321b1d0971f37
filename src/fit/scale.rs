//! The scale: how many of the program's points make one unit of log odds.
//!
//! Results and choices say nothing of a program's unit, so it comes from the start.

use serde::{Deserialize, Serialize};

use super::rows::{Part, Usage};
use super::solver::{Prior, Solver};
use super::{Term, UNBOUNDED};
use crate::parallel;

/// Frozen weights set the scale if they make up this share of the spread of the start's sums.
const LEAST_FROZEN_SHARE: f64 = 0.2;
/// Whole numbers with no start reach at most this share of their bounds, to leave room for tuning.
const SHARE_OF_BOUNDS: f64 = 0.5;
/// It keeps the scale finite where the start is right about every row.
const SLIGHT_PULL: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    pub(crate) points: f64,
    pub(crate) set_by: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Basis {
    /// The weights are in the labels' own unit, or in log odds.
    Labels,
    /// The user gave it.
    User,
    /// The sums are as widely spread as the start's.
    Start,
    /// The frozen weights are worth what the rows say.
    Frozen,
    /// Whole numbers have room within their bounds.
    Bounds,
}

/// The factor by which the sums of `start` predict best. It is below 0 if they point the wrong way.
pub(super) fn best_factor(rows: Part<'_>, start: &[f64]) -> f64 {
    let blocks = parallel::map(rows.blocks, |block| block.summed(start));
    let sums = Part { features: 1, blocks: &blocks, ..rows };
    let prior = Prior { centre: vec![0.0], bounds: vec![UNBOUNDED], pull: SLIGHT_PULL };
    let usage = sums.usage();
    Solver::new(sums, &usage, vec![0.0]).minimise(&prior, super::TOLERANCE).weights[0]
}

/// The scale at which `fitted`, which is in log odds, is most like the start of `terms`.
pub(super) fn like_start(rows: Part<'_>, terms: &[Term], fitted: &[f64]) -> Option<Scale> {
    let start: Vec<f64> = terms.iter().map(|term| term.start).collect();
    let frozen_part = |weights: &[f64]| -> Vec<f64> {
        let kept = |(term, &weight): (&Term, &f64)| if term.is_frozen() { weight } else { 0.0 };
        terms.iter().zip(weights).map(kept).collect()
    };
    let (frozen, start_square) = (frozen_part(&start), rows.mean_square(&start));
    let frozen_square = rows.mean_square(&frozen);
    if (frozen_square / start_square).sqrt() >= LEAST_FROZEN_SHARE {
        let agreement = rows.mean_product(&frozen, &frozen_part(fitted));
        if agreement > 0.0 {
            return Some(Scale { points: frozen_square / agreement, set_by: Basis::Frozen });
        }
    }
    let points = (start_square / rows.mean_square(fitted)).sqrt();
    points.is_normal().then_some(Scale { points, set_by: Basis::Start })
}

/// The scale at which `fitted` has room within the bounds of `terms`.
pub(super) fn within_bounds(usage: &Usage, terms: &[Term], fitted: &[f64]) -> Option<Scale> {
    let room = |at: usize| terms[at].min.abs().max(terms[at].max.abs()) / fitted[at].abs();
    let tightest = usage.fitted(terms).into_iter().map(room).fold(f64::INFINITY, f64::min);
    let points = SHARE_OF_BOUNDS * tightest;
    points.is_normal().then_some(Scale { points, set_by: Basis::Bounds })
}
