//! The optimizers through the library, on objectives whose optimum is known.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use weightsmith::{ErrorKind, Method, Parameter, Scale, Space, Tuner, objective};

const METHODS: [Method; 3] = [Method::Ga, Method::Cma, Method::Ce];

fn cube(parameters: usize) -> Space {
    Space::new((0..parameters).map(|i| Parameter::new(format!("x{i}"), -5.0, 5.0))).unwrap()
}

/// Nearly standard normal, and independent for each candidate.
fn noise(weights: &[f64], seed: u64) -> f64 {
    let seed = weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
    Xoshiro256PlusPlus::seed_from_u64(seed).random_iter::<f64>().take(12).sum::<f64>() - 6.0
}

fn loss(x: f64, y: f64) -> f64 {
    (x - 3.0) * (x - 3.0) + (y + 1.0) * (y + 1.0)
}

#[test]
fn under_noise_the_answer_is_near_the_peak() {
    let hill = objective(cube(2), |w, seed| noise(w, seed) - loss(w[0], w[1]));
    for (method, most) in [(Method::Cma, 0.004), (Method::Ce, 0.008), (Method::Ga, 0.011)] {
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
fn only_ranks_matter() {
    for method in METHODS {
        let tune = |unit: f64, offset: f64| {
            let hill =
                objective(cube(2), |w, seed| offset + unit * (noise(w, seed) - loss(w[0], w[1])));
            let tuned = Tuner::new().method(method).generations(30).run(&hill).unwrap();
            tuned.weights.iter().map(|(_, weight)| weight).collect::<Vec<_>>()
        };
        assert_eq!(tune(1.0, 0.0), tune(1e-6, -7.0));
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
