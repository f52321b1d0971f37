//! Versus as the arena plays it.

use std::sync::Arc;

use super::game::Answer;
use super::guest::Guest;
use super::{Contestant, Rules, VersusGame, VersusSettings};
use crate::arena::{self, Entrant, Forfeit, Mover, Side};
use crate::cancel::Cancel;
use crate::error::{Result, refuse};
use crate::json::Object;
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
                let contestant = Contestant::new(weights, &settings)?;
                Box::new(move |_| Ok(Box::new(contestant.clone())))
            }
            Mover::BuiltIn(_) => Box::new(|seed| Ok(Box::new(Random(seed::stream(seed))))),
            Mover::Bot(command) => {
                let command = command.clone();
                Box::new(move |_| Ok(Box::new(Guest::start(&command, &settings)?)))
            }
        })
    }
}

struct Random(Stream);

impl arena::Player<VersusGame> for Contestant {
    fn choose(
        &mut self,
        game: &VersusGame,
        seat: usize,
        cancel: &Cancel,
    ) -> Result<Result<Answer, Forfeit>> {
        self.answer(game.position(seat), cancel).map(Ok)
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
