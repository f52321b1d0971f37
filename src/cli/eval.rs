//! `weightsmith eval`.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Status;
use super::flags::{BackendFlags, SvgFlag};
use super::terminal::{self, note, say};
use crate::app::evaluation::{self, Benchmark, Evaluation};
use crate::app::sweep::Sweep;
use crate::error::Result;
use crate::json;
use crate::names::{counted, escaped};
use crate::report::{Cell, Table, short};
use crate::stats::Estimate;
use crate::tune::Forfeits;

/// Score weights on fresh games, with a 95% interval
#[derive(clap::Args)]
#[command(mut_arg("svg", |svg| svg.requires("sweep")))]
#[command(after_help = "\
Examples:
  weightsmith eval dt10 --config tetris-10x10 --games 400
  weightsmith eval runs/tetris-10x10-1 --baseline dt10 --ablate
  weightsmith eval dt10 --set rows=7 --sweep holes=-10:0:1 --svg dt10")]
pub(super) struct Args {
    /// JSON files, run folders or built-in names
    #[arg(required = true)]
    weights: Vec<String>,
    /// What to play [default: what the weights were tuned for]
    #[arg(long)]
    config: Option<String>,
    /// Games for each set of weights
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: usize,
    /// End each Tetris game after this many pieces
    #[arg(long, value_name = "PIECES", value_parser = clap::value_parser!(u64).range(1..))]
    cap: Option<u64>,
    /// Estimate Tetris losses that are too rare to count. It is --set score=losses
    #[arg(long)]
    rare: bool,
    /// Also give the difference to these weights, or to `start`, on the same games
    #[arg(long, value_name = "WEIGHTS")]
    baseline: Option<String>,
    /// Also give each feature's worth: the score lost when its weight is 0
    #[arg(long)]
    ablate: bool,
    /// Also draw one weight's curve, as NAME=FROM:TO:STEP, NAME=A,B,C or NAME for its whole range
    #[arg(long, value_name = "NAME=RANGE")]
    sweep: Option<Sweep>,
    #[command(flatten)]
    svg: SvgFlag,
    /// Change any key of the config, as in rows=10, or one weight, as in parameters.holes.value=5
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The seed of the games. No seed gives a game that tuning has seen
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    backend: BackendFlags,
    /// Print a CSV row for each game
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON line for each set of weights
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let Args { config, games, seed, baseline, ablate, sweep, set: mut changes, .. } = args;
    changes.extend(args.cap.map(|cap| format!("pieces={cap}")));
    if args.rare {
        changes.push("score=losses".into());
    }
    let plays_others = ablate || baseline.is_some() || sweep.is_some();
    let benchmark = Benchmark { config, changes, games, seed, baseline, ablate, sweep };
    let entries =
        args.weights.iter().map(|name| benchmark.enter(name)).collect::<Result<Vec<_>>>()?;
    args.svg.prepare()?;
    let cancel = terminal::catch_interrupts();
    let backend = args.backend.open(&cancel)?;

    let mut evaluations = Vec::new();
    for (entry, name) in entries.into_iter().zip(&args.weights) {
        entry.warnings.iter().for_each(|warning| note!("warning: {name}: {warning}"));
        let spinner = ProgressBar::new_spinner().with_message(format!("playing {}", escaped(name)));
        spinner.enable_steady_tick(Duration::from_millis(200));
        let started = Instant::now();
        let evaluation = benchmark.play(entry, &backend, &cancel);
        spinner.finish_and_clear();
        let evaluation = evaluation?;
        comment_on(&evaluation, started.elapsed(), plays_others);
        if args.json {
            say!("{}", evaluation.to_json());
        }
        evaluations.push(evaluation);
    }
    if args.csv {
        terminal::print(evaluation::csv(&evaluations));
    } else if !args.json {
        print_tables(&evaluations, benchmark.baseline.as_deref());
    }
    if let Some(caution) = evaluation::caution(&evaluations) {
        note!("warning: {caution}");
    }
    let curves = evaluations.iter().filter_map(|evaluation| evaluation.curve.as_ref());
    let name = |number| if number == 1 { "sweep".into() } else { format!("sweep-{number}") };
    args.svg.write(|| (1..).zip(curves).map(|(n, curve)| (name(n), curve.figure())).collect())?;
    Ok(Status::Done)
}

