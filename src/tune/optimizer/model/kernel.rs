//! What the model expects of a landscape: a parabola, with hills on it, seen through noise.

use serde::{Deserialize, Serialize};

use crate::matrix::dot;

/// A genome as the kernel sees it.
pub(super) struct Point {
    /// Where it is in the search's own frame, in which the spread is the same every way.
    pub(super) place: Vec<f64>,
    /// The square of each gene's offset, in that gene's spreads. Parameters often act alone.
    pub(super) squares: Vec<f64>,
    /// The value of each choice.
    pub(super) choices: Vec<f64>,
}

/// What two points have in common, whatever the kernel's settings.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    product: f64,
    squares: f64,
    distance: f64,
    /// The choices in which they agree.
    agreed: f64,
}

impl Point {
    pub(super) fn likeness(&self, other: &Self) -> Likeness {
        let (mut product, mut apart, mut lengths) = (0.0, 0.0, [0.0; 2]);
        for (a, b) in self.place.iter().zip(&other.place) {
            product += a * b;
            apart += (a - b) * (a - b);
            lengths = [lengths[0] + a * a, lengths[1] + b * b];
        }
        let agreed = self.choices.iter().zip(&other.choices).filter(|(a, b)| a == b).count() as f64;
        let differing = self.choices.len() as f64 - agreed;
        Likeness {
            product,
            squares: dot(&self.squares, &other.squares) + lengths[0] * lengths[1],
            distance: (apart + differing).sqrt(),
            agreed,
        }
    }
}

/// The logarithms of the kernel's settings, in the order of [`RANGES`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings([f64; SETTINGS]);

/// The values that a setting's logarithm may take.
struct Range {
    first: f64,
    least: f64,
    greatest: f64,
    step: f64,
}

pub(super) const SETTINGS: usize = 5;
/// For the first five fields of a [`Kernel`]. All are fitted.
const RANGES: [Range; SETTINGS] = [
    Range { first: -1.0, least: -16.0, greatest: 8.0, step: 2.0 },
    Range { first: -4.0, least: -22.0, greatest: 8.0, step: 2.5 },
    Range { first: 0.3, least: -1.5, greatest: 2.5, step: 0.5 },
    Range { first: -1.0, least: -9.0, greatest: 4.0, step: 2.0 },
    Range { first: 0.0, least: -9.0, greatest: 4.0, step: 2.0 },
];
/// The variance of a term that may take any value, in multiples of the others'.
const VAGUE: f64 = 10.0;

impl Default for Settings {
    fn default() -> Self {
        Self(RANGES.map(|range| range.first))
    }
}

impl Settings {
    /// These with one setting moved by this many steps, unless that leaves its range.
    pub(super) fn moved(mut self, setting: usize, steps: f64) -> Option<Self> {
        let Range { least, greatest, step, .. } = RANGES[setting];
        self.0[setting] += steps * step;
        (least..=greatest).contains(&self.0[setting]).then_some(self)
    }
}

/// The covariance of two points' scores. Each variance in it is relative to that of the slope.
pub(super) struct Kernel {
    hills: f64,
    pub(super) noise: f64,
    /// The width of a hill.
    reach: f64,
    /// The variances of a parabola's terms: of any products, and of squares alone.
    interactions: f64,
    squares: f64,
    constant: f64,
    /// The variance of a game's own level, which all its candidates share.
    pub(super) level: f64,
}

impl Kernel {
    pub(super) fn new(settings: Settings, has_levels: bool) -> Self {
        let [hills, noise, reach, interactions, squares] = settings.0.map(libm::exp);
        let constant = VAGUE * (1.0 + hills + noise);
        let level = if has_levels { constant } else { 0.0 };
        Self { hills, noise, reach, interactions, squares, constant, level }
    }

    pub(super) fn covariance(&self, likeness: &Likeness) -> f64 {
        let Likeness { product, squares, distance, agreed } = *likeness;
        let parabola =
            product + agreed + self.interactions * product * product + self.squares * squares;
        // Matérn's 5/2 (Rasmussen and Williams, 2006, eq. 4.17).
        let scaled = distance / self.reach;
        let hills = (1.0 + scaled + scaled * scaled / 3.0) * libm::exp(-scaled);
        self.constant + parabola + self.hills * hills
    }
}
