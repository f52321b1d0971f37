//! The heuristics, and their weighted mix.

use std::fmt;

use serde::{Serialize, Serializer};

use super::patterns::Patterns;
use super::shape::MOST_CELLS;
use super::{Pair, Shape, inversions};
use crate::error::{Error, Result};
use crate::search::{Meter, Stop};
use crate::weights::Weights;
use crate::{limits, names, report};

pub(crate) struct Feature {
    pub(crate) name: &'static str,
    pub(crate) meaning: &'static str,
    /// Whether it never exceeds the moves that are left.
    is_admissible: bool,
}

const fn feature(name: &'static str, is_admissible: bool, meaning: &'static str) -> Feature {
    Feature { name, meaning, is_admissible }
}

pub(crate) const FEATURES: [Feature; 6] = [
    feature("misplaced", true, "Tiles that are not on their goal cell"),
    feature("manhattan", true, "Rows plus columns from each tile to its goal cell"),
    feature("euclidean", true, "Straight-line distance from each tile to its goal cell"),
    feature("inversions", false, "Pairs of tiles whose reading order differs from the goal's"),
    feature("linear_conflict", true, "Manhattan, plus 2 for each tile that must leave its line"),
    feature("patterns", true, "Moves that each group of tiles needs, from tables, added up"),
];

/// A weight for each of [`FEATURES`]. It displays as `manhattan=2,inversions=0.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mix([f64; FEATURES.len()]);

impl Mix {
    pub(super) const LINEAR_CONFLICT: Self = Self([0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    pub(crate) const PATTERNS: Self = Self([0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);

    /// The index of the feature with this name.
    pub(crate) fn feature(name: &str) -> Result<usize> {
        names::position("heuristic", name, &FEATURES.map(|feature| feature.name))
    }

    pub(crate) fn with(mut self, feature: usize, weight: f64) -> Result<Self> {
        self.0[feature] = limits::within(FEATURES[feature].name, weight, -1e6..=1e6)?;
        Ok(self)
    }

    pub(crate) fn from_weights(weights: &Weights) -> Result<Self> {
        weights.check_game(super::GAME.name)?;
        let ordered = weights.in_order(&FEATURES.map(|feature| feature.name))?;
        (0..).zip(ordered).try_fold(Self::default(), |mix, (at, weight)| mix.with(at, weight))
    }

    /// Reads `manhattan`, `manhattan=2,inversions=0.5`, `2*manhattan+inversions` or `zero`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if ["zero", "none", "0"].contains(&&*names::fold(text)) {
            return Ok(Self::default());
        }
        let term = |term: &str| {
            let swapped = || term.split_once('*').map(|(weight, name)| (name, weight));
            let (name, weight) =
                term.split_once(['=', ':']).or_else(swapped).unwrap_or((term, "1"));
            let name = FEATURES[Self::feature(name)?].name;
            let no_number = format!("{name} needs a weight such as 1.5, as in {name}=1.5");
            Ok((name, weight.trim().parse::<f64>().map_err(|_| Error::input(no_number))?))
        };
        Self::from_weights(&text.split([',', '+']).map(term).collect::<Result<_>>()?)
    }

    /// Whether the mix never overestimates: it is at most a weighted mean of admissible features.
    pub(crate) fn is_admissible(&self) -> bool {
        let positive = || self.terms().filter(|(_, weight)| *weight > 0.0);
        // Lengths are whole numbers, so a rounding error in the sum cannot hide a shorter one.
        positive().all(|(feature, _)| feature.is_admissible)
            && positive().map(|(_, weight)| weight).sum::<f64>() <= 1.0 + 1e-9
    }

    fn terms(&self) -> impl Iterator<Item = (&'static Feature, f64)> {
        FEATURES.iter().zip(self.0).filter(|(_, weight)| *weight != 0.0)
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(feature, weight): (&Feature, f64)| match weight {
            1.0 => feature.name.to_owned(),
            _ => format!("{}={}", feature.name, report::short(weight)),
        };
        let terms: Vec<String> = self.terms().map(term).collect();
        f.write_str(&if terms.is_empty() { "zero".into() } else { terms.join(",") })
    }
}

impl Serialize for Mix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.terms().map(|(feature, weight)| (feature.name, weight)))
    }
}

