//! Connect Four as something to tune, by self-play.

use super::contest::{Duel, Side};
use super::heuristic::Heuristic;
use super::player::Recipe;
use super::settings::Settings;
use crate::arena::{Contest, Pairing};
use crate::error::{Error, Result};
use crate::json::Table;
use crate::tune::{Episode, Job, Objective, Space};

struct SelfPlay {
    space: Space,
    settings: Settings,
}

pub(super) fn objective(settings: &Table, space: Space) -> Result<Box<dyn Objective>> {
    Heuristic::new(&space.named(&space.start_values()))?;
    Ok(Box::new(SelfPlay { space, settings: Settings::read(settings)? }))
}

impl Objective for SelfPlay {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let opponent = job.opponent.ok_or_else(|| Error::input("connect4 needs an opponent"))?;
        let side = |values| -> Result<Side> {
            let heuristic = Heuristic::new(&self.space.named(values))?;
            Ok(Side::Inside(Box::new(Recipe::searching(heuristic, self.settings))))
        };
        let duel =
            Duel { sides: [side(job.weights)?, side(opponent)?], opening: self.settings.opening };
        job.each_seed(|seed| {
            let [first, second] = duel.play(Pairing { index: 0, seed, cancel: job.cancel })?;
            let moves = first.moves.len() + second.moves.len();
            Ok(Episode::of_both_seats(first.result, 1.0 - second.result).work(moves as u64))
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }

    fn ignores_scale(&self) -> bool {
        true
    }
}
