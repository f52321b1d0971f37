//! One game, a turn at a time, between any mix of people and bots.

use std::path::PathBuf;

use super::Bot;
use crate::error::Result;
use crate::games::tron::{self, Choice, Direction, MAX_SIDE, MIN_SIDE, TronGame};
use crate::limits::within;

#[derive(Clone, Debug)]
pub(crate) enum MapSource {
    File(PathBuf),
    Generated { seed: u64, side: usize },
}

pub(crate) struct Round {
    pub(crate) game: TronGame,
    /// A seat without a bot is a person's.
    bots: [Option<Bot>; 2],
}

impl Round {
    /// The game on `map` after the turns of an `opening`.
    pub(crate) fn new(
        map: &MapSource,
        opening: &[[Direction; 2]],
        bots: [Option<Bot>; 2],
    ) -> Result<Self> {
        let position = match *map {
            MapSource::File(ref path) => tron::read_map(path)?,
            MapSource::Generated { seed, side } => {
                tron::generate(seed, within("the size", side, MIN_SIDE..=MAX_SIDE)?..=side)
            }
        };
        let mut game = TronGame::new(position);
        for &turn in opening {
            game.steer(turn)?;
        }
        Ok(Self { game, bots })
    }

    /// Plays a turn of a game that has not ended, and gives what each bot thought. The bots do not
    /// see the people's `moves`, and those given for their own seats are ignored.
    pub(crate) fn turn(&mut self, moves: [Direction; 2]) -> Result<[Option<Choice>; 2]> {
        let choices = [0, 1]
            .map(|seat| self.bots[seat].as_mut().map(|bot| bot.show(&self.game.position, seat)));
        let moves = [0, 1]
            .map(|seat| choices[seat].as_ref().map_or(moves[seat], |choice| choice.direction));
        self.game.steer(moves).map(|()| choices)
    }
}