/// A [`Mix`] made ready for one goal. It reads boards as [`Pair::homes`] gives them.
pub(super) struct Estimator {
    shape: Shape,
    blank_home: u8,
    /// By cell and home: the weighted features that are sums over single tiles.
    tile_costs: Vec<f64>,
    places: Vec<(u8, u8)>,
    inversions: f64,
    conflicts: f64,
    patterns: Option<(f64, Patterns)>,
}

impl Estimator {
    /// Builds the pattern tables if the mix needs them, which `meter` may cut short.
    pub(super) fn new(mix: Mix, pair: &Pair, meter: &mut Meter) -> Result<Self, Stop> {
        let Mix([misplaced, manhattan, euclidean, inversions, conflicts, patterns]) = mix;
        let (shape, blank_home) = (pair.shape(), pair.goal.cell_of(0));
        let cost = |cell: usize, home: usize| {
            let (rows, columns) = shape.offset(cell, home);
            let straight = ((rows * rows + columns * columns) as f64).sqrt();
            let sum = (manhattan + conflicts) * (rows + columns) as f64 + euclidean * straight;
            if cell == home || home == blank_home { 0.0 } else { sum + misplaced }
        };
        let cells = 0..shape.cells();
        let tables = (patterns != 0.0).then(|| Patterns::new(shape, blank_home, meter));
        Ok(Self {
            shape,
            blank_home: blank_home as u8,
            tile_costs: cells
                .clone()
                .flat_map(|a| cells.clone().map(move |b| cost(a, b)))
                .collect(),
            places: cells.map(|cell| shape.place(cell)).map(|(r, c)| (r as u8, c as u8)).collect(),
            inversions,
            conflicts,
            patterns: tables.transpose()?.map(|tables| (patterns, tables)),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.patterns.as_ref().map_or(0, |(_, tables)| tables.bytes())
    }

    pub(super) fn estimate(&self, homes: &[u8]) -> f64 {
        let homes = &homes[..self.shape.cells()];
        let costs = self.tile_costs.chunks_exact(homes.len()).zip(homes);
        let mut sum: f64 = costs.map(|(costs, &home)| costs[usize::from(home)]).sum();
        if self.inversions != 0.0 {
            let tiles = homes.iter().filter(|&&home| home != self.blank_home);
            let tree = &mut [0; MOST_CELLS][..homes.len()];
            sum += self.inversions * inversions::count(tiles.map(|&t| t.into()), tree) as f64;
        }
        if self.conflicts != 0.0 {
            sum += self.conflicts * f64::from(2 * self.tiles_in_the_way(homes));
        }
        if let Some((weight, tables)) = &self.patterns {
            sum += weight * f64::from(tables.estimate(homes));
        }
        // Sums of equal terms in another order must tie, or rounding would order the search.
        const GRAIN: f64 = (1u64 << 24) as f64;
        (sum * GRAIN + 0.5f64.copysign(sum)) as i64 as f64 / GRAIN
    }

    /// The fewest tiles that must step out of their goal row or column to let the rest pass.
    fn tiles_in_the_way(&self, homes: &[u8]) -> u32 {
        let Shape { rows, columns } = self.shape;
        let place = |&home: &u8| (home != self.blank_home).then(|| self.places[usize::from(home)]);
        let in_row = |row: usize| {
            let line = homes[row * columns..][..columns].iter().filter_map(place);
            out_of_order(line.filter(|home| usize::from(home.0) == row).map(|home| home.1))
        };
        let in_column = |column: usize| {
            let line = homes[column..].iter().step_by(columns).filter_map(place);
            out_of_order(line.filter(|home| usize::from(home.1) == column).map(|home| home.0))
        };
        (0..rows).map(in_row).chain((0..columns).map(in_column)).sum()
    }
}

/// How many of these distinct values, all below 64, are outside a longest rising subsequence.
fn out_of_order(values: impl Iterator<Item = u8>) -> u32 {
    // Patience sorting, with a bit for the top of each pile.
    let (mut tops, mut covered) = (0u64, 0);
    for value in values {
        let higher = tops >> value << value;
        covered += u32::from(higher != 0);
        tops ^= (higher & higher.wrapping_neg()) | 1 << value;
    }
    covered
}