fn comment_on(evaluation: &Evaluation, time: Duration, played_others: bool) {
    let Evaluation { name, rules, work_unit, .. } = evaluation;
    let rules = rules.iter().filter(|(_, value)| !value.is_null());
    let rules: Vec<String> =
        rules.map(|(key, value)| format!("{key}={}", json::word(value)).replace('"', "")).collect();
    note!("{name}: {}", rules.join(" "));
    if let Some(words) = evaluation.instances_note() {
        note!("{name}: {words}");
    }
    if evaluation.work() > 0 && !played_others {
        let rate = short(evaluation.work() as f64 / time.as_secs_f64());
        note!(
            "{name}: {} {work_unit} in {:.2} s, {rate} a second",
            evaluation.work(),
            time.as_secs_f64()
        );
    }
    if let capped @ 1.. = evaluation.capped() {
        note!(
            "warning: the cap ended {} of {name}, so its true score is better",
            counted(capped, "game")
        );
    }
    if let failed @ 1.. = evaluation.failed() {
        let charge =
            if played_others { "; in a difference, each counts as the worst score" } else { "" };
        note!(
            "warning: {} of {name} failed, which its score leaves out{charge}",
            counted(failed, "game")
        );
    }
    if let Forfeits { forfeited: forfeited @ 1.., games, on_time } =
        Forfeits::of(&evaluation.episodes)
    {
        note!(
            "warning: {forfeited} of {name}'s {games} games ended in a forfeit, {on_time} of them on time"
        );
    }
}

fn print_tables(evaluations: &[Evaluation], baseline: Option<&str>) {
    let cell = |estimate: Option<Estimate>| estimate.map_or("".into(), Cell::from);
    let metrics: Vec<String> = evaluations[0].metrics().into_iter().map(|(name, _)| name).collect();
    let header = ["weights", "games", "score"].map(String::from).into_iter().chain(metrics.clone());
    let mut table = Table::new(header.chain(baseline.map(|name| format!("minus {name}"))));
    for evaluation in evaluations {
        let means = evaluation.metrics();
        let metric = |name: &String| {
            cell(means.iter().find(|(known, _)| known == name).map(|(_, mean)| *mean))
        };
        let games = Cell::fixed(evaluation.episodes.len() as f64, 0);
        let row = [evaluation.name.as_str().into(), games, evaluation.score.into()].into_iter();
        table.push(
            row.chain(metrics.iter().map(metric)).chain(baseline.map(|_| cell(evaluation.lead))),
        );
    }
    say!("{table}");
    for evaluation in evaluations {
        if let Some(lines) = evaluation.lines_per_loss() {
            let ends =
                lines.ci95.map(|[low, high]| format!(" ({} to {})", short(low), short(high)));
            let (name, mean) = (escaped(&evaluation.name), short(lines.mean));
            say!("{name}: {mean} lines for each loss{}", ends.unwrap_or_default());
        }
    }
    for evaluation in evaluations.iter().filter(|evaluation| !evaluation.worth.is_empty()) {
        let mut table =
            Table::new([format!("feature of {}", evaluation.name), "with minus without".into()]);
        for (feature, worth) in &evaluation.worth {
            table.push([feature.as_str().into(), cell(*worth)]);
        }
        say!("\n{table}");
    }
    for (name, curve) in evaluations
        .iter()
        .filter_map(|evaluation| Some((&evaluation.name, evaluation.curve.as_ref()?)))
    {
        terminal::print(format_args!("\n{name}: "));
        terminal::paint(curve.figure().terminal(terminal::has_colour()));
        say!("\n{}", curve.table());
    }
}
