//! What a config plays: a built-in game or a user's program.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::fold_keys;
use super::parameters;
use crate::app::games;
use crate::error::{At, Error, Result};
use crate::evaluate::{Program, ProgramSettings};
use crate::games::BuiltIn;
use crate::json::{self, Table};
use crate::tune::{Objective, Parameter, Space};
use crate::weights::Weights;

#[derive(Clone)]
pub(crate) enum Subject {
    /// A game with all its settings spelt out.
    Game(&'static BuiltIn, Table),
    Program(ProgramSettings),
}

/// A subject's objective over some parameters.
pub(crate) enum Playable {
    Game(Box<dyn Objective>),
    Program(Box<Program>),
}

/// A subject and its parameters, as a cluster's worker is told of them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Description {
    game: Option<String>,
    settings: Table,
    parameters: Table,
}

impl Description {
    pub(crate) fn read(&self) -> Result<(Subject, Space)> {
        let game = self.game.as_deref().map(games::named).transpose()?;
        let subject = Subject::new(game, self.settings.clone(), Path::new("."))?;
        Ok((subject, parameters::from_table(&self.parameters)?))
    }
}

impl Playable {
    pub(crate) fn objective(&self) -> &dyn Objective {
        match self {
            Self::Game(objective) => objective.as_ref(),
            Self::Program(program) => program.as_ref(),
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        match self {
            Self::Game(_) => None,
            Self::Program(program) => Some(program),
        }
    }
}

impl Subject {
    /// A built-in `game`, or else a program whose paths start from `folder`.
    pub(crate) fn new(
        game: Option<&'static BuiltIn>,
        mut given: Table,
        folder: &Path,
    ) -> Result<Self> {
        if let Some(game) = game {
            return Ok(Self::Game(game, (game.settings)(&given).at(game.name)?));
        }
        if let Some(Value::String(line)) = given.get("command") {
            let words = shlex::split(line).ok_or_else(|| Error::input("a quote is not closed"));
            given.insert("command".into(), words.at("objective: command")?.into());
        }
        let mut settings: ProgramSettings = json::typed(given.into()).at("objective")?;
        settings.folder = folder.join(&settings.folder).components().collect();
        if settings.folder.to_str().is_none() {
            return Err(Error::input("the name of the program's folder must be valid Unicode"));
        }
        Ok(Self::Program(settings))
    }

    /// The name of the table of settings for a `game` or a program, and the keys that it takes.
    pub(super) fn keys_of(game: Option<&'static BuiltIn>) -> Result<(&'static str, Vec<String>)> {
        let blank = Self::new(game, Table::new(), Path::new("."))?;
        Ok((blank.table_name(), blank.settings().into_iter().map(|(key, _)| key).collect()))
    }

    pub(crate) fn game(&self) -> Option<&'static BuiltIn> {
        match self {
            Self::Game(game, _) => Some(game),
            Self::Program(_) => None,
        }
    }

    pub(crate) fn table_name(&self) -> &'static str {
        self.game().map_or("objective", |game| game.name)
    }

    pub(crate) fn settings(&self) -> Table {
        match self {
            Self::Game(_, settings) => settings.clone(),
            Self::Program(settings) => json::table(settings),
        }
    }

    pub(crate) fn describe(&self, space: &Space) -> Description {
        let game = self.game().map(|game| game.name.to_owned());
        Description { game, settings: self.settings(), parameters: parameters::to_table(space) }
    }

    /// The same subject with some settings changed.
    pub(crate) fn with(&self, mut changes: Table) -> Result<Self> {
        let mut settings = self.settings();
        fold_keys(&mut changes)?;
        let folder = settings.get("folder").and_then(Value::as_str).unwrap_or(".").to_owned();
        settings.extend(changes);
        Self::new(self.game(), settings, Path::new(&folder))
    }

    pub(crate) fn playable(&self, space: &Space, error_log: Option<&Path>) -> Result<Playable> {
        match self {
            Self::Game(game, settings) => {
                (game.objective)(settings, space.clone()).map(Playable::Game)
            }
            Self::Program(settings) => Program::new(settings.clone(), space.clone(), error_log)
                .map(|program| Playable::Program(Box::new(program))),
        }
        .at(self.table_name())
    }

    /// A space that can play any weights: all of a game's features, or a program's `own` space.
    pub(crate) fn whole_space(&self, own: &Space) -> Result<Space> {
        let Some(game) = self.game() else { return Ok(own.clone()) };
        Space::new(game.feature_names().into_iter().map(|name| Parameter::frozen(name, 0.0)))
    }

    /// Refuses weights that say they are for another game.
    pub(crate) fn check(&self, weights: &Weights) -> Result<()> {
        self.game().map_or(Ok(()), |game| weights.check_game(game.name))
    }
}
