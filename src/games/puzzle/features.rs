//! The heuristics, and their weighted mix.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use self::Guarantee::{Admissible, Inadmissible};
use super::patterns::Patterns;
use super::shape::MOST_CELLS;
use super::{Pair, Shape, inversions};
use crate::error::{Error, Result};
use crate::formula::Formulas;
use crate::games::Feature;
use crate::json::Object;
use crate::search::{Meter, Stop};
use crate::weights::Weights;
use crate::{limits, names, report};

/// Whether a heuristic never exceeds the moves that are left.
#[derive(PartialEq, Eq)]
pub(crate) enum Guarantee {
    Admissible,
    Inadmissible,
}

const fn feature(
    name: &'static str,
    definition: Guarantee,
    meaning: &'static str,
) -> Feature<Guarantee> {
    Feature { name, meaning, definition }
}

pub(crate) const FEATURES: [Feature<Guarantee>; 6] = [
    feature("misplaced", Admissible, "Tiles that are not on their goal cell"),
    feature("manhattan", Admissible, "Rows plus columns from each tile to its goal cell"),
    feature("euclidean", Admissible, "Straight-line distance from each tile to its goal cell"),
    feature(
        "inversions",
        Inadmissible,
        "Pairs of tiles whose reading order differs from the goal's",
    ),
    feature(
        "linear_conflict",
        Admissible,
        "Manhattan, plus 2 for each tile that must leave its line",
    ),
    feature("patterns", Admissible, "Moves that each group of tiles needs, from tables, added up"),
];

pub(super) fn names() -> [&'static str; FEATURES.len()] {
    FEATURES.map(|feature| feature.name)
}

/// A weight for each of [`FEATURES`], and any formulas. It displays as `manhattan=2,inversions=0.5`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mix([f64; FEATURES.len()], Formulas);

impl Mix {
    pub(super) const LINEAR_CONFLICT: Self = Self([0.0, 0.0, 0.0, 0.0, 1.0, 0.0], Formulas::NONE);
    pub(crate) const PATTERNS: Self = Self([0.0, 0.0, 0.0, 0.0, 0.0, 1.0], Formulas::NONE);
    const WEIGHTS: RangeInclusive<f64> = -1e6..=1e6;

    /// The index of the feature with this name.
    pub(crate) fn feature(name: &str) -> Result<usize> {
        names::position("heuristic", name, &names())
    }

    pub(crate) fn with(mut self, feature: usize, weight: f64) -> Result<Self> {
        self.0[feature] = limits::within(FEATURES[feature].name, weight, Self::WEIGHTS)?;
        Ok(self)
    }

    pub(crate) fn from_weights(weights: &Weights) -> Result<Self> {
        weights.check_game(super::GAME.name)?;
        let (ordered, formulas) = Formulas::split(weights, &names(), FEATURES.len())?;
        for term in &formulas.terms {
            limits::within(&term.name, term.weight, Self::WEIGHTS)?;
        }
        (0..)
            .zip(ordered)
            .try_fold(Self(Default::default(), formulas), |mix, (at, weight)| mix.with(at, weight))
    }

    /// Reads `manhattan`, `manhattan=2,inversions=0.5`, `2*manhattan+inversions`, `zero`, or a
    /// formula with a bracket in it.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if ["zero", "none", "0"].contains(&&*names::fold(text)) {
            return Ok(Self::default());
        }
        if text.contains('(') {
            let table = Object::from_iter([("heuristic".into(), text.into())]);
            let mut formulas = Formulas::read(&table, &names())?.weighted(&[1.0]);
            formulas.terms[0].name = text.split_whitespace().collect::<Vec<_>>().join(" ");
            return Ok(Self(Default::default(), formulas));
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
    /// Nothing is known of a formula.
    pub(crate) fn is_admissible(&self) -> bool {
        let positive = || FEATURES.iter().zip(self.0).filter(|(_, weight)| *weight > 0.0);
        // Lengths are whole numbers, so a rounding error in the sum cannot hide a shorter one.
        self.1.terms.is_empty()
            && positive().all(|(feature, _)| feature.definition == Admissible)
            && positive().map(|(_, weight)| weight).sum::<f64>() <= 1.0 + 1e-9
    }

    fn terms(&self) -> impl Iterator<Item = (&str, f64)> {
        let formulas = self.1.terms.iter().map(|term| (term.name.as_str(), term.weight));
        let features = FEATURES.iter().zip(self.0).map(|(feature, weight)| (feature.name, weight));
        features.filter(|(_, weight)| *weight != 0.0).chain(formulas)
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(name, weight): (&str, f64)| match weight {
            1.0 => name.to_owned(),
            _ => format!("{name}={}", report::short(weight)),
        };
        let terms: Vec<String> = self.terms().map(term).collect();
        f.write_str(&if terms.is_empty() { "zero".into() } else { terms.join(",") })
    }
}

impl Serialize for Mix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.terms())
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
    formulas: Formulas,
    /// An estimator for each feature alone, if a formula reads it.
    inputs: Vec<Option<Self>>,
}

impl Estimator {
    /// Builds the pattern tables if the mix needs them, which `meter` may cut short.
    pub(super) fn new(mix: &Mix, pair: &Pair, meter: &mut Meter) -> Result<Self, Stop> {
        let Mix([misplaced, manhattan, euclidean, inversions, conflicts, patterns], formulas) =
            mix.clone();
        let input = |feature: usize| {
            let alone =
                Mix(std::array::from_fn(|index| f64::from(index == feature)), Formulas::NONE);
            (formulas.inputs() >> feature & 1 == 1)
                .then(|| Self::new(&alone, pair, meter))
                .transpose()
        };
        let inputs = (0..FEATURES.len()).map(input).collect::<Result<_, _>>()?;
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
            formulas,
            inputs,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        // The tables are shared, so they count once.
        let of_tables = self.patterns.as_ref().map_or(0, |(_, tables)| tables.bytes());
        self.inputs.iter().flatten().map(Self::bytes).fold(of_tables, usize::max)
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
        if !self.formulas.terms.is_empty() {
            sum += self.of_formulas(homes);
        }
        // Sums of equal terms in another order must tie, or rounding would order the search.
        const GRAIN: f64 = (1u64 << 24) as f64;
        (sum * GRAIN + 0.5f64.copysign(sum)) as i64 as f64 / GRAIN
    }

    fn of_formulas(&self, homes: &[u8]) -> f64 {
        let input = |feature: usize| {
            self.inputs[feature].as_ref().map_or(0.0, |input| input.estimate(homes) as f32)
        };
        self.formulas.values(input).map(|(term, value)| term.weight * f64::from(value)).sum()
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
