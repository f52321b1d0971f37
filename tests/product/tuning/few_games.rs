//! The default optimizer where games are few, or have no luck.

use std::sync::Mutex;

use weightsmith::{Method, Objective, Parameter, Space, Tuned, Tuner, objective};

use super::{cube, median, noise};
use crate::common::run_in;

/// A valley that is 30 times as steep across as along, with its floor at 2 in every parameter.
fn valley(weights: &[f64]) -> f64 {
    let across: f64 = weights.iter().map(|w| 30.0 * (w - 2.0)).sum();
    across * across + weights.iter().map(|w| (w - 2.0) * (w - 2.0)).sum::<f64>()
}

fn values(tuned: &Tuned) -> Vec<f64> {
    tuned.weights.iter().map(|(_, weight)| weight).collect()
}

/// The median `loss` of the default's answers, and of plain CMA-ES's.
fn losses(game: &dyn Objective, episodes: u64, loss: impl Fn(&[f64]) -> f64) -> [f64; 2] {
    [Method::default(), Method::Cma].map(|method| {
        let tuner = |seed| Tuner::new().method(method).episodes(episodes).seed(seed);
        median((1..=11).map(|seed| loss(&values(&tuner(seed).run(game).unwrap()))))
    })
}

#[test]
fn a_model_gets_far_more_from_a_hundred_games() {
    let [model, cma] = losses(&objective(cube(4), |w, _| -valley(w)), 100, valley);
    assert!(model < cma / 100.0, "{model} {cma}");
}

#[test]
fn it_leads_under_noise_too_and_takes_out_each_games_level() {
    let game = objective(cube(3), |w, seed| 1e5 * noise(&[], seed) + noise(w, seed) - valley(w));
    let [model, cma] = losses(&game, 200, valley);
    assert!(model < cma / 2.0, "{model} {cma}");
}

#[test]
fn without_luck_the_answer_is_the_best_game_and_few_are_repeats() {
    for episodes in [40, 300, 3000] {
        let played = Mutex::new(Vec::new());
        let bumpy = |w: &[f64]| w.iter().map(|x| libm::cos(3.0 * x) - (x - 2.0).abs()).sum::<f64>();
        let game = objective(cube(3), |w, _| {
            played.lock().unwrap().push(w.to_vec());
            bumpy(w)
        });
        let tuned = Tuner::new().episodes(episodes).run(&game).unwrap();
        let mut played = played.lock().unwrap();
        let best = played.iter().map(|w| bumpy(w)).fold(f64::MIN, f64::max);
        assert_eq!(tuned.held_out.ci95, Some([best; 2]));
        played.sort_by(|a, b| a.partial_cmp(b).unwrap());
        played.dedup();
        assert!(played.len() as u64 + 4 >= episodes * 19 / 20, "{} of {episodes}", played.len());
    }
}

#[test]
fn games_with_a_rare_disaster_and_no_other_luck_do_not_pass_for_exact() {
    // One game in 50 is lost at full greed, which then averages 88 against 100.
    let game = objective(Space::new([Parameter::new("greed", 0.0, 1.0)]).unwrap(), |w, seed| {
        let is_disaster = noise(&[], seed) > 2.05;
        100.0 + 8.0 * w[0] - if is_disaster { 1000.0 * w[0] } else { 0.0 }
    });
    let folder = tempfile::tempdir().unwrap();
    let claims_no_luck = |seed: &u64| {
        let run = folder.path().join(seed.to_string());
        Tuner::new().episodes(1000).seed(*seed).folder(&run).run(&game).unwrap();
        run_in(&run, "inspect .", "").ok().contains("no replay on another seed showed any luck")
    };
    assert!((1..=10).filter(claims_no_luck).count() <= 1);
}

#[test]
fn a_guided_run_resumes_exactly_from_a_checkpoint_that_does_not_grow() {
    for luck in [0.0, 1.0] {
        let game = objective(cube(3), |w, seed| luck * noise(w, seed) - valley(w));
        let (folder, tuner) = (tempfile::tempdir().unwrap(), Tuner::new().population(6));
        let whole = tuner.clone().generations(90).run(&game).unwrap();
        tuner.generations(20).folder(folder.path()).run(&game).unwrap();
        let size = || folder.path().join("checkpoint.json").metadata().unwrap().len();
        let early = size();
        let resumed = Tuner::new().generations(90).resume(folder.path()).run(&game).unwrap();
        assert_eq!(values(&resumed), values(&whole));
        assert!(size() < 2 * early, "{early} {}", size());
    }
}
