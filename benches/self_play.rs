//! How much Elo self-play leaves unclaimed on simulated engines, beside plain SPSA.
//!
//! `cargo bench --bench self_play [-- ENGINES]` prints the median Elo still lost at the answer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use weightsmith::{Episode, Job, Method, Objective, Parameter, Result, Space, Tuner};

/// SPSA's last step, as a share of a parameter's range, and its last rate. The first is customary.
const SETTINGS: [(f64, f64); 8] = [
    (0.05, 0.002),
    (0.05, 0.02),
    (0.1, 0.002),
    (0.1, 0.008),
    (0.25, 0.0005),
    (0.25, 0.001),
    (0.25, 0.002),
    (0.25, 0.008),
];

#[derive(Clone, Copy, Debug)]
enum Shape {
    Plain,
    /// Each parameter costs four times as much above its best as below.
    Lopsided,
    /// Each parameter's best moves with its neighbour's value.
    Interacting,
}

struct Engine {
    space: Space,
    shape: Shape,
    /// For each parameter, the Elo lost a unit from its best, and that best.
    peaks: Vec<(f64, f64)>,
}

impl Engine {
    fn new(shape: Shape, parameters: usize, seed: u64) -> Self {
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
        let peak = |_| (5.0 * libm::pow(40.0, luck.random()), luck.random_range(-0.4..0.4));
        let parameter = |i| Parameter::new(format!("x{i}"), -1.0, 1.0).start(0.0);
        let space = Space::new((0..parameters).map(parameter)).expect("the bounds are sound");
        Self { space, shape, peaks: (0..parameters).map(peak).collect() }
    }

    fn elo_lost(&self, weights: &[f64]) -> f64 {
        let offset = |i: usize| weights[i % weights.len()] - self.peaks[i % weights.len()].1;
        let error = |i| match self.shape {
            Shape::Lopsided if offset(i) > 0.0 => 2.0 * offset(i),
            Shape::Interacting => offset(i) + 0.6 * offset(i + 1),
            _ => offset(i),
        };
        self.peaks.iter().enumerate().map(|(i, (cost, _))| cost * error(i) * error(i)).sum()
    }

    /// Two games' scores for `own`. Between equals, half are drawn.
    fn pair(&self, own: &[f64], other: &[f64], seed: u64) -> [f64; 2] {
        let lead = self.elo_lost(other) - self.elo_lost(own);
        let score = 1.0 / (1.0 + libm::exp10(-lead / 400.0));
        // Two tosses of this coin make a game, which keeps its mean.
        let tosses: [[f64; 2]; 2] = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        tosses.map(|game| game.iter().filter(|&&toss| toss < score).count() as f64 / 2.0)
    }

    fn tuned(&self, method: Method, games: u64, seed: u64) -> f64 {
        let tuned = Tuner::new().method(method).episodes(games / 2).seed(seed).run(self);
        let weights = tuned.expect("scores are finite").weights;
        self.elo_lost(&weights.iter().map(|(_, weight)| weight).collect::<Vec<_>>())
    }

    /// SPSA by the schedule that Fishtest and OpenBench use.
    fn plain_spsa(&self, (share, last_rate): (f64, f64), games: u64, seed: u64) -> f64 {
        let mut luck = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let (mut centre, last_step) = (vec![0.0; self.peaks.len()], 2.0 * share);
        let pairs = games as f64 / 2.0;
        for pair in (1..=games / 2).map(|pair| pair as f64) {
            let step = last_step * libm::pow(pairs / pair, 0.101);
            let decay = libm::pow(1.1 * pairs / (0.1 * pairs + pair), 0.602);
            let signs: Vec<f64> =
                centre.iter().map(|_| if luck.random() { 1.0 } else { -1.0 }).collect();
            let moved = |by: f64| -> Vec<f64> {
                centre.iter().zip(&signs).map(|(x, s)| (x + by * s).clamp(-1.0, 1.0)).collect()
            };
            let [first, second] = self.pair(&moved(step), &moved(-step), luck.random());
            let lead = 2.0 * (first + second - 1.0);
            centre = moved(last_rate * last_step * last_step * decay / step * lead);
        }
        self.elo_lost(&centre)
    }
}

impl Objective for Engine {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let opponent = job.opponent.expect("a game for two has an opponent");
        // Candidates share no luck, as in a real game, where one other move changes all the rest.
        let own = job.weights.iter().fold(0, |hash: u64, w| hash.rotate_left(9) ^ w.to_bits());
        job.each_seed(|seed| {
            let [first, second] = self.pair(job.weights, opponent, seed ^ own);
            Ok(Episode::of_both_seats(first, second))
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }
}

fn main() {
    let engines: u64 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(41);
    println!("shape        parameters   games   start    spsa     cma  customary  best of eight");
    for shape in [Shape::Plain, Shape::Lopsided, Shape::Interacting] {
        for (parameters, games) in [(8, 800), (8, 10_000), (30, 40_000)] {
            let median = |lost: &(dyn Fn(&Engine, u64) -> f64 + Sync)| {
                let of = |seed| lost(&Engine::new(shape, parameters, seed), seed);
                let mut losses: Vec<f64> = (1..=engines).into_par_iter().map(of).collect();
                losses.sort_by(f64::total_cmp);
                losses[losses.len() / 2]
            };
            let start = median(&|engine, _| engine.elo_lost(&vec![0.0; parameters]));
            let [spsa, cma] = [Method::Spsa, Method::Cma]
                .map(|method| median(&|engine, seed| engine.tuned(method, games, seed)));
            let plain = SETTINGS.map(|set| median(&|engine, s| engine.plain_spsa(set, games, s)));
            let best = plain.into_iter().fold(f64::INFINITY, f64::min);
            println!(
                "{:<13}{parameters:>10}{games:>8}{start:>8.1}{spsa:>8.2}{cma:>8.2}{:>11.2}{best:>15.2}",
                format!("{shape:?}").to_lowercase(),
                plain[0],
            );
        }
    }
}
