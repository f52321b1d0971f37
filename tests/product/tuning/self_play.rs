//! Self-play on a simulated engine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use weightsmith::{Episode, Job, Method, Objective, Parameter, Result, Space, Tuned, Tuner};

use super::{median, noise};
use crate::common::run_in;

/// For each parameter, the Elo lost a unit from its best, and that best.
const PEAKS: [(f64, f64); 8] = [
    (5.0, 0.3),
    (8.0, -0.1),
    (14.0, -0.4),
    (24.0, 0.2),
    (41.0, 0.35),
    (70.0, -0.2),
    (118.0, 0.1),
    (200.0, -0.25),
];

fn elo_lost(weights: &[f64]) -> f64 {
    weights.iter().zip(PEAKS).map(|(w, (cost, best))| cost * (w - best) * (w - best)).sum()
}

/// Parameters, and the Elo that their values lose.
struct Engine(Space, fn(&[f64]) -> f64);

fn engine() -> Engine {
    let parameter = |i| Parameter::new(format!("x{i}"), -1.0, 1.0).start(0.0);
    Engine(Space::new((0..PEAKS.len()).map(parameter)).unwrap(), elo_lost)
}

impl Engine {
    fn elo_lost_by(&self, tuned: &Tuned) -> f64 {
        self.1(&tuned.weights.iter().map(|(_, weight)| weight).collect::<Vec<_>>())
    }
}

impl Objective for Engine {
    fn space(&self) -> &Space {
        &self.0
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let lead = self.1(job.opponent.unwrap()) - self.1(job.weights);
        let chance = 1.0 / (1.0 + libm::exp10(-lead / 400.0));
        job.each_seed(|seed| {
            let mut luck = Xoshiro256PlusPlus::seed_from_u64(seed);
            Ok(Episode::new((0..4).filter(|_| luck.random_bool(chance)).count() as f64 / 4.0))
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }
}

#[test]
fn ten_thousand_games_leave_under_two_elo() {
    let lost = |seed| {
        let tuned = Tuner::new().episodes(5000).seed(seed).run(&engine()).unwrap();
        assert!((4900..=5000).contains(&tuned.episodes));
        engine().elo_lost_by(&tuned)
    };
    assert!(median((1..=15).map(lost)) < 2.0);
}

/// A few large weights among many small ones, as in a real evaluation.
fn ideal(index: usize) -> f64 {
    let size = if index.is_multiple_of(10) { 100.0 } else { 5.0 };
    if index.is_multiple_of(2) { size } else { -size }
}

/// Sixty weights in wide ranges, of which only the direction counts.
fn evaluation(parameter: impl Fn(usize, Parameter) -> Parameter) -> Engine {
    let parameters = (0..60).map(|i| parameter(i, Parameter::new(format!("w{i}"), -200.0, 200.0)));
    Engine(Space::new(parameters).unwrap(), |weights| {
        let ideal: Vec<f64> = (0..60).map(ideal).collect();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        600.0 - 600.0 * dot(weights, &ideal) / (dot(weights, weights) * dot(&ideal, &ideal)).sqrt()
    })
}

#[test]
fn a_perfect_start_in_wide_ranges_is_kept() {
    let engine = evaluation(|i, weight| weight.start(ideal(i)));
    for seed in 1..=10 {
        let lost =
            engine.elo_lost_by(&Tuner::new().episodes(6000).seed(seed).run(&engine).unwrap());
        assert!(lost < 10.0, "{seed}: {lost}");
    }
}

#[test]
fn a_rough_start_gains_at_least_half_of_what_the_best_step_does() {
    let start = |i: usize| ideal(i) + 15.0 * noise(&[], i as u64);
    let gain = |engine: Engine| {
        let before = engine.1(&(0..60).map(start).collect::<Vec<_>>());
        let run = |seed| Tuner::new().episodes(6000).seed(seed).run(&engine).unwrap();
        median((1..=5).map(|seed| before - engine.elo_lost_by(&run(seed))))
    };
    let by_hand = [2.0, 5.0, 10.0, 20.0]
        .map(|step| gain(evaluation(|i, weight| weight.start(start(i)).step(step))));
    let unaided = gain(evaluation(|i, weight| weight.start(start(i))));
    assert!(by_hand.iter().all(|gain| unaided > gain / 2.0), "{unaided} {by_hand:?}");
}

#[test]
fn a_small_budget_still_has_many_generations() {
    for method in [Method::Spsa, Method::Cma] {
        let mut generations = 0;
        let tuner = Tuner::new().method(method).episodes(400);
        tuner.run_observed(&engine(), |progress| generations = progress.generation).unwrap();
        assert!(generations >= 9, "{method}: {generations}");
    }
}

#[test]
fn a_run_speaks_of_pairs_gives_an_interval_and_warns_of_a_small_budget() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune connect4 --from zero --set depth=2 --set held_out=20 --games 1 --optimizer";
    let run = |flags: &str| run_in(folder.path(), &format!("{tune} {flags}"), "");
    let ran = run("spsa --set opponent=mirror --episodes 100 --out r");
    assert!(ran.err.contains("100 episodes can show only a very large gain"), "{ran:?}");
    let text = ran.ok();
    assert!(text.contains("20 unseen pairs of games"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("Elo") && line.contains("95% interval")));
    run_in(folder.path(), "tune --resume r --episodes 200", "").ok();
    run("cma --set opponent=mirror").fails(2, "only the optimizer spsa");
}

#[test]
fn one_pair_in_four_meets_the_rivals_and_other_optimizers_do_without() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune tron --set nodes=5 --set held_out=2 --population 16 --generations 1 --json";
    let run = |flags: &str| run_in(folder.path(), &format!("{tune} {flags}"), "");
    let episodes = |flags: &str| run(flags).json()["made_by"]["episodes"].as_u64().unwrap();
    assert_eq!(episodes("") - episodes("--set opponent=mirror"), 4);
    run("--optimizer cma").fails(0, "`opponent` is champions");
}

#[test]
fn a_choice_is_judged_by_its_tuned_parameter_and_not_by_that_ones_steps() {
    let space =
        [Parameter::choice("m", ["a", "b"]), Parameter::new("x", -5.0, 5.0).when("m", ["b"])];
    let lost = |w: &[f64]| if w[0] == 0.0 { 300.0 } else { 100.0 * (w[1] - 2.0) * (w[1] - 2.0) };
    let engine = Engine(Space::new(space).unwrap(), lost);
    let run = |seed| Tuner::new().episodes(800).seed(seed).run(&engine).unwrap();
    let losses: Vec<f64> = (1..=9).map(|seed| engine.elo_lost_by(&run(seed))).collect();
    assert!(losses.iter().filter(|&&lost| lost < 50.0).count() >= 8, "{losses:?}");
}
