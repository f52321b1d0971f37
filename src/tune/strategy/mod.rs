//! The ways to play a generation. A run chooses one, and never asks which it has.

mod duels;
mod heats;
mod inquiry;
mod race;

use self::duels::Duels;
pub(super) use self::heats::Heats;
use self::race::Race;
use super::feedback::Feedback;
use super::generation::{Candidates, Tally};
use super::stage::Stage;
use super::{Objective, Opponents, Run, RunSettings, State};
use crate::error::Result;

pub(super) trait Strategy {
    /// The episodes that the next generation of this `stage` takes.
    fn episodes(&self, stage: &Stage) -> usize;

    /// How many neighbouring candidates share one draw of the choices.
    fn sharing_choices(&self) -> usize;

    /// Plays the candidates. There is no outcome if none of them has a score.
    fn play(
        &self,
        run: &Run<'_>,
        state: &mut State,
        candidates: &Candidates,
        tally: &mut Tally,
    ) -> Result<Option<Outcome>>;

    /// The games of a look at the estimate after every generation, if the candidates' own scores
    /// cannot show progress and the strategy can afford it.
    fn games_of_every_look(&self) -> Option<usize>;

    /// The genomes that may take the estimate's place as the answer.
    fn challengers(&self, state: &State) -> Vec<Vec<f64>>;

    /// The most episodes that the final evaluation plays, with this many games to choose the
    /// answer and this many to score it.
    fn final_episodes(&self, choosing: usize, held_out: usize) -> usize;
}

/// A generation that has been played.
pub(super) struct Outcome {
    pub(super) feedback: Feedback,
    /// The score of the first in rank, and the mean of all.
    pub(super) best: f64,
    pub(super) mean: f64,
    /// Whether these games showed that ranks have been misleading the search.
    pub(super) was_misled: bool,
}

/// The strategy that the settings ask for.
pub(super) fn choose<'a>(
    settings: &'a RunSettings,
    objective: &dyn Objective,
) -> Box<dyn Strategy + 'a> {
    match &settings.opponents {
        Opponents::Mirror { rivals } => Box::new(Duels { settings, rivals }),
        _ => Box::new(Race::new(settings, objective)),
    }
}
