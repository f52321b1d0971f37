//! How often the 95% intervals of a run's verdict hold the truth.
//!
//! `cargo bench --bench coverage [-- RUNS]` prints the share of runs in which each does, and the
//! share in which it does or the run says that its scores are too skewed to trust it. It fails if
//! that is under 90%.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use weightsmith::{Episode, Estimate, Job, Objective, Parameter, Result, Space, Tuned, Tuner};

const LEAST_COVERAGE: f64 = 0.9;
/// The most idle choices that may be called `mattered`. The manual says one in fifty.
const MOST_FALSE_FINDINGS: f64 = 0.035;
const START: f64 = 1.0;

/// A name, the score of `x` by a uniform and a normal number, and its true mean.
type Task = (&'static str, fn(f64, f64, f64) -> f64, fn(f64) -> f64);

const TASKS: [Task; 5] = [
    ("normal", |x, _, normal| x + normal, |x| x),
    ("win or lose", |x, uniform, _| f64::from(uniform < x / 4.0), |x| x / 4.0),
    ("exponential", |x, uniform, _| -x * libm::log(1.0 - uniform), |x| x),
    ("lognormal(0, 1.5)", |x, _, normal| x * libm::exp(1.5 * normal), |x| x * libm::exp(1.125)),
    ("a disaster in 50", |x, luck, normal| x + normal - 50.0 * f64::from(luck < 0.02), |x| x - 1.0),
];

fn space() -> Space {
    Space::new([Parameter::new("x", 0.5, 3.0).start(START)]).expect("the bounds are sound")
}

/// A uniform number and a normal one. Without `weights`, all candidates share them.
fn luck(weights: &[f64], seed: u64) -> (f64, f64) {
    let seed = weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
    let [uniform, length, angle]: [f64; 3] = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    (uniform, (-2.0 * libm::log(1.0 - length)).sqrt() * libm::cos(TAU * angle))
}

/// A game for two, in which each unit of `x` adds a tenth to the chance of a win.
struct Duel(Space);

fn chance(x: f64, other: f64) -> f64 {
    0.5 + (x - other) / 10.0
}

impl Objective for Duel {
    fn space(&self) -> &Space {
        &self.0
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let chance = chance(job.weights[0], job.opponent.expect("a duel has two sides")[0]);
        let game = |seed| f64::from(luck(job.weights, seed).0 < chance);
        job.each_seed(|seed| Ok(Episode::of_both_seats(game(seed), game(!seed))))
    }

    fn has_opponent(&self) -> bool {
        true
    }
}

fn tuner(held_out: u32, seed: u64) -> Tuner {
    Tuner::new().episodes(1000).set("held_out", held_out).seed(seed)
}

/// A run on 20 instances, of which 5 are held out and played 8 times each. `x` helps on some and
/// hurts on others, so its true gain is 0.
fn on_instances(folder: &Path, seed: u64) -> std::io::Result<Tuned> {
    const CONFIG: &str = r#"episodes = 160
        held_out = 40
        parameters.x = { min = 0.5, max = 3, start = 1 }
        [objective]
        run = ["awk", "{ srand({seed}); print $1 * {x} + rand() / 10 }", "{instance}"]
        instances = "*.txt""#;
    for instance in 0..20 {
        let (_, slope) = luck(&[], 20 * seed + instance);
        fs::write(folder.join(format!("{instance}.txt")), format!("{slope}\n"))?;
    }
    let config = folder.join("config.toml");
    fs::write(&config, CONFIG)?;
    Ok(Tuner::new().seed(seed).run_config(&config.to_string_lossy()).expect("awk runs"))
}

/// Prints a row from each run with the true score and gain of its answer, and says if it passes.
fn covers(name: &str, runs: u64, run: impl Fn(u64) -> (Tuned, [f64; 2]) + Sync + Send) -> bool {
    let runs: Vec<(Tuned, [f64; 2])> = (1..=runs).into_par_iter().map(run).collect();
    let holds = |estimate: Estimate, truth: f64| {
        estimate.ci95.is_some_and(|[low, high]| (low..=high).contains(&truth))
    };
    let shares = |may_warn: bool| {
        [0, 1].map(|side| {
            let is_honest = |(tuned, truths): &&(Tuned, [f64; 2])| {
                (may_warn && tuned.is_skewed)
                    || holds([tuned.held_out, tuned.gain][side], truths[side])
            };
            runs.iter().filter(is_honest).count() as f64 / runs.len() as f64
        })
    };
    let warned =
        runs.iter().filter(|(tuned, _)| tuned.is_skewed).count() as f64 / runs.len() as f64;
    print!("{name:<44}");
    for share in [&shares(false)[..], &[warned], &shares(true)].concat() {
        print!("{:>7.0}%", 100.0 * share);
    }
    println!();
    shares(true).iter().all(|&share| share >= LEAST_COVERAGE)
}

/// How many of four choices that make no difference `inspect` says mattered.
fn false_findings(seed: u64) -> usize {
    let choices = (0..4).map(|i| Parameter::choice(format!("idle{i}"), ["a", "b", "c"]));
    let space = Space::new(choices.chain([Parameter::new("x", -5.0, 5.0)]));
    let game = weightsmith::objective(space.expect("the names differ"), |weights, seed| {
        luck(weights, seed).1 - weights[4] * weights[4]
    });
    let folder = tempfile::tempdir().expect("there is room for a run");
    tuner(25, seed)
        .episodes(300 << (seed % 4))
        .folder(folder.path())
        .run(&game)
        .expect("scores are finite");
    let mut inspect = Command::new(env!("CARGO_BIN_EXE_weightsmith"));
    let report = inspect.arg("inspect").arg(folder.path()).output().expect("it is built").stdout;
    let is_false = |line: &&str| line.starts_with("idle") && line.ends_with("mattered");
    String::from_utf8_lossy(&report).lines().map(str::trim).filter(is_false).count()
}

fn main() -> ExitCode {
    let runs: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(400);
    println!("{:<44}   score    gain  warned  either  either", "scores, held-out games");
    let mut passes = true;
    for (name, score, mean) in TASKS {
        for (held_out, is_shared) in [(25, false), (25, true), (100, false)] {
            let game = weightsmith::objective(space(), |weights, seed| {
                let (uniform, normal) = luck(if is_shared { &[] } else { weights }, seed);
                score(weights[0], uniform, normal)
            });
            let name =
                format!("{name}, {held_out}{}", if is_shared { ", shared luck" } else { "" });
            passes &= covers(&name, runs, |seed| {
                let mut tuned = tuner(held_out, seed).run(&game).expect("scores are finite");
                // Where luck cancels exactly, the gain is right but for rounding.
                tuned.gain.ci95 = tuned.gain.ci95.map(|[low, high]| [low - 1e-9, high + 1e-9]);
                let truth = mean(tuned.weights.get("x"));
                (tuned, [truth, truth - mean(START)])
            });
        }
    }
    passes &= covers("self-play, 25", runs, |seed| {
        let tuned = tuner(25, seed).run(&Duel(space())).expect("scores are finite");
        let truth = chance(tuned.weights.get("x"), START);
        (tuned, [truth, truth - 0.5])
    });
    passes &= covers("five instances, 40", runs, |seed| {
        let folder = tempfile::tempdir().expect("there is room for instances");
        (on_instances(folder.path(), seed).expect("there is room for instances"), [0.05, 0.0])
    });

    let found: usize = (1..=runs).into_par_iter().map(false_findings).sum();
    let share = found as f64 / (4 * runs) as f64;
    println!("idle choices that are called `mattered`: {:.1}%", 100.0 * share);
    if passes && share <= MOST_FALSE_FINDINGS { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
