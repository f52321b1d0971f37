//! Checking, dealing and solving sliding puzzles.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Context;
use crate::app::puzzle::{self, Options, Solution};
use crate::error::{Error, Result};
use crate::games::puzzle::notation::{self, GoalLayout};
use crate::games::puzzle::tree::Tree;
use crate::games::puzzle::{Dealer, GAME, Mix, Pair, Shape, Solver};
use crate::json::Object;
use crate::warnings::noting;

/// Nodes expanded in one search.
pub(super) const MOST_NODES: u64 = 100_000;

/// A start and a goal as they were typed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Typed {
    start: String,
    goal: String,
}

impl Typed {
    fn pair(&self) -> Result<Pair> {
        let blame = |field| {
            move |error: Error| if error.is_at("the goal") { error } else { error.at(field) }
        };
        let goal = GoalLayout::parse(&self.goal).map_err(blame("goal"))?;
        let pairs = noting("start", |notes| notation::pairs(&self.start, &goal, None, notes))
            .map_err(blame("start"))?;
        let only = <[Pair; 1]>::try_from(pairs).map_err(|_| Error::input("start: give one board"));
        only.map(|[pair]| pair)
    }
}

#[derive(Serialize)]
pub(crate) struct Checked {
    #[serde(flatten)]
    pair: Pair,
    /// Why it cannot be solved.
    obstacle: Option<String>,
}

pub(crate) fn check(_: &Context<'_>, typed: Typed) -> Result<Checked> {
    typed.pair().map(|pair| Checked { obstacle: pair.obstacle(), pair })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Deal {
    size: Option<Shape>,
    goal: String,
    scramble: Option<usize>,
    seed: u64,
}

/// The pair that `puzzle generate` prints.
pub(crate) fn deal(_: &Context<'_>, request: Deal) -> Result<Pair> {
    let dealer = Dealer::new(request.size, &request.goal, request.scramble)?;
    Ok(puzzle::generate(&dealer, 1, request.seed)?.remove(0))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Solve {
    boards: Typed,
    /// A weight for each heuristic.
    mix: Object,
    /// The weights whose formulas the mix may name.
    weights: Option<String>,
    #[serde(default)]
    with_tree: bool,
}

#[derive(Serialize)]
pub(crate) struct Solved {
    #[serde(flatten)]
    solution: Solution,
    verdict: String,
    /// The time that building the heuristic's tables took first. They are kept for later searches.
    table_seconds: f64,
    tree: Option<Tree>,
}

/// What `puzzle solve --json` prints for A*, and the search's tree if it is asked for.
pub(crate) fn solve(context: &Context<'_>, request: Solve) -> Result<Solved> {
    let pair = request.boards.pair()?;
    let base = request.weights.as_deref().unwrap_or("zero");
    let mix = Mix::from_weights(&context.bench.store.edited(base, &GAME, request.mix)?)?;
    let (budget, started) = (context.budget().nodes(MOST_NODES), Instant::now());
    Solver::new(mix.clone()).prepare(&pair, &budget);
    let table_seconds = started.elapsed().as_secs_f64();
    let solution = puzzle::solve(
        &pair,
        &Options { mix: Some(mix.clone()), ..Options::default() },
        &budget,
        Default::default(),
    )?;
    let has_tree = request.with_tree && solution.solvable;
    let tree = has_tree.then(|| Tree::grow(&pair, &mix, &budget)).transpose()?;
    Ok(Solved { verdict: solution.verdict(), solution, table_seconds, tree })
}
