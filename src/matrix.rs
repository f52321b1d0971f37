//! The little linear algebra that tuning and fitting need, summed in one fixed order.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Long vectors are summed in this many lanes, which a processor can add side by side.
const LANES: usize = 16;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) =
        (a[..length].as_chunks::<LANES>(), b[..length].as_chunks::<LANES>());
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    if a.is_empty() {
        return rest;
    }
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    rest + lanes.iter().sum::<f64>()
}

/// The sum of `length`-long vectors, each times its weight.
pub(crate) fn weighted_sum<'a>(
    length: usize,
    terms: impl Iterator<Item = (f64, &'a [f64])>,
) -> Vec<f64> {
    let mut total = vec![0.0; length];
    for (weight, vector) in terms {
        total.iter_mut().zip(vector).for_each(|(sum, x)| *sum += weight * x);
    }
    total
}

/// A square matrix. A large one keeps only its diagonal, so that time and checkpoints stay linear
/// in the parameters: no affordable run could learn all their correlations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Matrix {
    size: usize,
    pub(crate) entries: Vec<f64>,
}

impl Matrix {
    pub(crate) const LARGEST_FULL: usize = 100;

    pub(crate) fn zero(size: usize) -> Self {
        let width = if size <= Self::LARGEST_FULL { size } else { 1 };
        Self { size, entries: vec![0.0; size * width] }
    }

    /// A zero matrix that keeps every entry, whatever its size.
    pub(crate) fn full(size: usize) -> Self {
        Self { size, entries: vec![0.0; size * size] }
    }

    /// A zero matrix that keeps only its diagonal, whatever its size.
    pub(crate) fn diagonal_only(size: usize) -> Self {
        Self { size, entries: vec![0.0; size] }
    }

    /// The matrix of these rows and columns alone.
    pub(crate) fn restricted_to(&self, kept: &[usize]) -> Self {
        let entries = if self.is_full() {
            kept.iter().flat_map(|&row| kept.iter().map(move |&at| self.row(row)[at])).collect()
        } else {
            kept.iter().map(|&row| self.diagonal(row)).collect()
        };
        Self { size: kept.len(), entries }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.entries.len() == self.size * self.size
    }

    fn width(&self) -> usize {
        if self.is_full() { self.size } else { 1 }
    }

    /// The columns that `row` stores.
    fn columns(&self, row: usize) -> Range<usize> {
        if self.is_full() { 0..self.size } else { row..row + 1 }
    }

    pub(crate) fn row(&self, row: usize) -> &[f64] {
        &self.entries[row * self.width()..][..self.width()]
    }

    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f64] {
        let width = self.width();
        &mut self.entries[row * width..][..width]
    }

    pub(crate) fn diagonal(&self, row: usize) -> f64 {
        self.row(row)[row - self.columns(row).start]
    }

    pub(crate) fn scale(&mut self, factor: f64) {
        self.entries.iter_mut().for_each(|entry| *entry *= factor);
    }

    pub(crate) fn add_diagonal(&mut self, amount: impl Fn(usize) -> f64) {
        for row in 0..self.size {
            let place = row - self.columns(row).start;
            self.row_mut(row)[place] += amount(row);
        }
    }

    /// Adds `weight · vector · vectorᵀ`.
    pub(crate) fn add_square(&mut self, weight: f64, vector: &[f64]) {
        for row in 0..self.size {
            let (factor, others) = (weight * vector[row], &vector[self.columns(row)]);
            self.row_mut(row).iter_mut().zip(others).for_each(|(entry, x)| *entry += factor * x);
        }
    }

    pub(crate) fn times(&self, vector: &[f64]) -> Vec<f64> {
        (0..self.size).map(|row| dot(self.row(row), &vector[self.columns(row)])).collect()
    }

    /// `selfᵀ · vector`.
    pub(crate) fn transpose_times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.size];
        for (row, factor) in vector.iter().enumerate() {
            let sums = product[self.columns(row)].iter_mut();
            sums.zip(self.row(row)).for_each(|(sum, entry)| *sum += factor * entry);
        }
        product
    }

    /// `self · otherᵀ`.
    pub(crate) fn times_transpose(&self, other: &Self) -> Self {
        let row = |i| self.columns(i).map(move |j| dot(self.row(i), other.row(j)));
        Self { size: self.size, entries: (0..self.size).flat_map(row).collect() }
    }

    pub(crate) fn transposed(&self) -> Self {
        let mut other = self.clone();
        for row in (0..self.size).filter(|_| self.is_full()) {
            (0..row).for_each(|column| {
                other.entries.swap(row * self.size + column, column * self.size + row)
            });
        }
        other
    }

    /// The lower triangular `L` with `L · Lᵀ = self`, which must be positive definite.
    pub(crate) fn cholesky(&self) -> Self {
        let mut root = Self { size: self.size, entries: vec![0.0; self.entries.len()] };
        for i in 0..self.size {
            let first = self.columns(i).start;
            for j in first..=i {
                let place = j - first;
                let rest = self.row(i)[place] - dot(&root.row(i)[..place], &root.row(j)[..place]);
                root.row_mut(i)[place] = if i == j { rest.sqrt() } else { rest / root.row(j)[j] };
            }
        }
        root
    }

    /// The `x` with `self · x = vector`, where `self` is lower triangular.
    pub(crate) fn solve_lower(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for i in 0..self.size {
            let first = self.columns(i).start;
            vector[i] = (vector[i] - dot(self.row(i), &vector[first..i])) / self.diagonal(i);
        }
        vector
    }

    /// The `x` with `self · selfᵀ · x = vector`, where `self` is from [`Self::cholesky`].
    pub(crate) fn solve(&self, vector: Vec<f64>) -> Vec<f64> {
        let mut vector = self.solve_lower(vector);
        for i in (0..self.size).rev() {
            vector[i] /= self.diagonal(i);
            let (known, earlier) = (vector[i], &mut vector[self.columns(i).start..i]);
            earlier.iter_mut().zip(self.row(i)).for_each(|(rest, entry)| *rest -= known * entry);
        }
        vector
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cholesky_factor_multiplies_back_and_solves_whether_full_or_diagonal() {
        for size in [1, 5, 101] {
            let mut matrix = Matrix::zero(size);
            matrix.add_diagonal(|row| 1.0 + row as f64);
            matrix.add_square(0.5, &(0..size).map(|i| i as f64 - 2.5).collect::<Vec<_>>());
            let root = matrix.cholesky();
            let product = root.times_transpose(&root);
            assert!(product.entries.iter().zip(&matrix.entries).all(|(a, b)| (a - b).abs() < 1e-9));
            let known: Vec<f64> = (0..size).map(|i| (i % 3) as f64).collect();
            let solved = root.solve(matrix.times(&known));
            assert!(solved.iter().zip(&known).all(|(a, b)| (a - b).abs() < 1e-9));
            assert_eq!(matrix.is_full(), size <= 100);
        }
    }
}
