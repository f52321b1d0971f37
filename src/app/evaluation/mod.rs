//! Scoring weights on fresh games.

mod curve;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use self::curve::{Curve, Point};
use super::backend::Backend;
use super::config::{Config, Draft, Environment, key_and_value};
use super::runs::changed_inputs;
use super::sweep::Sweep;
use crate::app::runs::folder;
use crate::cancel::Cancel;
use crate::error::{At, Error, Result, refuse};
use crate::formula::Formulas;
use crate::games::BuiltIn;
use crate::games::tetris::splitting;
use crate::json::{self, Object};
use crate::report::{Cell, Table};
use crate::seed::{self, Purpose};
use crate::stats::Estimate;
use crate::tune::{
    Episode, Job, Parameter, Playable, Space, Weighing, count_failed, mean_score, paired_gain,
    relative_gain, with_failures_charged,
};
use crate::weights::Weights;
use crate::{games, limits, names, shipped};

/// What to score weights on.
pub(crate) struct Benchmark {
    /// Without one, weights are played as they were tuned.
    pub(crate) config: Option<String>,
    /// `KEY=VALUE` changes to the config.
    pub(crate) changes: Vec<String>,
    pub(crate) games: usize,
    pub(crate) seed: u64,
    pub(crate) baseline: Option<String>,
    pub(crate) ablate: bool,
    pub(crate) sweep: Option<Sweep>,
}

/// Weights with all that is needed to play them, checked before any game is played.
pub(crate) struct Entry {
    name: String,
    environment: Environment,
    /// The weights, then the baseline if any, then the weights with each ablated feature at 0,
    /// then with each swept value.
    players: Vec<(String, Vec<f64>)>,
    ablated: Vec<String>,
    swept: Option<(usize, Vec<f64>)>,
    opponent: Vec<f64>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) struct Evaluation {
    pub(crate) name: String,
    pub(crate) rules: Object,
    pub(crate) work_unit: &'static str,
    pub(crate) episodes: Vec<Episode>,
    pub(crate) score: Estimate,
    /// These weights minus the baseline's, on the same games.
    pub(crate) lead: Option<Estimate>,
    /// For each feature, the score with it minus the score without.
    pub(crate) worth: Vec<(String, Option<Estimate>)>,
    pub(crate) curve: Option<Curve>,
    /// The episodes behind those three, each under a name.
    others: Vec<(String, Vec<Episode>)>,
    seed: u64,
    seeds: Vec<u64>,
    objective: Arc<dyn Playable>,
}

