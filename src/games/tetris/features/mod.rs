//! The features, and weights for them.
//!
//! To add one, write a function in `plain.rs` and name it in the list below. It then works
//! everywhere. To make it fast, write a function of the same name in `vector.rs` and change its
//! `plain` to `vector` here; the kernel's tests compare the two.

mod plain;
pub(crate) mod vector;

use super::Board;
use super::kernel::{Floats, Lanes, Register, View};
use super::reference::Placed;
use crate::error::{Result, refuse};
use crate::formula::{Formulas, Term};
use crate::games::Feature;
use crate::weights::Weights;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Taken when the piece has landed, before rows clear. Along a plan these add up.
    Move,
    /// Taken after rows clear. Along a plan only the last board counts.
    Board,
    /// A board feature that reads the columns' heights alone.
    Surface,
}

pub(crate) struct Count {
    kind: Kind,
    /// Features are counted in whole numbers of this.
    unit: f32,
    plain: fn(&Placed) -> i32,
}

impl Feature<Count> {
    pub(crate) const fn kind(&self) -> Kind {
        self.definition.kind
    }

    pub(super) fn of(&self, placed: &Placed) -> f32 {
        (self.definition.plain)(placed) as f32 * self.definition.unit
    }
}

/// The weights in the lanes from `first` on. A feature's are for one of its units.
pub(crate) trait Weighting {
    fn of_feature<F: Floats>(&self, index: usize, first: usize) -> F;
    fn of_formula<F: Floats>(&self, index: usize, first: usize) -> F;
}

/// The same weights in every lane.
impl Weighting for Heuristic {
    #[inline(always)]
    fn of_feature<F: Floats>(&self, index: usize, _: usize) -> F {
        F::splat(self.per_count[index])
    }

    #[inline(always)]
    fn of_formula<F: Floats>(&self, index: usize, _: usize) -> F {
        F::splat(self.formulas.terms[index].weight as f32)
    }
}

macro_rules! features {
    ($($name:ident $(* $unit:literal)?: $kind:ident, $form:ident, $meaning:literal;)*) => {
        pub(crate) const FEATURES: &[Feature<Count>] = &[$(Feature {
            name: stringify!($name),
            meaning: $meaning,
            definition: Count {
                kind: Kind::$kind,
                unit: 1.0 $(* $unit)?,
                plain: plain::$name,
            },
        }),*];

        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        /// Adds to `sum` each feature in use of one `kind`, times its weight. Those that formulas read
        /// also go to their `registers`, from the lane `first` on.
        #[cfg_attr(not(unoptimised), inline(always))]
        pub(crate) fn weigh<V: Lanes>(
            kind: Kind,
            view: &View<V>,
            heuristic: &Heuristic,
            weights: &impl Weighting,
            mut sum: V::Floats,
            (registers, first): (&mut [Register], usize),
        ) -> V::Floats {
            $(
                let index = Index::$name as usize;
                if matches!(kind, Kind::$kind) && heuristic.used >> index & 1 == 1 {
                    let counts = features!(@$form $name, view);
                    sum = sum + counts * weights.of_feature(index, first);
                    if heuristic.read >> index & 1 == 1 {
                        let values = counts * V::Floats::splat(FEATURES[index].definition.unit);
                        values.store(&mut registers[index].0[first..]);
                    }
                }
            )*
            sum
        }
    };
    (@vector $name:ident, $view:ident) => { vector::$name($view).floats() };
    // A vector form whose count may not fit in a byte.
    (@floats $name:ident, $view:ident) => { vector::$name($view) };
    (@plain $name:ident, $view:ident) => { $view.lane_by_lane(plain::$name) };
}

