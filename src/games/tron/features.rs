//! What the heuristic sees in a position.
//!
//! A *lead* is the searching player's figure minus the opponent's. The players are *apart* once no
//! cell is within reach of both. A territory's *front* is its cells next to a free cell outside it.

use super::kernel::Territory;
use crate::games::Feature;

pub(super) struct Measure {
    pub(super) needs: Needs,
    pub(super) value: fn(&View) -> f64,
}

/// The work that a feature takes beyond dividing the territory. It is done only for a weight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    Distance,
    Steps,
    Chambers,
    /// The chambers, but only once the players are apart.
    Fills,
}

pub(super) const FEATURES: [Feature<Measure>; 32] = [
    Feature {
        name: "reachable",
        meaning: "once apart, the lead in cells within reach",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_once_apart(|side| side.cells),
        },
    },
    Feature {
        name: "distance",
        meaning: "until apart, the steps between the heads",
        definition: Measure { needs: Needs::Distance, value: |view| view.distance.into() },
    },
    Feature {
        name: "territory",
        meaning: "the lead in cells reached first (the Voronoi territory)",
        definition: Measure { needs: Needs::Nothing, value: |view| view.lead(|side| side.cells) },
    },
    Feature {
        name: "edges",
        meaning: "the lead in pairs of neighbouring cells in the territory",
        definition: Measure { needs: Needs::Nothing, value: |view| view.lead(|side| side.edges) },
    },
    Feature {
        name: "narrows",
        meaning: "the lead in cells of the territory with at most two free neighbours",
        definition: Measure { needs: Needs::Nothing, value: |view| view.lead(|side| side.narrow) },
    },
    Feature {
        name: "hinterland",
        meaning: "the lead in mean steps from the head to the cells of its territory",
        definition: Measure { needs: Needs::Steps, value: View::hinterland },
    },
    Feature {
        name: "chambers",
        meaning: "the lead in cells that one path could fill, along the territory's best chain of chambers",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.filled.cells),
        },
    },
    Feature {
        name: "chamber_edges",
        meaning: "the lead in edges along the best chain of chambers",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.filled.edges),
        },
    },
    Feature {
        name: "rushed_chambers",
        meaning: "like chambers, but those on the way to the front are crossed and not filled",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.rushed.cells),
        },
    },
    Feature {
        name: "rushed_edges",
        meaning: "like chamber_edges, but those on the way to the front are crossed and not filled",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.rushed.edges),
        },
    },
    Feature {
        name: "secure_edges",
        meaning: "rushed_edges over 2 plus the cells of both fronts: a short front holds a lead",
        definition: Measure { needs: Needs::Chambers, value: View::secure_edges },
    },
    Feature {
        name: "contact",
        meaning: "1 until apart: what playing on is worth beside a draw",
        definition: Measure { needs: Needs::Nothing, value: |view| (!view.is_apart).into() },
    },
    Feature {
        name: "fill",
        meaning: "once apart, the lead in cells that one path could fill",
        definition: Measure {
            needs: Needs::Fills,
            value: |view| view.lead_once_apart(|side| side.chains.filled.cells),
        },
    },
    Feature {
        name: "ahead",
        meaning: "the sign of fill: 1, 0 or -1",
        definition: Measure {
            needs: Needs::Fills,
            value: |view| view.lead_once_apart(|side| side.chains.filled.cells).clamp(-1.0, 1.0),
        },
    },
    Feature {
        name: "front",
        meaning: "the lead in cells of the front",
        definition: Measure { needs: Needs::Nothing, value: |view| view.lead(|side| side.front) },
    },
    Feature {
        name: "border",
        meaning: "the lead in cells of the territory within two steps of its front",
        definition: Measure { needs: Needs::Nothing, value: |view| view.lead(|side| side.border) },
    },
    Feature {
        name: "dead_ends",
        meaning: "the lead in cells of the territory with at most one free neighbour",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead(|side| side.dead_ends),
        },
    },
    Feature {
        name: "openness",
        meaning: "the cells of both fronts: what playing on is worth where little is settled",
        definition: Measure { needs: Needs::Nothing, value: |view| view.both(|side| side.front) },
    },
    Feature {
        name: "secure_chambers",
        meaning: "chambers over 2 plus the cells of both fronts",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| {
                view.lead(|side| side.chains.filled.cells) / (2.0 + view.both(|side| side.front))
            },
        },
    },
    Feature {
        name: "late_edges",
        meaning: "rushed_edges over the root of 1 plus both territories: a late lead is hard to undo",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.rushed.edges) / view.size().sqrt(),
        },
    },
    Feature {
        name: "open_hinterland",
        meaning: "hinterland times the cells of both fronts, up to 20",
        definition: Measure {
            needs: Needs::Steps,
            value: |view| view.hinterland() * view.openness(),
        },
    },
    Feature {
        name: "corridors",
        meaning: "until apart, the lead in cells of the territory that lie straight between two walls",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_until_apart(|side| side.corridors),
        },
    },
    Feature {
        name: "late_corners",
        meaning: "until apart, the lead in open cells with a wall on a diagonal, over the root of 1 plus both territories",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_until_apart(|side| side.corners) / view.size().sqrt(),
        },
    },
    Feature {
        name: "late_rim",
        meaning: "the same for cells beside a wall",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_until_apart(|side| side.cells - side.open) / view.size().sqrt(),
        },
    },
    Feature {
        name: "open_share",
        meaning: "until apart, the lead in cells with four free neighbours, over 10 plus both territories",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_until_apart(|side| side.open) / (9.0 + view.size()),
        },
    },
    Feature {
        name: "held_edges",
        meaning: "secure_edges, levelling off towards 1 and -1: a large lead is worth little more",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| level_off(view.secure_edges(), 8.0),
        },
    },
    Feature {
        name: "held_chamber_edges",
        meaning: "chamber_edges over the root of 1 plus the cells of both fronts, levelling off likewise",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| {
                level_off(
                    view.lead(|side| side.chains.filled.edges)
                        / (1.0 + view.both(|side| side.front)).sqrt(),
                    27.0,
                )
            },
        },
    },
    Feature {
        name: "open_chambers",
        meaning: "rushed_chambers times the cells of both fronts, up to 20",
        definition: Measure {
            needs: Needs::Chambers,
            value: |view| view.lead(|side| side.chains.rushed.cells) * view.openness(),
        },
    },
    Feature {
        name: "open_depth",
        meaning: "the lead in steps to the furthest cell of the territory, times the cells of both fronts, up to 20",
        definition: Measure {
            needs: Needs::Steps,
            value: |view| view.lead(|side| side.depth) * view.openness(),
        },
    },
    Feature {
        name: "held_fill",
        meaning: "fill, levelling off towards 1 and -1: a bound that leads by one cell may be wrong",
        definition: Measure {
            needs: Needs::Fills,
            value: |view| level_off(view.lead_once_apart(|side| side.chains.filled.cells), 2.0),
        },
    },
    Feature {
        name: "fill_narrows",
        meaning: "once apart, narrows",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_once_apart(|side| side.narrow),
        },
    },
    Feature {
        name: "fill_corridors",
        meaning: "once apart, corridors",
        definition: Measure {
            needs: Needs::Nothing,
            value: |view| view.lead_once_apart(|side| side.corridors),
        },
    },
];

/// From −1 to 1, and halfway there at a `value` of `half`.
fn level_off(value: f64, half: f64) -> f64 {
    value / (value.abs() + half)
}

/// The work that the features share.
pub(super) struct View {
    pub(super) sides: [Territory; 2],
    pub(super) is_apart: bool,
    pub(super) distance: i32,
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

    fn secure_edges(&self) -> f64 {
        self.lead(|side| side.chains.rushed.edges) / (2.0 + self.both(|side| side.front))
    }

    fn openness(&self) -> f64 {
        self.both(|side| side.front).min(20.0)
    }

    /// 1 plus both territories.
    fn size(&self) -> f64 {
        1.0 + self.both(|side| side.cells)
    }

    fn lead_until_apart(&self, measure: impl Fn(&Territory) -> i32) -> f64 {
        if self.is_apart { 0.0 } else { self.lead(measure) }
    }

    fn lead_once_apart(&self, measure: impl Fn(&Territory) -> i32) -> f64 {
        if self.is_apart { self.lead(measure) } else { 0.0 }
    }
}