impl Benchmark {
    /// Loads and checks the weights called `name`.
    pub(crate) fn enter(&self, name: &str) -> Result<Entry> {
        limits::within("--games", self.games, 1..=limits::GAMES)?;
        let mut weights = shipped::parameter_values(name)?;
        let run = folder::holding(Path::new(name));
        let is_its_answer = |run: &&Path| *run == Path::new(name) || name.ends_with(folder::BEST);
        let run_config = run.filter(is_its_answer).filter(|_| self.config.is_none());
        let run_config = run_config.map(|run| run.join(folder::CONFIG));
        let draft = match (&self.config, &run_config) {
            (Some(config), _) => Draft::load(config)?,
            // Weights for a user's own game do not say how they were played.
            (None, Some(path)) if weights.game().is_none() => Draft::of_file(path)?,
            _ => as_tuned(&weights).at(name)?,
        };
        let mut changes = Vec::new();
        for change in &self.changes {
            let place = format!("--set {}", names::excerpt(change));
            let (key, value) = key_and_value(change).at(&place)?;
            match names::fold(key).split('.').collect::<Vec<_>>()[..] {
                [key @ ("seed" | "games")] => refuse!("--set {key} is for tuning; use --{key}"),
                ["parameters", parameter, "value"] => {
                    weights = weights.with_value(parameter, value).at(&place)?
                }
                _ => changes.push(change),
            }
        }
        let changed = |mut draft: Draft| {
            for change in &changes {
                draft.apply_to_play(change)?;
            }
            Config::read(draft)
        };
        let config = changed(draft)?;
        let load = |name: &String| {
            if name != "start" || Path::new(name).exists() {
                return shipped::parameter_values(name);
            }
            match &run_config {
                Some(path) => Ok(changed(Draft::of_file(path)?)?.start()),
                None => Ok(config.start()),
            }
        };
        let baseline = self.baseline.as_ref().map(load).transpose()?;
        let played: Vec<&Weights> = [&weights].into_iter().chain(&baseline).collect();
        let environment = config.environment.for_weights(&played).at(name)?;
        let space = environment.objective.space();
        let values = |weights: &Weights| config.spec().values(space, weights);

        let entered = values(&weights).at(name)?;
        let mut players = vec![(name.to_owned(), entered.clone())];
        if let Some((name, weights)) = self.baseline.as_ref().zip(baseline.as_ref()) {
            players.push((name.clone(), values(weights).at(name)?));
        }
        let unused = space.unused(&entered);
        // A program is never sent a value outside its bounds, nor any that break a requirement.
        let can_drop = |&(index, parameter): &(usize, &Parameter)| {
            parameter.allows(0.0) && space.allows_move(&entered, index, 0.0)
        };
        let parameters = space.parameters().iter().enumerate();
        let to_drop =
            parameters.filter(|&(at, _)| self.ablate && entered[at] != 0.0 && !unused[at]);
        let (ablated, kept): (Vec<_>, Vec<_>) = to_drop.partition(can_drop);
        let kept = kept.into_iter().map(|(_, parameter)| parameter);
        let given = space.parameters().iter().zip(&entered);
        let fractional =
            given.filter(|(parameter, value)| parameter.integer && value.fract() != 0.0);
        let left_out = [
            about(
                fractional.map(|(parameter, _)| parameter),
                "given a fraction, though it is an integer",
            ),
            about(kept, "--ablate leaves out what its bounds or `require` keep from 0"),
            about(
                ignored(space, &weights, &entered)?,
                "unused under these choices, and so played at the start",
            ),
        ];
        let swept = self.sweep.as_ref().map(|sweep| curve::swept(sweep, space, &config));
        let swept = swept.transpose().at("--sweep")?;
        let count = players.len() + ablated.len() + swept.as_ref().map_or(0, |(_, all)| all.len());
        limits::within("--games × weights played", self.games * count, 1..=limits::GAMES)?;
        limits::within("parameters × weights played", entered.len() * count, 0..=limits::GENES)?;
        for &(index, parameter) in &ablated {
            players.push((
                format!("{name} without {}", parameter.name),
                space.moved(&entered, index, 0.0)?,
            ));
        }
        if let Some((index, values)) = &swept {
            let parameter = &space.parameters()[*index];
            if unused[*index] {
                refuse!("--sweep: `{}` is unused in these weights; see its `when`", parameter.name);
            }
            for &value in values {
                let word = json::word(&parameter.written(value));
                let varied = space.moved(&entered, *index, value).map_err(|error| {
                    let cure = format!("sweep a narrower range, as in {}=FROM:TO", parameter.name);
                    Error::input(format_args!("--sweep: {error}; {cure}"))
                })?;
                players.push((format!("{name} with {}={word}", parameter.name), varied));
            }
        }
        let ablated = ablated.into_iter().map(|(_, parameter)| parameter.name.clone()).collect();
        let opponent = values(&config.start())?;
        let hint = config.spec().game().and_then(|game| (game.advice.on_weights)(&weights));
        let changes = run.map(|run| changed_inputs(run, &config)).transpose()?.flatten();
        let changes = changes
            .map(|changes| format!("these are not the files that it was tuned with ({changes})"));
        let warnings = config.warnings.iter().cloned().chain(hint).chain(changes);
        let warnings = warnings.chain(left_out.into_iter().flatten()).collect();
        Ok(Entry { name: name.into(), opponent, environment, players, ablated, swept, warnings })
    }

