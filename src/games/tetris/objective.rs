//! Tetris as something to tune.

use std::sync::Arc;

use super::features::{self, FEATURES, Heuristic};
use super::game::LiveGame;
use super::kernel::{Batch, Kernel, Pack};
use super::plan::{Instance, Solver, Team};
use super::rater::{Rater, Ratings};
use super::sequence::Sequence;
use super::settings::{Measure, TetrisSettings};
use super::tally::Tally;
use super::{Action, Piece, lockstep, relay, splitting};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::evaluate::{Threads, by_job};
use crate::formula::Formulas;
use crate::json::Object;
use crate::masks::indices;
use crate::search::{Budget, Stop};
use crate::tune::{Episode, Evaluator, Goal, Job, Moves, Objective, Playable, Space};
use crate::{names, parallel};

struct Tetris {
    settings: TetrisSettings,
    space: Space,
    /// Each parameter's index among the features and then the formulas.
    indices: Vec<usize>,
    formulas: Formulas,
    /// The rules and the vector path, with no weights yet.
    kernel: Kernel,
}

pub(super) fn new(settings: &Object, space: Space) -> Result<Arc<dyn Playable>> {
    let (settings, known) =
        (TetrisSettings::read(settings)?, super::GAME.names_with(&space.formulas));
    let indices = space.names().map(|name| names::position("feature", name, &known));
    let tetris = Tetris {
        settings,
        indices: indices.collect::<Result<_>>()?,
        formulas: Formulas::read(&space.formulas, &features::formula_inputs())?,
        kernel: Kernel::new(settings.board_rules()?, Heuristic::ZERO),
        space,
    };
    let reach = tetris
        .space
        .parameters()
        .iter()
        .map(|parameter| parameter.min.abs().max(parameter.max.abs()));
    tetris.heuristic(&reach.collect::<Vec<_>>())?;
    Ok(Arc::new(tetris))
}

impl Tetris {
    fn heuristic(&self, weights: &[f64]) -> Result<Heuristic> {
        let mut all = vec![0.0; FEATURES.len() + self.formulas.terms.len()];
        self.indices.iter().zip(weights).for_each(|(&index, &weight)| all[index] = weight);
        let formulas = self.formulas.weighted(&all.split_off(FEATURES.len()));
        Heuristic::new(all.into_iter().enumerate())?.with(formulas)
    }

    fn live_game<'a>(&self, kernel: &'a Kernel, seed: u64) -> LiveGame<'a> {
        let (settings, sequence) = (&self.settings, Sequence::new(self.settings.randomizer, seed));
        LiveGame::new(kernel, settings.lookahead(), sequence, settings.first_board(seed))
    }

    /// Plays piece by piece, as they are dealt.
    fn play_live(&self, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let (settings, mut tally) = (&self.settings, Tally::default());
        let mut game = self.live_game(kernel, seed);
        while tally.goes_on(game.play().map(|(_, lines)| lines), &mut game.board, seed, settings) {
            if tally.pieces % 64 == 0 {
                cancel.check()?;
            }
        }
        Ok(tally)
    }

    fn planned_moves(
        &self,
        solver: &Solver,
        kernel: &Kernel,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Vec<Action>> {
        let count = self.settings.pieces() as usize;
        let pieces: Vec<Piece> =
            Sequence::new(self.settings.randomizer, seed).take(count).collect();
        let instance = Instance::new(Team::alone(kernel), self.settings.first_board(seed), &pieces);
        let (plan, stopped) = solver.play(&instance, &Budget::default().cancel(cancel.clone()));
        cancel.check()?;
        if stopped == Stop::Memory {
            return Err(Error::input("a game's search needs over 1 GB; lower width or pieces"));
        }
        Ok(plan.moves)
    }

    fn plan(&self, solver: &Solver, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let (mut board, mut tally) = (self.settings.first_board(seed), Tally::default());
        for action in self.planned_moves(solver, kernel, seed, cancel)? {
            tally.count(board.place(action, kernel.rules).lines);
        }
        tally.losses = u64::from(tally.pieces < self.settings.pieces());
        Ok(tally)
    }
}

impl Playable for Tetris {
    fn own_evaluator(&self) -> Option<&dyn Evaluator> {
        (!self.settings.searches() && self.settings.measure() != Measure::Losses).then_some(self)
    }

    fn moves(
        &self,
        weights: &[f64],
        seed: u64,
        count: usize,
        cancel: &Cancel,
    ) -> Result<Vec<Moves>> {
        let (kernel, settings) = (self.kernel.with(self.heuristic(weights)?), &self.settings);
        let mut board = settings.first_board(seed);
        let played = match settings.solver() {
            Some(solver) => self.planned_moves(&solver, &kernel, seed, cancel)?,
            None => {
                let mut game = self.live_game(&kernel, seed);
                let moves = std::iter::from_fn(|| game.play().filter(|_| !cancel.is_cancelled()));
                moves
                    .map(|(action, _)| action)
                    .take(count.min(settings.pieces() as usize))
                    .collect()
            }
        };
        // A weight of 1 on one feature alone makes the kernel's sums that feature's values.
        let alone = |index: usize| {
            let unit: Vec<f64> =
                (0..weights.len()).map(|other| f64::from(other == index)).collect();
            Ok(self.kernel.with(self.heuristic(&unit)?))
        };
        let kernels: Vec<Kernel> = (0..weights.len()).map(alone).collect::<Result<_>>()?;
        let (mut ratings, mut positions) = (Ratings::default(), Vec::new());
        for action in played.into_iter().take(count) {
            let values = |kernel: &Kernel| {
                kernel.rate(&board, action.piece(), None, &mut ratings);
                indices(ratings.safe).map(|index| ratings.sums[index].into()).collect()
            };
            positions.push(Moves(kernels.iter().map(values).collect()));
            board.place(action, kernel.rules);
        }
        cancel.check().map(|()| positions)
    }
}

