//! Algorithms, heuristics and costs side by side on a set of problems.

use super::solve::{Helpers, Solution};
use crate::error::Result;
use crate::games::tetris::guide::Guide;
use crate::games::tetris::plan::{Algorithm, Estimator, Solver};
use crate::games::tetris::{Cost, Plan, State};
use crate::names::counted;
use crate::report::{Bars, Cell, Part, Report, Table};
use crate::search::Budget;
use crate::warnings::warn;
use crate::{json, names, stats};

/// One way to search.
pub(crate) struct Entrant {
    solver: Solver,
    guide: Guide,
    /// Its algorithm, heuristic and cost. One that makes no difference to it is empty.
    labels: [String; 3],
}

/// Every combination that can differ: only A* reads a cost, and only A* takes `zero` or `bound`.
/// A heuristic is one of those two words, or weights.
pub(crate) fn entrants(
    algorithms: &[Algorithm],
    heuristics: &[String],
    costs: &[Cost],
    base: Solver,
) -> Result<Vec<Entrant>> {
    let shipped = Guide::load("tetris")?;
    let estimator = |name: &String| match names::fold(name).as_str() {
        "zero" => Ok((Estimator::Zero, "zero".into(), shipped.clone())),
        "bound" => Ok((Estimator::Bound, "bound".into(), shipped.clone())),
        "tuned" => Ok((Estimator::Tuned, shipped.name.clone(), shipped.clone())),
        _ => Ok((Estimator::Tuned, name.clone(), Guide::load(name)?)),
    };
    let estimators: Vec<(Estimator, String, Guide)> =
        heuristics.iter().map(estimator).collect::<Result<_>>()?;
    let mut entrants: Vec<Entrant> = Vec::new();
    for &algorithm in algorithms {
        let is_a_star = algorithm == Algorithm::AStar;
        let mut chosen: Vec<_> = estimators
            .iter()
            .filter(|(kind, ..)| is_a_star || *kind == Estimator::Tuned)
            .cloned()
            .collect();
        if chosen.is_empty() {
            if algorithm != Algorithm::Dfs && !algorithms.contains(&Algorithm::AStar) {
                warn(&format!("only A* reads zero or bound, so the weights are {}", shipped.name));
            }
            chosen.push((Estimator::Tuned, shipped.name.clone(), shipped.clone()));
        }
        for ((heuristic, name, guide), &cost) in
            chosen.iter().flat_map(|heuristic| costs.iter().map(move |cost| (heuristic, cost)))
        {
            let reads_cost = is_a_star && *heuristic != Estimator::Tuned;
            let labels = [
                json::word(&json::value(algorithm)),
                if algorithm == Algorithm::Dfs { String::new() } else { name.clone() },
                if reads_cost { json::word(&json::value(cost)) } else { String::new() },
            ];
            if entrants.iter().all(|entrant| entrant.labels != labels) {
                let solver = Solver { algorithm, heuristic: *heuristic, cost, ..base };
                entrants.push(Entrant { solver, guide: guide.clone(), labels });
            }
        }
    }
    Ok(entrants)
}

impl Entrant {
    fn name(&self) -> String {
        self.labels.iter().filter(|label| !label.is_empty()).cloned().collect::<Vec<_>>().join(" ")
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.labels.iter().map(|label| label.as_str().into())
    }
}

pub(crate) struct Study {
    entrants: Vec<Entrant>,
    /// For each problem, each entrant's run.
    runs: Vec<Vec<Run>>,
}

struct Run {
    /// Without its moves, which a large study has no room for.
    plan: Plan,
    is_solved: bool,
    /// The best points that any entrant scored, minus its own.
    gap: u64,
}

impl Run {
    /// Whether it proved its plan best, or that there is none.
    fn is_proven(&self) -> bool {
        self.plan.optimal || self.plan.upper_bound.is_none()
    }

    fn fallback_moves(&self) -> f64 {
        self.plan.fallback.as_ref().map_or(0.0, |help| help.moves as f64)
    }

    fn megabytes(&self) -> f64 {
        self.plan.stats.peak_bytes as f64 / f64::from(1 << 20)
    }
}

