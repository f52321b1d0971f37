//! Heuristics side by side on the same boards.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Algorithm, Options};
use crate::app::sweep::Sweep;
use crate::error::{At, Result, refuse};
use crate::games::puzzle::{self, FEATURES, Mix, Pair, Solver};
use crate::parallel;
use crate::search::Budget;
use crate::stats::{self, Estimate};

/// The nodes that one search may expand, when the budget limits neither time nor nodes.
const DEFAULT_NODES: u64 = 1_000_000;

/// What to compare.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    /// Mixes and their names. With none, it is each heuristic alone, or only the swept weights,
    /// or `manhattan` if algorithms are compared.
    pub(crate) heuristics: Vec<(String, Mix)>,
    /// Up to two weights to vary in each mix.
    pub(crate) sweeps: Vec<Sweep>,
    pub(crate) algorithms: Vec<Algorithm>,
    /// Each mix runs once for each of these. With none, it runs as is usual for the algorithm.
    pub(crate) drop_duplicates: Vec<bool>,
    /// The nodes that one move of a solution is worth.
    pub(crate) price: f64,
}

/// What a study measured.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Findings {
    pub(super) boards: usize,
    /// The first row's.
    algorithm: Algorithm,
    pub(super) price: f64,
    /// The mean length that `excess` is counted from, and whether each was proved optimal.
    pub(super) shortest: f64,
    pub(super) shortest_is_optimal: bool,
    pub(super) sweeps: Vec<SweptWeight>,
    /// For each algorithm, heuristic and handling of duplicates, each swept point: the first
    /// sweep's fastest.
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SweptWeight {
    pub(super) name: &'static str,
    #[serde(skip)]
    feature: usize,
    pub(super) values: Vec<f64>,
}

impl SweptWeight {
    fn of(sweep: &Sweep) -> Result<Self> {
        let feature = Mix::feature(&sweep.name)?;
        Ok(Self { name: FEATURES[feature].name, feature, values: sweep.values([0.0, 3.0, 0.25])? })
    }
}

/// The search behind one row.
struct Entry {
    algorithm: Algorithm,
    name: String,
    swept: Vec<f64>,
    solver: Solver,
}

