//! All candidates play the same games, and the leaders may play more.

use super::heats::Standing;
use super::inquiry::ExtraGames;
use super::{Outcome, Strategy};
use crate::error::Result;
use crate::seed::Purpose;
use crate::stats;
use crate::tune::feedback::{Detail, Feedback};
use crate::tune::generation::{Candidates, Tally};
use crate::tune::ranks::Ranks;
use crate::tune::risk::{Generation, Scores};
use crate::tune::stage::Stage;
use crate::tune::weighing::equalise;
use crate::tune::{Objective, Run, RunSettings, State, Weighing};

/// The estimate, the last centre, the last leader or an abandoned estimate, and the start.
const FINALISTS: usize = 4;

pub(super) struct Race<'a> {
    settings: &'a RunSettings,
    has_opponent: bool,
    criterion: Criterion,
}

/// What decides between candidates.
#[derive(Clone, Copy, PartialEq)]
enum Criterion {
    /// Their ranks, for as long as rare outcomes do not make those mislead.
    WatchedRanks,
    /// Their ranks. Results between a loss and a win have no outliers to watch for.
    Ranks,
    /// Their ranks once each game has an equal say, which leaves no outliers either.
    EqualisedRanks,
    /// Their mean, in which each point counts the same.
    Mean,
}

impl<'a> Race<'a> {
    pub(super) fn new(settings: &'a RunSettings, objective: &dyn Objective) -> Self {
        let has_opponent = objective.has_opponent();
        let criterion = match settings.weighing {
            Some(Weighing::Relative) => Criterion::EqualisedRanks,
            _ if has_opponent => Criterion::Ranks,
            Some(Weighing::Sum) => Criterion::Mean,
            None => Criterion::WatchedRanks,
        };
        Self { settings, has_opponent, criterion }
    }

    fn run_heats(
        &self,
        run: &Run<'_>,
        state: &mut State,
        candidates: &Candidates,
        tally: &mut Tally,
    ) -> Result<(Ranks, Vec<Standing>)> {
        let (opponents, evaluator) = (run.line_up(state), run.evaluators.of_stage(&state.stage));
        let (mut heats, mut spread) = (state.stage.heats.clone(), None);
        let ranked = heats.run(self.settings, run.objective.goal(), |runners, games| {
            let runners: Vec<&[f64]> = runners.iter().map(|&i| &candidates.values[i][..]).collect();
            let seeds = run.seeds(Purpose::Rank, state.generation, games);
            let mut results = run.play_in_time(evaluator, &runners, &opponents, &seeds)?;
            tally.add(&results, state);
            if self.criterion == Criterion::EqualisedRanks {
                equalise(&mut results, &mut spread);
            }
            Ok(results)
        })?;
        state.stage.heats = heats;
        Ok(ranked)
    }

    /// The scores that the optimizer must follow, if ranks would mislead it.
    fn scores_to_follow(
        &self,
        run: &Run<'_>,
        state: &mut State,
        candidates: &Candidates,
        standings: &[Standing],
    ) -> Result<Option<Scores>> {
        let generation = Generation {
            number: state.generation,
            genomes: candidates.genomes.iter().map(Vec::as_slice).collect(),
            scores: standings.iter().map(|standing| standing.first_heat).collect(),
            deviations: standings.iter().map(|standing| standing.deviation).collect(),
        };
        match self.criterion {
            Criterion::Ranks | Criterion::EqualisedRanks => Ok(None),
            Criterion::Mean => Ok(state.stage.risk.follow(&generation)),
            Criterion::WatchedRanks => {
                let mut games = ExtraGames::new(run, state, &candidates.values);
                let scores = state.stage.risk.assess(&generation, &mut games)?;
                games.charge(state);
                Ok(scores)
            }
        }
    }
}

impl Strategy for Race<'_> {
    fn episodes(&self, stage: &Stage) -> usize {
        stage.heats.episodes(self.settings)
    }

    /// A mirrored pair shares its choices, so that they cannot hide its slope.
    fn sharing_choices(&self) -> usize {
        2
    }

    fn play(
        &self,
        run: &Run<'_>,
        state: &mut State,
        candidates: &Candidates,
        tally: &mut Tally,
    ) -> Result<Option<Outcome>> {
        let (ranks, standings) = self.run_heats(run, state, candidates, tally)?;
        let Some(best) = standings[ranks.order()[0]].mean() else { return Ok(None) };
        let mean = stats::mean(&standings.iter().filter_map(Standing::mean).collect::<Vec<_>>());
        let played = candidates.genomes.iter().zip(&standings);
        let scored = played.filter_map(|(genome, played)| Some((&genome[..], played.first_heat?)));
        state.stage.sensitivity.learn(&run.objective.space().genes(), &[scored.collect()]);

        let followed_ranks = state.stage.risk.largest_swing().is_none();
        let scores = self.scores_to_follow(run, state, candidates, &standings)?;
        let was_misled = followed_ranks && scores.is_some();
        let feedback = match scores {
            Some(scores) => Feedback { ranks, detail: Detail::Scores(scores) },
            None => Feedback::of_ranks(ranks),
        };
        Ok(Some(Outcome { feedback, best, mean, was_misled }))
    }

    /// Against opponents that keep up with them, the candidates' scores hover round a half.
    fn games_of_every_look(&self) -> Option<usize> {
        self.has_opponent.then_some(2 * self.settings.games)
    }

    fn challengers(&self, state: &State) -> Vec<Vec<f64>> {
        // A late new beginning may not have caught up, and under rare outcomes a leader is luck.
        let third = state.stage.abandoned.as_ref().unwrap_or(&state.leader);
        vec![state.centre(), third.clone()]
    }

    fn final_episodes(&self, choosing: usize, held_out: usize) -> usize {
        FINALISTS * choosing + 2 * held_out
    }
}