    pub(crate) fn play(
        &self,
        entry: Entry,
        backend: &Backend,
        cancel: &Cancel,
    ) -> Result<Evaluation> {
        let Entry { name, environment, players, ablated, swept, opponent, .. } = entry;
        let Environment { spec, objective } = &environment;
        let opponent = objective.has_opponent().then_some(opponent.as_slice());
        let seed = |game| match seed::derive(self.seed, Purpose::Evaluate, 0, game) {
            seed if objective.has_instances() => seed::numbered(seed, game),
            seed => seed,
        };
        let seeds: Vec<u64> = (0..self.games as u64).map(seed).collect();
        let gain = |a: &[Episode], b: &[Episode]| {
            let [a, b] = with_failures_charged([a, b], objective.goal());
            match objective.weighing() {
                Some(Weighing::Relative) => relative_gain(&a, &b).map(|share| share.times(100.0)),
                _ => paired_gain(&a, &b),
            }
        };
        let jobs =
            players.iter().map(|(_, weights)| Job { weights, opponent, seeds: &seeds, cancel });
        let evaluator = backend.evaluator(&environment);
        let mut results = evaluator.play(&jobs.collect::<Vec<_>>())?.into_iter();

        let episodes = results.next().expect("the weights themselves come first");
        let others: Vec<_> =
            players.into_iter().skip(1).map(|(name, _)| name).zip(results).collect();
        let mut leads = others.iter().map(|(_, other)| gain(&episodes, other));
        let lead = self.baseline.as_ref().and_then(|_| leads.next()?);
        let worth = ablated.into_iter().zip(leads).collect();
        let curve = swept.map(|(index, values)| {
            let parameter = &objective.space().parameters()[index];
            let point = |(&value, (_, varied)): (&f64, &(String, Vec<Episode>))| Point {
                value: parameter.written(value),
                score: mean_score(varied),
                difference: gain(varied, &episodes),
            };
            let points = values.iter().zip(&others[others.len() - values.len()..]).map(point);
            Curve { parameter: parameter.name.clone(), points: points.collect() }
        });
        let score = mean_score(&episodes).ok_or_else(|| {
            let fault = objective.excused_fault().cloned();
            fault.unwrap_or(Error::failure("no score")).at("every game failed")
        })?;
        let work_unit = spec.game().map_or("work", |game| game.work_unit);
        let rules = spec.settings();
        Ok(Evaluation {
            name,
            rules,
            work_unit,
            episodes,
            score,
            lead,
            worth,
            curve,
            others,
            seed: self.seed,
            seeds,
            objective: objective.clone(),
        })
    }
}

/// The parameters that `weights` give a value that is not among those that are `sent`.
fn ignored<'a>(space: &'a Space, weights: &Weights, sent: &[f64]) -> Result<Vec<&'a Parameter>> {
    let pairs = space.given_in(weights)?.into_iter().zip(sent).zip(space.parameters());
    let differing = pairs.filter(|((given, sent), _)| given.is_some_and(|given| given != **sent));
    Ok(differing.map(|(_, parameter)| parameter).collect())
}

/// A warning that says `what` of some `parameters`, if there are any.
fn about<'a>(parameters: impl IntoIterator<Item = &'a Parameter>, what: &str) -> Option<String> {
    let named: Vec<&str> = parameters.into_iter().map(|parameter| &*parameter.name).collect();
    (!named.is_empty()).then(|| format!("{what}: {}", names::excerpt(&named.join(", "))))
}

/// The config of the game that `weights` are for, with the settings that they were tuned under.
fn as_tuned(weights: &Weights) -> Result<Draft> {
    let known = |game: &&BuiltIn| {
        let features = game.feature_names();
        let formulas = weights.formulas().unwrap_or_default();
        let reads_it =
            |inputs: fn() -> Vec<&'static str>| Formulas::read(&formulas, &inputs()).is_ok();
        weights.iter().filter(|(name, _)| features.contains(&names::fold(name).as_str())).count()
            + if game.formula_inputs.is_some_and(reads_it) { formulas.len() } else { 0 }
    };
    let game = match weights.game() {
        Some(game) => games::named(game)?,
        // Of equals `max_by_key` takes the last, and Tetris should win.
        None => games::GAMES.into_iter().rev().max_by_key(known).expect("there are games"),
    };
    if let Err(error) = weights.in_order(&game.names_with(&weights.formulas()?)) {
        let hint = if known(&game) == 0 { " For your own game, give --config." } else { "" };
        refuse!("{error}{hint}");
    }
    let mut draft = Draft::built_in(game.name)?;
    draft.set(game.name, weights.tuned_for().cloned().unwrap_or_default());
    ["stage", "task"].into_iter().for_each(|key| draft.set(key, Vec::<Value>::new()));
    Ok(draft)
}

impl Evaluation {
    /// What its figures rest on, if the game has instances.
    pub(crate) fn instances_note(&self) -> Option<String> {
        let total = self.objective.split()?.total;
        let played: HashSet<_> =
            self.seeds.iter().map(|&seed| self.objective.inputs(seed).pop()).collect();
        let is_relative = self.objective.weighing() == Some(Weighing::Relative);
        let unit = if is_relative { "; differences are in % of each one's score" } else { "" };
        Some(format!("{} of the {total} instances were played{unit}", played.len()))
    }

    pub(crate) fn capped(&self) -> usize {
        self.episodes.iter().filter(|episode| episode.capped).count()
    }

    pub(crate) fn failed(&self) -> usize {
        count_failed(&self.episodes)
    }

    pub(crate) fn work(&self) -> u64 {
        self.episodes.iter().map(|episode| episode.work).sum()
    }

