//! What a config plays: a built-in game, a user's program, or a library user's own code.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::fold_keys;
use super::kinds::{Kind, Settings};
use super::parameters;
use crate::error::{At, Result, refuse};
use crate::formula::Formulas;
use crate::games::BuiltIn;
use crate::json::Object;
use crate::tune::{Parameter, Playable, Space};
use crate::weights::Weights;

/// An objective's kind, with all its settings spelt out.
#[derive(Clone)]
pub(crate) struct ObjectiveSpec {
    kind: Kind,
    settings: Arc<dyn Settings>,
}

/// An objective that is ready to play, with the spec that it was built from.
#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) spec: ObjectiveSpec,
    pub(crate) objective: Arc<dyn Playable>,
}

/// An environment as a cluster's worker is told of it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Description {
    /// The name of the table that the settings are from.
    table: String,
    settings: Object,
    parameters: Object,
    #[serde(default)]
    formulas: Object,
}

impl Description {
    pub(crate) fn of(environment: &Environment) -> Self {
        Self {
            table: environment.spec.kind().table_name().into(),
            settings: environment.spec.settings(),
            parameters: parameters::to_table(environment.objective.space()),
            formulas: environment.objective.space().formulas.clone(),
        }
    }

    pub(crate) fn build(&self) -> Result<Environment> {
        let kind = Kind::of_table(&self.table)?;
        let spec = ObjectiveSpec::new(kind, self.settings.clone(), Path::new("."))?;
        spec.build(&parameters::from_table(&self.parameters)?.with_formulas(&self.formulas))
    }
}

impl ObjectiveSpec {
    /// A program's paths start from `folder`.
    pub(crate) fn new(kind: Kind, mut given: Object, folder: &Path) -> Result<Self> {
        fold_keys(&mut given).at(kind.table_name())?;
        Ok(Self { kind, settings: kind.read(given, folder).at(kind.table_name())? })
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    pub(crate) fn game(&self) -> Option<&'static BuiltIn> {
        if let Kind::Game(game) = self.kind { Some(game) } else { None }
    }

    /// Its settings as their own type, which knows how its kind behaves.
    pub(crate) fn typed_settings(&self) -> &dyn Settings {
        &*self.settings
    }

    pub(crate) fn settings(&self) -> Object {
        self.settings.to_table()
    }

    /// The same spec with some settings changed.
    pub(crate) fn with(&self, mut changes: Object) -> Result<Self> {
        let mut settings = self.settings();
        fold_keys(&mut changes)?;
        let folder = settings.get("folder").and_then(Value::as_str).unwrap_or(".").to_owned();
        settings.extend(changes);
        Self::new(self.kind(), settings, Path::new(&folder))
    }

    /// Builds the objective over `space`. It starts no program.
    pub(crate) fn build(&self, space: &Space) -> Result<Environment> {
        let objective = self.settings.build(space.clone()).at(self.kind.table_name())?;
        Ok(Environment { spec: self.clone(), objective })
    }

    /// A value for each parameter. A weight that is left out is 0, but an option keeps its start.
    pub(crate) fn values(&self, space: &Space, weights: &Weights) -> Result<Vec<f64>> {
        self.check(weights)?;
        if self.settings.keeps_starts() {
            space.values_or_starts(weights)
        } else {
            space.values_of(weights)
        }
    }

    pub(super) fn check_formulas(&self, formulas: &Object) -> Result<()> {
        match self.game().and_then(|game| game.formula_inputs) {
            Some(inputs) => Formulas::read(formulas, &inputs()).map(drop),
            None if formulas.is_empty() => Ok(()),
            None => refuse!("only tetris, versus and puzzle take [formulas]"),
        }
    }

    /// Refuses weights that say they are for another game.
    pub(crate) fn check(&self, weights: &Weights) -> Result<()> {
        self.game().map_or(Ok(()), |game| weights.check_game(game.name))
    }
}

impl Environment {
    /// One that can play any of these `weights`: over all of a game's features and their formulas,
    /// or a program's own parameters.
    pub(crate) fn for_weights(&self, weights: &[&Weights]) -> Result<Self> {
        let Some(game) = self.spec.game() else { return Ok(self.clone()) };
        let mut theirs = Object::new();
        for weights in weights {
            for (name, text) in weights.formulas()? {
                if theirs.insert(name.clone(), text.clone()).is_some_and(|other| other != text) {
                    refuse!(
                        "the two sets of weights define `{name}` differently; rename it in one"
                    );
                }
            }
        }
        let mut formulas = self.objective.space().formulas.clone();
        formulas.extend(theirs);
        self.spec.check_formulas(&formulas)?;
        let features =
            game.names_with(&formulas).into_iter().map(|name| Parameter::frozen(name, 0.0));
        self.spec.build(&Space::new(features)?.with_formulas(&formulas))
    }
}
