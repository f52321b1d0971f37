//! Conditions, requirements and tables, through the library.

use weightsmith::{Method, Parameter, Space, Tuner, objective};

use super::{median, noise};

const METHODS: [Method; 5] = [Method::Model, Method::Cma, Method::Ce, Method::Ga, Method::Spsa];

/// A choice of two, each with a table of its own.
fn two_styles() -> Space {
    let table = |style: &str| Parameter::new(style, -5.0, 5.0).when("style", [style]).table(4);
    let style = Parameter::choice("style", ["easy", "deep"]);
    Space::new([style].into_iter().chain(table("easy")).chain(table("deep"))).unwrap()
}

/// `easy` starts at its best. `deep` starts 25 lower, and ends 3 higher.
fn score_of_styles(w: &[f64]) -> f64 {
    let cost =
        |cells: &[f64], best: f64| cells.iter().map(|x| (x - best) * (x - best)).sum::<f64>();
    let (unused, score) = if w[0] == 0.0 {
        (&w[5..], -cost(&w[1..5], 0.0))
    } else {
        (&w[1..5], 3.0 - cost(&w[5..], 2.5))
    };
    assert_eq!(unused, [0.0; 4]);
    score
}

#[test]
fn a_choice_gets_a_fair_trial_before_its_own_parameters_are_tuned() {
    let game = objective(two_styles(), |w, seed| score_of_styles(w) + noise(w, seed));
    for (method, episodes) in METHODS.into_iter().zip([1000, 4000, 8000, 8000, 8000]) {
        let score = |seed| {
            let tuned = Tuner::new().method(method).episodes(episodes).seed(seed).run(&game);
            score_of_styles(&tuned.unwrap().weights.iter().map(|(_, w)| w).collect::<Vec<_>>())
        };
        let least = if method == Method::default() { 2.7 } else { -0.2 };
        let usual = median((1..=7).map(score));
        assert!(usual > least, "{method}: {usual}");
    }
}

#[test]
fn several_choices_are_judged_at_once() {
    let mut parameters = Vec::new();
    for choice in ["p", "q", "r", "s"] {
        parameters.push(Parameter::choice(choice, ["a", "b", "c"]));
        let child =
            |value| Parameter::new(format!("{choice}{value}"), -5.0, 5.0).when(choice, [value]);
        parameters.extend(["a", "b", "c"].map(child));
    }
    // The later a value, the worse it starts and the better it ends.
    let loss = |w: &[f64]| {
        let of_choice = |w: &[f64]| 2.0 - w[0] + (w[1 + w[0] as usize] - 1.5 * w[0]).abs();
        w.chunks(4).map(of_choice).sum::<f64>()
    };
    let game = objective(Space::new(parameters).unwrap(), |w, seed| noise(w, seed) / 2.0 - loss(w));
    let found = |seed| {
        let tuned = Tuner::new().episodes(1500).seed(seed).run(&game).unwrap();
        loss(&tuned.weights.iter().map(|(_, w)| w).collect::<Vec<_>>())
    };
    let usual = median((1..=7).map(found));
    assert!(usual < 0.9, "{usual}");
}

#[test]
fn every_candidate_meets_the_requirements_and_the_answer_finds_their_edge() {
    let real = |name: &str, start| Parameter::new(name, -5.0, 5.0).start(start);
    let space = Space::new([real("a", 0.0), real("b", 1.0), real("n", 0.0).integer()]).unwrap();
    let space = space.require(["a < b", "a + b <= 4", "n <= b"]).unwrap();
    // Unhindered, the best is at 4, 1 and 5. Within the requirements it is at 2, 2 and 2.
    let loss = |w: &[f64]| (w[0] - 4.0) * (w[0] - 4.0) + (w[1] - 1.0) * (w[1] - 1.0) - w[2] / 2.0;
    for (method, luck) in METHODS.into_iter().flat_map(|method| [(method, 0.0), (method, 0.5)]) {
        let game = objective(space.clone(), |w, seed| {
            assert!(w[0] < w[1] && w[0] + w[1] <= 4.0 && w[2] <= w[1], "{method}: {w:?}");
            luck * noise(w, seed) - loss(w)
        });
        let found = |seed| {
            let tuned = Tuner::new().method(method).episodes(3000).seed(seed).run(&game).unwrap();
            loss(&tuned.weights.iter().map(|(_, w)| w).collect::<Vec<_>>())
        };
        let usual = median((1..=5).map(found));
        // SPSA's wide steps find the edge of `a` and `b`, but may leave `n` at its start.
        let allowed = if method == Method::Spsa { 5.1 } else { 4.7 };
        assert!(usual < allowed, "{method}, {luck}: {usual}");
    }
}

#[test]
fn such_a_run_resumes_exactly_and_saves_its_tables_as_arrays() {
    let space = two_styles().require(["deep[0] <= deep[1] + 1"]).unwrap();
    let game = objective(space, |w, seed| score_of_styles(w) + noise(w, seed));
    let folder = tempfile::tempdir().unwrap();
    let whole = Tuner::new().generations(20).run(&game).unwrap();
    Tuner::new().generations(8).folder(folder.path()).run(&game).unwrap();
    let resumed = Tuner::new().generations(20).resume(folder.path()).run(&game).unwrap();
    assert!(resumed.weights.iter().eq(whole.weights.iter()));
    let best: serde_json::Value =
        serde_json::from_str(&super::read(folder.path(), "best.json")).unwrap();
    assert_eq!(best["weights"]["deep"][2], whole.weights.get("deep[2]"));
}
