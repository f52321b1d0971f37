//! `weightsmith solve`.

use std::path::PathBuf;

use super::Status;
use super::flags::{BudgetFlags, ThreadFlag};
use super::terminal::{self, note, say};
use super::tetris::{SearchFlags, cost};
use crate::app::tetris::solve::{self, Solution};
use crate::error::{Error, Result};
use crate::games::tetris::explain::{Explanation, RunnerUp};
use crate::games::tetris::guide::Guide;
use crate::games::tetris::notation::fumen;
use crate::games::tetris::plan::{Algorithm, Estimator, Solver};
use crate::games::tetris::{Cost, notation};
use crate::names::counted;
use crate::report::{Cell, Table, short};

/// The most moves that are listed without --explain or --json.
const LISTED: usize = 50;

/// Plan a Tetris board and its list of pieces for the most points
#[derive(clap::Args)]
#[command(after_help = "\
Without --time or --nodes, `best` gets 2 seconds and the others 20.

Examples:
  weightsmith tetris generate | weightsmith solve
  weightsmith solve board.json --weights runs/tetris-1/best.json --time 5
  weightsmith solve board.txt --algorithm astar --heuristic zero --cost opportunity")]
pub(super) struct Args {
    /// The problem, as JSON, a text grid, a fumen or Lisp [default: standard input]
    file: Option<PathBuf>,
    /// A JSON file, a run folder or a built-in name [default: the built-in ones for the algorithm]
    #[arg(long, value_name = "W")]
    weights: Option<String>,
    /// How to search
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    algorithm: Algorithm,
    /// What guides A*
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    heuristic: Estimator,
    /// What a path costs A*: minus its points, or the points that its pieces missed
    #[arg(long, value_name = "quality|opportunity", value_parser = cost, default_value = "quality")]
    cost: Cost,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Show what each feature and weight added to each move
    #[arg(long)]
    explain: bool,
    /// Print the plan as JSON, which `tetris check` and `tetris replay` read
    #[arg(long)]
    json: bool,
    /// Print the plan as a fumen, with a page for each move
    #[arg(long, conflicts_with_all = ["json", "explain"])]
    fumen: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let Args { algorithm, heuristic, cost, .. } = args;
    let solver = Solver { algorithm, heuristic, cost, ..args.search.solver() };
    let guide = Guide::load(args.weights.as_deref().unwrap_or(solve::usual_weights(algorithm)))?;
    let helpers = args.search.helpers()?;
    args.threads.apply()?;
    let problem = terminal::parse_input(args.file.as_deref(), notation::problem)?;
    if args.fumen {
        // A list that is too long is refused before the search.
        fumen::write(&problem, &[])?;
    }
    if let Some(warning) = solve::mismatch(&guide, &solver) {
        note!("warning: {warning}");
    }
    if heuristic != Estimator::Tuned && !matches!(algorithm, Algorithm::AStar | Algorithm::Dfs) {
        note!("warning: only A* reads --heuristic; add --algorithm astar");
    }
    for setting in solver.idle_settings() {
        note!("warning: --{setting} does not steer this search");
    }
    if helpers.second_opinion.is_some() && algorithm != Algorithm::Best {
        note!("warning: only --algorithm best takes a --second-opinion");
    }

    let cancel = terminal::catch_interrupts();
    let budget = args.budget.budget(Some(solve::usual_time(algorithm))).cancel(cancel.clone());
    let solution = Solution::find(&problem, &guide, &helpers, solver, &budget)?;
    if args.json {
        say!("{}", serde_json::to_string(&solution.report(args.explain)).map_err(Error::failure)?);
    } else if args.fumen {
        say!("{}", fumen::write(&problem, solution.plan.moves.as_deref().unwrap_or_default())?);
        note!("{}", solution.verdict());
    } else {
        print_plan(&solution, args.explain);
    }
    cancel.check()?;
    Ok(if solution.plan.moves.is_some() { Status::Done } else { Status::Unsolved })
}

fn print_plan(solution: &Solution<'_>, explains: bool) {
    let (plan, count) = (&solution.plan, solution.plan.moves.as_ref().map_or(0, Vec::len));
    let mut table = Table::new(["move", "piece", "rotation", "column", "lines", "points"]);
    for (number, frame) in (1..).zip(solution.frames()).take(if explains { count } else { LISTED })
    {
        let (piece, rotation, column) =
            (frame.action.piece(), frame.action.rotation(), frame.action.column());
        if explains {
            say!(
                "Move {number}: {piece}, rotation {rotation}, column {column}; {} points so far",
                frame.points
            );
            print_explanation(solution.explain(&frame));
        } else {
            let numbers = [rotation, column, frame.cleared.len(), frame.points as usize]
                .map(|n| Cell::fixed(n as f64, 0));
            table.push(
                [Cell::fixed(f64::from(number), 0), piece.to_string().into()]
                    .into_iter()
                    .chain(numbers),
            );
        }
    }
    if count > 0 && !explains {
        let more =
            format!("\n… and {} more moves, which --json lists", count.saturating_sub(LISTED));
        say!("{table}{}\n", if count > LISTED { &more } else { "" });
    }
    if let Some(last) = solution.frames().last().filter(|last| last.after.height() > 0) {
        say!("The board at the end:\n{}\n", last.after);
    }
    let weights = if solution.used_weights() {
        format!(" with the weights {}", solution.guide.name)
    } else {
        String::new()
    };
    let (nodes, seconds) = (short(plan.stats.expanded as f64), plan.stats.seconds);
    say!("{}\nSearched {} in {seconds:.3} s{weights}.", solution.verdict(), counted(nodes, "node"));
}

fn print_explanation(explanation: Explanation) {
    let Some(sum) = explanation.sum() else { return };
    let mut table = Table::new(["feature", "value", "weight", "contribution"]);
    for share in explanation.shares {
        let numbers = [share.value, share.weight, share.contribution].map(|n| f64::from(n).into());
        table.push([share.feature.into()].into_iter().chain(numbers));
    }
    table.push(["sum".into(), "".into(), "".into(), sum.into()]);
    say!("{table}");
    if let Some(RunnerUp { action, sum, .. }) = explanation.runner_up {
        let (rotation, column, sum) = (action.rotation(), action.column(), short(sum));
        say!("Runner-up: rotation {rotation}, column {column}, with a sum of {sum}");
    }
    say!("");
}
