//! The course's two searches: depth-first, and A* with any of its heuristics.

use std::time::Duration;

use super::beam::Ranking;
use super::instance::{Instance, Position};
use super::partial::PartialPlan;
use super::score::Score;
use super::{Estimator, Plan, Solver, astar, fallback};
use crate::games::tetris::{Action, Cost, Course, State};
use crate::search::beam::Width;
use crate::search::{AStar, Budget, DepthFirst, Meter, Outcome, Stop};

/// The beam that completes A*'s best node, and the time kept back for each piece of that.
const COMPLETION: Width = Width { most: 16, is_paced: true };
const COMPLETION_TIME: Duration = Duration::from_micros(6);
/// The estimate for a state that cannot be solved: more than any plan costs.
const HOPELESS: f64 = 1e12;

fn course(instance: &Instance<'_>, cost: Cost) -> Course {
    Course::new(State::new(instance.start.board, instance.pieces), cost)
}

pub(super) fn depth_first(instance: &Instance<'_>, solver: &Solver, meter: &Meter) -> Plan {
    let problem = course(instance, solver.cost);
    let found =
        DepthFirst::new(&problem).drop_duplicates(solver.drops_duplicates()).run(meter.budget());
    plan_of(instance, &found, meter)
}

pub(super) fn a_star(instance: &Instance<'_>, solver: &Solver, meter: &Meter) -> Plan {
    let reserve = COMPLETION_TIME * instance.pieces.len() as u32;
    let left = meter.left();
    let budget = Budget { time: left.time.map(|time| time - reserve.min(time / 2)), ..left };
    if solver.heuristic == Estimator::Tuned {
        return completed(instance, &astar::search(instance, solver, &budget), meter);
    }

    // What the pieces from each depth on could score at most, each by itself.
    let mut potential = vec![0.0; instance.pieces.len() + 1];
    if solver.cost == Cost::Opportunity {
        for (depth, piece) in instance.pieces.iter().enumerate().rev() {
            potential[depth] = potential[depth + 1] + f64::from(piece.most_points());
        }
    }
    let estimate = |state: &State| {
        let depth = instance.pieces.len() - state.remaining().len();
        match solver.heuristic {
            Estimator::Bound if state.board().is_top_filled() => HOPELESS,
            Estimator::Bound => instance
                .bound(depth, &Position::new(*state.board(), 0))
                .points()
                .map_or(HOPELESS, |bound| potential[depth] - f64::from(bound)),
            _ => 0.0,
        }
    };
    // Opportunity costs are never negative, unless the first piece finds rows already full.
    let is_admissible = solver.heuristic == Estimator::Bound
        || solver.cost == Cost::Opportunity && instance.start.board.full_rows() == 0;
    let problem = course(instance, solver.cost);
    let search = AStar::new(&problem, estimate).admissible(is_admissible);
    let found = match solver.width {
        Some(width) => search.expansions_per_depth(width as u64),
        None => search,
    };
    completed(instance, &found.drop_duplicates(solver.drops_duplicates()).run(&budget), meter)
}

fn plan_of<S>(instance: &Instance<'_>, found: &Outcome<S, Action>, meter: &Meter) -> Plan {
    let plan =
        found.solution.as_ref().map(|path| PartialPlan::of(instance, path.actions.iter().copied()));
    let bound = match &plan {
        _ if found.unsolvable => Score::NoPlan,
        Some(plan) if found.optimal => Score::Points(plan.points()),
        _ => instance.bound(0, &instance.start),
    };
    Plan::new(
        instance,
        plan,
        bound,
        crate::search::Stats { seconds: meter.elapsed().as_secs_f64(), ..found.stats },
    )
}

/// A*'s plan, or else its deepest node played on to the end.
fn completed<S>(instance: &Instance<'_>, found: &Outcome<S, Action>, meter: &Meter) -> Plan {
    let plan = plan_of(instance, found, meter);
    if plan.moves.is_some() || plan.upper_bound.is_none() || plan.stats.stopped == Stop::Cancelled {
        return plan;
    }
    // The course's problem has losing moves, and the deepest node's last may be one.
    let moves = found.partial.iter().flat_map(|path| &path.actions);
    let deepest =
        PartialPlan::of(instance, moves.clone().take(moves.count().saturating_sub(1)).copied());
    let mut rest =
        Meter::start(&Budget { nodes: None, bytes: Budget::default().bytes, ..meter.left() });
    let (whole, _) = fallback::complete(instance, Ranking::TUNED, deepest, COMPLETION, &mut rest);
    let stats = crate::search::Stats { seconds: meter.elapsed().as_secs_f64(), ..plan.stats };
    Plan {
        completed: whole.is_some(),
        ..Plan::new(instance, whole, instance.bound(0, &instance.start), stats)
    }
}
