//! Tetris as something to tune.

use std::sync::Arc;

use super::features::{self, FEATURES, Heuristic};
use super::game::Game;
use super::generate::Rubble;
use super::kernel::Kernel;
use super::plan::{Instance, Solver, Team};
use super::rules::Points;
use super::sequence::Sequence;
use super::settings::{Measure, TetrisSettings};
use super::{Board, Piece};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::formula::Formulas;
use crate::json::Object;
use crate::search::{Budget, Stop};
use crate::tune::{Episode, Job, Objective, Playable, Space};
use crate::{names, seed};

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
    let reach = tetris.space.parameters().iter().map(|own| own.min.abs().max(own.max.abs()));
    tetris.heuristic(&reach.collect::<Vec<_>>())?;
    Ok(Arc::new(tetris))
}

/// What an episode came to.
#[derive(Default)]
struct Tally {
    pieces: u64,
    lines: u64,
    points: u64,
    losses: u64,
}

impl Tally {
    fn count(&mut self, lines: usize, points: Points) {
        self.pieces += 1;
        self.lines += lines as u64;
        self.points += points.of(lines);
    }
}

impl Tetris {
    fn first_board(&self, seed: u64) -> Board {
        Rubble::up_to(self.settings.rubble, &mut seed::stream(seed))
    }

    fn heuristic(&self, weights: &[f64]) -> Result<Heuristic> {
        let mut all = vec![0.0; FEATURES.len() + self.formulas.terms.len()];
        self.indices.iter().zip(weights).for_each(|(&index, &weight)| all[index] = weight);
        let formulas = self.formulas.weighted(&all.split_off(FEATURES.len()));
        Heuristic::new(all.into_iter().enumerate())?.with(formulas)
    }

    /// Plays piece by piece, as they are dealt.
    fn play_live(&self, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let (settings, mut tally) = (&self.settings, Tally::default());
        let sequence = Sequence::new(settings.randomizer, seed);
        let mut game = Game::new(kernel, settings.sight(), sequence, self.first_board(seed));
        for count in 0..settings.pieces() {
            if count % 64 == 0 {
                cancel.check()?;
            }
            if let Some((_, lines)) = game.play() {
                tally.count(lines, settings.points);
                continue;
            }
            tally.losses += 1;
            if !settings.restart {
                break;
            }
            game.board = self.first_board(seed + tally.losses);
        }
        Ok(tally)
    }

    fn plan(&self, solver: &Solver, kernel: &Kernel, seed: u64, cancel: &Cancel) -> Result<Tally> {
        let count = self.settings.pieces();
        let pieces: Vec<Piece> =
            Sequence::new(self.settings.randomizer, seed).take(count as usize).collect();
        let instance = Instance::new(Team::alone(kernel), self.first_board(seed), &pieces);
        let (plan, stopped) = solver.play(&instance, &Budget::default().cancel(cancel.clone()));
        cancel.check()?;
        if stopped == Stop::Memory {
            return Err(Error::input("a game's search needs over 1 GB; lower width or pieces"));
        }
        let (mut board, mut tally) = (self.first_board(seed), Tally::default());
        for &action in &plan.moves {
            tally.count(board.place(action, kernel.rules).lines, self.settings.points);
        }
        Ok(Tally { losses: u64::from(tally.pieces < count), ..tally })
    }
}

impl Playable for Tetris {}

impl Objective for Tetris {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let (kernel, settings) = (self.kernel.with(self.heuristic(job.weights)?), &self.settings);
        job.each_seed(|seed| {
            let tally = match settings.solver() {
                Some(solver) => self.plan(&solver, &kernel, seed, job.cancel),
                None => self.play_live(&kernel, seed, job.cancel),
            }?;
            let games = if settings.restart { tally.losses + 1 } else { 1 } as f64;
            let (lines, points) = (tally.lines as f64 / games, tally.points as f64 / games);
            let episode =
                Episode::new(if settings.measure() == Measure::Lines { lines } else { points });
            // Points on a list of set length are the instance itself. Lines until a loss are cut short.
            let is_capped = tally.losses == 0 && settings.measure() == Measure::Lines;
            Ok(episode
                .work(tally.pieces)
                .capped(is_capped)
                .metric("lines", lines)
                .metric("points", points))
        })
    }

    fn ignores_scale(&self) -> bool {
        self.settings.solver().is_none()
    }
}
