//! Heuristics side by side on the same boards.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::{Algorithm, Options, Sweep};
use crate::error::{Result, refuse};
use crate::games::puzzle::{self, FEATURES, Mix, Pair, Solver};
use crate::search::Budget;
use crate::stats::{self, Estimate};

/// The nodes that one search may expand, when the budget limits neither time nor nodes.
const DEFAULT_NODES: u64 = 1_000_000;

/// What to compare.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    /// Mixes and their names. With none, it is each heuristic alone, or only the swept weights.
    pub(crate) heuristics: Vec<(String, Mix)>,
    /// Up to two weights to vary in each mix.
    pub(crate) sweeps: Vec<Sweep>,
    pub(crate) algorithm: Algorithm,
    /// Each mix runs once for each of these. With none, it runs as is usual for the algorithm.
    pub(crate) drop_duplicates: Vec<bool>,
    /// The nodes that one move of a solution is worth.
    pub(crate) price: f64,
}

/// What a study measured.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Findings {
    pub(super) boards: usize,
    pub(super) algorithm: Algorithm,
    pub(super) price: f64,
    /// The mean length that `excess` is counted from, and whether each was proved optimal.
    pub(super) shortest: f64,
    pub(super) shortest_is_optimal: bool,
    pub(super) sweeps: Vec<Sweep>,
    /// For each heuristic and handling of duplicates, each swept point: the first sweep's fastest.
    pub(super) rows: Vec<Row>,
}

/// One mix over all boards. Figures are means, and those of length cover the boards solved.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Row {
    pub(super) name: String,
    pub(super) weights: Mix,
    /// The value of each swept weight.
    pub(super) swept: Vec<f64>,
    pub(super) drop_duplicates: bool,
    pub(super) admissible: bool,
    pub(super) solved: usize,
    pub(super) expanded: Estimate,
    pub(super) generated: f64,
    pub(super) open: f64,
    pub(super) closed: f64,
    pub(super) seconds: Estimate,
    pub(super) length: Option<f64>,
    pub(super) excess: Option<Estimate>,
    /// Nodes expanded + price × length, if every board was solved. Tuning minimises the same.
    pub(super) cost: Option<Estimate>,
    /// For each shortest length, the nodes expanded.
    pub(super) expanded_by_length: BTreeMap<usize, f64>,
}

/// What is kept of one search.
struct Sample {
    expanded: f64,
    generated: f64,
    open: f64,
    closed: f64,
    seconds: f64,
    length: Option<f64>,
    excess: Option<f64>,
    cost: Option<f64>,
}

impl Study {
    /// Runs each mix on each pair, under `budget` each time. `progress` gets done and total.
    pub(crate) fn run(
        &self,
        pairs: &[Pair],
        budget: &Budget,
        progress: impl Fn(usize, usize),
    ) -> Result<Findings> {
        let entries = self.entries()?;
        if let Some((number, why)) = (1..).zip(pairs).find_map(|(n, p)| Some((n, p.obstacle()?))) {
            refuse!("board {number} has no solution, so take it out: {why}");
        }
        let nodes = budget.nodes.or(budget.time.is_none().then_some(DEFAULT_NODES));
        let budget = &Budget { nodes, ..budget.clone() };
        let reference = |pair: &Pair| {
            let nodes = (!pair.shape().is_small()).then_some(DEFAULT_NODES);
            let budget = Budget { nodes, ..Budget::default().cancel(budget.cancel.clone()) };
            let answer = puzzle::best(pair, &budget);
            (answer.moves.map_or(0, |moves| moves.len()), answer.optimal)
        };
        progress(0, entries.len());
        let (shortest, proved): (Vec<usize>, Vec<bool>) = pairs.par_iter().map(reference).unzip();

        let mut rows = Vec::new();
        for (name, swept, solver) in &entries {
            let boards = pairs.par_iter().zip(&shortest);
            let samples: Vec<Sample> =
                boards.map(|(pair, &length)| self.sample(solver, pair, length, budget)).collect();
            budget.cancel.check()?;
            rows.push(Row::of(name, swept, solver, &samples, &shortest));
            progress(rows.len(), entries.len());
        }
        Ok(Findings {
            boards: pairs.len(),
            algorithm: self.algorithm,
            price: self.price,
            shortest: shortest.iter().sum::<usize>() as f64 / pairs.len() as f64,
            shortest_is_optimal: !proved.contains(&false),
            sweeps: self.sweeps.clone(),
            rows,
        })
    }

