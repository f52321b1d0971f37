//! Versus as something to tune.

use std::sync::Arc;

use super::seats::Versus;
use super::settings::Training;
use super::{Contestant, VersusSettings, drill};
use crate::error::Result;
use crate::games::self_play;
use crate::json::Object;
use crate::tune::{Episode, Job, Objective, Playable, Space};

pub(super) fn score_unit(settings: &Object) -> &'static str {
    match VersusSettings::read(settings).map(|settings| settings.training) {
        Ok(Training::Duel) => self_play::SCORE_UNIT,
        _ => "net lines in 1,000 frames",
    }
}

pub(super) fn new(given: &Object, space: Space) -> Result<Arc<dyn Playable>> {
    let settings = VersusSettings::read(given)?;
    if settings.training == Training::Duel {
        return self_play::objective::<Versus>(given, space);
    }
    Contestant::new(&space.named(&space.start_values()), &settings)?;
    Ok(Arc::new(Drills { settings, space }))
}

struct Drills {
    settings: VersusSettings,
    space: Space,
}

impl Playable for Drills {}

impl Objective for Drills {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let mut player = Contestant::new(&self.space.named(job.weights), &self.settings)?;
        job.each_seed(|seed| drill::play(&mut player, &self.settings, seed, job.cancel))
    }

    fn ignores_scale(&self) -> bool {
        true
    }
}
