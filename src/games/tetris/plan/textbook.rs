//! Depth-first search and A*, run on a task.

use std::time::Duration;

use super::beam::Style;
use super::guided::Guided;
use super::task::{Line, Position, Task};
use super::{Estimator, Method, Plan, rescue};
use crate::games::tetris::{Action, Cost, Course, State};
use crate::search::beam::Width;
use crate::search::{AStar, Budget, DepthFirst, Meter, Outcome, Stop};

/// The beam that completes A*'s best node, and the time kept back for each piece of that.
const COMPLETION: Width = Width { most: 16, is_paced: true };
const COMPLETION_TIME: Duration = Duration::from_micros(6);
/// The estimate for a state that cannot be solved: more than any plan costs.
const HOPELESS: f64 = 1e12;

fn course(task: &Task<'_>, cost: Cost) -> Course {
    Course::new(State::new(task.start.board, task.pieces), cost)
}

pub(super) fn depth_first(task: &Task<'_>, method: &Method, meter: &Meter) -> Plan {
    let problem = course(task, method.cost);
    let found =
        DepthFirst::new(&problem).drop_duplicates(method.drops_duplicates()).run(meter.budget());
    plan_of(task, &found, meter)
}

/// A* with the tuned weights, and a cap on the expansions at each depth.
pub(super) fn guided(
    task: &Task<'_>,
    method: &Method,
    budget: &Budget,
) -> Outcome<super::guided::Node, Action> {
    let problem = Guided::new(task);
    let search = AStar::new(&problem, |node| problem.estimate(node));
    search
        .drop_duplicates(method.drops_duplicates())
        .expansions_per_depth(method.width() as u64)
        .run(budget)
}

pub(super) fn a_star(task: &Task<'_>, method: &Method, meter: &Meter) -> Plan {
    let reserve = COMPLETION_TIME * task.pieces.len() as u32;
    let time = meter
        .budget()
        .time
        .map(|time| time.saturating_sub(reserve.min(time / 2) + meter.elapsed()));
    let budget = Budget { time, ..meter.budget().clone() };
    if method.heuristic == Estimator::Tuned {
        return completed(task, &guided(task, method, &budget), meter);
    }

    // What the pieces from each depth on could score at most, each by itself.
    let mut potential = vec![0.0; task.pieces.len() + 1];
    for (depth, piece) in
        task.pieces.iter().enumerate().rev().filter(|_| method.cost == Cost::Opportunity)
    {
        potential[depth] = potential[depth + 1] + f64::from(piece.most_points());
    }
    let estimate = |state: &State| {
        let depth = task.pieces.len() - state.remaining().len();
        match method.heuristic {
            Estimator::Bound if state.board().is_top_filled() => HOPELESS,
            Estimator::Bound => task
                .bound(depth, &Position::new(*state.board(), 0))
                .map_or(HOPELESS, |bound| potential[depth] - f64::from(bound)),
            _ => 0.0,
        }
    };
    // Opportunity costs are never negative, unless the first piece finds rows already full.
    let is_admissible = method.heuristic == Estimator::Bound
        || method.cost == Cost::Opportunity && task.start.board.full_rows() == 0;
    let problem = course(task, method.cost);
    let search = AStar::new(&problem, estimate).admissible(is_admissible);
    let found = match method.width {
        Some(width) => search.expansions_per_depth(width as u64),
        None => search,
    };
    completed(task, &found.drop_duplicates(method.drops_duplicates()).run(&budget), meter)
}

fn plan_of<S>(task: &Task<'_>, found: &Outcome<S, Action>, meter: &Meter) -> Plan {
    let line = found.solution.as_ref().map(|path| Line::of(task, path.actions.iter().copied()));
    let bound = match &line {
        _ if found.unsolvable => None,
        Some(line) if found.optimal => Some(line.points()),
        _ => task.bound(0, &task.start),
    };
    Plan::new(
        line,
        bound,
        crate::search::Stats { seconds: meter.elapsed().as_secs_f64(), ..found.stats },
    )
}

/// A*'s plan, or else its deepest node played on to the end.
fn completed<S>(task: &Task<'_>, found: &Outcome<S, Action>, meter: &Meter) -> Plan {
    let plan = plan_of(task, found, meter);
    if plan.moves.is_some() || plan.upper_bound.is_none() || plan.stats.stopped == Stop::Cancelled {
        return plan;
    }
    // The course's problem has losing moves, and the deepest node's last may be one.
    let moves = found.partial.iter().flat_map(|path| &path.actions);
    let line = Line::of(task, moves.clone().take(moves.count().saturating_sub(1)).copied());
    let time = meter.budget().time.map(|time| time.saturating_sub(meter.elapsed()));
    let mut rest =
        Meter::start(&Budget { time, cancel: meter.budget().cancel.clone(), ..Budget::default() });
    let (line, _) = rescue::complete(task, Style::tuned(task.kernel), line, COMPLETION, &mut rest);
    let stats = crate::search::Stats { seconds: meter.elapsed().as_secs_f64(), ..plan.stats };
    Plan { completed: line.is_some(), ..Plan::new(line, task.bound(0, &task.start), stats) }
}
