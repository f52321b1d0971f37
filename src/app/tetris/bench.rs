//! The kernel's speed on each vector path, and a signature of what it played.

use std::time::Instant;

use crate::error::{Error, Result};
use crate::games::tetris::greedy::Greedy;
use crate::games::tetris::guide::Guide;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::plan::{Algorithm, Instance, Solver, Team};
use crate::games::tetris::rules::Ruleset;
use crate::games::tetris::sequence::{Randomizer, Sequence};
use crate::games::tetris::{Action, Board, Rules};
use crate::search::Budget;
use crate::seed;
use crate::vectors::VectorPath;

/// Each load is timed this often, and its quickest time counts: noise only ever adds.
const REPEATS: usize = 5;
const GREEDY_PIECES: usize = 20_000;
const BEAM_PIECES: usize = 200;
const BEAM_WIDTH: usize = 100;

/// A name, the weights, the rows under research rules, and whether a beam plays.
const LOADS: [(&str, &str, usize, bool); 4] = [
    ("greedy 10×10", "dt10", 10, false),
    ("greedy 10×20", "dt20", 20, false),
    ("4 features", "lee", 20, false),
    ("beam 10×17", "dt20", 17, true),
];

pub(crate) struct Timing {
    pub(crate) path: &'static str,
    /// For each load, its name and the boards whose placements were all rated in a second.
    pub(crate) rates: Vec<(&'static str, f64)>,
    /// A hash of every move played. It is the same on every path and machine.
    pub(crate) signature: u64,
}

/// Times every path that this machine has, and fails if they do not play alike.
pub(crate) fn run() -> Result<Vec<Timing>> {
    let timings: Vec<Timing> =
        VectorPath::available().into_iter().map(time).collect::<Result<_>>()?;
    match timings.iter().find(|timing| timing.signature != timings[0].signature) {
        Some(odd) => Err(Error::failure(format_args!(
            "{} and {} play differently",
            odd.path, timings[0].path
        ))),
        None => Ok(timings),
    }
}

fn time(path: VectorPath) -> Result<Timing> {
    let mut timing = Timing { path: path.name, rates: Vec::new(), signature: 0 };
    for (name, weights, rows, is_beam) in LOADS {
        let kernel =
            Kernel::on(path, Rules::new(Ruleset::Research, rows)?, Guide::load(weights)?.heuristic);
        let (mut quickest, mut moves) = (f64::INFINITY, Vec::new());
        for _ in 0..REPEATS {
            let started = Instant::now();
            moves = if is_beam { beam(&kernel) } else { greedy(&kernel) };
            quickest = quickest.min(started.elapsed().as_secs_f64());
        }
        timing
            .rates
            .push((name, (moves.len() * if is_beam { BEAM_WIDTH } else { 1 }) as f64 / quickest));
        for action in moves {
            timing.signature =
                seed::mix(timing.signature ^ (10 * action.rotation() + action.column()) as u64);
        }
    }
    Ok(timing)
}

fn greedy(kernel: &Kernel) -> Vec<Action> {
    let (mut game, mut moves) =
        (Greedy::new(kernel, Board::new()), Vec::with_capacity(GREEDY_PIECES));
    for piece in Sequence::new(Randomizer::Uniform, 1).take(GREEDY_PIECES) {
        match game.play(piece) {
            Some(action) => moves.push(action),
            None => game.board = Board::new(),
        }
    }
    moves
}

fn beam(kernel: &Kernel) -> Vec<Action> {
    let pieces: Vec<_> = Sequence::new(Randomizer::Uniform, 1).take(BEAM_PIECES).collect();
    let solver =
        Solver { algorithm: Algorithm::Beam, width: Some(BEAM_WIDTH), ..Solver::default() };
    solver
        .play(&Instance::new(Team::alone(kernel), Board::new(), &pieces), &Budget::default())
        .0
        .moves
}
