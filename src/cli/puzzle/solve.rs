//! `puzzle solve`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::app::puzzle::{self, Algorithm, Options, Solution};
use crate::cli::Status;
use crate::cli::flags::{BudgetFlags, ThreadFlag};
use crate::cli::terminal::{self, note, say};
use crate::error::{Result, refuse};
use crate::games::puzzle::notation::{self, GoalLayout};
use crate::games::puzzle::{Board, Pair, Resources, Shape};
use crate::names::counted;
use crate::report::{Cell, Table};
use crate::search::Budget;
use crate::warnings::{Notes, noting};
use crate::{files, json, limits, parallel};

/// The most steps that a trace holds.
const TRACE_STEPS: usize = 100_000;

const EXAMPLES: &str = "\
Heuristics: misplaced, manhattan, euclidean, inversions, linear_conflict, patterns.
The budget is for each board. Beyond 4x4 it is 10 seconds unless you give time or nodes.
To prove a 5x5 board optimal, give it minutes, as in --time 600.

Examples:
  weightsmith puzzle solve 283164705 --goal 123804765
  weightsmith puzzle solve \"8 6 7/2 5 4/3 _ 1\" --heuristic manhattan=2,inversions=0.5 --trace
  weightsmith puzzle solve boards.txt --goal blank-first --json";

/// Find the moves from a start to a goal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The tiles, with 0, _ or x for the blank; or a file of boards [default: standard input]
    #[arg(value_name = "START")]
    start: Vec<String>,
    /// A board, blank-last, blank-first or snail
    #[arg(long, default_value = GoalLayout::USUAL)]
    goal: String,
    /// Rows and columns, for a rectangle typed as one line
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,
    /// The search [default: best; astar once a heuristic, duplicates or a trace is given]
    #[arg(long, ignore_case = true)]
    algorithm: Option<Algorithm>,
    /// A mix such as manhattan or manhattan=2,inversions=0.5, a formula, or zero [default: patterns]
    #[arg(long, value_name = "MIX")]
    heuristic: Vec<String>,
    /// The mix in a weights file or a run folder, or the built-in `puzzle`
    #[arg(long, value_name = "W", conflicts_with = "heuristic")]
    weights: Option<String>,
    /// What to do with a board met before [default: drop; keep for ida]
    #[arg(long, value_parser = ["drop", "keep"])]
    duplicates: Option<String>,
    /// Show each step of the search with its f, g and h, or write the steps to a CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<Option<PathBuf>>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print a JSON object on a line for each board
    #[arg(long)]
    json: bool,
}

impl Args {
    fn options(&self) -> Result<Options> {
        let typed = (!self.heuristic.is_empty()).then(|| self.heuristic.join(","));
        Ok(Options {
            algorithm: self.algorithm,
            mix: typed
                .as_ref()
                .or(self.weights.as_ref())
                .map(|m| puzzle::heuristic(m))
                .transpose()?,
            drop_duplicates: self.duplicates.as_ref().map(|word| word == "drop"),
            trace: if self.trace.is_some() { TRACE_STEPS } else { 0 },
        })
    }

    fn pairs(&self) -> Result<Vec<Pair>> {
        let (goal, start) = (GoalLayout::parse(&self.goal)?, self.start.join(" "));
        let parse = |text: &str, notes: &mut Notes| notation::pairs(text, &goal, self.size, notes);
        let has_ending = Path::new(&start).extension().and_then(|ending| ending.to_str());
        let has_ending = has_ending.is_some_and(|ending| ending.starts_with(char::is_alphabetic));
        if let (true, Some(Some(file))) = (self.start.is_empty(), &self.trace)
            && parse(&file.to_string_lossy(), &mut Notes::default()).is_ok()
        {
            refuse!("--trace took the board for its FILE; put the board before --trace");
        }
        if self.start.is_empty() {
            terminal::parse_input_up_to(limits::WRITTEN_BYTES, None, parse)
        } else if start == "-" || has_ending || Path::new(&start).exists() {
            terminal::parse_input_up_to(limits::WRITTEN_BYTES, Some(Path::new(&start)), parse)
        } else {
            noting("the board", |notes| parse(&start, notes))
        }
    }
}

pub(super) fn run(args: Args) -> Result<Status> {
    args.threads.apply()?;
    let (options, pairs) = (args.options()?, args.pairs()?);
    if let Some(Some(file)) = &args.trace {
        files::prepare_for(file)?;
    }
    let budget = args.budget.budget(None).cancel(terminal::catch_interrupts());
    let tables = terminal::ShareBar::new("of the tables");
    let resources =
        Resources { threads: rayon::current_num_threads(), progress: &|share| tables.show(share) };
    let is_solved = match &pairs[..] {
        [pair] => solve_one(&args, puzzle::solve(pair, &options, &budget, resources)?)?,
        _ if args.trace.is_some() => refuse!("--trace follows one board, not {}", pairs.len()),
        _ => solve_many(&args, &pairs, &options, &budget, resources)?,
    };
    budget.cancel.check()?;
    Ok(if is_solved { Status::Done } else { Status::Unsolved })
}

