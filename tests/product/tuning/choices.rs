//! Choices, switches and integers.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use weightsmith::{Method, Parameter, Space, Tuner, objective};

use crate::common::run_in;

const METHODS: [Method; 5] = [Method::Model, Method::Cma, Method::Ce, Method::Ga, Method::Spsa];

/// Noise of unit spread, which differs between candidates.
fn noise(weights: &[f64], seed: u64) -> f64 {
    let seed = weights.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
    Xoshiro256PlusPlus::seed_from_u64(seed).random_range(-1.73..1.73)
}

#[test]
fn a_bad_value_does_not_hide_the_good_one_beyond_it() {
    let integer = Parameter::new("mode", 0.0, 2.0).integer().start(0.0);
    for mode in [integer, Parameter::choice("mode", ["rush", "turtle", "mixed"])] {
        let space = Space::new([mode, Parameter::new("x", -5.0, 5.0)]).unwrap();
        let game = objective(space, |w, seed| {
            [0.0, -2.0, 5.0][w[0] as usize] - (w[1] - 2.0) * (w[1] - 2.0) + noise(w, seed)
        });
        for (method, seed) in METHODS.into_iter().flat_map(|m| (1..=5).map(move |seed| (m, seed))) {
            let tuned = Tuner::new().method(method).episodes(3000).seed(seed).run(&game).unwrap();
            let (mode, x) = (tuned.weights.get("mode"), tuned.weights.get("x"));
            assert!(mode == 2.0 && (x - 2.0).abs() < 0.5, "{method} {seed}: {mode} {x}");
        }
    }
}

#[test]
fn many_switches_are_set_right() {
    let switches = (0..12).map(|i| Parameter::choice(format!("s{i}"), ["off", "on"]));
    let right = |w: &[f64]| w.iter().enumerate().filter(|&(i, &w)| w == (i % 2) as f64).count();
    let game = objective(Space::new(switches).unwrap(), |w, s| right(w) as f64 + noise(w, s));
    let set_right = |seed| {
        let tuned = Tuner::new().episodes(3000).seed(seed).run(&game).unwrap();
        right(&tuned.weights.iter().map(|(_, w)| w).collect::<Vec<_>>())
    };
    let counts = [1, 2, 3, 4, 5, 6, 7, 8].map(set_right);
    assert!(counts.iter().sum::<usize>() >= 8 * 12 - 1, "{counts:?}");
}

#[test]
fn many_integers_do_not_drown_the_other_parameters() {
    let parameter = |i| {
        let real = Parameter::new(format!("x{i}"), -5.0, 5.0);
        if i % 2 == 0 { real } else { real.integer() }
    };
    let game = objective(Space::new((0..20).map(parameter)).unwrap(), |w, _| {
        let cost =
            |(i, w): (u8, &f64)| libm::exp10(6.0 * f64::from(i) / 19.0) * (w - 2.0) * (w - 2.0);
        -(0..).zip(w).map(cost).sum::<f64>()
    });
    let loss = |seed| -Tuner::new().episodes(30_000).seed(seed).run(&game).unwrap().held_out.mean;
    let losses = [1, 2, 3, 4, 5].map(loss);
    assert!(losses.iter().all(|&loss| loss < 1e-4), "{losses:?}");
}

#[cfg(unix)]
#[test]
fn a_program_and_every_file_get_the_values_themselves() {
    use serde_json::{Value, json};

    use super::read;

    let body = r#"s=0; case $line in *'"style":"mixed"'*) s=4;; esac
        case $line in *'"prune":true'*) s=$((s+2));; esac
        case $line in *'"table":64,'*) s=$((s+1));; esac; answer $s"#;
    let folder = super::programs::program(body, "");
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, ""));
    let parameters = "style = { choices = ['rush', 'turtle', 'mixed'], start = 'Turtle' }\n\
        prune = { choices = [false, true] }\ntable = { choices = [256, 64, 1] }\n\
        n = { min = 100, max = 150, integer = true }";
    let config =
        read(home, "bot.toml").replace("[parameters]\n", &format!("[parameters]\n{parameters}\n"));
    std::fs::write(home.join("bot.toml"), &config).unwrap();

    let best = run("tune bot.toml --episodes 600 --out r --json").json();
    let last: Value =
        serde_json::from_str(read(home, "r/log.jsonl").lines().last().unwrap()).unwrap();
    for weights in [&best["weights"], &last["weights"]] {
        assert_eq!(
            json!(["style", "prune", "table"].map(|key| &weights[key])),
            json!(["mixed", true, 64])
        );
        assert!(weights["n"].is_i64());
    }
    assert!(last["spread"]["n"].as_f64().unwrap() > 0.0 && best["run"] == "r");
    for command in ["inspect r", "inspect r --csv", "tune --resume r --episodes 700"] {
        assert!(run(command).ok().contains("mixed"), "{command}");
    }

    let typed = r#"{"weights": {"style": "MIXED", "prune": false, "table": 64}}"#;
    std::fs::write(home.join("typed.json"), typed).unwrap();
    for (weights, score) in [("r", 7.0), ("typed.json", 5.0)] {
        let scored = run(&format!("eval {weights} --config bot.toml --games 2 --json")).json();
        assert_eq!(scored["score"]["mean"], score);
    }
    run("tune bot.toml --from r --out again").ok();
    assert!(read(home, "again/config.toml").contains("start = \"mixed\""));

    for (sound, broken, words) in [
        ("'Turtle'", "'turtel'", "did you mean `turtle`"),
        ("[false, true]", "[true, true]", "given twice"),
        ("[false, true]", "[]", "the number of choices"),
        ("[false, true]", "[[1], 2]", "each choice must be"),
        ("[false, true]", "[1, 2], min = 0", "goes with `start`, `value` and `when` alone"),
    ] {
        std::fs::write(home.join("bot.toml"), config.replace(sound, broken)).unwrap();
        run("tune bot.toml").fails(2, words);
    }
}

#[test]
fn a_disaster_that_hangs_on_a_choice_counts_by_its_size() {
    let space =
        Space::new([Parameter::choice("style", ["safe", "bold"]), Parameter::new("y", -1.0, 1.0)]);
    // Bold wins nine games in ten, and averages 94.5 against 100.
    let game = objective(space.unwrap(), |w, seed| match (w[0] == 1.0, noise(w, !seed) > 1.384) {
        (true, true) => 0.0,
        (is_bold, _) => 100.0 + 5.0 * f64::from(is_bold) - w[1] * w[1] + noise(w, seed),
    });
    let style =
        |seed| Tuner::new().episodes(20_000).seed(seed).run(&game).unwrap().weights.get("style");
    let bold: f64 = (1..=20).map(style).sum();
    assert!(bold <= 4.0, "{bold} of 20");
}

#[test]
fn a_requirement_may_push_a_small_integer_to_its_top() {
    let tune = r#"tune --parameter a=1..4@4 --set 'require=["a >= 3"]' --generations 5 --json"#;
    let folder = tempfile::tempdir().unwrap();
    let best = run_in(folder.path(), &format!("{tune} -- echo '{{a}}'"), "").json();
    assert_eq!(best["weights"]["a"], 4);
}
