//! Solving one problem, and the plan's file.

use std::time::Duration;

use serde::Serialize;

use crate::error::Result;
use crate::files;
use crate::games::tetris::explain::{Explanation, Explanations};
use crate::games::tetris::guide::Guide;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::plan::{Algorithm, Helper, Solver, Team};
use crate::games::tetris::referee::{self, Frame};
use crate::games::tetris::rules::Ruleset;
use crate::games::tetris::settings::{PlayerKind, TetrisSettings};
use crate::games::tetris::{Help, Plan, Rules, State, notation};
use crate::names::counted;
use crate::search::{Budget, Stop};

/// The time that a search gets when it is given neither time nor nodes. `best` always uses all of
/// its time unless it finds a proof, so it gets less.
pub(crate) fn usual_time(algorithm: Algorithm) -> Duration {
    Duration::from_secs(if algorithm == Algorithm::Best { 2 } else { 20 })
}

/// The built-in weights that were tuned for an algorithm.
pub(crate) fn usual_weights(algorithm: Algorithm) -> &'static str {
    match algorithm {
        Algorithm::Greedy => "tetris-classic",
        _ => "tetris",
    }
}

/// A warning if the weights were tuned for other rules or another kind of player, or seem to mean
/// something else.
pub(crate) fn mismatch(guide: &Guide, solver: &Solver) -> Option<String> {
    if guide.hint.is_some() && solver.uses_weights() {
        return guide.hint.clone();
    }
    let tuned = guide.tuned_for.filter(|_| solver.uses_weights())?;
    let mut faults = guide.tasks.iter().chain([&tuned]).map(|tuned| difference(tuned, solver));
    let what = faults.try_fold("", |_, fault| fault)?;
    Some(format!("the weights {} were tuned for {what}; the score may suffer", guide.name))
}

/// What sets the game that weights were `tuned` on apart from the one that `solver` plays.
fn difference(tuned: &TetrisSettings, solver: &Solver) -> Option<&'static str> {
    let is_greedy = tuned.solver().is_none();
    let what = if tuned.rules != Ruleset::Course {
        "the research rules, and this is the course's problem"
    } else if tuned.board_rules().ok()? != Rules::COURSE {
        "a board of another height"
    } else if is_greedy && solver.algorithm != Algorithm::Greedy {
        "greedy play, not for a search"
    } else if !is_greedy && solver.algorithm == Algorithm::Greedy {
        "a search, not for greedy play"
    } else if tuned.player == PlayerKind::Beam && solver.algorithm == Algorithm::AStar {
        "a beam, not for A*"
    } else if tuned.player == PlayerKind::AStar && solver.algorithm != Algorithm::AStar {
        "A*, not for a beam"
    } else {
        return None;
    };
    Some(what)
}

/// The weights that help a search's own. A plan says which of its moves are theirs.
#[derive(Default)]
pub(crate) struct Helpers {
    pub(crate) fallback: Option<Guide>,
    pub(crate) second_opinion: Option<Guide>,
}

impl Helpers {
    /// The usual fallback, and no second opinion.
    #[cfg(feature = "web")]
    pub(crate) fn usual() -> Result<Self> {
        use crate::{games::tetris::plan::USUAL_FALLBACK, shipped};
        let fallback = Guide::new(USUAL_FALLBACK, &shipped::built_in_weights(USUAL_FALLBACK)?)?;
        Ok(Self { fallback: Some(fallback), second_opinion: None })
    }
}

/// A problem with its plan.
pub(crate) struct Solution<'a> {
    pub(crate) problem: &'a State,
    pub(crate) guide: &'a Guide,
    pub(crate) solver: Solver,
    pub(crate) plan: Plan,
    kernel: Kernel,
}

/// What `solve --json` prints.
#[derive(Serialize)]
pub(crate) struct Report<'a> {
    format: u64,
    solved: bool,
    #[serde(flatten)]
    plan: &'a Plan,
    board: Vec<String>,
    pieces: String,
    algorithm: Algorithm,
    weights: Option<&'a str>,
    #[serde(flatten)]
    explanations: Option<Explanations>,
}

