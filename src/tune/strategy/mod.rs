//! The ways to play a generation. A run chooses one, and never asks which it has.

mod duels;
mod extra_games;
mod heats;
mod race;

use self::duels::Duels;
pub(super) use self::heats::Heats;
use self::race::Race;
use super::feedback::Feedback;
use super::final_evaluation::Finals;
use super::generation::{Candidates, Tally};
use super::stage::Stage;
use super::{Objective, Opponents, Regime, Run, RunSettings, State};
use crate::error::Result;

pub(super) trait Strategy {
    /// The episodes that the next generation of this `stage` takes.
    fn episodes(&self, stage: &Stage) -> usize;

    /// The seeds that a generation uses up, and so how far it moves on through any instances.
    fn seeds_used(&self) -> usize;

    /// How many neighbouring candidates share one draw of the choices.
    fn sharing_choices(&self) -> usize;

    /// Plays the candidates. There is no outcome if the games told nothing of them.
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

    /// The genomes that may take the estimate's place as the answer, besides the `start`.
    fn challengers(&self, state: &State, start: &[f64]) -> Vec<Vec<f64>>;

    /// The games of the final evaluation, if this many are to score the answer.
    fn finals(&self, stage: &Stage, held_out: usize) -> Finals;
}

/// A generation that has been played.
pub(super) struct Outcome {
    pub(super) feedback: Feedback,
    /// The score of the first in rank and the mean of all, unless every candidate failed.
    pub(super) best_and_mean: Option<[f64; 2]>,
    /// The regime that these games have made the run turn to.
    pub(super) regime: Option<Regime>,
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
