//! Random Tetris problems, and plans with all that a viewer draws.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{MOST_SECONDS, Visit};
use crate::app::tetris::Guide;
use crate::app::tetris::solve::{Solution, mismatch};
use crate::error::Result;
use crate::games::tetris::generate::{Recipe, Rubble};
use crate::games::tetris::notation;
use crate::games::tetris::plan::{Algorithm, Method};
use crate::games::tetris::referee::Frame;
use crate::games::tetris::sequence::Randomizer;
use crate::json::{self, Table};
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
pub(crate) fn generate(_: &Visit<'_>, Generate { pieces, seed }: Generate) -> Result<Value> {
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
    edited: Option<Table>,
    algorithm: Algorithm,
    seconds: f64,
}

/// What `solve --json --explain` prints, with the verdict and a frame for each move.
pub(crate) fn solve(visit: &Visit<'_>, request: Solve) -> Result<Table> {
    let problem = notation::from_json(request.problem)?;
    within("the number of pieces", problem.remaining().len(), 0..=MOST_PIECES)?;
    let time = Duration::from_secs_f64(within("the time", request.seconds, 0.0..=MOST_SECONDS)?);
    let weights = match request.edited {
        Some(edited) => Weights::from_json(json!({"weights": edited}))?,
        None => visit.bench.shelf.weights(&request.weights)?,
    };
    let guide = Guide::new(&request.weights, &weights)?;
    let method = Method { algorithm: request.algorithm, ..Method::default() };
    let budget = visit.budget().time(time);
    let solution =
        visit.bench.pool.install(|| Solution::find(&problem, &guide, method, &budget))?;

    let mut answer = json::table(solution.report(true));
    answer.extend(json::table(json!({
        "verdict": solution.verdict(),
        "warning": mismatch(&guide, &method),
        "frames": solution.frames().map(with_boards).collect::<Vec<_>>(),
    })));
    Ok(answer)
}

/// A frame with the boards before and after it.
pub(super) fn with_boards(frame: Frame) -> Table {
    let boards = json!({"before": frame.before.text_rows(), "after": frame.after.text_rows()});
    json::table(frame).into_iter().chain(json::table(boards)).collect()
}