    /// The name, the swept values and the solver of each row.
    fn entries(&self) -> Result<Vec<(String, Vec<f64>, Solver)>> {
        puzzle::check_price(self.price)?;
        let points: Vec<Vec<f64>> = match &self.sweeps[..] {
            [] => vec![Vec::new()],
            [x] => x.values.iter().map(|&x| vec![x]).collect(),
            [x, y] if x.feature != y.feature => {
                y.values.iter().flat_map(|&y| x.values.iter().map(move |&x| vec![x, y])).collect()
            }
            _ => refuse!("sweep one weight, or two different ones"),
        };
        let heuristics = match (self.heuristics.is_empty(), self.sweeps.is_empty()) {
            (false, _) => self.heuristics.clone(),
            (true, false) => vec![(String::new(), Mix::default())],
            (true, true) => {
                let names = ["zero"].into_iter().chain(FEATURES.iter().map(|feature| feature.name));
                names.map(|name| Ok((name.into(), Mix::parse(name)?))).collect::<Result<_>>()?
            }
        };
        let mut handlings: Vec<_> = self.drop_duplicates.iter().copied().map(Some).collect();
        handlings.resize(handlings.len().max(1), None);

        let mut entries = Vec::new();
        for (name, base) in heuristics {
            for &drop_duplicates in &handlings {
                for point in &points {
                    let mut swept = self.sweeps.iter().zip(point);
                    let mix = Some(swept.try_fold(base, |mix, (s, &at)| mix.with(s.feature, at))?);
                    let algorithm = Some(self.algorithm);
                    let solver = Options { algorithm, mix, drop_duplicates, trace: 0 }.solver()?;
                    entries.extend(solver.map(|solver| (name.clone(), point.clone(), solver)));
                }
            }
        }
        Ok(entries)
    }

    fn sample(&self, solver: &Solver, pair: &Pair, shortest: usize, budget: &Budget) -> Sample {
        solver.prepare(pair, &Budget { time: None, ..budget.clone() });
        let answer = solver.solve(pair, budget);
        let length = answer.moves.as_ref().map(|moves| moves.len() as f64);
        Sample {
            expanded: answer.stats.expanded as f64,
            generated: answer.stats.generated as f64,
            open: answer.open as f64,
            closed: answer.closed as f64,
            seconds: answer.stats.seconds,
            length,
            excess: length.map(|length| length - shortest as f64),
            cost: puzzle::cost(&answer, self.price),
        }
    }
}

impl Row {
    fn of(
        name: &str,
        swept: &[f64],
        solver: &Solver,
        samples: &[Sample],
        shortest: &[usize],
    ) -> Self {
        let of_all = |figure: fn(&Sample) -> f64| {
            Estimate::of(&samples.iter().map(figure).collect::<Vec<_>>())
        };
        let solved = samples.iter().filter(|sample| sample.length.is_some()).count();
        let of_solved = |figure: fn(&Sample) -> Option<f64>| {
            (solved > 0)
                .then(|| Estimate::of(&samples.iter().filter_map(figure).collect::<Vec<_>>()))
        };
        let mut by_length = BTreeMap::<usize, Vec<f64>>::new();
        for (sample, &length) in samples.iter().zip(shortest) {
            by_length.entry(length).or_default().push(sample.expanded);
        }
        Self {
            name: name.into(),
            weights: solver.mix,
            swept: swept.into(),
            drop_duplicates: solver.drop_duplicates,
            admissible: solver.mix.is_admissible(),
            solved,
            expanded: of_all(|sample| sample.expanded),
            generated: of_all(|sample| sample.generated).mean,
            open: of_all(|sample| sample.open).mean,
            closed: of_all(|sample| sample.closed).mean,
            seconds: of_all(|sample| sample.seconds),
            length: of_solved(|sample| sample.length).map(|length| length.mean),
            excess: of_solved(|sample| sample.excess),
            cost: of_solved(|sample| sample.cost).filter(|_| solved == samples.len()),
            expanded_by_length: by_length.iter().map(|(&at, all)| (at, stats::mean(all))).collect(),
        }
    }
}