    /// Each of the game's other figures, with its mean.
    pub(crate) fn metrics(&self) -> Vec<(String, Estimate)> {
        let mut seen = HashSet::new();
        let names = self.episodes.iter().flat_map(Episode::figures).map(|(name, _)| name);
        let values = |name: &str| -> Vec<f64> {
            self.episodes.iter().filter_map(|episode| episode.figure(name)).collect()
        };
        names
            .filter(|name| seen.insert(name.clone()))
            .filter_map(|name| Some((name.to_string(), Estimate::of_games(&values(&name))?)))
            .collect()
    }

    /// The score turned over, where that is Tetris's losses and some were seen.
    pub(crate) fn lines_per_loss(&self) -> Option<Estimate> {
        let Estimate { mean, ci95 } = self.score;
        let lines = |losses: f64| splitting::LINES / losses;
        let ci95 = ci95.filter(|[low, _]| *low > 0.0).map(|[low, high]| [lines(high), lines(low)]);
        let counts_losses = self.rules.get("score").is_some_and(|score| score == "losses");
        (counts_losses && mean > 0.0).then(|| Estimate { mean: lines(mean), ci95 })
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut fields = json::object(json!({
            "weights": self.name,
            "games": self.episodes.len(),
            "capped": self.capped(),
            "failed": self.failed(),
            "score": self.score,
            self.work_unit: self.work(),
        }));
        for (name, mean) in self.metrics() {
            // A metric named like the work done must not replace its total.
            fields.entry(name).or_insert(json::value(mean));
        }
        fields.extend(
            self.lines_per_loss().map(|lines| ("lines_per_loss".into(), json::value(lines))),
        );
        fields.extend(self.lead.map(|lead| ("difference".into(), json::value(lead))));
        if !self.worth.is_empty() {
            let worth = self.worth.iter().map(|(name, worth)| (name.as_str(), json::value(worth)));
            fields.insert("worth".into(), worth.collect());
        }
        fields.extend(self.curve.as_ref().map(|curve| ("sweep".into(), json::value(curve))));
        let version = env!("CARGO_PKG_VERSION");
        fields.extend(json::object(
            json!({"rules": self.rules, "seed": self.seed, "version": version}),
        ));
        fields.into()
    }
}

/// A warning, if some of the `evaluations` were played under other settings than the first.
pub(crate) fn caution(evaluations: &[Evaluation]) -> Option<String> {
    let first = evaluations.first()?;
    let other = evaluations.iter().find(|other| other.rules != first.rules)?;
    Some(format!(
        "{} and {} played under different settings, so their scores cannot be compared; \
         give --baseline or --config",
        first.name, other.name
    ))
}

/// A row for each game of each evaluation.
pub(crate) fn csv(evaluations: &[Evaluation]) -> String {
    let mut seen = HashSet::new();
    let metrics = evaluations.iter().flat_map(Evaluation::metrics).map(|(name, _)| name);
    let metrics: Vec<String> = metrics.filter(|name| seen.insert(name.clone())).collect();
    let work_unit = evaluations.first().map_or("work", |evaluation| evaluation.work_unit);
    let fixed = ["weights", "game", "seed", "score", work_unit, "capped"];
    let inputs = evaluations
        .iter()
        .take(1)
        .flat_map(|first| first.objective.inputs(0))
        .map(|(name, _)| name);
    let mut table =
        Table::new(fixed.into_iter().chain(metrics.iter().map(String::as_str)).chain(inputs));
    for evaluation in evaluations {
        let others = evaluation.others.iter().map(|(name, episodes)| (name, episodes));
        let played = [(&evaluation.name, &evaluation.episodes)].into_iter().chain(others);
        for (name, (game, episode)) in
            played.flat_map(|(name, all)| std::iter::repeat(name).zip(all.iter().enumerate()))
        {
            let numbers = [
                Some(game as f64 + 1.0),
                Some(evaluation.seeds[game] as f64),
                (!episode.failed).then_some(episode.score),
                Some(episode.work as f64),
                Some(episode.capped.into()),
            ];
            let numbers =
                numbers.into_iter().chain(metrics.iter().map(|name| episode.figure(name)));
            let cells = numbers.map(|number| number.map_or("".into(), Cell::from));
            let inputs = evaluation.objective.inputs(evaluation.seeds[game]).into_iter();
            table.push(
                [name.as_str().into()]
                    .into_iter()
                    .chain(cells)
                    .chain(inputs.map(|(_, value)| value.into())),
            );
        }
    }
    table.csv()
}
