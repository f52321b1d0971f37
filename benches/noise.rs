//! How near each optimizer gets on noisy objectives whose optimum is known, and what it costs.
//!
//! `cargo bench --bench noise [-- RUNS]` prints the median true loss at the answer, with its 95%
//! interval. `peers/noise.py` runs the same tasks for other optimizers.

use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use weightsmith::{Method, Parameter, Space, Tuner, objective};

const PEAK: [f64; 8] = [3.0, -1.0, 2.0, 0.0, -2.0, 1.0, -3.0, 0.5];
const METHODS: [Method; 4] = [Method::Model, Method::Cma, Method::Ce, Method::Ga];

enum Noise {
    Gaussian,
    /// The score is 1 with chance 1 / (1 + e^loss), and otherwise 0.
    WinOrLose,
    None,
}

/// A name, parameters, episodes, noise, and the loss at each parameter's offset from the peak.
type Task = (&'static str, usize, u64, Noise, fn(&[f64]) -> f64);

const TASKS: [Task; 12] = [
    ("sphere", 2, 2000, Noise::Gaussian, sphere),
    ("ellipsoid", 8, 20_000, Noise::Gaussian, ellipsoid),
    ("rotated ellipsoid", 8, 20_000, Noise::Gaussian, |e| ellipsoid(&rotated(e))),
    ("lopsided", 2, 2000, Noise::Gaussian, |e| sphere(&steeper_above(e, 2.0))),
    ("lopsided ellipsoid", 8, 20_000, Noise::Gaussian, |e| ellipsoid(&steeper_above(e, 3.0))),
    ("exponential wall", 4, 8000, Noise::Gaussian, |e| {
        e.iter().map(|e| libm::exp(1.5 * e) - 1.5 * e - 1.0).sum()
    }),
    ("bump on a plain", 4, 10_000, Noise::Gaussian, |e| 3.0 - 3.0 * libm::exp(-sphere(e) / 8.0)),
    ("win or lose", 2, 4000, Noise::WinOrLose, |e| 0.2 * sphere(e)),
    ("win or lose, ellipsoid", 8, 20_000, Noise::WinOrLose, |e| 0.1 * ellipsoid(e)),
    ("sphere", 1, 500, Noise::Gaussian, sphere),
    ("sphere", 200, 40_000, Noise::Gaussian, sphere),
    ("rotated ellipsoid, no noise", 8, 5000, Noise::None, |e| ellipsoid(&rotated(e))),
];

/// A name, and of `greed` the chance of the rare outcome, the usual score and the rare one.
type Gamble = (&'static str, fn(f64) -> [f64; 3]);

/// Winning most often is not scoring most here. Each also loses 5(y − 0.3)² when all goes as usual.
const GAMBLES: [Gamble; 2] = [
    ("risky", |greed| [0.4 * greed * greed, 100.0 + 20.0 * greed, 0.0]),
    ("jackpot", |greed| [0.05 * greed, -15.0 * greed * greed, 400.0]),
];

fn sphere(offsets: &[f64]) -> f64 {
    offsets.iter().map(|e| e * e).sum()
}

fn ellipsoid(offsets: &[f64]) -> f64 {
    offsets.iter().enumerate().map(|(i, e)| 0.05 * f64::from(1 << i) * e * e).sum()
}

fn steeper_above(offsets: &[f64], factor: f64) -> Vec<f64> {
    offsets.iter().map(|&e| if e > 0.0 { factor * e } else { e }).collect()
}

/// Mirrored in the plane normal to (1, 2, 3, …), so that no axis of the ellipsoid is a parameter's.
fn rotated(offsets: &[f64]) -> Vec<f64> {
    let normal: Vec<f64> = (1..=offsets.len()).map(|i| i as f64).collect();
    let along = offsets.iter().zip(&normal).map(|(e, n)| e * n).sum::<f64>() / sphere(&normal);
    offsets.iter().zip(&normal).map(|(e, n)| e - 2.0 * along * n).collect()
}

fn offsets(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    weights.zip(PEAK.iter().cycle()).map(|(x, peak)| x - peak).collect()
}

fn cube(genes: usize) -> Space {
    let parameters = (0..genes).map(|i| Parameter::new(format!("x{i}"), -5.0, 5.0));
    Space::new(parameters).expect("the bounds are sound")
}

/// A uniform number and a normal one. Without `weights`, all candidates share them.
fn luck(weights: &[f64], seed: u64) -> (f64, f64) {
    let seed = weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
    let (a, b, c): (f64, f64, f64) = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    (c, (-2.0 * libm::log(1.0 - a)).sqrt() * libm::cos(std::f64::consts::TAU * b))
}

fn true_loss((_, genes, episodes, noise, loss): &Task, method: Method, run: u64) -> f64 {
    let tuner = Tuner::new().method(method).episodes(*episodes).seed(run);
    let game = objective(cube(*genes), |weights, seed| {
        let ((uniform, normal), loss) =
            (luck(weights, seed), loss(&offsets(weights.iter().copied())));
        match noise {
            Noise::Gaussian => normal - loss,
            Noise::WinOrLose => f64::from(uniform < 1.0 / (1.0 + libm::exp(loss))),
            Noise::None => -loss,
        }
    });
    let tuned = tuner.run(&game).expect("scores are finite");
    loss(&offsets(tuned.weights.iter().map(|(_, weight)| weight)))
}

/// The best mean minus the answer's.
fn regret((_, odds): &Gamble, shares_luck: bool, method: Method, run: u64) -> f64 {
    let outcomes = |greed: f64, y: f64| {
        let [chance, usual, rare] = odds(greed);
        [chance, usual - 5.0 * (y - 0.3) * (y - 0.3), rare]
    };
    let mean = |[chance, usual, rare]: [f64; 3]| chance * rare + (1.0 - chance) * usual;
    let space = Space::new([Parameter::new("greed", 0.0, 1.0), Parameter::new("y", -1.0, 1.0)]);
    let game = objective(space.expect("the bounds are sound"), |weights, seed| {
        let [chance, usual, rare] = outcomes(weights[0], weights[1]);
        let (uniform, normal) = luck(if shares_luck { &[] } else { weights }, seed);
        if uniform < chance { rare } else { usual + normal }
    });
    let tuned = Tuner::new().method(method).episodes(20_000).seed(run).run(&game);
    let answer = tuned.expect("scores are finite").weights;
    let best = (0..=1000).map(|greed| mean(outcomes(f64::from(greed) / 1000.0, 0.3)));
    best.fold(f64::MIN, f64::max) - mean(outcomes(answer.get("greed"), answer.get("y")))
}

fn print_row(
    name: &str,
    genes: usize,
    episodes: u64,
    runs: u64,
    loss: impl Fn(Method, u64) -> f64 + Sync,
) {
    print!("{name:<28}{genes:>11}{episodes:>10}");
    for method in METHODS {
        let mut losses: Vec<f64> =
            (1..=runs).into_par_iter().map(|run| loss(method, run)).collect();
        losses.sort_by(f64::total_cmp);
        // The number of runs below the true median is binomial.
        let (middle, reach) = (losses.len() / 2, (runs as f64).sqrt().round() as usize);
        let [low, high] = [middle.saturating_sub(reach), (middle + reach).min(losses.len() - 1)];
        print!(
            "{:>28}",
            format!("{:.1e} ({:.1e} to {:.1e})", losses[middle], losses[low], losses[high])
        );
    }
    println!();
}

fn main() {
    let runs: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(21);
    print!("{:<28}{:>11}{:>10}", "task", "parameters", "episodes");
    METHODS.iter().for_each(|method| print!("{:>28}", method.to_string()));
    println!();
    for task in &TASKS {
        print_row(task.0, task.1, task.2, runs, |method, run| true_loss(task, method, run));
    }
    for (gamble, shares_luck) in GAMBLES.iter().flat_map(|gamble| [(gamble, false), (gamble, true)])
    {
        let name = format!("{}{}", gamble.0, if shares_luck { ", shared luck" } else { "" });
        print_row(&name, 2, 20_000, runs, |method, run| regret(gamble, shares_luck, method, run));
    }
    for (genes, episodes) in [(8, 200_000), (100, 200_000), (8, 1000), (40, 1000)] {
        print_own_cost(genes, episodes, true);
        print_own_cost(genes, episodes, false);
    }
}

/// The tuner's own time: for each episode of a long run, and for each generation of a short one.
fn print_own_cost(genes: usize, episodes: u64, has_luck: bool) {
    let is_long = episodes > 10_000;
    let unit = if is_long { "µs an episode" } else { "ms a generation" };
    print!(
        "{:<28}{genes:>11}{episodes:>10}",
        format!("{unit}{}", if has_luck { "" } else { ", no luck" })
    );
    for method in METHODS {
        let game = objective(cube(genes), |weights, seed| {
            let luck = if has_luck { weights[seed as usize % genes] } else { 0.0 };
            luck - sphere(weights)
        });
        let (started, mut generations) = (Instant::now(), 0);
        let tuner = Tuner::new().method(method).episodes(episodes);
        let tuned = tuner.run_observed(&game, |_| generations += 1).expect("scores are finite");
        let parts =
            if is_long { 1e-6 * tuned.episodes as f64 } else { 1e-3 * f64::from(generations) };
        print!("{:>28.2}", started.elapsed().as_secs_f64() / parts);
    }
    println!();
}
