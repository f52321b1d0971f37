//! The kinds of objective, and all that the rest of the program must know of each.
//!
//! A new kind is a variant of [`Kind`] and an implementation of [`Settings`].

use std::path::Path;
use std::sync::Arc;

use crate::arena::{Contest, Entrant};
use crate::error::Result;
use crate::games::{self, BuiltIn};
use crate::json::{self, Object};
use crate::programs::uci::{Chess, ChessSettings};
use crate::programs::{Library, LibrarySettings, Part, ProgramSettings, Referee};
use crate::tune::{Playable, Space};

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Game(&'static BuiltIn),
    Program,
    Engine,
    Library,
}

impl Kind {
    /// The kind whose settings are in the table of this name.
    pub(super) fn of_table(name: &str) -> Result<Self> {
        let outside = [Self::Program, Self::Engine, Self::Library];
        match outside.into_iter().find(|kind| kind.table_name() == name) {
            Some(kind) => Ok(kind),
            None => games::named(name).map(Self::Game),
        }
    }

    /// The name of the config's table of settings.
    pub(crate) fn table_name(self) -> &'static str {
        match self {
            Self::Game(game) => game.name,
            Self::Program => "objective",
            Self::Engine => "chess",
            Self::Library => "library",
        }
    }

    /// The settings in that table, whose paths start from `folder`.
    pub(super) fn read(self, given: Object, folder: &Path) -> Result<Arc<dyn Settings>> {
        Ok(match self {
            Self::Game(game) => Arc::new(GameSettings { game, table: (game.settings)(&given)? }),
            Self::Program => Arc::new(ProgramSettings::read(given, folder)?),
            Self::Engine => Arc::new(ChessSettings::read(given, folder)?),
            Self::Library => Arc::new(json::typed::<LibrarySettings>(given.into())?),
        })
    }

    /// The settings that a table with no keys gives.
    pub(super) fn defaults(self) -> Result<Arc<dyn Settings>> {
        self.read(Object::new(), Path::new("."))
    }
}

/// The settings of one kind of objective.
pub(crate) trait Settings: Send + Sync {
    /// Every key, with its default if it was not given.
    fn to_table(&self) -> Object;

    /// Builds the objective over `space`. It starts no program.
    fn build(&self, space: Space) -> Result<Arc<dyn Playable>>;

    /// The keys that a config has in `[objective]`, though the kind has a table of its own.
    fn keys_of_objective(&self) -> &'static [&'static str] {
        &[]
    }

    /// Keys of which `--set` leaves only the one that it gives.
    fn alternative_keys(&self) -> &'static [&'static str] {
        &[]
    }

    /// The changes that give the games that tuning learns from.
    fn training_changes(&self) -> Object {
        Object::new()
    }

    /// Whether the score that is reported comes from instances that tuning learns from.
    fn scores_training_instances(&self) -> bool {
        false
    }

    /// Whether a parameter that some weights leave out keeps its start, as an option does. If not,
    /// it is 0.
    fn keeps_starts(&self) -> bool {
        false
    }

    /// The form in which `export` hands it tuned values.
    fn export_form(&self) -> Option<&'static str> {
        None
    }

    /// Whether a match's player may be a program of its own.
    fn takes_bots(&self) -> bool {
        false
    }

    /// A match between `entrants`, unless its objective has to play both sides.
    fn contest(
        &self,
        _space: &Space,
        _entrants: &[Entrant; 2],
    ) -> Result<Option<Box<dyn Contest>>> {
        Ok(None)
    }
}

struct GameSettings {
    game: &'static BuiltIn,
    table: Object,
}

impl Settings for GameSettings {
    fn to_table(&self) -> Object {
        self.table.clone()
    }

    fn build(&self, space: Space) -> Result<Arc<dyn Playable>> {
        (self.game.objective)(&self.table, space)
    }

    fn takes_bots(&self) -> bool {
        true
    }

    fn contest(&self, _: &Space, entrants: &[Entrant; 2]) -> Result<Option<Box<dyn Contest>>> {
        (self.game.for_two()?.contest)(&self.table, entrants).map(Some)
    }
}

impl Settings for ProgramSettings {
    fn to_table(&self) -> Object {
        json::object(self)
    }

    fn build(&self, space: Space) -> Result<Arc<dyn Playable>> {
        self.objective(space)
    }

    fn training_changes(&self) -> Object {
        self.for_training()
    }

    fn scores_training_instances(&self) -> bool {
        self.part() != Part::HeldOut
    }

    fn keeps_starts(&self) -> bool {
        !self.speaks_json_lines()
    }

    fn export_form(&self) -> Option<&'static str> {
        Some("args")
    }

    fn takes_bots(&self) -> bool {
        self.has_referee()
    }

    fn contest(&self, space: &Space, entrants: &[Entrant; 2]) -> Result<Option<Box<dyn Contest>>> {
        if !self.has_referee() {
            return Ok(None);
        }
        Referee::new(self, space.clone())?.contest(entrants).map(Some)
    }
}

impl Settings for ChessSettings {
    fn to_table(&self) -> Object {
        json::object(self)
    }

    fn build(&self, space: Space) -> Result<Arc<dyn Playable>> {
        Ok(Arc::new(Chess::new(self, space)?))
    }

    fn keys_of_objective(&self) -> &'static [&'static str] {
        &["engine", "folder", "timeout", "on_failure"]
    }

    fn alternative_keys(&self) -> &'static [&'static str] {
        &Self::LIMITS
    }

    fn keeps_starts(&self) -> bool {
        true
    }

    fn export_form(&self) -> Option<&'static str> {
        Some("uci")
    }

    fn takes_bots(&self) -> bool {
        true
    }

    fn contest(&self, space: &Space, entrants: &[Entrant; 2]) -> Result<Option<Box<dyn Contest>>> {
        Chess::new(self, space.clone())?.contest(entrants).map(Some)
    }
}

impl Settings for LibrarySettings {
    fn to_table(&self) -> Object {
        json::object(self)
    }

    fn build(&self, space: Space) -> Result<Arc<dyn Playable>> {
        Ok(Arc::new(Library { settings: *self, space }))
    }
}
