//! The tuner: its runs, its configs, its optimizers and a user's own program.

mod choices;
mod cluster;
mod conditions;
mod configs;
mod few_games;
mod library;
mod optimizers;
mod programs;
mod runs;
mod self_play;
mod studies;

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use weightsmith::{Parameter, Space};

/// A quick run of real Tetris, through all three stages.
const QUICK: &str = "tetris-10x10 --population 8 --set held_out=4 --set rows=6 \
    --set 'stage=[{rows=4},{rows=5,restart=true,pieces=150},{pieces=150}]'";

fn cube(parameters: usize) -> Space {
    Space::new((0..parameters).map(|i| Parameter::new(format!("x{i}"), -5.0, 5.0))).unwrap()
}

/// Nearly standard normal, and independent for each candidate.
fn noise(weights: &[f64], seed: u64) -> f64 {
    let seed = weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
    Xoshiro256PlusPlus::seed_from_u64(seed).random_iter::<f64>().take(12).sum::<f64>() - 6.0
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn read(folder: &Path, file: &str) -> String {
    std::fs::read_to_string(folder.join(file)).unwrap()
}

/// What must be the same in two runs that are the same: the weights, the scores and the log.
fn result(folder: &Path, run: &str) -> (Value, String) {
    let mut best: Value = serde_json::from_str(&read(folder, &format!("{run}/best.json"))).unwrap();
    best["made_by"]["command"].take();
    (best, read(folder, &format!("{run}/log.jsonl")))
}

/// Waits for something that another process brings about.
#[track_caller]
pub fn wait_until(is_so: impl Fn() -> bool) {
    let sleep = || std::thread::sleep(std::time::Duration::from_millis(5));
    assert!((0..24_000).any(|_| is_so() || (sleep(), false).1), "it never happened");
}