impl<'a> Solution<'a> {
    pub(crate) fn find(
        problem: &'a State,
        guide: &'a Guide,
        helpers: &Helpers,
        solver: Solver,
        budget: &Budget,
    ) -> Result<Self> {
        let kernel = Kernel::new(Rules::COURSE, guide.heuristic.clone());
        let kernels = [&helpers.fallback, &helpers.second_opinion]
            .map(|guide| guide.as_ref().map(|it| (&it.name, kernel.with(it.heuristic.clone()))));
        let [fallback, second_opinion] = kernels
            .each_ref()
            .map(|named| named.as_ref().map(|(name, rater)| Helper { name, rater }));
        let team = Team { own: &kernel, fallback, second_opinion };
        let plan = solver.solve(team, problem.board(), problem.remaining(), budget)?;
        Ok(Self { problem, guide, solver, plan, kernel })
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = Frame> {
        referee::frames(
            Rules::COURSE,
            *self.problem.board(),
            self.plan.moves.iter().flatten().copied(),
        )
    }

    /// Whether the weights steered the search, or the beam that completed it.
    pub(crate) fn used_weights(&self) -> bool {
        self.solver.uses_weights() || self.plan.completed
    }

    /// It is empty if the search reads no weights.
    pub(crate) fn explain(&self, frame: &Frame) -> Explanation {
        if self.used_weights() {
            Explanation::of(&self.kernel, frame)
        } else {
            Explanation::default()
        }
    }

    pub(crate) fn report(&self, explains: bool) -> Report<'_> {
        Report {
            format: files::FORMAT,
            solved: self.plan.moves.is_some(),
            plan: &self.plan,
            board: self.problem.board().text_rows(),
            pieces: notation::letters(self.problem.remaining()),
            algorithm: self.solver.algorithm,
            weights: self.used_weights().then_some(&self.guide.name),
            explanations: explains
                .then(|| self.frames().map(|frame| self.explain(&frame)).collect()),
        }
    }

    /// A sentence for each helper that made any of the moves, each after a space.
    fn credits(&self) -> String {
        let total = self.problem.remaining().len();
        let helps =
            [("fallback", &self.plan.fallback), ("second opinion", &self.plan.second_opinion)];
        let credit = |(role, help): (&str, &Option<Help>)| {
            let Help { weights, moves } = help.as_ref()?;
            Some(format!(" The {role} {weights} made {moves} of the {}.", counted(total, "move")))
        };
        helps.into_iter().filter_map(credit).collect()
    }

    /// The result in a sentence.
    pub(crate) fn verdict(&self) -> String {
        let Plan { points, optimal, upper_bound, completed, .. } = self.plan;
        let stopped = self.plan.stats.stopped;
        let Some(bound) = upper_bound else {
            return if self.problem.board().is_top_filled() {
                "No solution: the top row already has a block, so the game is lost.".into()
            } else {
                "No solution: every way to place these pieces loses.".into()
            };
        };

        let why = match stopped {
            Stop::Cancelled => "was interrupted".into(),
            _ if stopped.is_out_of_budget() => format!("reached its limit on {stopped}"),
            _ => "lost every line that it tried".into(),
        };
        let score = if optimal {
            format!("{points} points, proved optimal.")
        } else {
            format!("{points} points. No plan can score more than {bound}.")
        };
        let credits = self.credits();
        match self.plan.moves {
            None if stopped.is_out_of_budget() => {
                format!("No plan found: out of budget. The search {why}.")
            }
            None => {
                format!("No plan found: the search {why}. One may exist; try the algorithm `best`.")
            }
            Some(_) if completed => {
                format!("{score} A* {why}, so a narrow beam completed its best node.{credits}")
            }
            Some(_) if stopped.is_out_of_budget() && !optimal => {
                format!("{score} The search {why}, so it was cut short.{credits}")
            }
            Some(_) => score + &credits,
        }
    }
}