/// Greedy games are played in relays where a few players have several each. Otherwise they are
/// played in lockstep, in one group for each thread.
impl Evaluator for Tetris {
    fn play(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Episode>>> {
        /// A group's games should stay in the cache.
        const LARGEST_GROUP: usize = 4096;
        /// With this many games, enough wait for each piece to fill a batch, which beats a pack.
        const FULL_QUEUES: usize = 512;
        let (count, threads) =
            (jobs.iter().map(|job| job.seeds.len()).sum::<usize>(), rayon::current_num_threads());
        let player = |weights: &[f64]| Ok(self.kernel.with(self.heuristic(weights)?));
        let has_many = |job: &Job<'_>| job.seeds.len() >= Pack::FEWEST * threads;
        let has_few_players = jobs.len() < Batch::FEWEST && jobs.iter().all(has_many);
        if has_few_players && count / threads < FULL_QUEUES {
            let episodes = |job: &Job<'_>| {
                let tallies =
                    relay::play(&player(job.weights)?, job.seeds, &self.settings, job.cancel)?;
                Ok(tallies.iter().map(|tally| tally.episode(&self.settings)).collect())
            };
            return jobs.iter().map(episodes).collect();
        } else if count / threads < Batch::FEWEST {
            return Threads(self).play(jobs);
        }
        let players: Vec<Kernel> =
            jobs.iter().map(|job| player(job.weights)).collect::<Result<_>>()?;
        let is_used = |index: usize| jobs.iter().any(|job| job.weights[index] != 0.0);
        let widest =
            player(&(0..self.indices.len()).map(is_used).map(f64::from).collect::<Vec<_>>())?;

        let games = players
            .iter()
            .zip(jobs)
            .flat_map(|(player, job)| job.seeds.iter().map(move |&seed| (player, seed)));
        let mut games: Vec<_> = games.enumerate().collect();
        games.sort_by_key(|&(_, (_, seed))| seed);
        let (places, games): (Vec<usize>, Vec<_>) = games.into_iter().unzip();
        // Players that all stay to the end can each keep one lane, and need not be weighted anew.
        let keeps_lanes = self.settings.restart && jobs.len() >= Batch::MOST;
        let largest = if keeps_lanes { Batch::MOST } else { LARGEST_GROUP };
        let group = count.div_ceil(count.div_ceil(largest).next_multiple_of(threads));
        let play = |games| lockstep::play(games, &widest, &self.settings, jobs[0].cancel);
        let tallies = parallel::try_map(games.chunks(group), play)?;

        let mut episodes = vec![Episode::default(); count];
        for (place, tally) in places.into_iter().zip(tallies.iter().flatten()) {
            episodes[place] = tally.episode(&self.settings);
        }
        Ok(by_job(jobs, episodes))
    }
}

impl Objective for Tetris {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let (kernel, settings) = (self.kernel.with(self.heuristic(job.weights)?), &self.settings);
        if settings.measure() == Measure::Losses {
            return job.each_seed(|seed| splitting::losses(&kernel, settings, seed, job.cancel));
        }
        job.each_seed(|seed| {
            let tally = match settings.solver() {
                Some(solver) => self.plan(&solver, &kernel, seed, job.cancel),
                None => self.play_live(&kernel, seed, job.cancel),
            }?;
            Ok(tally.episode(settings))
        })
    }

    fn goal(&self) -> Goal {
        if self.settings.measure() == Measure::Losses { Goal::Minimize } else { Goal::Maximize }
    }

    fn ignores_scale(&self) -> bool {
        self.settings.solver().is_none()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::tune::Parameter;
    use crate::{json, seed};

    #[test]
    fn games_in_lockstep_or_in_relays_end_as_they_do_alone() {
        let names = ["holes", "landing_height", "bumpiness", "tall_holes"];
        let mut space = Space::new(names.map(|name| Parameter::new(name, -9.0, 9.0))).unwrap();
        space.formulas = json::object(json!({"tall_holes": "holes * max_height"}));
        let weight = |player: u64, index: u64| -((seed::mix(4 * player + index) % 4) as f64);
        let players: Vec<_> =
            (0..70).map(|player| [0, 1, 2, 3].map(|index| weight(player, index))).collect();
        let cancel = Cancel::new();
        let jobs: Vec<_> =
            players.iter().map(|weights| Job::new(weights, &[1, 2, 3], &cancel)).collect();
        let threads = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        for settings in [
            json!({"rules": "research", "rows": 6, "restart": true, "pieces": 100, "rubble": 3}),
            json!({"rules": "research", "rows": 10, "randomizer": "bag", "pieces": 150}),
            json!({"randomizer": "nes", "pieces": 120, "rubble": 12}),
        ] {
            let tetris = new(&json::object(settings), space.clone()).unwrap();
            let together = threads.install(|| tetris.own_evaluator().unwrap().play(&jobs));
            assert_eq!(together, Threads(&*tetris).play(&jobs));

            let seeds: Vec<u64> = (0..90).collect();
            let few: Vec<_> =
                players[..3].iter().map(|weights| Job::new(weights, &seeds, &cancel)).collect();
            let in_relays = threads.install(|| tetris.own_evaluator().unwrap().play(&few));
            assert_eq!(in_relays, Threads(&*tetris).play(&few));
        }
    }
}
