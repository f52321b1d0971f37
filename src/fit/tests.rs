//! Fits against known weights, and against the conditions that define a minimum.

use std::fmt::Write;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::seed::{self, Draws, Stream};

const TRUTH: [f64; 4] = [1.0, -0.5, 0.25, 0.0];

fn read(text: &str, loss: Loss, features: usize) -> Rows {
    let names = (0..features).map(|at| format!("f{at}")).collect();
    let mut reader = Reader::new(loss, Columns::default(), Vocabulary::closed(names));
    reader.read("rows", text.as_bytes()).unwrap();
    reader.finish().unwrap()
}

fn line(label: f64, group: usize, row: &[f64]) -> String {
    let mut line = format!("{label} qid:{group}");
    for (at, value) in row.iter().enumerate() {
        write!(line, " f{at}:{value}").unwrap();
    }
    line + "\n"
}

fn small_numbers(count: usize, stream: &mut Stream) -> Vec<f64> {
    (0..count).map(|_| stream.below(7) as f64 - 3.0).collect()
}

/// Each case's labels and rows, as `truth` gives them. A choice has four moves.
fn cases(loss: Loss, truth: &[f64], count: usize, seed: u64) -> Vec<Vec<(f64, Vec<f64>)>> {
    let mut stream = seed::stream(seed);
    let mut case = || {
        let moves = if loss == Loss::Choice { 4 } else { 1 };
        let rows: Vec<_> = (0..moves).map(|_| small_numbers(truth.len(), &mut stream)).collect();
        let (chances, mut luck) = (predictions(loss, &rows, truth), stream.random::<f64>());
        let label = |chance: f64| match loss {
            Loss::Value => chance + luck - 0.5,
            Loss::Result | Loss::Choice => {
                luck -= chance;
                f64::from((-chance..0.0).contains(&luck))
            }
        };
        chances.into_iter().map(label).zip(rows).collect()
    };
    (0..count).map(|_| case()).collect()
}

fn predictions(loss: Loss, rows: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let sums = rows.iter().map(|row| crate::matrix::dot(row, weights));
    let total: f64 = sums.clone().map(libm::exp).sum();
    let predict = |sum: f64| match loss {
        Loss::Result => 1.0 / (1.0 + libm::exp(-sum)),
        Loss::Value => sum,
        Loss::Choice => libm::exp(sum) / total,
    };
    sums.map(predict).collect()
}

fn rows_of(loss: Loss, cases: &[Vec<(f64, Vec<f64>)>]) -> Rows {
    let lines = cases
        .iter()
        .enumerate()
        .flat_map(|(group, case)| case.iter().map(move |(label, row)| line(*label, group, row)));
    read(&lines.collect::<String>(), loss, cases[0][0].1.len())
}

fn fit_with(rows: &Rows, terms: &[Term], pull: Option<f64>) -> Fitted {
    fit(rows, &Task { terms, pull, scale: None, repair: &|weights| weights })
}

fn from_zero(rows: &Rows) -> Fitted {
    fit_with(rows, &vec![Term::unbounded(0.0); rows.names.len()], None)
}

#[track_caller]
fn assert_near(found: &[f64], wanted: &[f64], margin: f64) {
    let is_near = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= margin);
    assert!(is_near, "{found:?} is not {wanted:?}");
}

#[test]
fn each_loss_recovers_known_weights_and_is_calibrated() {
    for loss in [Loss::Result, Loss::Value, Loss::Choice] {
        let fitted = from_zero(&rows_of(loss, &cases(loss, &TRUTH, 20_000, 1)));
        assert_near(&fitted.weights, &TRUTH, 0.04);
        assert!(fitted.has_converged && fitted.collinear.is_empty());
        let held_out = fitted.held_out.unwrap();
        assert!(held_out.change.is_clearly(-1.0) && held_out.fitted.calibration.len() == 10);
        for [predicted, observed] in held_out.fitted.calibration {
            assert_near(&[predicted], &[observed], 0.07);
        }
    }
}

#[test]
fn threads_make_no_difference() {
    let cases = cases(Loss::Result, &[0.1; 40], 30_000, 2);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| from_zero(&rows_of(Loss::Result, &cases)))
    });
    assert_eq!((one.weights, one.held_out), (three.weights, three.held_out));
}

#[test]
fn the_scale_is_the_starts_or_that_of_its_frozen_weights() {
    let rows = rows_of(Loss::Result, &cases(Loss::Result, &TRUTH, 20_000, 3));
    let mut terms = [50.0, -80.0, 0.0, 60.0].map(Term::unbounded);
    let fitted = fit_with(&rows, &terms, None);
    let length = |weights: &[f64]| crate::matrix::dot(weights, weights).sqrt();
    let points = length(&terms.map(|term| term.start)) / length(&TRUTH);
    assert_near(&fitted.weights, &TRUTH.map(|weight| weight * points), 4.0);

    (terms[0].min, terms[0].max) = (50.0, 50.0);
    let fitted = fit_with(&rows, &terms, None);
    assert_eq!((fitted.weights[0], fitted.scale.set_by), (50.0, Basis::Frozen));
    assert_near(&fitted.weights, &TRUTH.map(|weight| weight * 50.0), 2.0);
}

