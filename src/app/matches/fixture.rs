//! A match as a cluster's worker is told of it: the game and both players, with no file to read.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::config::{Config, Description};
use crate::arena::{BotCommand, Contest, Entrant, Mover};
use crate::error::Result;
use crate::json::Object;
use crate::names;
use crate::weights::Weights;

#[derive(Serialize, Deserialize)]
pub(crate) struct Fixture {
    game: Description,
    sides: [PortableEntrant; 2],
}

#[derive(Serialize, Deserialize)]
struct PortableEntrant {
    name: String,
    mover: PortableMover,
    settings: Object,
}

#[derive(Serialize, Deserialize)]
enum PortableMover {
    Weights(Value),
    BuiltIn(String),
    Bot(BotCommand),
}

impl Fixture {
    pub(super) fn new(config: &Config, entrants: [Entrant; 2]) -> Self {
        let side = |Entrant { name, mover, settings }| {
            let mover = match mover {
                Mover::Weights(weights) => PortableMover::Weights(weights.to_json()),
                Mover::BuiltIn(name) => PortableMover::BuiltIn(name.into()),
                Mover::Bot(command) => PortableMover::Bot(command),
            };
            PortableEntrant { name, mover, settings }
        };
        Self { game: Description::of(&config.environment), sides: entrants.map(side) }
    }

    pub(crate) fn contest(self) -> Result<Box<dyn Contest>> {
        let environment = self.game.build()?;
        let built_in = environment.spec.game().map_or(&[][..], |game| game.players());
        let entrant = |PortableEntrant { name, mover, settings }| -> Result<Entrant> {
            let mover = match mover {
                PortableMover::Weights(file) => Mover::Weights(Weights::from_json(file)?),
                PortableMover::BuiltIn(name) => {
                    Mover::BuiltIn(built_in[names::position("player", &name, built_in)?])
                }
                PortableMover::Bot(command) => Mover::Bot(command),
            };
            Ok(Entrant { name, mover, settings })
        };
        let [first, second] = self.sides.map(entrant);
        super::contest(&environment, &[first?, second?])
    }
}
