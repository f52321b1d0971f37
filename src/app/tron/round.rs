//! One game, a turn at a time, between any mix of people and bots.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::Bot;
use crate::arena::Frame;
use crate::error::Result;
use crate::games::tron::{self, Choice, Direction, Game, MAX_SIDE, MIN_SIDE};
use crate::limits::within;
use crate::search::adversarial::Outcome;

#[derive(Clone, Debug)]
pub(crate) enum MapSource {
    File(PathBuf),
    Generated { seed: u64, side: usize },
}

pub(crate) struct Round {
    game: Game,
    /// A seat without a bot is a person's.
    bots: [Option<Bot>; 2],
}

/// What one turn brought.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Turn {
    pub(crate) frame: Frame,
    /// What each bot thought.
    pub(crate) choices: [Option<Choice>; 2],
    /// How the game ended for the first seat, if it did.
    pub(crate) outcome: Option<Outcome>,
}

impl Round {
    pub(crate) fn new(map: &MapSource, bots: [Option<Bot>; 2]) -> Result<Self> {
        let position = match *map {
            MapSource::File(ref path) => tron::read_map(path)?,
            MapSource::Generated { seed, side } => {
                tron::generate(seed, within("the size", side, MIN_SIDE..=MAX_SIDE)?..=side)
            }
        };
        Ok(Self { game: Game::new(position), bots })
    }

    pub(crate) fn first_frame(&self) -> Frame {
        self.game.frame()
    }

    /// Plays a turn of a game that has not ended. The bots do not see the people's `moves`, and
    /// those given for their own seats are ignored.
    pub(crate) fn turn(&mut self, moves: [Direction; 2]) -> Result<Turn> {
        let choices = [0, 1].map(|seat| {
            self.bots[seat]
                .as_mut()
                .map(|bot| bot.choose(&self.game.position, seat, Instant::now()))
        });
        let moves = [0, 1]
            .map(|seat| choices[seat].as_ref().map_or(moves[seat], |choice| choice.direction));
        self.game.steer(moves)?;
        Ok(Turn { frame: self.game.frame(), choices, outcome: self.game.outcome })
    }
}