#[test]
fn whole_numbers_with_no_start_get_room_and_a_reversed_start_is_noticed() {
    let rows = rows_of(Loss::Result, &cases(Loss::Result, &TRUTH, 20_000, 4));
    let whole = Term { start: 0.0, min: -200.0, max: 200.0, is_integer: true };
    let fitted = fit_with(&rows, &[whole; 4], None);
    assert_near(&fitted.weights, &TRUTH.map(|weight| weight * 100.0), 4.0);
    assert!(fitted.weights.iter().all(|weight| weight.fract() == 0.0) && !fitted.is_start_reversed);

    let reversed = fit_with(&rows, &TRUTH.map(|weight| Term::unbounded(-weight)), None);
    assert!(reversed.is_start_reversed);
    assert_near(&reversed.weights, &TRUTH, 0.05);
}

#[test]
fn few_rows_keep_a_good_start_and_leave_a_bad_one() {
    let truth: Vec<f64> =
        small_numbers(30, &mut seed::stream(5)).iter().map(|x| x / 10.0).collect();
    let rows = rows_of(Loss::Value, &cases(Loss::Value, &truth, 100, 5));
    let good: Vec<Term> = truth.iter().copied().map(Term::unbounded).collect();
    let (kept, left) = (fit_with(&rows, &good, None), from_zero(&rows));
    assert!(kept.pull > 30.0 * left.pull, "{} and {}", kept.pull, left.pull);
    assert_near(&kept.weights, &truth, 0.02);
}

#[test]
fn collinear_features_are_named_and_keep_the_starts_difference() {
    let mut cases = cases(Loss::Value, &TRUTH, 2000, 6);
    for (_, row) in cases.iter_mut().flatten() {
        row.extend([row[0], row[1] - 2.0 * row[3], 0.0]);
    }
    let mut terms = [Term::unbounded(0.0); 7];
    (terms[4].start, terms[6].start) = (0.4, 9.0);
    let fitted = fit_with(&rows_of(Loss::Value, &cases), &terms, None);
    assert_eq!(fitted.collinear, [vec![0, 4], vec![1, 3, 5]]);
    assert_near(&[fitted.weights[0], fitted.weights[4]], &[0.3, 0.7], 0.02);
    assert_eq!((fitted.counts[6], fitted.weights[6]), (0, 9.0));
}

#[test]
fn more_weights_than_two_bytes_count_are_fitted() {
    const COUNT: usize = 70_000;
    let truth = |at: usize| (at % 5) as f64;
    let row = |at: usize| {
        let [a, b] = [at % COUNT, seed::mix(at as u64) as usize % COUNT];
        format!("{} f{a}:2 f{b}:1\n", 2.0 * truth(a) + truth(b))
    };
    let rows = read(&(0..2 * COUNT).map(row).collect::<String>(), Loss::Value, COUNT);
    let fitted = fit_with(&rows, &vec![Term::unbounded(0.0); COUNT], Some(1e-6));
    assert!(fitted.has_converged);
    assert_near(&fitted.weights, &(0..COUNT).map(truth).collect::<Vec<_>>(), 1e-3);
}

#[test]
fn rows_that_one_weight_separates_end_with_finite_weights() {
    let rows = read(&"1 f0:1 f1:1\n0 f0:-1 f1:1\n".repeat(20), Loss::Result, 2);
    for pull in [None, Some(0.0)] {
        let fitted = fit_with(&rows, &[Term::unbounded(0.0); 2], pull);
        assert!(
            fitted.has_converged && (5.0..100.0).contains(&fitted.weights[0]),
            "{:?}",
            fitted.weights
        );
    }
}

proptest! {
    #![proptest_config(seed::property_tests(150))]

    /// No weight can move downhill: its slope is 0, or a bound is in the way.
    #[test]
    fn a_fit_is_a_minimum_within_its_bounds(
        loss in prop::sample::select(vec![Loss::Result, Loss::Value, Loss::Choice]),
        truth in prop::collection::vec(-1.0..1.0, 1..8),
        reach in 0.05..1.0_f64,
        size in prop::sample::select(vec![1.0, 1024.0]),
        seed: u64,
    ) {
        let mut cases = cases(loss, &truth, 300, seed);
        for (_, row) in cases.iter_mut().flatten() {
            let shared = 3.0 * row[0];
            row.iter_mut().for_each(|value| *value += shared);
            row[0] *= size;
        }
        let terms = vec![Term { min: -reach, max: reach, ..Term::unbounded(0.0) }; truth.len()];
        let fitted = fit_with(&rows_of(loss, &cases), &terms, Some(0.0));
        prop_assert!(fitted.has_converged);
        for (at, &weight) in fitted.weights.iter().enumerate() {
            let mut slope = 0.0;
            for case in &cases {
                let rows: Vec<_> = case.iter().map(|(_, row)| row.clone()).collect();
                for (predicted, (label, row)) in predictions(loss, &rows, &fitted.weights).iter().zip(case) {
                    slope += (predicted - label) * row[at] / if at == 0 { size } else { 1.0 };
                }
            }
            let is_held = weight == -reach * slope.signum();
            prop_assert!(weight.abs() <= reach && (is_held || slope.abs() < 0.02), "{weight} {slope}");
        }
    }
}