impl Study {
    /// Runs one search at a time, so that each has the machine to itself.
    pub(crate) fn run(
        problems: &[State],
        entrants: Vec<Entrant>,
        helpers: &Helpers,
        budget: &Budget,
        mut tick: impl FnMut(),
    ) -> Result<Self> {
        let mut runs = Vec::new();
        for problem in problems {
            let mut row = Vec::new();
            for entrant in &entrants {
                let mut plan =
                    Solution::find(problem, &entrant.guide, helpers, entrant.solver, budget)?.plan;
                budget.cancel.check()?;
                row.push(Run { is_solved: plan.moves.take().is_some(), plan, gap: 0 });
                tick();
            }
            let best = row.iter().map(|run| run.plan.points).max().unwrap_or(0);
            row.iter_mut().for_each(|run| run.gap = best - run.plan.points);
            runs.push(row);
        }
        Ok(Self { entrants, runs })
    }

    fn column(&self, entrant: usize, of: impl Fn(&Run) -> f64) -> Vec<f64> {
        self.runs.iter().map(|row| of(&row[entrant])).collect()
    }

    /// A row for each entrant, with means over the problems.
    pub(crate) fn summary(&self) -> Table {
        let header = "algorithm,heuristic,cost,solved,proven,points,gap,nodes,peak MB,seconds,fallback moves,stopped";
        let mut table = Table::new(header.split(','));
        for (index, entrant) in self.entrants.iter().enumerate() {
            let mean = |of: fn(&Run) -> f64| stats::mean(&self.column(index, of));
            let count = |of: fn(&Run) -> f64| Cell::fixed(self.column(index, of).iter().sum(), 0);
            let mut stops: Vec<String> =
                self.runs.iter().map(|row| row[index].plan.stats.stopped.to_string()).collect();
            stops.sort();
            let stops =
                stops.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
            table.push(entrant.cells().chain([
                count(|run| run.is_solved.into()),
                count(|run| run.is_proven().into()),
                Cell::fixed(mean(|run| run.plan.points as f64), 0),
                Cell::fixed(mean(|run| run.gap as f64), 0),
                mean(|run| run.plan.stats.expanded as f64).round().into(),
                Cell::fixed(self.column(index, Run::megabytes).into_iter().fold(0.0, f64::max), 1),
                Cell::fixed(mean(|run| run.plan.stats.seconds), 3),
                Cell::fixed(mean(Run::fallback_moves), 1),
                stops.collect::<Vec<_>>().join(", ").into(),
            ]));
        }
        table
    }

    /// A row for each search.
    pub(crate) fn details(&self) -> Table {
        let header = "problem,algorithm,heuristic,cost,solved,proven,completed,points,gap,\
                      generated,expanded,peak_bytes,seconds,stopped";
        let mut table = Table::new(header.split(','));
        for (number, row) in (1..).zip(&self.runs) {
            for (entrant, run) in self.entrants.iter().zip(row) {
                let (plan, stats) = (&run.plan, run.plan.stats);
                let flags = [run.is_solved, run.is_proven(), plan.completed].map(Cell::Switch);
                let counts =
                    [plan.points, run.gap, stats.generated, stats.expanded, stats.peak_bytes];
                let cells = [Cell::fixed(f64::from(number), 0)]
                    .into_iter()
                    .chain(entrant.cells())
                    .chain(flags);
                let cells = cells.chain(counts.map(|count| Cell::fixed(count as f64, 0)));
                table.push(
                    cells.chain([Cell::fixed(stats.seconds, 4), stats.stopped.to_string().into()]),
                );
            }
        }
        table
    }

    fn bars(&self, title: &str, of: fn(&Run) -> f64) -> Bars {
        let mut bars = Bars::new(title);
        for (index, entrant) in self.entrants.iter().enumerate() {
            let estimate = stats::Estimate::of(&self.column(index, of));
            bars = bars.with(&entrant.name(), estimate.mean, estimate.ci95);
        }
        bars
    }

    /// The whole report, which names the `command` that made it.
    pub(crate) fn report(&self, command: String) -> Report {
        let mut report = Report::default();
        report.add(Part::Command(command));
        report.add(Part::sentence(format!(
            "Means over {}, with 95% intervals. A search that ran out of budget stays in, \
             and one with no plan scores 0.",
            counted(self.runs.len(), "problem")
        )));
        report.add(Part::Table(self.summary()));
        let mut add_bars = |name: &str, title: &str, of: fn(&Run) -> f64| {
            report.add(Part::figure(name, self.bars(title, of)));
        };
        add_bars("points", "Points", |run| run.plan.points as f64);
        add_bars("gap", "Gap to the best plan found", |run| run.gap as f64);
        add_bars("nodes", "Nodes expanded", |run| run.plan.stats.expanded as f64);
        add_bars("memory", "Peak megabytes", Run::megabytes);
        add_bars("time", "Seconds", |run| run.plan.stats.seconds);
        report.add(Part::heading("Every search"));
        report.add(Part::Table(self.details()));
        report
    }
}
