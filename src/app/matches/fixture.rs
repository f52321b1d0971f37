//! A match as a cluster's worker is told of it: the game and both players, with no file to read.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::config::{Config, Description};
use crate::arena::{BotCommand, Contest, Entrant, Player};
use crate::error::Result;
use crate::json::Table;
use crate::names;
use crate::weights::Weights;

#[derive(Serialize, Deserialize)]
pub(crate) struct Fixture {
    game: Description,
    sides: [Side; 2],
}

#[derive(Serialize, Deserialize)]
struct Side {
    name: String,
    mover: Mover,
    settings: Table,
}

#[derive(Serialize, Deserialize)]
enum Mover {
    Weights(Value),
    BuiltIn(String),
    Bot(BotCommand),
}

impl Fixture {
    pub(super) fn new(config: &Config, entrants: [Entrant; 2]) -> Self {
        let side = |Entrant { name, player, settings }| {
            let mover = match player {
                Player::Weights(weights) => Mover::Weights(weights.to_json()),
                Player::BuiltIn(name) => Mover::BuiltIn(name.into()),
                Player::Bot(command) => Mover::Bot(command),
            };
            Side { name, mover, settings }
        };
        Self { game: config.subject.describe(&config.space), sides: entrants.map(side) }
    }

    pub(crate) fn contest(self) -> Result<Box<dyn Contest>> {
        let (subject, space) = self.game.read()?;
        let built_in = super::game_of(&subject)?.map_or(&[][..], |game| game.players);
        let entrant = |Side { name, mover, settings }| -> Result<Entrant> {
            let player = match mover {
                Mover::Weights(file) => Player::Weights(Weights::from_json(file)?),
                Mover::BuiltIn(name) => {
                    Player::BuiltIn(built_in[names::position("player", &name, built_in)?])
                }
                Mover::Bot(command) => Player::Bot(command),
            };
            Ok(Entrant { name, player, settings })
        };
        let [first, second] = self.sides.map(entrant);
        super::contest(&subject, &space, &[first?, second?])
    }
}
