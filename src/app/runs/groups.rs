//! Runs that differ only in their seed, and how such groups compare.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::RunView;
use crate::json::Object;
use crate::report::Cell;
use crate::stats::Estimate;
use crate::tune::{Record, Verdict};

/// The most points of a mean curve.
const POINTS: usize = 60;
/// With more groups than this, each is compared with the best alone.
const ALL_PAIRS: usize = 4;

pub(super) struct Group<'a> {
    /// What sets it apart from the others.
    pub(super) name: String,
    /// One for each seed. A second run of a seed is no more evidence, and is left out.
    pub(super) runs: Vec<&'a RunView>,
    keys: Object,
}

impl<'a> Group<'a> {
    pub(super) fn all(runs: &'a [RunView]) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for run in runs {
            let mut keys = run.config.dotted_keys();
            keys.retain(|key, _| !["seed", "made_by"].contains(&key.as_str()));
            let is_twin = |other: &&RunView| other.config.settings.seed == run.config.settings.seed;
            match groups.iter_mut().find(|group| group.keys == keys) {
                Some(group) if group.runs.iter().any(is_twin) => {}
                Some(group) => group.runs.push(run),
                None => groups.push(Self { name: String::new(), runs: vec![run], keys }),
            }
        }
        let names = names(&groups);
        groups.into_iter().zip(names).map(|(group, name)| Self { name, ..group }).collect()
    }

    /// Each finished run's seed and verdict.
    pub(super) fn finished(&self) -> impl Iterator<Item = (u64, &'a Verdict)> {
        self.runs.iter().filter_map(|run| Some((run.config.settings.seed, run.verdict.as_ref()?)))
    }

    fn scores(&self) -> Vec<f64> {
        self.finished().map(|(_, verdict)| verdict.held_out.mean).collect()
    }

    pub(super) fn score(&self) -> Option<Estimate> {
        Estimate::of_any(&self.scores())
    }

    pub(super) fn gain(&self) -> Option<Estimate> {
        let gains = self.finished().filter_map(|(_, verdict)| Some(verdict.gain?.mean));
        Estimate::of_any(&gains.collect::<Vec<_>>())
    }

    /// The mean of a parameter's tuned values, or of a choice the commonest.
    pub(super) fn usual_value(&self, name: &str) -> Cell {
        let tuned = self.runs.iter().filter_map(|run| run.best.as_ref());
        let values: Vec<Value> = tuned.map(|best| best.to_table()[name].take()).collect();
        let mut parameters = self.runs[0].config.space().parameters().iter();
        if parameters.any(|parameter| parameter.name == name && parameter.choices.is_empty()) {
            let numbers: Vec<f64> = values.iter().filter_map(Value::as_f64).collect();
            return Estimate::of_any(&numbers).into();
        }
        let count = |value: &&Value| values.iter().filter(|other| other == value).count();
        values.iter().max_by_key(count).into()
    }

    /// The runs in which this parameter mattered.
    pub(super) fn mattered_in(&self, name: &str) -> usize {
        let effects = self.runs.iter().flat_map(|run| &run.effects);
        effects.filter(|effect| effect.mattered && effect.name == name).count()
    }

    /// The mean held-out score or Elo of the runs, at those episodes where the first was measured that
    /// all of them span.
    pub(super) fn mean_curve(&self, in_elo: bool) -> Vec<(f64, Estimate)> {
        let point = |episodes: u64, score: Option<Estimate>, elo| {
            Some((episodes as f64, if in_elo { elo? } else { score?.mean }))
        };
        let curve = |run: &&RunView| -> Vec<(f64, f64)> {
            let looks = run
                .log
                .iter()
                .filter_map(|record| point(record.episodes, record.held_out, record.elo));
            let end = run
                .verdict
                .iter()
                .filter_map(|verdict| point(verdict.episodes, Some(verdict.held_out), verdict.elo));
            looks.chain(end).collect()
        };
        let curves: Vec<_> =
            self.runs.iter().map(curve).filter(|curve| !curve.is_empty()).collect();
        let first = curves.iter().map(|curve| curve[0].0).fold(0.0, f64::max);
        let last = curves.iter().map(|curve| curve[curve.len() - 1].0).reduce(f64::min);
        let Some(last) = last.filter(|&last| last >= first) else { return Vec::new() };
        let mut places: Vec<f64> =
            curves[0].iter().map(|&(x, _)| x).filter(|&x| first < x && x < last).collect();
        places = places.iter().copied().step_by(places.len().div_ceil(POINTS).max(1)).collect();
        places.insert(0, first);
        if last > first {
            places.push(last);
        }
        let mean_at = |x: f64| {
            (x, Estimate::of(&curves.iter().map(|curve| height(curve, x)).collect::<Vec<_>>()))
        };
        places.into_iter().map(mean_at).collect()
    }

    /// The mean of some figure of the log, at each generation that every run has.
    pub(super) fn by_generation(&self, figure: fn(&Record<Object>) -> f64) -> Vec<(f64, Estimate)> {
        let mut figures: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
        for record in self.runs.iter().flat_map(|run| &run.log) {
            figures.entry(record.generation).or_default().push(figure(record));
        }
        let whole = figures.into_iter().filter(|(_, figures)| figures.len() == self.runs.len());
        whole.map(|(generation, figures)| (generation as f64, Estimate::of(&figures))).collect()
    }

    /// Its mean score minus the `other`'s. Runs of one seed share their held-out games, so groups
    /// with the same seeds are paired.
    fn lead_over(&self, other: &Self) -> Estimate {
        let [ours, theirs] = [self, other].map(|group| {
            let mut finished: Vec<_> = group.finished().collect();
            finished.sort_by_key(|&(seed, _)| seed);
            finished.iter().map(|(seed, verdict)| (*seed, verdict.held_out.mean)).unzip()
        });
        let [(seeds, ours), (their_seeds, theirs)]: [(Vec<u64>, Vec<f64>); 2] = [ours, theirs];
        if seeds == their_seeds {
            Estimate::of_difference(&ours, &theirs)
        } else {
            Estimate::of_unpaired_difference(&ours, &theirs)
        }
    }
}

