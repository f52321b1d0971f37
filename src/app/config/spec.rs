//! What a config plays: a built-in game, a user's program, or a library user's own code.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::fold_keys;
use super::parameters;
use crate::error::{At, Error, Result, refuse};
use crate::formula::Formulas;
use crate::games::{self, BuiltIn};
use crate::json::{self, Object};
use crate::programs::uci::{Chess, ChessSettings};
use crate::programs::{Library, LibrarySettings, ProgramSettings};
use crate::tune::{Parameter, Playable, Space};
use crate::weights::Weights;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Game(&'static BuiltIn),
    Program,
    Engine,
    Library,
}

impl Kind {
    /// The name of the config's table of settings.
    pub(crate) fn table_name(self) -> &'static str {
        match self {
            Self::Game(game) => game.name,
            Self::Program => "objective",
            Self::Engine => "chess",
            Self::Library => "library",
        }
    }

    /// The keys that the table takes.
    pub(super) fn keys(self) -> Result<Vec<String>> {
        let blank = ObjectiveSpec::new(self, Object::new(), Path::new("."))?;
        Ok(blank.settings().into_iter().map(|(key, _)| key).collect())
    }
}

/// An objective's kind, with all its settings spelt out.
#[derive(Clone)]
pub(crate) enum ObjectiveSpec {
    Game(&'static BuiltIn, Object),
    Program(Box<ProgramSettings>),
    Engine(Box<ChessSettings>),
    Library(LibrarySettings),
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
        let outside =
            [Kind::Program, Kind::Engine].into_iter().find(|kind| kind.table_name() == self.table);
        let kind = outside.map_or_else(|| games::named(&self.table).map(Kind::Game), Ok)?;
        let spec = ObjectiveSpec::new(kind, self.settings.clone(), Path::new("."))?;
        spec.build(&parameters::from_table(&self.parameters)?.with_formulas(&self.formulas))
    }
}

impl ObjectiveSpec {
    /// A program's paths start from `folder`.
    pub(crate) fn new(kind: Kind, mut given: Object, folder: &Path) -> Result<Self> {
        fold_keys(&mut given).at(kind.table_name())?;
        match kind {
            Kind::Game(game) => (game.settings)(&given).map(|settings| Self::Game(game, settings)),
            Kind::Program => {
                ProgramSettings::read(given, folder).map(|settings| Self::Program(settings.into()))
            }
            Kind::Engine => {
                ChessSettings::read(given, folder).map(|settings| Self::Engine(settings.into()))
            }
            Kind::Library => json::typed(given.into()).map(Self::Library),
        }
        .at(kind.table_name())
    }

    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Game(game, _) => Kind::Game(game),
            Self::Program(_) => Kind::Program,
            Self::Engine(_) => Kind::Engine,
            Self::Library(_) => Kind::Library,
        }
    }

    pub(crate) fn game(&self) -> Option<&'static BuiltIn> {
        if let Self::Game(game, _) = self { Some(game) } else { None }
    }

    pub(crate) fn settings(&self) -> Object {
        match self {
            Self::Game(_, settings) => settings.clone(),
            Self::Program(settings) => json::object(settings),
            Self::Engine(settings) => json::object(settings),
            Self::Library(settings) => json::object(settings),
        }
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
        let space = space.clone();
        let objective: Result<Arc<dyn Playable>, Error> = match self {
            Self::Game(game, settings) => (game.objective)(settings, space),
            Self::Program(settings) => settings.objective(space),
            Self::Engine(settings) => Chess::new(settings, space).map(|chess| Arc::new(chess) as _),
            Self::Library(settings) => Ok(Arc::new(Library { settings: *settings, space })),
        };
        Ok(Environment { spec: self.clone(), objective: objective.at(self.kind().table_name())? })
    }

    /// The changes that give the games that tuning learns from.
    pub(super) fn for_training(&self) -> Object {
        if let Self::Program(settings) = self { settings.for_training() } else { Object::new() }
    }

    /// Whether a match's player may be a program of its own.
    pub(crate) fn takes_bots(&self) -> bool {
        match self {
            Self::Game(..) | Self::Engine(_) => true,
            Self::Program(settings) => settings.has_referee(),
            Self::Library(_) => false,
        }
    }

    /// A value for each parameter. A weight that is left out is 0, but an option keeps its start.
    pub(crate) fn values(&self, space: &Space, weights: &Weights) -> Result<Vec<f64>> {
        self.check(weights)?;
        match self {
            Self::Engine(_) => space.values_or_starts(weights),
            Self::Program(settings) if !settings.speaks_json_lines() => {
                space.values_or_starts(weights)
            }
            _ => space.values_of(weights),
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
        for (name, text) in weights
            .iter()
            .map(|weights| weights.formulas())
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
        {
            if theirs.insert(name.clone(), text.clone()).is_some_and(|other| other != text) {
                refuse!("the two sets of weights define `{name}` differently; rename it in one");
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