fn solve_one(args: &Args, mut solution: Solution) -> Result<bool> {
    if solution.trace.len() == TRACE_STEPS {
        note!("warning: the trace holds only the first {TRACE_STEPS} steps");
    }
    if let Some(Some(file)) = &args.trace {
        let steps = std::mem::take(&mut solution.trace);
        files::write_atomically(file, puzzle::trace_table(&steps).csv())?;
    }
    if args.json {
        say!("{}", json::value(&solution));
        return Ok(solution.solved);
    }
    if !solution.trace.is_empty() {
        say!("{}\n", puzzle::trace_table(&solution.trace));
    }
    if let Some(moves) = &solution.moves {
        terminal::print(strips(&solution.boards, moves));
    }
    say!("{}", solution.verdict());
    if solution.solvable {
        let (lists, spent) = (solution.stats, solution.stats.spent);
        let search =
            solution.heuristic.as_ref().map_or(String::new(), |mix| format!(", h = {mix}"));
        say!(
            "{} nodes generated, {} expanded, OPEN {}, CLOSED {}, {:.3} s{search}",
            spent.generated,
            spent.expanded,
            lists.open,
            lists.closed,
            spent.seconds
        );
    }
    Ok(solution.solved)
}

/// The boards side by side, each under the move that led to it. A long solution shows its ends.
fn strips(boards: &[Board], moves: &str) -> String {
    const MOST_STRIPS: usize = 24;
    let digits = boards[0].rows().flatten().map(|tile| tile.to_string().len()).max().unwrap_or(1);
    let tile = |&tile: &u8| match tile {
        0 => format!("{:>digits$} ", "_"),
        _ => format!("{tile:>digits$} "),
    };
    let lines_of = |step: usize| -> Vec<String> {
        let head =
            if step == 0 { "start".into() } else { format!("{step} {}", &moves[step - 1..step]) };
        let rows = boards[step].rows().map(|row| row.iter().map(tile).collect());
        std::iter::once(head).chain(rows).collect()
    };
    let width = lines_of(boards.len() - 1).iter().map(String::len).max().unwrap_or(0).max(5) + 2;
    let strip = |steps: &[usize]| {
        let drawn: Vec<Vec<String>> = steps.iter().map(|&step| lines_of(step)).collect();
        let line =
            |at| drawn.iter().map(|lines: &Vec<_>| format!("{:width$}", lines[at])).collect();
        (0..drawn[0].len())
            .map(line)
            .map(|line: String| format!("{}\n", line.trim_end()))
            .collect::<String>()
            + "\n"
    };
    let steps: Vec<usize> = (0..boards.len()).collect();
    match &steps.chunks((80 / width).max(1)).collect::<Vec<_>>()[..] {
        all @ [first, .., last] if all.len() > MOST_STRIPS => {
            format!("{}… (--json has every board)\n\n{}", strip(first), strip(last))
        }
        all => all.iter().map(|steps| strip(steps)).collect(),
    }
}

fn solve_many(
    args: &Args,
    pairs: &[Pair],
    options: &Options,
    budget: &Budget,
    resources: Resources<'_>,
) -> Result<bool> {
    /// Boards whose solutions are held at once.
    const BATCH: usize = 1024;
    let (started, bar) = (Instant::now(), terminal::progress_bar(pairs.len() as u64));
    let mut table = Table::new(["board", "length", "optimal", "expanded", "seconds", "moves"]);
    let (mut seen, mut solved, mut optimal, mut moves) = (0usize, 0, 0, 0);
    let at_once = if options.is_for_all_threads(pairs, budget) { 1 } else { BATCH };
    for batch in pairs.chunks(at_once).take_while(|_| !budget.cancel.is_cancelled()) {
        let threads = (resources.threads / batch.len()).max(1);
        let resources = Resources { threads, ..resources };
        let solve = |pair| puzzle::solve(pair, options, budget, resources).inspect(|_| bar.inc(1));
        for solution in parallel::try_map(batch, solve)? {
            seen += 1;
            solved += usize::from(solution.solved);
            optimal += usize::from(solution.optimal);
            moves += solution.length.unwrap_or(0);
            if args.json {
                bar.suspend(|| say!("{}", json::value(&solution)));
                continue;
            }
            table.push([
                seen.into(),
                solution.length.into(),
                if solution.optimal { "yes" } else { "no" }.into(),
                solution.stats.spent.expanded.into(),
                Cell::fixed(solution.stats.spent.seconds, 3),
                solution.moves.clone().unwrap_or_else(|| solution.verdict()).into(),
            ]);
        }
    }
    bar.finish_and_clear();
    if !args.json {
        let (count, seconds) = (pairs.len(), started.elapsed().as_secs_f64());
        say!("{table}\n");
        say!(
            "{solved} of {count} solved, {optimal} optimally; {} in all; {seconds:.2} s",
            counted(moves, "move")
        );
    }
    Ok(solved == pairs.len())
}