/// The line through the points of `curve`, at `x`.
fn height(curve: &[(f64, f64)], x: f64) -> f64 {
    let next = curve.partition_point(|point| point.0 < x).min(curve.len() - 1);
    let ((x0, y0), (x1, y1)) = (curve[next.saturating_sub(1)], curve[next]);
    if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y1 }
}

/// As few of each group's keys as tell it from the others, after its optimizer if those differ.
fn names(groups: &[Group<'_>]) -> Vec<String> {
    let method = |group: &Group<'_>| group.runs[0].config.settings.method;
    let shows_method =
        groups.len() == 1 || groups.iter().any(|group| method(group) != method(&groups[0]));
    let mut names: Vec<String> = groups
        .iter()
        .map(|group| if shows_method { method(group).to_string() } else { String::new() })
        .collect();
    let mut seen = HashSet::new();
    for key in groups.iter().flat_map(|group| group.keys.keys()).filter(|&key| seen.insert(key)) {
        let extended = |(group, name): (&Group<'_>, &String)| {
            let value = group.keys.get(key);
            let mut namesakes = groups.iter().zip(&names).filter(|&(_, other)| other == name);
            match value.filter(|_| namesakes.any(|(other, _)| other.keys.get(key) != value)) {
                Some(Value::String(word)) if key == "name" => format!("{word} {name}"),
                Some(value) => format!("{name} {key}={value}").replace('"', ""),
                None => name.clone(),
            }
        };
        names =
            groups.iter().zip(&names).map(extended).map(|name| name.trim().to_owned()).collect();
    }
    let or_method =
        |(name, group): (String, _)| if name.is_empty() { method(group).to_string() } else { name };
    names.into_iter().zip(groups).map(or_method).collect()
}

/// The keys in which `runs` of one optimizer differ, besides their seed, each with its value in each.
pub(super) fn varied_keys(runs: &[RunView]) -> Vec<(String, Vec<Value>)> {
    let all: Vec<Object> = runs.iter().map(|run| run.config.dotted_keys()).collect();
    let mut seen: HashSet<&str> = ["seed", "made_by", "optimizer"].into();
    let keys = all.iter().flat_map(Object::keys).filter(|key| seen.insert(key));
    let if_varied = |key: &String| {
        // What follows from the optimizer, such as its population, was not varied.
        let mut firsts = HashMap::new();
        let mut given = all.iter().filter_map(|keys| Some((keys.get("optimizer"), keys.get(key)?)));
        let is_varied =
            given.any(|(method, value)| *firsts.entry(method).or_insert(value) != value);
        let values = all.iter().map(|keys| keys.get(key).cloned().unwrap_or_default());
        is_varied.then(|| (key.clone(), values.collect()))
    };
    keys.filter_map(if_varied).collect()
}

/// Why the scores of two runs cannot be set side by side, if they cannot.
pub(super) fn mismatch(a: &RunView, b: &RunView) -> Option<&'static str> {
    let [a, b] = [a, b].map(|run| &run.config);
    if a.objective().goal() != b.objective().goal() {
        Some("have opposite goals")
    } else if a.spec().kind().table_name() != b.spec().kind().table_name()
        || a.spec().settings() != b.spec().settings()
    {
        Some("are scored under different rules")
    } else {
        None
    }
}

/// Which groups differ, in plain words. Only those that are scored on one game are compared.
pub(super) fn comparisons(groups: &[Group<'_>]) -> Vec<String> {
    let sign = |group: &Group<'_>| group.runs[0].config.objective().goal().sign();
    let merit = |group: &Group<'_>| sign(group) * crate::stats::mean(&group.scores());
    let mut ranked: Vec<_> = groups.iter().filter(|group| group.finished().count() > 1).collect();
    ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let leaders = if ranked.len() <= ALL_PAIRS { ranked.len() } else { 1 };
    let pairs = (0..leaders).flat_map(|at| (at + 1..ranked.len()).map(move |other| [at, other]));
    let statement = |[better, worse]: [&Group<'_>; 2]| {
        let (a, b, lead) = (&better.name, &worse.name, better.lead_over(worse).times(sign(better)));
        if let Some(mismatch) = mismatch(better.runs[0], worse.runs[0]) {
            format!("{a} and {b} {mismatch}, so they are not compared.")
        } else if lead.is_clearly(1.0) {
            format!("{a} is better than {b}, by {lead}.")
        } else {
            format!("These seeds cannot tell {a} from {b}: they differ by {lead}.")
        }
    };
    pairs.map(|pair| statement(pair.map(|at| ranked[at]))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_read_between_its_points() {
        let curve = [(10.0, 0.0), (20.0, 4.0), (40.0, 0.0)];
        assert_eq!(
            [10.0, 15.0, 20.0, 35.0, 40.0].map(|x| height(&curve, x)),
            [0.0, 2.0, 4.0, 1.0, 0.0]
        );
    }
}
