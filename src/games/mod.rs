//! The built-in games, each in a folder with its rules, features, notation and objective.

pub(crate) mod connect4;
mod feature;
pub(crate) mod puzzle;
mod self_play;
pub mod tetris;
pub(crate) mod tron;
pub(crate) mod versus;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::feature::{Feature, meanings};
use crate::arena::Matchable;
use crate::error::{Result, refuse};
use crate::json::{self, Object};
use crate::names;
use crate::search::Budget;
use crate::tune::{Playable, Space};
use crate::weights::Weights;

/// The one list of them.
pub(crate) const GAMES: [&BuiltIn; 5] =
    [&tetris::GAME, &versus::GAME, &connect4::GAME, &tron::GAME, &puzzle::GAME];

pub(crate) fn named(name: &str) -> Result<&'static BuiltIn> {
    Ok(GAMES[names::position("game", name, &GAMES.map(|game| game.name))?])
}

/// All that the rest of the program knows of a game.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    /// What [`Episode::work`](crate::Episode::work) counts, in the plural.
    pub(crate) work_unit: &'static str,
    /// What a score counts under these settings.
    pub(crate) score_unit: fn(&Object) -> &'static str,
    /// Each feature's name and one line of meaning.
    pub(crate) features: fn() -> Vec<(&'static str, &'static str)>,
    /// The names that a formula may read, if it takes formulas. Its features come first.
    pub(crate) formula_inputs: Option<fn() -> Vec<&'static str>>,
    pub(crate) advice: Advice,
    /// Spells out a config's table of game settings: see [`with_defaults`].
    pub(crate) settings: fn(&Object) -> Result<Object>,
    /// The objective under these settings. The space names some of the features, in any order.
    pub(crate) objective: fn(&Object, Space) -> Result<Arc<dyn Playable>>,
    /// The settings that name a file.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) file_settings: &'static [&'static str],
    /// Present if it is a game for two.
    pub(crate) matches: Option<&'static Matchable>,
    /// Present if it can make its own rows for `fit`.
    pub(crate) teacher: Option<&'static Teacher>,
    /// A short game by some weights on a seed, as `frames` for the page to draw.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) preview: fn(&Weights, u64, &Budget) -> Result<Value>,
    /// Commands that use tuned weights, with `{}` for their file. Without any, a run suggests
    /// `eval` or `match`.
    pub(crate) next_steps: &'static [&'static str],
}

/// How a game labels its own positions.
pub(crate) struct Teacher {
    /// The games to take positions from, unless told otherwise.
    pub(crate) games: usize,
    /// Those of one game under these settings, which these weights play on a seed.
    pub(crate) examples: fn(&Object, &Weights, u64) -> Result<Vec<Example>>,
}

/// A position, from one player's side.
pub(crate) struct Example {
    /// From 0 for a sure loss to 1 for a sure win.
    pub(crate) result: f64,
    /// The value of each of the game's features.
    pub(crate) features: Vec<f64>,
}

/// What a game has to say beyond its errors.
pub(crate) struct Advice {
    /// A warning for each of the given settings that does nothing.
    pub(crate) on_settings: fn(&Object) -> Vec<String>,
    /// A warning for weights that seem to mean something else.
    pub(crate) on_weights: fn(&Weights) -> Option<String>,
    /// What `list` prints for it, if that is more than its features.
    pub(crate) listing: Option<fn() -> String>,
}

impl Advice {
    const NONE: Self = Self { on_settings: |_| Vec::new(), on_weights: |_| None, listing: None };
}

impl BuiltIn {
    /// The names of its built-in players that are not weights.
    pub(crate) fn players(&self) -> &'static [&'static str] {
        self.matches.map_or(&[], |matches| matches.players)
    }

    /// How it is played in a match.
    pub(crate) fn for_two(&self) -> Result<&'static Matchable> {
        match self.matches {
            Some(matches) => Ok(matches),
            None => refuse!("{} is not a game for two players; try `weightsmith eval`", self.name),
        }
    }

    /// The names of its features, and then of these `formulas`.
    pub(crate) fn names_with<'a>(&self, formulas: &'a Object) -> Vec<&'a str> {
        let mut names: Vec<&str> = self.feature_names();
        names.extend(formulas.keys().map(String::as_str));
        names
    }

    /// The same weights, with each name spelt as this game spells it. It refuses weights that say
    /// they are for another game, or that name what this one lacks.
    #[cfg(feature = "web")]
    pub(crate) fn fit(&self, weights: &Weights) -> Result<Weights> {
        weights.check_game(self.name)?;
        weights.spelt_as(&self.names_with(&weights.formulas()?))
    }

    pub(crate) fn feature_names(&self) -> Vec<&'static str> {
        (self.features)().into_iter().map(|(name, _)| name).collect()
    }
}

/// Reads a table of game settings as an `S`.
pub(crate) fn read_settings<S: DeserializeOwned>(given: &Object) -> Result<S> {
    json::typed(given.clone().into())
}

/// The `given` settings with every default of `S` filled in.
pub(crate) fn with_defaults<S: DeserializeOwned + Serialize>(given: &Object) -> Result<Object> {
    read_settings::<S>(given).map(json::object)
}
