//! The top-level keys of a config.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::has_mirror;
use crate::json::{self, Object};
use crate::tune::{
    Crossover, GaSettings, Method, Mutation, Objective, RunBudget, RunSettings, Selection,
};

/// Every top-level key but `game` and the game's own table. `docs/configs.md` explains them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Keys {
    pub(super) format: Option<u64>,
    pub(super) name: Option<String>,
    pub(super) made_by: Option<String>,
    pub(super) seed: Option<u64>,
    pub(super) optimizer: Option<Method>,
    pub(super) generations: Option<u64>,
    pub(super) episodes: Option<u64>,
    pub(super) time: Option<f64>,
    pub(super) population: Option<usize>,
    pub(super) games: Option<usize>,
    pub(super) max_games: Option<usize>,
    pub(super) held_out: Option<usize>,
    pub(super) clean_held_out: Option<usize>,
    pub(super) crossover: Option<f64>,
    pub(super) mutation: Option<f64>,
    pub(super) elites: Option<usize>,
    pub(super) selection: Option<Selection>,
    pub(super) tournament: Option<usize>,
    pub(super) survivors: Option<f64>,
    pub(super) crossover_kind: Option<Crossover>,
    pub(super) mutation_kind: Option<Mutation>,
    pub(super) opponent: Option<Value>,
    pub(super) from: Option<String>,
    pub(super) features: Option<Vec<String>>,
    pub(super) range: Option<Value>,
    pub(super) require: Option<Value>,
    pub(super) formulas: Option<Object>,
    pub(super) parameters: Object,
    pub(super) stage: Vec<Object>,
    pub(super) task: Vec<Object>,
}

impl Keys {
    /// The keys that shape the parameters.
    const ON_PARAMETERS: [&str; 6] =
        ["from", "features", "range", "require", "formulas", "parameters"];

    /// The first of those that is given.
    pub(super) fn first_on_parameters(&self) -> Option<&'static str> {
        let given = json::object(self);
        let is_blank =
            |value: &Value| value.is_null() || value.as_object().is_some_and(Object::is_empty);
        Self::ON_PARAMETERS.into_iter().find(|&key| !is_blank(&given[key]))
    }

    pub(super) fn names() -> Vec<String> {
        json::object(Self::default()).into_iter().map(|(key, _)| key).collect()
    }

    /// Whether `key` is one of them, and has no bearing on the game or its parameters.
    pub(super) fn is_for_tuning_alone(key: &str) -> bool {
        Self::names().iter().any(|name| name == key) && !Self::ON_PARAMETERS.contains(&key)
    }

    pub(super) fn budget(&self) -> RunBudget {
        RunBudget { generations: self.generations, episodes: self.episodes, seconds: self.time }
    }

    /// The settings that these keys ask for, with what suits `objective` for the rest.
    pub(super) fn settings(&self, objective: &dyn Objective) -> RunSettings {
        let given = json::object(self);
        let asks_for_ga =
            json::object(GaSettings::default()).keys().any(|key| !given[key].is_null());
        let method = match self.optimizer {
            Some(method) => method,
            None if asks_for_ga => Method::Ga,
            None if objective.has_opponent() && self.opponent.as_ref().is_none_or(has_mirror) => {
                Method::Spsa
            }
            None => Method::default(),
        };
        let suited = RunSettings::suited(objective, method, self.budget(), self.games);
        let usual = suited.ga;
        RunSettings {
            seed: self.seed.unwrap_or(suited.seed),
            population: self.population.unwrap_or(suited.population),
            // Whoever sets `games` alone gets just that many, and no race.
            max_games: self.max_games.or(self.games).unwrap_or(suited.max_games),
            held_out: self.held_out.unwrap_or(suited.held_out),
            // Whoever sets `held_out` alone gets that many, luck or none.
            clean_held_out: self.clean_held_out.or(self.held_out).unwrap_or(suited.clean_held_out),
            ga: GaSettings {
                crossover: self.crossover.unwrap_or(usual.crossover),
                mutation: self.mutation.unwrap_or(usual.mutation),
                elites: self.elites.unwrap_or(usual.elites),
                selection: self.selection.unwrap_or(usual.selection),
                tournament: self.tournament.unwrap_or(usual.tournament),
                survivors: self.survivors.unwrap_or(usual.survivors),
                crossover_kind: self.crossover_kind.unwrap_or(usual.crossover_kind),
                mutation_kind: self.mutation_kind.unwrap_or(usual.mutation_kind),
            },
            ..suited
        }
    }

    /// The keys that give exactly these settings, whatever a later version's defaults are.
    pub(super) fn spelling_out(settings: &RunSettings) -> Self {
        let ga_keys = match settings.method {
            Method::Ga => json::typed(json::value(settings.ga)).expect("they share their names"),
            _ => Self::default(),
        };
        Self {
            seed: Some(settings.seed),
            optimizer: Some(settings.method),
            generations: settings.budget.generations,
            episodes: settings.budget.episodes,
            time: settings.budget.seconds,
            population: Some(settings.population),
            games: Some(settings.games),
            max_games: Some(settings.max_games),
            held_out: Some(settings.held_out),
            clean_held_out: (settings.method == Method::Model).then_some(settings.clean_held_out),
            ..ga_keys
        }
    }
}
