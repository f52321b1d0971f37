//! Versus as the arena plays it.

use std::sync::Arc;

use super::game::Answer;
use super::guest::Guest;
use super::{Heuristic, Rules, Searcher, VersusGame, VersusSettings};
use crate::arena::{self, Entrant, Forfeit, Mover, Side};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::json::Object;
use crate::search::Budget;
use crate::seed::{self, Draws, Stream};

pub(super) struct Versus(Arc<Rules>);

impl arena::Rules for Versus {
    type Game = VersusGame;

    fn read(settings: &Object) -> Result<Self> {
        Ok(Self(Arc::new(VersusSettings::read(settings)?.rules())))
    }

    fn opening(&self, _: usize, seed: u64) -> VersusGame {
        VersusGame::new(self.0.clone(), seed)
    }

    fn side(&self, entrant: &Entrant) -> Result<Side<VersusGame>> {
        let settings = VersusSettings::read(&entrant.settings)?;
        if settings.rules() != *self.0 {
            refuse!(
                "both players share the attack table, previews and garbage; change those with --set"
            );
        }
        Ok(match &entrant.mover {
            Mover::Weights(weights) => {
                let searcher = Searcher::new(Heuristic::of(weights)?, &settings);
                Box::new(move |_| Ok(Box::new(Searching(searcher.clone(), settings.budget()))))
            }
            Mover::BuiltIn(_) => Box::new(|seed| Ok(Box::new(Random(seed::stream(seed))))),
            Mover::Bot(command) => {
                let command = command.clone();
                Box::new(move |_| Ok(Box::new(Guest::start(&command, &settings)?)))
            }
        })
    }
}

struct Searching(Searcher, Budget);
struct Random(Stream);

impl arena::Player<VersusGame> for Searching {
    fn choose(
        &mut self,
        game: &VersusGame,
        seat: usize,
        cancel: &Cancel,
    ) -> Result<Result<Answer, Forfeit>> {
        let placement =
            self.0.choose(game.position(seat), &self.1.clone().cancel(cancel.clone()))?;
        Ok(Ok(Answer { placement, delay: 0 }))
    }
}

impl arena::Player<VersusGame> for Random {
    fn choose(
        &mut self,
        game: &VersusGame,
        seat: usize,
        _: &Cancel,
    ) -> Result<Result<Answer, Forfeit>> {
        Ok(Ok(Answer { placement: self.0.pick(&game.position(seat).placements()), delay: 0 }))
    }
}
