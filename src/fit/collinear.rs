//! Features that the rows cannot tell apart, since one is a weighted sum of the others.

use super::curvature::{MOST_PAIRED, Sample, add_half_square, symmetric_total};
use super::rows::{Part, Usage};
use crate::matrix::{Matrix, dot};

/// A feature is a sum of others if they leave less than this share of its mean square.
const UNEXPLAINED: f64 = 1e-6;
/// A feature is part of such a sum if it gives this share of its spread.
const LEAST_PART: f64 = 1e-3;
/// Each set that a sample shows costs a pass to confirm.
pub(crate) const MOST_SETS: usize = 20;

/// Sets of such features, from the commonest of the `candidates`. The last of each is the sum.
pub(super) fn sets(rows: Part<'_>, usage: &Usage, mut candidates: Vec<usize>) -> Vec<Vec<usize>> {
    candidates.sort_by(|&a, &b| usage.counts[b].total_cmp(&usage.counts[a]));
    // With fewer rows than features, some would be sums of others by chance.
    candidates.truncate(MOST_PAIRED.min(rows.rows() / 2));
    candidates.sort_unstable();

    let confirmed = |relation: Vec<(usize, f64)>| {
        let mut weights = vec![0.0; rows.features];
        relation.iter().for_each(|&(at, weight)| weights[candidates[at]] = weight);
        let size = |&feature: &usize| {
            weights[feature].abs() * (usage.counts[feature] * usage.squares[feature]).sqrt()
        };
        let mut features: Vec<usize> = relation.iter().map(|&(at, _)| candidates[at]).collect();
        let whole = size(features.last()?);
        features.retain(|feature| size(feature) >= LEAST_PART * whole);
        let left = rows.mean_square(&weights) * rows.rows() as f64;
        (left <= UNEXPLAINED * whole * whole).then_some(features)
    };
    relations(&gram(rows, &candidates), candidates.len())
        .into_iter()
        .filter_map(confirmed)
        .collect()
}

/// The products of each pair of these `features`, over a sample.
fn gram(rows: Part<'_>, features: &[usize]) -> Matrix {
    let mut places = vec![None; rows.features];
    features.iter().enumerate().for_each(|(place, &feature)| places[feature] = Some(place));
    let sample = Sample::for_pairs(rows, features.len());
    symmetric_total(rows, features.len(), |block, entries| {
        let mut kept = Vec::new();
        for row in (0..block.labels.len()).filter(|&row| sample.has(row)) {
            kept.clear();
            block.visit_row(row, |feature, value| kept.extend(places[feature].zip(Some(value))));
            add_half_square(entries, features.len(), 1.0, &kept);
        }
    })
}

/// Weighted sums of features that are always 0. A Cholesky factorisation meets each as a pivot of
/// 0, and goes on without that feature.
fn relations(gram: &Matrix, size: usize) -> Vec<Vec<(usize, f64)>> {
    let (mut basis, mut factor) = (Vec::<usize>::new(), Vec::<Vec<f64>>::new());
    let mut found = Vec::new();
    for feature in (0..size).filter(|&feature| gram.diagonal(feature) > 0.0) {
        let mut line = Vec::with_capacity(basis.len() + 1);
        for (known, &other) in factor.iter().zip(&basis) {
            line.push((gram.row(feature)[other] - dot(known, &line)) / known[line.len()]);
        }
        let pivot = gram.diagonal(feature) - dot(&line, &line);
        if pivot > UNEXPLAINED * gram.diagonal(feature) {
            line.push(pivot.sqrt());
            basis.push(feature);
            factor.push(line);
            continue;
        }
        for (at, known) in factor.iter().enumerate().rev() {
            line[at] /= known[at];
            let weight = line[at];
            line[..at].iter_mut().zip(known).for_each(|(rest, entry)| *rest -= weight * entry);
        }
        found.push(basis.iter().copied().zip(line).chain([(feature, -1.0)]).collect());
        if found.len() == MOST_SETS {
            break;
        }
    }
    found
}
