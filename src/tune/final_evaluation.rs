//! The end of a run: choose the answer on seeds of its own, then score it on others.

use super::feedback::Played;
use super::final_choice::Bar;
use super::scores::score_samples;
use super::verdict::Rejected;
use super::weighing::{Weighing, equalise};
use super::{Episode, Evaluator, Run, Verdict};
use crate::error::{Error, Result};
use crate::seed::{self, Purpose};

/// An outcome that `n` games have missed may still come this many times in `n`: the rule of three.
const MISSED: f64 = 3.0;

/// The size of a final evaluation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finals {
    /// The most players in the games that choose the answer, and the number of those games.
    pub(super) finalists: usize,
    pub(super) choosing: usize,
    /// The same for the games that score it.
    pub(super) scored: usize,
    pub(super) held_out: usize,
}

impl Finals {
    pub(super) fn episodes(&self) -> usize {
        self.finalists * self.choosing + self.scored * self.held_out
    }
}

/// Some players' episodes, and then the start's on the same seeds.
struct Round {
    results: Vec<Vec<Episode>>,
    /// The episodes that this took.
    played: usize,
}

impl Run<'_> {
    /// Chooses and scores the answer. The state is left alone, so that the run can be extended.
    pub(super) fn final_evaluation(&self) -> Result<Verdict> {
        let (finals, start) = (self.finals(), self.objective.space().start_values());
        let (exact_best, last_few) = self.exact_best(finals)?;
        let (mut weights, mut rejected, choosing) = match &exact_best {
            Some(best) => (self.objective.space().decode(&best.genome), None, last_few),
            None => self.choose(finals.choosing)?,
        };
        let seeds = self.seeds(Purpose::Report, 0, 0..finals.held_out);
        let players: Vec<Vec<f64>> =
            Some(weights.clone()).filter(|tuned| *tuned != start).into_iter().collect();
        let round =
            self.play_beside_start(&*self.evaluators.held_out, &players, &self.start(), &seeds)?;
        let (mut tuned, of_start) = (&round.results[0], &round.results[players.len()]);

        // These games choose nothing, but weights that they show to be worse are not handed back.
        let is_exact = exact_best.is_some_and(|best| self.repeats(&best, tuned));
        let weighed = self.weighed(round.results.clone());
        let bar = Bar { is_exact, ..self.bar(finals.held_out) };
        if bar.is_met(&weighed[players.len()], &weighed[0]) {
            rejected = Some(Rejected::of(tuned, of_start, self.objective.goal()));
            (weights, tuned) = (start, of_start);
        }
        let verdict =
            Verdict::of(weights, [tuned, of_start], self.objective, self.settings.weighing)
                .ok_or_else(|| Error::failure("the tuned weights failed every held-out game"))?;
        let verdict = if is_exact { verdict.without_luck() } else { verdict };
        let is_bounded =
            is_exact || self.objective.has_opponent() || verdict.relative_gain.is_some();
        Ok(Verdict {
            episodes: self.state.episodes + (choosing + round.played) as u64,
            forfeits: verdict.forfeits + self.state.forfeits,
            is_skewed: !is_bounded && self.state.stage.swings.cast_doubt_on(&score_samples(tuned)),
            rejected,
            ..verdict
        })
    }

    /// The best candidate of games that have shown no luck, and the episodes spent on a last few.
    /// One game settles each, so episodes that are too few for a generation still have a use.
    fn exact_best(&self, finals: Finals) -> Result<(Option<Played>, usize)> {
        let (state, mut best) = (&self.state, self.state.exact_best().cloned());
        let count = self.episodes_left(state).saturating_sub(finals.episodes() as u64);
        let is_remainder = (1..2 * self.settings.population as u64).contains(&count);
        let Some(record) = best.as_mut().filter(|_| is_remainder) else { return Ok((best, 0)) };

        let next = state.generation + 1;
        let mut stream = seed::stream(seed::derive(self.settings.seed, Purpose::Propose, next, 0));
        let candidates = self.propose(state, count as usize, &mut stream);
        let players: Vec<&[f64]> = candidates.values.iter().map(Vec::as_slice).collect();
        let seeds = self.seeds(Purpose::Rank, next, 0..1);
        let results = self.play(&*self.evaluators.training, &players, &[], &seeds)?;
        for (genome, episode) in candidates.genomes.into_iter().zip(results.concat()) {
            let score = self.objective.goal().sign() * episode.score;
            if !episode.failed && score > record.score {
                *record = Played { genome, score };
            }
        }
        Ok((best, count as usize))
    }

    /// The answer, how the estimate did if the start beat it, and the episodes spent on choosing.
    fn choose(&self, games: usize) -> Result<(Vec<f64>, Option<Rejected>, usize)> {
        if games == 0 {
            return Ok((self.estimate(), None, 0));
        }
        let (space, state) = (self.objective.space(), &self.state);
        let start = space.start_values();
        let challengers = self.strategy.challengers(state, &space.encode(&start));
        let mut finalists = vec![self.estimate()];
        finalists.extend(challengers.iter().map(|genome| space.decode(genome)));
        finalists.dedup();
        let seeds = self.seeds(Purpose::Choose, state.generation, 0..games);
        let Round { results, played } = self.play_beside_start(
            &*self.evaluators.training,
            &finalists,
            &self.line_up(state),
            &seeds,
        )?;
        let winner = self.bar(games).winner(&self.weighed(results.clone()));
        Ok(match finalists.into_iter().nth(winner) {
            Some(weights) => (weights, None, played),
            None => {
                let rejected = Rejected::of(&results[0], &results[winner], self.objective.goal());
                (start, Some(rejected), played)
            }
        })
    }

    fn bar(&self, games: usize) -> Bar {
        let stage = &self.state.stage;
        Bar {
            goal: self.objective.goal(),
            unseen: MISSED * stage.risk.largest_swing().unwrap_or(0.0) / games as f64,
            failures_decide: stage.failures.have_a_region(),
            is_exact: false,
        }
    }

    /// `results` with each game given the say that it had in tuning.
    fn weighed(&self, mut results: Vec<Vec<Episode>>) -> Vec<Vec<Episode>> {
        if self.settings.weighing == Some(Weighing::Relative) {
            equalise(&mut results, &mut None);
        }
        results
    }

    fn play_beside_start(
        &self,
        evaluator: &dyn Evaluator,
        players: &[Vec<f64>],
        opponents: &[Vec<f64>],
        seeds: &[u64],
    ) -> Result<Round> {
        let start = self.objective.space().start_values();
        // Against itself from both seats the start scores a half. It plays only to show which
        // games fail whoever plays them.
        let meets_itself = opponents == std::slice::from_ref(&start);
        let start_plays = !meets_itself || self.state.stage.failures.any();
        let players = players.iter().chain(start_plays.then_some(&start));
        let players: Vec<&[f64]> = players.map(Vec::as_slice).collect();
        let mut results = self.play(evaluator, &players, opponents, seeds)?;
        if !start_plays {
            results.push(vec![Episode::default(); seeds.len()]);
        }
        if meets_itself {
            let of_start = results.last_mut().into_iter().flatten();
            of_start.filter(|episode| !episode.failed).for_each(|episode| episode.score = 0.5);
        }
        Ok(Round { results, played: players.len() * seeds.len() })
    }
}
