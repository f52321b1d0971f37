//! How near each optimizer gets on noisy objectives whose optimum is known, and what it costs.
//!
//! `cargo bench --bench noise [-- RUNS]` prints the median true loss at the answer.

use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use weightsmith::{Method, Parameter, Space, Tuned, Tuner, objective};

const PEAK: [f64; 8] = [3.0, -1.0, 2.0, 0.0, -2.0, 1.0, -3.0, 0.5];
const METHODS: [Method; 3] = [Method::Cma, Method::Ce, Method::Ga];

enum Noise {
    Gaussian,
    /// The score is 1 with chance 1 / (1 + e^loss), and otherwise 0.
    WinOrLose,
    None,
}

/// A name, parameters, episodes, noise, and the loss at each parameter's offset from the peak.
type Task = (&'static str, usize, u64, Noise, fn(&[f64]) -> f64);

const TASKS: [Task; 12] = [
    ("round", 2, 2000, Noise::Gaussian, round),
    ("oval", 8, 20_000, Noise::Gaussian, oval),
    ("rotated oval", 8, 20_000, Noise::Gaussian, |e| oval(&rotated(e))),
    ("lopsided", 2, 2000, Noise::Gaussian, |e| round(&steeper_above(e, 2.0))),
    ("lopsided oval", 8, 20_000, Noise::Gaussian, |e| oval(&steeper_above(e, 3.0))),
    ("exponential wall", 4, 8000, Noise::Gaussian, |e| {
        e.iter().map(|e| libm::exp(1.5 * e) - 1.5 * e - 1.0).sum()
    }),
    ("bump on a plain", 4, 10_000, Noise::Gaussian, |e| 3.0 - 3.0 * libm::exp(-round(e) / 8.0)),
    ("win or lose", 2, 4000, Noise::WinOrLose, |e| 0.2 * round(e)),
    ("win or lose, oval", 8, 20_000, Noise::WinOrLose, |e| 0.1 * oval(e)),
    ("round", 1, 500, Noise::Gaussian, round),
    ("round", 200, 40_000, Noise::Gaussian, round),
    ("rotated oval, no noise", 8, 5000, Noise::None, |e| oval(&rotated(e))),
];

fn round(offsets: &[f64]) -> f64 {
    offsets.iter().map(|e| e * e).sum()
}

fn oval(offsets: &[f64]) -> f64 {
    offsets.iter().enumerate().map(|(i, e)| 0.05 * f64::from(1 << i) * e * e).sum()
}

fn steeper_above(offsets: &[f64], factor: f64) -> Vec<f64> {
    offsets.iter().map(|&e| if e > 0.0 { factor * e } else { e }).collect()
}

/// Mirrored in the plane normal to (1, 2, 3, …), so that no axis of the oval is a parameter's.
fn rotated(offsets: &[f64]) -> Vec<f64> {
    let normal: Vec<f64> = (1..=offsets.len()).map(|i| i as f64).collect();
    let along = offsets.iter().zip(&normal).map(|(e, n)| e * n).sum::<f64>() / round(&normal);
    offsets.iter().zip(&normal).map(|(e, n)| e - 2.0 * along * n).collect()
}

fn offsets(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    weights.zip(PEAK.iter().cycle()).map(|(x, peak)| x - peak).collect()
}

fn tune(genes: usize, tuner: Tuner, score: impl Fn(&[f64], u64) -> f64 + Sync) -> Tuned {
    let space = Space::new((0..genes).map(|i| Parameter::new(format!("x{i}"), -5.0, 5.0)));
    tuner.run(&objective(space.expect("the bounds are sound"), score)).expect("scores are finite")
}

fn true_loss((_, genes, episodes, noise, loss): &Task, method: Method, run: u64) -> f64 {
    let tuner = Tuner::new().method(method).episodes(*episodes).seed(run);
    let tuned = tune(*genes, tuner, |weights, seed| {
        // The weights join the seed, or candidates would share their luck and cancel it.
        let seed =
            weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (a, b): (f64, f64) = luck.random();
        let loss = loss(&offsets(weights.iter().copied()));
        match noise {
            Noise::Gaussian => {
                (-2.0 * libm::log(1.0 - a)).sqrt() * libm::cos(std::f64::consts::TAU * b) - loss
            }
            Noise::WinOrLose => f64::from(a < 1.0 / (1.0 + libm::exp(loss))),
            Noise::None => -loss,
        }
    });
    loss(&offsets(tuned.weights.iter().map(|(_, weight)| weight)))
}

fn main() {
    let runs: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(21);
    println!(
        "{:<24}{:>11}{:>10}{:>10}{:>10}{:>10}",
        "task", "parameters", "episodes", "cma", "ce", "ga"
    );
    for task in &TASKS {
        print!("{:<24}{:>11}{:>10}", task.0, task.1, task.2);
        for method in METHODS {
            let mut losses: Vec<f64> = (1..=runs).map(|run| true_loss(task, method, run)).collect();
            losses.sort_by(f64::total_cmp);
            print!("{:>10.1e}", losses[losses.len() / 2]);
        }
        println!();
    }
    print!("{:<24}{:>11}{:>10}", "µs an episode, own cost", 8, 200_000);
    for method in METHODS {
        let started = Instant::now();
        let tuner = Tuner::new().method(method).episodes(200_000);
        let tuned = tune(8, tuner, |weights, seed| weights[seed as usize % 8]);
        print!("{:>10.2}", started.elapsed().as_secs_f64() * 1e6 / tuned.episodes as f64);
    }
    println!();
}
