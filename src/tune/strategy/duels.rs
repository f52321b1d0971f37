//! Each candidate plays its own mirror image about the centre.

use super::{Outcome, Strategy};
use crate::error::Result;
use crate::seed::Purpose;
use crate::stats;
use crate::tune::feedback::Feedback;
use crate::tune::final_evaluation::Finals;
use crate::tune::generation::{Candidates, Tally};
use crate::tune::stage::Stage;
use crate::tune::{Episode, Job, Run, RunSettings, State, mean_score, paired_gain};

/// One pair in this many plays the rivals too, whose games cost more and tell less (fitted).
const PAIRS_PER_RIVALRY: usize = 4;

pub(super) struct Duels<'a> {
    pub(super) settings: &'a RunSettings,
    pub(super) rivals: &'a [Vec<f64>],
}

impl Duels<'_> {
    /// The jobs of the pair at `index`: its own games, then each side against each rival.
    fn jobs_of_pair<'a>(&'a self, index: usize, sides: [Job<'a>; 2]) -> Vec<Job<'a>> {
        let mut jobs = vec![sides[0].against(sides[1].weights)];
        if index.is_multiple_of(PAIRS_PER_RIVALRY) {
            for rival in self.rivals {
                jobs.extend(sides.map(|side| side.against(rival)));
            }
        }
        jobs
    }
}

impl Strategy for Duels<'_> {
    fn episodes(&self, _: &Stage) -> usize {
        let pairs = self.settings.population / 2;
        let rivalries = pairs.div_ceil(PAIRS_PER_RIVALRY) * self.rivals.len();
        (pairs + 2 * rivalries) * self.settings.games
    }

    fn seeds_used(&self) -> usize {
        self.settings.population / 2 * self.settings.games
    }

    /// The two sides meet, so only choices that differ can be told apart.
    fn sharing_choices(&self) -> usize {
        1
    }

    /// Each pair has openings of its own.
    fn play(
        &self,
        run: &Run<'_>,
        state: &mut State,
        candidates: &Candidates,
        tally: &mut Tally,
    ) -> Result<Option<Outcome>> {
        let (pairs, games) = (candidates.values.chunks_exact(2), self.settings.games);
        let seeds = run.seeds(Purpose::Rank, state.generation, 0..self.seeds_used());
        let (mut jobs, mut spans) = (Vec::new(), Vec::new());
        for (index, (pair, seeds)) in pairs.zip(seeds.chunks(games)).enumerate() {
            let sides = [0, 1].map(|side| Job::new(&pair[side], seeds, run.cancel));
            let first = jobs.len();
            jobs.extend(self.jobs_of_pair(index, sides));
            spans.push(first..jobs.len());
        }
        let results = run.evaluators.of_stage(&state.stage).play(&jobs)?;
        tally.add(&results, state);
        if tally.failed == tally.played {
            return Ok(None);
        }

        let sign = run.objective.goal().sign();
        let margins: Vec<f64> =
            spans.into_iter().map(|span| sign * margin(&results[span])).collect();
        let pairs = candidates.genomes.chunks_exact(2).zip(&margins);
        let duels = pairs.map(|(pair, &margin)| vec![(&pair[0][..], margin), (&pair[1][..], 0.0)]);
        state.stage.sensitivity.learn(&run.objective.space().genes(), &duels.collect::<Vec<_>>());
        let widest = stats::largest_size(&margins);
        Ok(Some(Outcome {
            feedback: Feedback::of_margins(margins),
            best_and_mean: Some([0.5 + sign * widest.min(0.5), 0.5]),
            regime: None,
        }))
    }

    fn games_of_every_look(&self) -> Option<usize> {
        None
    }

    /// Duels leave no leader worth the name.
    fn challengers(&self, _: &State, _: &[f64]) -> Vec<Vec<f64>> {
        Vec::new()
    }

    /// A result tells little, so the choice takes as many games as the score.
    fn finals(&self, stage: &Stage, held_out: usize) -> Finals {
        let players = 1 + usize::from(stage.failures.any());
        Finals { finalists: players, choosing: held_out, scored: players, held_out }
    }
}

/// The first side's lead over the second in their own games, plus its mean lead against any rivals.
/// A failure could be either player's, so it counts as level.
fn margin(results: &[Vec<Episode>]) -> f64 {
    let direct = mean_score(&results[0]).map_or(0.0, |score| score.mean - 0.5);
    let rivalries = results[1..].chunks_exact(2);
    let share = 1.0 / rivalries.len() as f64;
    let leads = rivalries.filter_map(|sides| paired_gain(&sides[0], &sides[1]));
    leads.fold(direct, |margin, lead| margin + share * lead.mean)
}
