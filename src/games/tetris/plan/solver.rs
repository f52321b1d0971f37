//! The choice of a search, with its options.

use serde::{Deserialize, Serialize};

use super::beam::{Ranking, Target};
use super::{Instance, PartialPlan, Plan, Role, Team, astar, best, course, fallback};
use crate::error::Result;
use crate::games::tetris::greedy::Greedy;
use crate::games::tetris::{Board, Cost, MOST_PIECES, Piece};
use crate::limits;
use crate::search::beam::Width;
use crate::search::{Budget, Meter, Stop};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Algorithm {
    #[default]
    Best,
    AStar,
    Beam,
    Dfs,
    Greedy,
}

/// What A* takes for its heuristic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Estimator {
    #[default]
    Tuned,
    Zero,
    Bound,
}

/// An algorithm with its options.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solver {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Estimator,
    pub(crate) cost: Cost,
    /// The beam's width, or the most expansions that A* makes at one depth.
    pub(crate) width: Option<usize>,
    pub(crate) drop_duplicates: Option<bool>,
}

impl Solver {
    pub(crate) const WIDEST: usize = 10_000_000;

    pub(super) fn width(&self) -> usize {
        self.width.unwrap_or(if self.algorithm == Algorithm::AStar { 32 } else { 400 })
    }

    /// The course's searches keep duplicates. Under a cap on expansions they would use it up.
    pub(super) fn drops_duplicates(&self) -> bool {
        self.drop_duplicates
            .unwrap_or(self.algorithm == Algorithm::AStar && self.heuristic == Estimator::Tuned)
    }

    /// Whether the weights steer this search.
    pub(crate) fn uses_weights(&self) -> bool {
        match self.algorithm {
            Algorithm::Dfs => false,
            Algorithm::AStar => self.heuristic == Estimator::Tuned,
            _ => true,
        }
    }

    /// The names of the settings that were given, and that this search does not read.
    pub(crate) fn idle_settings(&self) -> impl Iterator<Item = &'static str> {
        let is_any = |algorithms: [Algorithm; 2]| algorithms.contains(&self.algorithm);
        let idle = [
            ("width", self.width.is_some() && !is_any([Algorithm::Beam, Algorithm::AStar])),
            (
                "duplicates",
                self.drop_duplicates.is_some() && !is_any([Algorithm::Dfs, Algorithm::AStar]),
            ),
            ("cost", self.cost != Cost::default() && self.uses_weights()),
        ];
        idle.into_iter().filter(|&(_, is_idle)| is_idle).map(|(name, _)| name)
    }

    pub(crate) fn solve(
        &self,
        team: Team<'_>,
        board: &Board,
        pieces: &[Piece],
        budget: &Budget,
    ) -> Result<Plan> {
        limits::within("the number of pieces", pieces.len(), 0..=MOST_PIECES)?;
        limits::within("the width", self.width(), 1..=Self::WIDEST)?;
        let mut meter = Meter::start(budget);
        let instance = Instance::new(team, *board, pieces);
        if instance.is_lost_from_the_start() {
            return Ok(Plan::impossible(meter.finish(Stop::Exhausted)));
        }
        let (plan, stopped) = match self.algorithm {
            Algorithm::Best => return Ok(best::plan(&instance, meter)),
            Algorithm::AStar => return Ok(course::a_star(&instance, self, &meter)),
            Algorithm::Dfs => return Ok(course::depth_first(&instance, self, &meter)),
            Algorithm::Greedy => greedy(&instance, &mut meter),
            Algorithm::Beam => {
                // A width that the user did not choose may narrow to fit the budget.
                let width = Width { most: self.width(), is_paced: self.width.is_none() };
                fallback::complete(
                    &instance,
                    Ranking::TUNED,
                    PartialPlan::new(&instance),
                    width,
                    &mut meter,
                )
            }
        };
        Ok(Plan::new(&instance, plan, instance.bound(0, &instance.start), meter.finish(stopped)))
    }

    /// As far as a beam or A* gets by its weights alone. This is what tuning scores.
    pub(crate) fn play(&self, instance: &Instance<'_>, budget: &Budget) -> (PartialPlan, Stop) {
        if self.algorithm == Algorithm::AStar {
            let found = astar::search(instance, self, budget);
            let moves = found.solution.or(found.partial).into_iter().flat_map(|path| path.actions);
            return (PartialPlan::of(instance, moves), found.stats.stopped);
        }
        let (mut plan, width) =
            (PartialPlan::new(instance), Width { most: self.width(), is_paced: false });
        let (target, meter) = (Target::end_of(instance), &mut Meter::start(budget));
        let stopped = Ranking::TUNED.extend(instance, &mut plan, target, width, meter).stopped;
        (plan, stopped)
    }
}

fn greedy(instance: &Instance<'_>, meter: &mut Meter) -> (Option<PartialPlan>, Stop) {
    let (mut game, mut plan) =
        (Greedy::new(instance.team.own, instance.start.board), PartialPlan::new(instance));
    for &piece in instance.pieces {
        if let Err(stop) = meter.expand() {
            return (None, stop);
        }
        meter.stats.generated += piece.actions().len() as u64;
        let Some(action) = game.play(piece) else { return (None, Stop::Exhausted) };
        plan.push(instance, action, Role::Own);
    }
    (Some(plan), Stop::Finished)
}