/// One mix over all boards. Figures are means, and those of length cover the boards solved.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Row {
    pub(super) algorithm: Algorithm,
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
    /// The effective branching factor.
    pub(super) branching: Option<f64>,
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
        let sweeps: Vec<_> =
            self.sweeps.iter().map(SweptWeight::of).collect::<Result<_>>().at("--sweep")?;
        let entries = self.entries(&sweeps)?;
        if let Some((number, why)) = (1..).zip(pairs).find_map(|(n, p)| Some((n, p.obstacle()?))) {
            refuse!("board {number} has no solution, so take it out: {why}");
        }
        let nodes = budget.nodes.or(budget.time.is_none().then_some(DEFAULT_NODES));
        let budget = &Budget { nodes, ..budget.clone() };
        let reference = |pair: &Pair| {
            let nodes = (!pair.shape().is_small()).then_some(DEFAULT_NODES);
            let budget = Budget { nodes, ..Budget::default().cancel(budget.cancel.clone()) };
            let answer = puzzle::best(pair, &budget, puzzle::Resources::default());
            (answer.moves.map_or(0, |moves| moves.len()), answer.optimal)
        };
        progress(0, entries.len());
        let (shortest, proved): (Vec<usize>, Vec<bool>) =
            parallel::map(pairs, reference).into_iter().unzip();

        let mut rows = Vec::new();
        for entry in &entries {
            let samples = parallel::map(pairs.iter().zip(&shortest), |(pair, &length)| {
                self.sample(&entry.solver, pair, length, budget)
            });
            budget.cancel.check()?;
            rows.push(Row::of(entry, &samples, &shortest));
            progress(rows.len(), entries.len());
        }
        Ok(Findings {
            boards: pairs.len(),
            algorithm: entries[0].algorithm,
            price: self.price,
            shortest: shortest.iter().sum::<usize>() as f64 / pairs.len() as f64,
            shortest_is_optimal: !proved.contains(&false),
            sweeps,
            rows,
        })
    }

    fn entries(&self, sweeps: &[SweptWeight]) -> Result<Vec<Entry>> {
        puzzle::check_price(self.price)?;
        let points: Vec<Vec<f64>> = match sweeps {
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
            _ if self.algorithms.len() > 1 => vec![("manhattan".into(), Mix::parse("manhattan")?)],
            (true, true) => {
                let names = ["zero"].into_iter().chain(FEATURES.iter().map(|feature| feature.name));
                names.map(|name| Ok((name.into(), Mix::parse(name)?))).collect::<Result<_>>()?
            }
        };
        let mut handlings: Vec<_> = self.drop_duplicates.iter().copied().map(Some).collect();
        handlings.resize(handlings.len().max(1), None);

        let mut entries = Vec::new();
        let blind = [(String::new(), Mix::default())];
        for &algorithm in &self.algorithms {
            if algorithm == Algorithm::Best || !(algorithm.is_informed() || sweeps.is_empty()) {
                refuse!(
                    "{} takes no heuristic to compare; choose astar, ida or greedy",
                    algorithm.title()
                );
            }
            for (name, base) in if algorithm.is_informed() { &heuristics[..] } else { &blind } {
                let cases = handlings
                    .iter()
                    .flat_map(|&handling| points.iter().map(move |at| (handling, at)));
                for (drop_duplicates, point) in cases {
                    let mut swept = sweeps.iter().zip(point);
                    let mix = swept
                        .try_fold(base.clone(), |mix, (axis, &at)| mix.with(axis.feature, at))?;
                    let mix = algorithm.is_informed().then_some(mix);
                    let options =
                        Options { algorithm: Some(algorithm), mix, drop_duplicates, trace: 0 };
                    entries.extend(options.solver()?.map(|solver| Entry {
                        algorithm,
                        name: name.clone(),
                        swept: point.clone(),
                        solver,
                    }));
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
    fn of(entry: &Entry, samples: &[Sample], shortest: &[usize]) -> Self {
        let Entry { algorithm, name, swept, solver } = entry;
        let of_all = |figure: fn(&Sample) -> f64| {
            Estimate::of(&samples.iter().map(figure).collect::<Vec<_>>())
        };
        let solved = samples.iter().filter(|sample| sample.length.is_some()).count();
        let of_solved = |figure: fn(&Sample) -> Option<f64>| {
            Estimate::of_any(&samples.iter().filter_map(figure).collect::<Vec<_>>())
        };
        let mut by_length = BTreeMap::<usize, Vec<f64>>::new();
        for (sample, &length) in samples.iter().zip(shortest) {
            by_length.entry(length).or_default().push(sample.expanded);
        }
        Self {
            algorithm: *algorithm,
            name: name.into(),
            weights: solver.mix.clone(),
            swept: swept.clone(),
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
            branching: of_solved(|run| branching(run.generated, run.length?))
                .map(|estimate| estimate.mean),
            expanded_by_length: by_length.iter().map(|(&at, all)| (at, stats::mean(all))).collect(),
        }
    }
}

/// The b for which b + b² + … + b^depth is the nodes `generated` (Russell and Norvig's b*).
fn branching(generated: f64, depth: f64) -> Option<f64> {
    let nodes = |b: f64| b * libm::expm1(depth * libm::log1p(b - 1.0)) / (b - 1.0);
    let halve = |[low, high]: [f64; 2], _| match (low + high) / 2.0 {
        middle if nodes(middle) < generated => [middle, high],
        middle => [low, middle],
    };
    (depth > 0.0).then(|| (0..60).fold([1.0, generated.max(1.0)], halve)[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_branching_factor_is_that_of_a_full_tree_of_as_many_nodes() {
        assert!((branching(3.0 + 9.0 + 27.0, 3.0).unwrap() - 3.0).abs() < 1e-9);
        assert!((branching(52.0, 5.0).unwrap() - 1.92).abs() < 0.005);
        assert!(branching(7.0, 7.0).unwrap() < 1.0001 && branching(0.0, 0.0).is_none());
    }
}
