//! Random Tetris problems, and plans with all that a viewer draws.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, MOST_SECONDS};
use crate::app::tetris::solve::{Helpers, Solution, mismatch};
use crate::error::Result;
use crate::games::tetris::generate::{Recipe, Rubble};
use crate::games::tetris::guide::Guide;
use crate::games::tetris::notation;
use crate::games::tetris::plan::{Algorithm, Solver};
use crate::games::tetris::referee::Frame;
use crate::games::tetris::sequence::Randomizer;
use crate::json::{self, Object};
use crate::limits::within;
use crate::weights::Weights;

const MOST_PIECES: usize = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Generate {
    pieces: usize,
    seed: u64,
}

/// The problem that `tetris generate --solvable` prints.
pub(crate) fn generate(_: &Context<'_>, Generate { pieces, seed }: Generate) -> Result<Value> {
    let pieces = within("the number of pieces", pieces, 1..=MOST_PIECES)?;
    let rubble = Rubble { fill: 1.0, decay: 0.1 };
    let recipe = Recipe { rubble, pieces, randomizer: Randomizer::default(), solvable: true };
    Ok(notation::to_json(&recipe.problem(seed, 0)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    problem: Value,
    weights: String,
    /// Weights by feature, in place of the named ones.
    edited: Option<Object>,
    algorithm: Algorithm,
    seconds: f64,
}

/// What `solve --json --explain` prints, with the verdict and a frame for each move.
pub(crate) fn solve(context: &Context<'_>, request: Solve) -> Result<Object> {
    let problem = notation::from_json(request.problem)?;
    within("the number of pieces", problem.remaining().len(), 0..=MOST_PIECES)?;
    let time = Duration::from_secs_f64(within("the time", request.seconds, 0.0..=MOST_SECONDS)?);
    let named = context.bench.store.weights(&request.weights);
    let weights = match request.edited {
        Some(edited) => {
            let formulas = named.and_then(|own| own.formulas()).unwrap_or_default();
            Weights::from_json(json!({"weights": edited}))?.with_formulas(&formulas)
        }
        None => named?,
    };
    let guide = Guide::new(&request.weights, &weights)?;
    let solver = Solver { algorithm: request.algorithm, ..Solver::default() };
    let budget = context.budget().time(time);
    let solution = context
        .bench
        .pool
        .install(|| Solution::find(&problem, &guide, &Helpers::usual()?, solver, &budget))?;

    let mut answer = json::object(solution.report(true));
    answer.extend(json::object(json!({
        "verdict": solution.verdict(),
        "warning": mismatch(&guide, &solver),
        "frames": solution.frames().map(Frame::with_boards).collect::<Vec<_>>(),
    })));
    Ok(answer)
}
