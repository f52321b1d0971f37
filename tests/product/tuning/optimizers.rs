//! The optimizers through the library, on objectives whose optimum is known.

use std::sync::atomic::{AtomicU64, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use weightsmith::{ErrorKind, Method, Parameter, Scale, Space, Tuner, objective};

use super::{cube, noise};

const METHODS: [Method; 4] = [Method::Model, Method::Ga, Method::Cma, Method::Ce];

fn loss(x: f64, y: f64) -> f64 {
    (x - 3.0) * (x - 3.0) + (y + 1.0) * (y + 1.0)
}

#[test]
fn under_noise_the_answer_is_near_the_peak() {
    let hill = objective(cube(2), |w, seed| noise(w, seed) - loss(w[0], w[1]));
    for (method, most) in METHODS.into_iter().zip([0.004, 0.011, 0.004, 0.008]) {
        let run = |seed| {
            Tuner::new().method(method).episodes(2000).seed(seed).run(&hill).unwrap().weights
        };
        let mut losses: Vec<f64> =
            (1..=41).map(run).map(|w| loss(w.get("x0"), w.get("x1"))).collect();
        losses.sort_by(f64::total_cmp);
        assert!(losses[20] <= most, "{method}: {}", losses[20]);
    }
}

#[test]
fn on_pure_noise_the_intervals_cover_the_truth_95_times_in_100() {
    let flat = objective(cube(2), noise);
    let covers = |ci95: Option<[f64; 2]>| {
        usize::from(ci95.is_some_and(|[low, high]| low <= 0.0 && 0.0 <= high))
    };
    let runs = (0..600).map(|seed| Tuner::new().episodes(400).seed(seed).run(&flat).unwrap());
    let (scores, gains) =
        runs.fold((0, 0), |(a, b), run| (a + covers(run.held_out.ci95), b + covers(run.gain.ci95)));
    assert!((555..=585).contains(&scores) && gains >= 555, "{scores} and {gains} of 600");
}

#[test]
fn the_scores_unit_does_not_matter() {
    for method in METHODS {
        let tune = |unit: f64, offset: f64| {
            let hill =
                objective(cube(2), |w, seed| offset + unit * (noise(w, seed) - loss(w[0], w[1])));
            let tuned = Tuner::new().method(method).generations(30).run(&hill).unwrap();
            tuned.weights.iter().map(|(_, weight)| weight).collect::<Vec<_>>()
        };
        assert_eq!(tune(1.0, 0.0), tune(1e-3, -7.0));
    }
}

fn greed_and_y() -> Space {
    Space::new([Parameter::new("greed", 0.0, 1.0), Parameter::new("y", -1.0, 1.0)]).unwrap()
}

/// The chance of a disaster, and the score without one. The best mean is 102.4.
fn odds(greed: f64, y: f64) -> (f64, f64) {
    (0.4 * greed * greed, 100.0 + 20.0 * greed - 5.0 * (y - 0.3) * (y - 0.3))
}

/// `luck_of` holds the weights that sway the luck: none, if candidates share it.
fn risky(w: &[f64], luck_of: &[f64], seed: u64) -> f64 {
    let seed = luck_of.iter().fold(seed, |seed, w| seed.rotate_left(7).wrapping_add(w.to_bits()));
    let (chance, score) = odds(w[0], w[1]);
    let is_disaster = Xoshiro256PlusPlus::seed_from_u64(!seed).random_bool(chance);
    if is_disaster { 0.0 } else { score + noise(&[], seed) }
}

#[test]
fn rare_disasters_count_by_their_size() {
    for (method, shares_luck) in
        METHODS.into_iter().flat_map(|method| [(method, false), (method, true)])
    {
        let game =
            objective(greed_and_y(), |w, seed| risky(w, if shares_luck { &[] } else { w }, seed));
        let true_mean = |seed| {
            let tuned = Tuner::new().method(method).episodes(20_000).seed(seed).run(&game).unwrap();
            let (chance, score) = odds(tuned.weights.get("greed"), tuned.weights.get("y"));
            assert!(tuned.episodes <= 20_000);
            (1.0 - chance) * score
        };
        let mut means: Vec<f64> = (1..=15).map(true_mean).collect();
        means.sort_by(f64::total_cmp);
        let least = if method == Method::default() { 102.1 } else { 101.4 };
        assert!(means[7] > least, "{method}, {shares_luck}: {means:?}");
    }
}

#[test]
fn following_the_mean_ignores_the_unit_too() {
    for method in METHODS {
        let tune = |unit: f64, offset: f64| {
            let game = objective(greed_and_y(), |w, seed| offset + unit * risky(w, w, seed));
            let tuned = Tuner::new().method(method).episodes(6000).run(&game).unwrap();
            tuned.weights.get("greed")
        };
        assert!(tune(1.0, 0.0) < 0.5);
        assert_eq!(tune(1.0, 0.0), tune(1e-3, -7.0));
    }
}

#[test]
fn one_lucky_game_is_forgotten() {
    for method in METHODS {
        let played = AtomicU64::new(0);
        let hill = objective(cube(2), |w, seed| match played.fetch_add(1, Ordering::Relaxed) {
            700 => 1e12,
            _ => noise(w, seed) - loss(w[0], w[1]),
        });
        let found = Tuner::new().method(method).episodes(4000).run(&hill).unwrap().weights;
        assert!(loss(found.get("x0"), found.get("x1")) < 0.05, "{method}: {found:?}");
    }
}

#[test]
fn bounds_integers_scales_and_frozen_values_are_respected() {
    let space = Space::new([
        Parameter::new("edge", 0.0, 1.0),
        Parameter::new("depth", 1.0, 8.0).integer(),
        Parameter::new("rate", 1e-6, 1.0).scale(Scale::Log),
        Parameter::frozen("pawn", 100.0),
    ]);
    let hill = objective(space.unwrap(), |w, _| {
        assert!((0.0..=1.0).contains(&w[0]) && (1e-6..=1.0).contains(&w[2]) && w[3] == 100.0);
        assert!(w[1].fract() == 0.0 && (1.0..=8.0).contains(&w[1]));
        w[0] - (w[1] - 7.0).abs() - (libm::log10(w[2]) + 4.0).abs()
    });
    for method in METHODS {
        let found = Tuner::new().method(method).episodes(4000).run(&hill).unwrap().weights;
        assert!(found.get("edge") > 0.97 && found.get("depth") == 7.0, "{method}: {found:?}");
        assert!((found.get("rate") / 1e-4 - 1.0).abs() < 0.1, "{method}: {found:?}");
    }
}

#[test]
fn one_parameter_or_hundreds() {
    for (method, parameters) in METHODS.into_iter().flat_map(|method| [(method, 1), (method, 200)])
    {
        let hill = objective(cube(parameters), |w, _| {
            -w.iter().map(|x| (x - 2.0) * (x - 2.0)).sum::<f64>()
        });
        let tuned = Tuner::new().method(method).games(1).generations(200).run(&hill).unwrap();
        let start = -4.0 * parameters as f64;
        assert!(tuned.held_out.mean > start / 4.0, "{method}, {parameters}: {}", tuned.held_out);
    }
}

#[test]
fn a_score_that_is_no_number_is_an_error() {
    let error = Tuner::new().run(&objective(cube(1), |_, _| f64::NAN)).unwrap_err();
    assert!(error.kind() == ErrorKind::Failure && error.to_string().contains("scored NaN"));
}
