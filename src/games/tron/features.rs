//! What the heuristic sees in a position, and how it weighs it.
//!
//! A *lead* is the searching player's figure minus the opponent's. The players are *apart* once no
//! cell is within reach of both. A territory's *front* is its cells next to a free cell outside it.

use super::field::Field;
use super::kernel::{Chambers, Distance, Layout, Query, Survey, Territory};
use crate::error::Result;
use crate::search::adversarial::Score;
use crate::weights::Weights;

pub(super) struct Feature {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    needs: Needs,
    value: fn(&View) -> f64,
}

/// The work that a feature takes beyond dividing the territory. It is done only for a weight.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    Distance,
    Steps,
    Chambers,
    /// The chambers, but only once the players are apart.
    Fills,
}

pub(super) const FEATURES: [Feature; 21] = [
    Feature {
        name: "reachable",
        meaning: "once apart, the lead in cells within reach",
        needs: Needs::Nothing,
        value: |view| view.lead_once_apart(|side| side.cells),
    },
    Feature {
        name: "distance",
        meaning: "until apart, the steps between the heads",
        needs: Needs::Distance,
        value: |view| view.distance.into(),
    },
    Feature {
        name: "territory",
        meaning: "the lead in cells reached first (the Voronoi territory)",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.cells),
    },
    Feature {
        name: "edges",
        meaning: "the lead in pairs of neighbouring cells in the territory",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.edges),
    },
    Feature {
        name: "narrows",
        meaning: "the lead in cells of the territory with at most two free neighbours",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.narrow),
    },
    Feature {
        name: "hinterland",
        meaning: "the lead in mean steps from the head to the cells of its territory",
        needs: Needs::Steps,
        value: View::hinterland,
    },
    Feature {
        name: "chambers",
        meaning: "the lead in cells that one path could fill, along the territory's best chain of chambers",
        needs: Needs::Chambers,
        value: |view| view.lead(|side| side.chains.filled.cells),
    },
    Feature {
        name: "chamber_edges",
        meaning: "the lead in edges along the best chain of chambers",
        needs: Needs::Chambers,
        value: |view| view.lead(|side| side.chains.filled.edges),
    },
    Feature {
        name: "rushed_chambers",
        meaning: "like chambers, but those on the way to the front are crossed and not filled",
        needs: Needs::Chambers,
        value: |view| view.lead(|side| side.chains.rushed.cells),
    },
    Feature {
        name: "rushed_edges",
        meaning: "like chamber_edges, but those on the way to the front are crossed and not filled",
        needs: Needs::Chambers,
        value: |view| view.lead(|side| side.chains.rushed.edges),
    },
    Feature {
        name: "secure_edges",
        meaning: "rushed_edges over 2 plus the cells of both fronts: a short front holds a lead",
        needs: Needs::Chambers,
        value: |view| {
            view.lead(|side| side.chains.rushed.edges) / (2.0 + view.both(|side| side.front))
        },
    },
    Feature {
        name: "contact",
        meaning: "1 until apart: what playing on is worth beside a draw",
        needs: Needs::Nothing,
        value: |view| (!view.is_apart).into(),
    },
    Feature {
        name: "fill",
        meaning: "once apart, the lead in cells that one path could fill",
        needs: Needs::Fills,
        value: |view| view.lead_once_apart(|side| side.chains.filled.cells),
    },
    Feature {
        name: "ahead",
        meaning: "the sign of fill: 1, 0 or -1",
        needs: Needs::Fills,
        value: |view| view.lead_once_apart(|side| side.chains.filled.cells).clamp(-1.0, 1.0),
    },
    Feature {
        name: "front",
        meaning: "the lead in cells of the front",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.front),
    },
    Feature {
        name: "border",
        meaning: "the lead in cells of the territory within two steps of its front",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.border),
    },
    Feature {
        name: "dead_ends",
        meaning: "the lead in cells of the territory with at most one free neighbour",
        needs: Needs::Nothing,
        value: |view| view.lead(|side| side.dead_ends),
    },
    Feature {
        name: "openness",
        meaning: "the cells of both fronts: what playing on is worth where little is settled",
        needs: Needs::Nothing,
        value: |view| view.both(|side| side.front),
    },
    Feature {
        name: "secure_chambers",
        meaning: "chambers over 2 plus the cells of both fronts",
        needs: Needs::Chambers,
        value: |view| {
            view.lead(|side| side.chains.filled.cells) / (2.0 + view.both(|side| side.front))
        },
    },
    Feature {
        name: "late_edges",
        meaning: "rushed_edges over the root of 1 plus both territories: a late lead is hard to undo",
        needs: Needs::Chambers,
        value: |view| {
            view.lead(|side| side.chains.rushed.edges) / (1.0 + view.both(|side| side.cells)).sqrt()
        },
    },
    Feature {
        name: "open_hinterland",
        meaning: "hinterland times the cells of both fronts, up to 20",
        needs: Needs::Steps,
        value: |view| view.hinterland() * view.both(|side| side.front).min(20.0),
    },
];

