//! Any game for two as something to tune.

use std::sync::Arc;

use crate::arena::{Duel, Entrant, Mover, Rules};
use crate::error::{Error, Result};
use crate::json::Object;
use crate::tune::{Episode, Job, Objective, Playable, Space};

pub(super) const SCORE_UNIT: &str = "share of the points";

struct SelfPlay<R> {
    rules: Arc<R>,
    settings: Object,
    space: Space,
}

pub(super) fn objective<R: Rules>(settings: &Object, space: Space) -> Result<Arc<dyn Playable>> {
    let objective =
        SelfPlay { rules: Arc::new(R::read(settings)?), settings: settings.clone(), space };
    objective.rules.side(&objective.entrant(&objective.space.start_values())).map(drop)?;
    Ok(Arc::new(objective))
}

impl<R> SelfPlay<R> {
    fn entrant(&self, values: &[f64]) -> Entrant {
        let mover = Mover::Weights(self.space.named(values));
        Entrant { name: "a candidate".into(), mover, settings: self.settings.clone() }
    }
}

impl<R: Rules> Playable for SelfPlay<R> {}

impl<R: Rules> Objective for SelfPlay<R> {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let opponent = job.opponent.ok_or_else(|| Error::input("the game needs an opponent"))?;
        let duel = Duel::new(
            self.rules.clone(),
            &[job.weights, opponent].map(|weights| self.entrant(weights)),
        )?;
        job.each_seed(|seed| {
            let opening = self.rules.training_opening(seed);
            let ([first, second], turns) = duel.play_pair(&opening, seed, job.cancel)?;
            Ok(Episode::of_both_seats(first.result, 1.0 - second.result).work(turns))
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }

    fn ignores_scale(&self) -> bool {
        true
    }
}
