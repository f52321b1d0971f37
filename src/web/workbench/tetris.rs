//! Tetris problems, and plans and games with all that a viewer draws.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Context, MOST_SECONDS};
use crate::app::tetris::solve::{Helpers, Solution, mismatch};
use crate::error::{At, Result, refuse};
use crate::games::tetris::explain::{Explanation, Explanations};
use crate::games::tetris::generate::{Recipe, Rubble};
use crate::games::tetris::guide::Guide;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::plan::{Algorithm, Solver};
use crate::games::tetris::referee::Frame;
use crate::games::tetris::sequence::Randomizer;
use crate::games::tetris::show::Show;
use crate::games::tetris::{GAME, notation};
use crate::json::{self, Object};
use crate::limits::{self, within};
use crate::warnings::{Notes, noting};
use crate::weights::Weights;
use crate::{files, names};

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
pub(crate) struct Pasted {
    text: String,
}

/// A problem in any form that `solve` reads, as JSON, with warnings of what was skipped.
pub(crate) fn read(_: &Context<'_>, Pasted { text }: Pasted) -> Result<Value> {
    let (text, mut notes) =
        (files::read_up_to(text.as_bytes(), limits::FILE_BYTES)?, Notes::default());
    let problem = notation::problem(&text, &mut notes)?;
    within("the number of pieces", problem.remaining().len(), 0..=MOST_PIECES)?;
    let mut answer = notation::to_json(&problem);
    answer["warnings"] = notes.into_lines().into();
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    problem: Value,
    weights: String,
    /// Weights by feature, in place of the named ones.
    edited: Option<Object>,
    algorithm: Algorithm,
    seconds: Option<f64>,
    nodes: Option<u64>,
}

/// What `solve --json --explain` prints, with the verdict and a frame for each move.
pub(crate) fn solve(context: &Context<'_>, request: Solve) -> Result<Object> {
    let problem = noting("problem", |notes| notation::from_json(request.problem, notes))?;
    within("the number of pieces", problem.remaining().len(), 0..=MOST_PIECES)?;
    let mut budget = request.nodes.map_or(Ok(context.budget()), |nodes| context.counted(nodes))?;
    if let Some(seconds) = request.seconds {
        budget =
            budget.time(Duration::from_secs_f64(within("the time", seconds, 0.0..=MOST_SECONDS)?));
    }
    let weights = chosen(context, &request.weights, request.edited)?;
    let guide = Guide::new(&request.weights, &weights)?;
    let solver = Solver { algorithm: request.algorithm, ..Solver::default() };
    let solution = context
        .bench
        .pool
        .install(|| Solution::find(&problem, &guide, &Helpers::usual()?, solver, &budget))?;

    let guide = Guide { name: label(context, &request.weights), ..guide.clone() };
    let mut answer = json::object(solution.report(true));
    answer.extend(json::object(json!({
        "verdict": solution.verdict(),
        "warning": mismatch(&guide, &solver),
        "frames": solution.frames().map(Frame::with_boards).collect::<Vec<_>>(),
        "weights_file": solution.used_weights().then(|| weights.to_json()),
    })));
    Ok(answer)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Watch {
    weights: String,
    edited: Option<Object>,
    pieces: usize,
    seed: u64,
    /// Without these, what the weights were tuned for.
    preview: Option<usize>,
    hold: Option<bool>,
}

/// The game that `tetris watch` shows, with each move explained.
pub(crate) fn watch(context: &Context<'_>, request: Watch) -> Result<Object> {
    let pieces = within("the number of pieces", request.pieces, 1..=MOST_PIECES)?;
    let weights = chosen(context, &request.weights, request.edited)?;
    let guide = Guide::new(&label(context, &request.weights), &weights)?;
    let mut changes = json::object(json!({"preview": request.preview, "hold": request.hold}));
    changes.retain(|_, value| !value.is_null());
    let (settings, warnings) = guide.settings_with(changes)?;
    let (started, budget) = (Instant::now(), context.budget());
    let show = context
        .bench
        .pool
        .install(|| Show::play(&guide, &settings, pieces, request.seed, &budget))?;
    if started.elapsed().as_secs_f64() >= MOST_SECONDS {
        refuse!("the game takes over {MOST_SECONDS} seconds; ask for fewer pieces");
    }

    let kernel = Kernel::new(show.rules, guide.heuristic);
    let explained = show.frames().map(|frame| Explanation::of(&kernel, &frame));
    let mut answer = json::object(explained.collect::<Explanations>());
    answer.extend(json::object(json!({
        "rows": show.rules.rows,
        "conditions": settings.conditions(),
        "pieces": notation::letters(&show.pieces),
        "verdict": show.verdict(),
        "warning": warnings.first(),
        "frames": show.frames().map(Frame::with_boards).collect::<Vec<_>>(),
        "weights_file": weights.to_json(),
    })));
    Ok(answer)
}

fn chosen(context: &Context<'_>, name: &str, edited: Option<Object>) -> Result<Weights> {
    let store = &context.bench.store;
    let weights =
        edited.map_or_else(|| store.weights(name), |table| store.edited(name, &GAME, table))?;
    GAME.fit(&weights).at(name)
}

/// What the terminal's messages call the weights of this `name`.
fn label(context: &Context<'_>, name: &str) -> String {
    names::unmistakable(&context.bench.store.source(name))
}
