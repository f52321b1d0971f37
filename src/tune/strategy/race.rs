//! All candidates play the same games, and the leaders may play more.

use super::extra_games::ExtraGames;
use super::heats::Standing;
use super::{Outcome, Strategy};
use crate::error::Result;
use crate::matrix::weighted_sum;
use crate::seed::Purpose;
use crate::stats;
use crate::tune::feedback::{Detail, Feedback, Played};
use crate::tune::fence::Trial;
use crate::tune::final_evaluation::Finals;
use crate::tune::generation::{Candidates, Tally};
use crate::tune::ranks::Ranks;
use crate::tune::risk::{Generation, Scores};
use crate::tune::sensitivity::without_repeats;
use crate::tune::stage::Stage;
use crate::tune::weighing::equalise;
use crate::tune::{Episode, Objective, Regime, Run, RunSettings, State, Weighing};

/// The estimate, the last centre, the last leader or an abandoned estimate, and the start.
const FINALISTS: usize = 4;
/// The games that choose among them are the held-out ones over this.
const HELD_OUT_PER_CHOOSING: usize = 4;
/// Where games fail, the shares of the way from the start to the estimate that are finalists.
const RETREATS: [f64; 2] = [0.95, 0.6];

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
        let trespass = |genome: &Vec<f64>| state.stage.failures.trespass(genome);
        let trespasses: Vec<f64> = candidates.genomes.iter().map(trespass).collect();
        let ranked =
            heats.run(self.settings, run.objective.goal(), &trespasses, |runners, games| {
                let players: Vec<&[f64]> =
                    runners.iter().map(|&i| &candidates.values[i][..]).collect();
                let seeds = run.seeds(Purpose::Rank, state.generation, games);
                let mut results = run.play_in_time(evaluator, &players, &opponents, &seeds)?;
                tally.add(&results, state);
                let genomes: Vec<&[f64]> =
                    runners.iter().map(|&i| &candidates.genomes[i][..]).collect();
                let space = run.objective.space();
                let is_alike =
                    |pair: usize| space.has_same_integers(players[2 * pair], players[2 * pair + 1]);
                state.stage.swings.observe_games(&results, is_alike);
                let mut trials = Vec::new();
                for game in (0..results[0].len()).rev() {
                    let column: Vec<Episode> =
                        results.iter().map(|all| all[game].clone()).collect();
                    match weigh_failures(run, state, &genomes, &column, seeds[game])? {
                        Some(more) => trials.extend(more),
                        None => results.iter_mut().for_each(|episodes| drop(episodes.remove(game))),
                    }
                }
                state.stage.failures.learn(trials);
                if self.criterion == Criterion::EqualisedRanks {
                    equalise(&mut results, &mut spread);
                }
                Ok(results)
            })?;
        state.stage.heats = heats;
        Ok(ranked)
    }

    /// Each candidate that kept clear of failures, with its mean on the games that all played.
    fn played(
        &self,
        run: &Run<'_>,
        candidates: &Candidates,
        standings: &[Standing],
    ) -> Vec<Option<Played>> {
        let mut scores: Vec<Option<f64>> = standings.iter().map(Standing::clear_score).collect();
        if self.criterion == Criterion::EqualisedRanks {
            let standardised =
                stats::standardised(&scores.iter().flatten().copied().collect::<Vec<_>>());
            scores.iter_mut().flatten().zip(standardised).for_each(|(score, equal)| *score = equal);
        }
        let space = run.objective.space();
        let played = |(genome, score): (&Vec<f64>, Option<f64>)| {
            Some(Played { genome: space.rounded(genome), score: score? })
        };
        candidates.genomes.iter().zip(scores).map(played).collect()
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
            number: state.stage.generations,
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

/// What the failures in one game say of these `genomes`, or none if the game itself is at fault.
///
/// When all fail, the start plays it too: either every candidate has strayed, or nothing can pass.
fn weigh_failures(
    run: &Run<'_>,
    state: &mut State,
    genomes: &[&[f64]],
    episodes: &[Episode],
    seed: u64,
) -> Result<Option<Vec<Trial>>> {
    if !episodes.iter().any(|episode| episode.failed) {
        return Ok(Some(Vec::new()));
    }
    let trial = |(genome, episode): (&&[f64], &Episode)| Trial {
        genome: genome.to_vec(),
        failed: episode.failed,
    };
    let mut trials: Vec<Trial> = genomes.iter().zip(episodes).map(trial).collect();
    if episodes.iter().all(|episode| episode.failed) {
        let mut games = ExtraGames::new(run, state, &[]);
        let start_passes = games.start_passes(seed)?;
        games.charge(state);
        if !start_passes {
            return Ok(None);
        }
        let space = run.objective.space();
        trials.push(Trial { genome: space.encode(&space.start_values()), failed: false });
    }
    Ok(Some(trials))
}

impl Strategy for Race<'_> {
    fn episodes(&self, stage: &Stage) -> usize {
        stage.heats.episodes(self.settings)
    }

    fn seeds_used(&self) -> usize {
        self.settings.games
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
        let Some(best) = ranks.order().iter().find_map(|&index| standings[index].mean()) else {
            // Those that failed where the start passed can still be led back.
            let outcome =
                Outcome { feedback: Feedback::of_ranks(ranks), best_and_mean: None, regime: None };
            return Ok(Some(outcome).filter(|outcome| !outcome.feedback.ranks.is_flat()));
        };
        let mean = stats::mean(&standings.iter().filter_map(Standing::mean).collect::<Vec<_>>());
        let played = candidates.genomes.iter().zip(&standings);
        let scored = played.filter_map(|(genome, played)| Some((&genome[..], played.first_heat?)));
        let distinct = without_repeats(&scored.collect::<Vec<_>>());
        state.stage.sensitivity.learn(&run.objective.space().genes(), &[distinct]);

        let followed_mean = state.stage.risk.largest_swing().is_some();
        let scores = self.scores_to_follow(run, state, candidates, &standings)?;
        let has_turned =
            self.criterion == Criterion::WatchedRanks && scores.is_some() != followed_mean;
        let regime = has_turned.then_some(if followed_mean {
            Regime::FollowsRanks
        } else {
            Regime::FollowsMean
        });
        let detail = match scores {
            Some(scores) => Detail::Scores(scores),
            None => Detail::Played(self.played(run, candidates, &standings)),
        };
        let feedback = Feedback::new(ranks, detail);
        Ok(Some(Outcome { feedback, best_and_mean: Some([best, mean]), regime }))
    }

    /// Against opponents that keep up with them, the candidates' scores hover round a half.
    fn games_of_every_look(&self) -> Option<usize> {
        self.has_opponent.then_some(2 * self.settings.games)
    }

    fn challengers(&self, state: &State, start: &[f64]) -> Vec<Vec<f64>> {
        if state.stage.failures.have_a_region() {
            let estimate = state.estimate();
            let retreat = |share: f64| {
                let terms = [(share, &estimate[..]), (1.0 - share, start)];
                state.choices.settled(weighted_sum(start.len(), terms.into_iter()))
            };
            return RETREATS.map(retreat).into();
        }
        // A late new beginning may not have caught up, and under rare outcomes a leader is luck.
        let third = state.stage.abandoned.as_ref().unwrap_or(&state.leader);
        vec![state.centre(), third.clone()]
    }

    fn finals(&self, stage: &Stage, held_out: usize) -> Finals {
        let choosing = held_out / HELD_OUT_PER_CHOOSING;
        let is_worthwhile =
            choosing >= self.settings.method.fewest_choosing_games() || stage.failures.any();
        let choosing = if is_worthwhile { choosing.max(2) } else { 0 };
        Finals { finalists: FINALISTS, choosing, scored: 2, held_out }
    }
}