features! {
    height: Board, floats, "Sum over filled cells of (row + 1)";
    lines: Move, vector, "Rows cleared";
    holes: Board, vector, "Empty cells with a filled cell anywhere above";
    lids: Board, vector, "Filled cells with a hole anywhere below";
    piece_contact: Move, vector, "Edges of the piece that touch an earlier block";
    floor_contact: Move, vector, "Cells of the piece in the bottom row";
    wall_contact: Move, vector, "Cells of the piece beside a wall";
    landing_height * 0.5: Move, vector, "The row of the piece's middle";
    eroded_cells: Move, vector, "Rows cleared × cells of the piece in those rows";
    row_transitions: Board, vector, "Filled/empty changes along the rows; walls are filled";
    column_transitions: Board, vector, "Filled/empty changes along the columns; the floor is filled";
    wells: Board, vector, "Each empty cell between filled ones adds 1 + the empty run below it";
    rows_with_holes: Board, vector, "Rows with at least one hole";
    diversity: Surface, vector, "How many of the steps −2…2 occur between neighbouring columns";
    column_heights: Surface, vector, "Sum of the columns' heights";
    bumpiness: Surface, vector, "Sum of the steps' sizes between neighbouring columns";

    flat_steps: Surface, vector, "Neighbouring columns of equal height";
    single_steps: Surface, vector, "Neighbouring columns whose heights differ by 1";
    double_steps: Surface, vector, "Neighbouring columns whose heights differ by 2";
    single_wells: Surface, vector, "Columns 1 below their lower neighbour; walls do not count";
    double_wells: Surface, vector, "Columns 2 below their lower neighbour";
    deep_wells: Surface, vector, "Columns 3 or more below their lower neighbour";
    peaks: Surface, vector, "Inner columns that stand above both neighbours";
    edge_drop: Surface, vector, "How far the two outer columns lie below their neighbours";
    max_height: Surface, vector, "The tallest column's height";
    min_height: Surface, vector, "The lowest column's height";
    crowding: Surface, vector, "Sum of how far each column reaches into the top four safe rows";
    top_columns: Surface, vector, "Columns that reach one of the top two safe rows";
    square_spots: Surface, vector, "Places, up to 2, where an O fits with no hole and no loss";
    snake_spots: Surface, vector, "Of S and Z, how many fit somewhere with no hole and no loss";
    parity: Surface, vector, "On a chequerboard, the surplus of one colour under the surface";
    highest_hole: Board, vector, "The highest hole's row + 1, or 0";
    top_lid_rows: Board, vector, "Rows that must clear to open the highest row with holes";
    top_lid_gaps: Board, vector, "Empty cells in those rows";
    ready_rows: Board, vector, "Rows with no hole and at most two empty cells";
    open_transitions: Board, vector, "Row transitions in the rows above the highest hole";
    hole_rows_squared: Board, vector, "The square of rows_with_holes";
    top_holes: Board, vector, "Holes in the highest row that has any";
    deepest_well: Surface, vector, "The most that a column lies below its lower neighbour, or 0";
    slopes: Surface, vector, "Inner columns above one neighbour and below the other";
}

/// The columns' heights, which formulas may read besides the features.
pub(crate) const HEIGHTS: [&str; Board::COLUMNS] =
    ["h0", "h1", "h2", "h3", "h4", "h5", "h6", "h7", "h8", "h9"];
pub(super) const INPUTS: usize = FEATURES.len() + HEIGHTS.len();
const _: () = assert!(INPUTS <= 128, "`Heuristic::used` has a bit for each");

pub(crate) fn formula_inputs() -> Vec<&'static str> {
    FEATURES.iter().map(|feature| feature.name).chain(HEIGHTS).collect()
}

/// A bit for each input of this `kind`.
pub(crate) const fn inputs_of(kind: Kind) -> u128 {
    let (mut mask, mut index) = (0, 0);
    while index < INPUTS {
        let its_kind = if index < FEATURES.len() { FEATURES[index].kind() } else { Kind::Surface };
        mask |= ((its_kind as u8 == kind as u8) as u128) << index;
        index += 1;
    }
    mask
}

