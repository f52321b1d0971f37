//! What the command line, the page and the library may change in a config, for a new run.

use std::path::Path;

use super::keys::Keys;
use super::{Config, Draft, Inline, key_and_value};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::names::{self, quoted};
use crate::tune::{Method, Playable, RunBudget};
use crate::warnings::warn;

/// Each is named for its flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// Any budget here replaces all of the config's.
    pub(crate) budget: RunBudget,
    /// `KEY=VALUE` changes, which the others win over.
    pub(crate) set: Vec<String>,
    pub(crate) optimizer: Option<Method>,
    pub(crate) population: Option<usize>,
    /// Exactly this many, with no race.
    pub(crate) games: Option<usize>,
    /// See [`Self::set_ga_rate`].
    pub(crate) ga_rates: Vec<(&'static str, String)>,
    /// A path starts from the current folder.
    pub(crate) from: Option<String>,
    pub(crate) seed: Option<u64>,
    pub(crate) inline: Inline,
    /// If there is one, a program that must be built is tried out, until this is raised.
    pub(crate) trial: Option<Cancel>,
}

impl Overrides {
    /// Sets a key that the GA alone has. Its flag has the same name.
    pub(crate) fn set_ga_rate(&mut self, key: &'static str, value: impl ToString) {
        self.ga_rates.retain(|&(other, _)| other != key);
        self.ga_rates.push((key, value.to_string()));
    }

    /// The config of a new run of `draft`, which `weightsmith tune` knows by `name`, if at all.
    pub(crate) fn new_run(&self, name: &str, mut draft: Draft) -> Result<Config> {
        self.inline.apply(&mut draft)?;
        for change in &self.set {
            draft.apply(change)?;
        }
        for change in &self.set {
            draft.warn_if_staged(change)?;
            let key = names::fold(key_and_value(change)?.0);
            if let Some(flag) = self.flag_over(&key) {
                warn(&format!("--set {key} does nothing, since {flag} takes its place"));
            }
        }
        for (key, value) in &self.ga_rates {
            draft.apply(&format!("{key}={value}"))?;
        }
        let mut config = Config::resolve(draft, self)?;
        config.made_by = if name.is_empty() && self.inline.run.is_empty() {
            String::new()
        } else {
            // A repeat must not depend on how long its build takes.
            Self { games: self.games.or(config.timed_games), ..self.clone() }.command(name)
        };
        if !self.ga_rates.is_empty() && config.settings.method != Method::Ga {
            refuse!("--crossover, --mutation and --elites belong to the GA; add --optimizer ga");
        }
        Ok(config)
    }

    /// The flag that was given in place of this `key` of the config, if any.
    fn flag_over(&self, key: &str) -> Option<String> {
        let is_given = match key {
            "generations" | "episodes" | "time" if !self.budget.is_empty() => {
                return Some(self.budget.to_string().trim().into());
            }
            "max_games" => return self.flag_over("games"),
            "optimizer" => self.optimizer.is_some(),
            "population" => self.population.is_some(),
            "games" => self.games.is_some(),
            "from" => self.from.is_some(),
            "seed" => self.seed.is_some(),
            _ => self.ga_rates.iter().any(|&(rate, _)| rate == key),
        };
        is_given.then(|| format!("--{key}"))
    }

    /// The games that each candidate should play to be worth its build, where `keys` leave that open.
    pub(super) fn games_beside_build(
        &self,
        keys: &Keys,
        objective: &dyn Playable,
    ) -> Result<Option<usize>> {
        let Some(cancel) = self.trial.as_ref().filter(|_| keys.games.or(keys.max_games).is_none())
        else {
            return Ok(None);
        };
        let usual = keys.settings(objective);
        let episodes = objective.episodes_per_build(usual.rehearsal_seed(), cancel)?;
        let genes = objective.space().genes().len();
        let games = episodes.map(|episodes| usual.games_beside_build(episodes, genes));
        Ok(games.filter(|&games| games > usual.games))
    }

    /// The command that repeats the run. Where it is written and played makes no difference.
    fn command(&self, name: &str) -> String {
        fn flag(name: &str, value: Option<impl ToString>) -> String {
            value.map_or_else(String::new, |value| {
                format!(" --{name} {}", quoted(&value.to_string()))
            })
        }
        let changes: String = self.set.iter().map(|change| flag("set", Some(change))).collect();
        let flags = [
            flag("optimizer", self.optimizer),
            flag("population", self.population),
            flag("games", self.games),
            self.ga_rates.iter().map(|(key, value)| flag(key, Some(value))).collect(),
            flag("from", self.from.as_ref()),
            flag("seed", self.seed),
        ];
        let config = if name.is_empty() { String::new() } else { format!(" {}", quoted(name)) };
        format!(
            "weightsmith tune{config}{}{changes}{}{}",
            self.budget,
            flags.concat(),
            self.inline.flags()
        )
    }

    pub(super) fn apply(&self, keys: Keys) -> Keys {
        let in_full = |name: &String| match std::path::absolute(name) {
            Ok(path) if Path::new(name).exists() => path.to_string_lossy().into_owned(),
            _ => name.clone(),
        };
        let RunBudget { generations, episodes, seconds: time } =
            if self.budget.is_empty() { keys.budget() } else { self.budget };
        Keys {
            generations,
            episodes,
            time,
            optimizer: self.optimizer.or(keys.optimizer),
            population: self.population.or(keys.population),
            games: self.games.or(keys.games),
            max_games: keys.max_games.filter(|_| self.games.is_none()),
            from: self.from.as_ref().map(in_full).or(keys.from),
            seed: self.seed.or(keys.seed),
            ..keys
        }
    }
}
