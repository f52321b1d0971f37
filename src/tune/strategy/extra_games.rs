//! The games that a run plays beyond a generation's own, to learn what its results mean.

use crate::error::Result;
use crate::seed::Purpose;
use crate::tune::risk::Prober;
use crate::tune::scores::scores;
use crate::tune::{Episode, Evaluator, Run, State, paired_gain};

pub(super) struct ExtraGames<'a> {
    run: &'a Run<'a>,
    evaluator: &'a dyn Evaluator,
    generation: u64,
    candidates: &'a [Vec<f64>],
    opponents: Vec<Vec<f64>>,
    /// The episodes that the budget can spare. Games past them are not played.
    spare: u64,
    played: u64,
    work: u64,
}

impl<'a> ExtraGames<'a> {
    pub(super) fn new(run: &'a Run<'a>, state: &State, candidates: &'a [Vec<f64>]) -> Self {
        let evaluator = run.evaluators.of_stage(&state.stage);
        let (generation, spare) = (state.generation, run.spare_for_inquiry(state));
        let opponents = run.line_up(state);
        Self { run, evaluator, generation, candidates, opponents, spare, played: 0, work: 0 }
    }

    pub(super) fn charge(self, state: &mut State) {
        state.episodes += self.played;
        state.inquiry_cost += self.played + self.work;
    }

    /// Whether the start is seen to get through the game of this `seed`.
    pub(super) fn start_passes(&mut self, seed: u64) -> Result<bool> {
        let start = self.run.objective.space().start_values();
        Ok(self.play(&[&start], &[seed])?[0].iter().any(|episode| !episode.failed))
    }

    fn play(&mut self, players: &[&[f64]], seeds: &[u64]) -> Result<Vec<Vec<Episode>>> {
        let count = (players.len() * seeds.len()) as u64;
        if count == 0 || self.played + count > self.spare {
            return Ok(vec![Vec::new(); players.len()]);
        }
        let results = self.run.play(self.evaluator, players, &self.opponents, seeds)?;
        self.played += count;
        self.work += results.iter().flatten().map(|episode| episode.work).sum::<u64>();
        Ok(results)
    }
}

impl Prober for ExtraGames<'_> {
    fn replay(&mut self, candidates: [usize; 2]) -> Result<Option<f64>> {
        let settings = self.run.settings;
        let games = settings.max_games..settings.max_games + settings.games;
        let seeds = self.run.seeds(Purpose::Rank, self.generation, games);
        let results = self.play(&candidates.map(|i| self.candidates[i].as_slice()), &seeds)?;
        let sign = self.run.objective.goal().sign();
        Ok(paired_gain(&results[0], &results[1]).map(|gain| sign * gain.mean))
    }

    fn probe(&mut self, is_start: bool) -> Result<Vec<f64>> {
        let run = self.run;
        let weights = if is_start { run.objective.space().start_values() } else { run.estimate() };
        // No generation has the number 0.
        let seeds = run.seeds(Purpose::Rank, 0, 0..run.settings.probe_games());
        let sign = run.objective.goal().sign();
        Ok(scores(&self.play(&[&weights], &seeds)?[0]).iter().map(|score| sign * score).collect())
    }
}
