//! What `tune puzzle` minimises: nodes expanded, plus a price for each move of the solution.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Answer, Dealer, Mix, Shape, Solver, notation};
use crate::error::{Result, refuse};
use crate::games::read_settings;
use crate::json::Object;
use crate::limits;
use crate::search::{Budget, Stop};
use crate::tune::{Episode, Goal, Job, Objective, Playable, Space};

/// The nodes that one move of a solution is worth, unless a user says otherwise.
pub(crate) const DEFAULT_PRICE: f64 = 20.0;

pub(crate) fn check_price(price: f64) -> Result<f64> {
    limits::within("price", price, 0.0..=1e9)
}

/// The cost of a solution, if one was found.
pub(crate) fn cost(answer: &Answer, price: f64) -> Option<f64> {
    Some(answer.stats.expanded as f64 + price * answer.moves.as_ref()?.len() as f64)
}

/// The `[puzzle]` table of a config.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PuzzleSettings {
    size: Shape,
    goal: String,
    scramble: Option<usize>,
    price: f64,
    /// The nodes after which a search is given up.
    cap: u64,
}

impl Default for PuzzleSettings {
    fn default() -> Self {
        let goal = notation::GoalLayout::USUAL.into();
        Self { size: Shape::CLASSIC, goal, scramble: None, price: DEFAULT_PRICE, cap: 200_000 }
    }
}

struct FewestNodes {
    space: Space,
    dealer: Dealer,
    price: f64,
    cap: u64,
}

pub(super) fn build(settings: &Object, space: Space) -> Result<Arc<dyn Playable>> {
    let PuzzleSettings { size, goal, scramble, price, cap } = read_settings(settings)?;
    for bound in [|p: &crate::Parameter| p.min, |p: &crate::Parameter| p.max] {
        let bounds: Vec<f64> = space.parameters().iter().map(bound).collect();
        Mix::from_weights(&space.named(&bounds))?;
    }
    Ok(Arc::new(FewestNodes {
        space,
        dealer: Dealer::new(Some(size), &goal, scramble)?,
        price: check_price(price)?,
        cap: limits::within("cap", cap, 1..=1_000_000_000)?,
    }))
}

impl Playable for FewestNodes {}

impl Objective for FewestNodes {
    fn space(&self) -> &Space {
        &self.space
    }

    fn goal(&self) -> Goal {
        Goal::Minimize
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let solver = Solver::new(Mix::from_weights(&self.space.named(job.weights))?);
        let budget = Budget::default().nodes(self.cap).cancel(job.cancel.clone());
        job.each_seed(|seed| {
            let answer = solver.solve(&self.dealer.deal(seed), &budget);
            job.cancel.check()?;
            if answer.stats.stopped == Stop::Memory {
                refuse!(
                    "a search ran out of memory before its cap of {} nodes; lower it",
                    self.cap
                );
            }
            // No solution within the cap is longer than the cap, so giving up never pays.
            let length = answer.moves.as_ref().map_or(self.cap, |moves| moves.len() as u64);
            let given_up = self.cap as f64 * (1.0 + self.price);
            Ok(Episode::new(cost(&answer, self.price).unwrap_or(given_up))
                .work(answer.stats.expanded)
                .capped(answer.moves.is_none())
                .metric("expanded", answer.stats.expanded as f64)
                .metric("length", length as f64))
        })
    }
}
