//! The rows that a built-in game makes of its own positions.

use std::fmt::Write;

use super::Start;
use crate::error::{Error, Result};
use crate::games::{Example, GAMES, Teacher};
use crate::json::Object;
use crate::seed::{self, Purpose};
use crate::weights::Weights;
use crate::{limits, parallel};

/// The games that are played between two deliveries of rows, for each thread.
const GAMES_PER_THREAD: usize = 50;

pub(crate) struct GameRows {
    teacher: &'static Teacher,
    settings: Object,
    /// They play the games.
    weights: Weights,
    /// The index and the name of each feature that the config has.
    features: Vec<(usize, &'static str)>,
    pub(crate) games: usize,
    seed: u64,
}

impl GameRows {
    /// The names of the games that can make rows.
    pub(crate) fn games() -> impl Iterator<Item = &'static str> {
        GAMES.iter().filter(|game| game.teacher.is_some()).map(|game| game.name)
    }

    /// Those of the game called `name`, which must be that of the config of `start`.
    pub(crate) fn new(name: &str, start: &Start, games: Option<usize>, seed: u64) -> Result<Self> {
        let game = start.game().filter(|game| game.name == name);
        let (Some(config), Some(game), Some(teacher)) =
            (&start.config, game, game.and_then(|game| game.teacher))
        else {
            return Err(Error::input(format_args!("the config is not one of {name}")));
        };
        let space = config.space();
        let features = game.feature_names().into_iter().enumerate();
        Ok(Self {
            teacher,
            settings: config.spec().settings(),
            weights: config.start(),
            features: features
                .filter(|(_, name)| space.names().any(|known| known == *name))
                .collect(),
            games: limits::within(
                "--games",
                games.unwrap_or(teacher.games),
                1..=limits::LABELLED_GAMES,
            )?,
            seed,
        })
    }

    /// Gives `deliver` the rows of some games at a time, in order, with the games done so far.
    pub(crate) fn make(&self, mut deliver: impl FnMut(&str, usize)) -> Result<()> {
        let round = GAMES_PER_THREAD * rayon::current_num_threads();
        for first in (0..self.games).step_by(round) {
            let end = self.games.min(first + round);
            let texts = parallel::try_map(first..end, |game| self.of_game(game))?;
            deliver(&texts.concat(), end);
        }
        Ok(())
    }

    fn of_game(&self, game: usize) -> Result<String> {
        let seed = seed::derive(self.seed, Purpose::Label, 0, game as u64);
        let mut text = String::new();
        for Example { result, features } in
            (self.teacher.examples)(&self.settings, &self.weights, seed)?
        {
            let _ = write!(text, "{} qid:{}", result as f32, game + 1);
            for &(index, name) in self.features.iter().filter(|&&(index, _)| features[index] != 0.0)
            {
                let _ = write!(text, " {name}:{}", features[index] as f32);
            }
            text.push('\n');
        }
        Ok(text)
    }
}
