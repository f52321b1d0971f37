//! The top-level keys of a config.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::json::{self, Table};
use crate::tune::{
    Allowance, Crossover, GaSettings, Method, Mutation, Objective, Selection, Settings,
};

/// Every top-level key but `game` and the game's own table. `docs/configs.md` explains them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Keys {
    pub(super) format: Option<u64>,
    pub(super) name: Option<String>,
    pub(super) made_by: Option<String>,
    seed: Option<u64>,
    optimizer: Option<Method>,
    generations: Option<u64>,
    episodes: Option<u64>,
    time: Option<f64>,
    population: Option<usize>,
    games: Option<usize>,
    max_games: Option<usize>,
    held_out: Option<usize>,
    crossover: Option<f64>,
    mutation: Option<f64>,
    elites: Option<usize>,
    selection: Option<Selection>,
    tournament: Option<usize>,
    survivors: Option<f64>,
    crossover_kind: Option<Crossover>,
    mutation_kind: Option<Mutation>,
    pub(super) opponent: Option<Value>,
    pub(super) from: Option<String>,
    pub(super) features: Option<Vec<String>>,
    pub(super) range: Option<Value>,
    pub(super) parameters: Table,
    pub(super) stage: Vec<Table>,
}

impl Keys {
    pub(super) const BUDGETS: [&str; 3] = ["generations", "episodes", "time"];

    pub(super) fn names() -> Vec<String> {
        json::table(Self::default()).into_iter().map(|(key, _)| key).collect()
    }

    /// The settings that these keys ask for, with what suits `objective` for the rest.
    pub(super) fn settings(&self, objective: &dyn Objective) -> Settings {
        let given = json::table(self);
        let asks_for_ga =
            json::table(GaSettings::default()).keys().any(|key| !given[key].is_null());
        let method =
            self.optimizer.unwrap_or(if asks_for_ga { Method::Ga } else { Method::default() });
        let Self { generations, episodes, time: seconds, .. } = *self;
        let suited =
            Settings::suited(objective, method, Allowance { generations, episodes, seconds });
        let suited = suited.with(self.seed, self.population, self.games);
        let usual = suited.ga;
        Settings {
            max_games: self.max_games.unwrap_or(suited.max_games),
            held_out: self.held_out.unwrap_or(suited.held_out),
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
    pub(super) fn spelling_out(settings: &Settings) -> Self {
        let ga_keys = match settings.method {
            Method::Ga => json::typed(json::value(settings.ga)).expect("they share their names"),
            _ => Self::default(),
        };
        Self {
            seed: Some(settings.seed),
            optimizer: Some(settings.method),
            generations: settings.allowance.generations,
            episodes: settings.allowance.episodes,
            time: settings.allowance.seconds,
            population: Some(settings.population),
            games: Some(settings.games),
            max_games: Some(settings.max_games),
            held_out: Some(settings.held_out),
            ..ga_keys
        }
    }
}