/// Whether a formula is a move feature, because it reads no others.
pub(super) fn is_reward(term: &Term) -> bool {
    term.inputs & !const { inputs_of(Kind::Move) } == 0
}

/// A weight for each feature, as the kernel reads them, and any formulas.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Heuristic {
    pub(super) per_count: [f32; FEATURES.len()],
    /// A bit for each input that has a weight or that a formula reads, and for the latter alone.
    used: u128,
    pub(crate) read: u128,
    pub(crate) formulas: Formulas,
}

impl Heuristic {
    /// Sums are 32-bit floats, which this keeps far from overflow.
    pub(super) const LARGEST_WEIGHT: f64 = 1e15;
    pub(super) const ZERO: Self =
        Self { per_count: [0.0; FEATURES.len()], used: 0, read: 0, formulas: Formulas::NONE };

    pub(crate) fn of(weights: &Weights) -> Result<Self> {
        weights.check_game("tetris")?;
        let (values, formulas) = Formulas::split(weights, &formula_inputs(), FEATURES.len())?;
        Self::new(values.into_iter().enumerate())?.with(formulas)
    }

    /// The heuristic with these weights, each with its feature's index.
    pub(crate) fn new(weights: impl IntoIterator<Item = (usize, f64)>) -> Result<Self> {
        let mut heuristic = Self::ZERO;
        for (index, weight) in weights {
            Self::check(FEATURES[index].name, weight)?;
            heuristic.per_count[index] = weight as f32 * FEATURES[index].definition.unit;
            heuristic.used |= u128::from(weight != 0.0) << index;
        }
        Ok(heuristic)
    }

    pub(crate) fn with(self, formulas: Formulas) -> Result<Self> {
        for term in &formulas.terms {
            Self::check(&term.name, term.weight)?;
        }
        let inputs = formulas.inputs();
        Ok(Self { formulas, ..self }.reading(inputs))
    }

    /// The same, but it leaves the values of these `inputs` in their registers.
    pub(crate) fn reading(self, inputs: u128) -> Self {
        Self { used: self.used | inputs, read: inputs, ..self }
    }

    pub(crate) fn check(name: &str, weight: f64) -> Result<()> {
        if weight.is_nan() || weight.abs() > Self::LARGEST_WEIGHT {
            refuse!("`{name}` is {weight:e}, but a weight must be within ±1e15");
        }
        Ok(())
    }

    /// Its weight for each feature, and then for each formula of a heuristic that has all of its own.
    pub(super) fn weights_within(&self, wider: &Self) -> impl Iterator<Item = f32> {
        let mut terms = self.formulas.terms.iter().peekable();
        let weight = move |term: &Term| {
            terms.next_if(|held| held.name == term.name).map_or(0.0, |held| held.weight as f32)
        };
        self.per_count.into_iter().chain(wider.formulas.terms.iter().map(weight))
    }

    /// Each built-in feature in use, with its weight.
    pub(super) fn terms(&self) -> impl Iterator<Item = (&'static Feature<Count>, f32)> {
        let terms = FEATURES.iter().zip(self.per_count).filter(|(_, weight)| *weight != 0.0);
        terms.map(|(feature, weight)| (feature, weight / feature.definition.unit))
    }

    /// The name, value and weight of each feature and formula in use.
    pub(super) fn parts(&self, placed: &Placed) -> Vec<(&str, f32, f32)> {
        let input = |index: usize| match FEATURES.get(index) {
            Some(feature) => feature.of(placed),
            None => placed.after.height((index - FEATURES.len()) as i32) as f32,
        };
        let formulas = self
            .formulas
            .values(input)
            .map(|(term, value)| (&*term.name, value, term.weight as f32));
        self.terms()
            .map(|(feature, weight)| (feature.name, feature.of(placed), weight))
            .chain(formulas)
            .collect()
    }

    pub(super) fn uses(&self, kind: Kind) -> bool {
        self.used & inputs_of(kind) != 0
    }
}