/// The work that the features share.
struct View {
    sides: [Territory; 2],
    is_apart: bool,
    distance: i32,
}

impl View {
    fn lead<T: Into<f64>>(&self, measure: impl Fn(&Territory) -> T) -> f64 {
        measure(&self.sides[0]).into() - measure(&self.sides[1]).into()
    }

    fn both(&self, measure: impl Fn(&Territory) -> i32) -> f64 {
        (measure(&self.sides[0]) + measure(&self.sides[1])).into()
    }

    fn hinterland(&self) -> f64 {
        self.lead(|side| f64::from(side.steps) / f64::from(side.cells.max(1)))
    }

    fn lead_once_apart(&self, measure: impl Fn(&Territory) -> i32) -> f64 {
        if self.is_apart { self.lead(measure) } else { 0.0 }
    }
}

/// A weight for each feature.
#[derive(Clone, Debug)]
pub(crate) struct Heuristic {
    weights: Vec<f64>,
    needs_distance: bool,
    needs_steps: bool,
    needs_chambers: bool,
    /// Whether it judges who can fill more, so that searching on once apart would add little.
    pub(super) judges_fills: bool,
    chambers: Chambers,
}

impl Heuristic {
    /// What the largest weight becomes. Scores are whole numbers, whatever the weights' scale.
    const LARGEST_WEIGHT: f64 = 100_000.0;

    pub(crate) fn new(weights: &Weights) -> Result<Self> {
        weights.check_game(super::NAME)?;
        let given = weights.in_order(&FEATURES.map(|feature| feature.name))?;
        let largest = given.iter().fold(f64::MIN_POSITIVE, |largest, each| each.abs().max(largest));
        let needs = |work| FEATURES.iter().zip(&given).any(|(f, &w)| f.needs == work && w != 0.0);
        Ok(Self {
            weights: given.iter().map(|weight| weight / largest * Self::LARGEST_WEIGHT).collect(),
            needs_distance: needs(Needs::Distance),
            needs_steps: needs(Needs::Steps),
            needs_chambers: needs(Needs::Chambers),
            judges_fills: needs(Needs::Fills),
            chambers: Chambers::default(),
        })
    }

    /// The weighted sum of the features, for the field's first head.
    pub(super) fn score<L: Layout>(&mut self, field: &Field<L>) -> Score {
        let (sides, is_apart) = Survey {
            heads: field.heads,
            chambers: &mut self.chambers,
            needs_steps: self.needs_steps,
            needs_chambers_in_contact: self.needs_chambers,
            needs_chambers_apart: self.needs_chambers || self.judges_fills,
        }
        .on(&field.free);
        let needs_distance = self.needs_distance && !is_apart;
        let distance = if needs_distance { Distance(field.heads).on(&field.free) } else { 0 };
        Score::estimate(self.weigh(&View { sides, is_apart, distance }) as i64)
    }

    fn weigh(&self, view: &View) -> f64 {
        let weights = &self.weights[..FEATURES.len()];
        FEATURES.iter().zip(weights).map(|(each, weight)| weight * (each.value)(view)).sum()
    }
}
