//! Studies of several seeds, and finding out which parameters matter.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use weightsmith::{Method, Parameter, Space, Tuner, objective};

use super::{read, result};
use crate::common::run_in;

const SEVEN_ROWS: &str = "game = 'tetris'\nfeatures = ['landing_height', 'eroded_cells', \
    'row_transitions', 'column_transitions', 'holes', 'wells']\n\
    [tetris]\nrules = 'research'\nrows = 7\nplayer = 'greedy'";

fn with_config() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.toml"), SEVEN_ROWS).unwrap();
    folder
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_study_is_the_runs_that_would_be_made_one_by_one_and_says_which_differ() {
    let folder = with_config();
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, ""));
    let tune = "tune t.toml --set rows=5 --episodes 600";
    let report = run(&format!("{tune} --seed 1..3,3,7 --optimizer ga,cma --elites 2 --out s")).ok();
    assert!(report.contains("averaged over seeds") && report.contains("of 4"), "{report}");
    run(&format!("{tune} --seed 7 --optimizer cma --out alone")).ok();
    assert_eq!(result(home, "s/cma-7"), result(home, "alone"));
    run(&format!("{tune} --seed 7..8 --optimizer ga --out s")).fails(2, "already holds a run");
    assert!(!home.join("s/ga-8").exists());

    // One generation of four cannot keep up, and a copy of a run is no new seed.
    let weak = "--generations 1 --population 4 --seed 11..14 --optimizer cma --out weak";
    run(&format!("tune t.toml --set rows=5 {weak}")).ok();
    let report =
        run("inspect weak s/cma-1 s/cma-2 s/cma-3 s/cma-7 alone --svg f --html f.html").ok();
    assert!(report.contains("is better than generations=1, by"), "{report}");
    assert!(!report.contains("of 5") && read(home, "f-mean.svg").contains("class=\"band"));

    let csv = run("inspect s --csv").ok();
    assert!(csv.lines().next().unwrap().ends_with(",optimizer,seed") && csv.ends_with(",ga,7\n"));
    let extended = lines(&run("tune --resume s --episodes 800 --json").ok());
    assert_eq!(extended.len(), 8);
    assert!(extended.iter().all(|best| best["made_by"]["episodes"].as_u64() > Some(600)));
    for (seeds, words) in [("5..1", "lower seed first"), ("1..9999", "1000"), ("x", "a seed")] {
        run(&format!("tune --seed {seeds}")).fails(2, words);
    }
}

#[test]
fn lists_run_every_combination_and_reports_name_what_differs() {
    let folder = with_config();
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, ""));
    let tune = "tune t.toml --set rows=5 --generations 12 --population 8 --set held_out=10";
    let lists = "--mutation 0.02,0.2 --set selection=tournament,roulette --seed 1..2";
    let report = run(&format!("{tune} {lists} --out runs/s")).ok();
    assert!(
        report.contains("Best fitness, averaged")
            && report.contains("\nmutation=0.2 selection=roulette "),
        "{report}"
    );
    run(&format!("{tune} --mutation 0.2 --set selection=roulette --seed 2 --out alone")).ok();
    assert_eq!(result(home, "runs/s/ga-mutation-0.2-selection-roulette-2"), result(home, "alone"));

    let kinds = "--set crossover_kind=uniform,one_point,two_point --set selection=rank";
    run(&format!("{tune} {kinds} --out runs/kinds")).ok();
    std::fs::write(home.join("runs/notes.txt"), "").unwrap();
    let csv = run("inspect runs/s --csv").ok();
    assert!(
        csv.contains(",optimizer,seed,mutation,selection\n")
            && csv.ends_with(",ga,2,0.2,tournament\n"),
        "{csv}"
    );
    assert_eq!(lines(&run("inspect runs --json").ok()).len(), 11);
    run("inspect runs/kinds runs/notes.txt --latex").fails(0, "runs/notes.txt is no run");
    run("inspect runs/notes.txt").fails(2, "is not a run folder");
    assert!(
        run("inspect runs/s --markdown")
            .ok()
            .contains("\n| mutation=0.02 selection=roulette | 2 | ")
    );
    run("tune --mutation 0,25").fails(2, "write a chance with a point");
    run("tune --set selection=rank,best").fails(2, "best");
}

#[test]
fn the_default_run_scores_each_task_has_a_curve_and_keeps_its_answer_when_extended() {
    let folder = with_config();
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, "").ok());
    let printed = run("tune --generations 10 --population 10 --set held_out=10 --out r");
    assert!(
        printed.contains("\nOn rubble: ") && printed.contains("was long lists + 3 × rubble"),
        "{printed}"
    );
    assert!(printed.contains("% of moves that it decides"));
    let log = lines(&read(home, "r/log.jsonl"));
    assert!(log.iter().all(|record| record["held_out"].is_object()
        && record["tasks"][1]["mean"].as_f64() < Some(3000.0)));
    assert!(run("inspect r").contains("The estimate on held-out games of rubble (points)"));

    let answer = read(home, "r/best.json");
    run("tune --resume r --generations 11");
    assert!(
        read(home, "r/best-at-generation-10.json") == answer && read(home, "r/best.json") != answer
    );
    run("tune t.toml --episodes 2000 --out few");
    assert!(read(home, "few/log.jsonl").matches("held_out").count() >= 9);
    assert!(run("inspect r few").contains("r and few are scored under different rules"));
}

#[test]
#[cfg(unix)]
fn a_run_that_broke_off_says_why_until_it_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command, "");
    run("tune --parameter x=0.0..1.0 --episodes 100 --out r -- sh -c 'cat score # {x}'")
        .fails(3, "score");
    let report = run("inspect r").ok();
    assert!(report.contains("since it broke off: ") && report.contains("cat"), "{report}");
    std::fs::write(folder.path().join("score"), "1").unwrap();
    run("tune --resume r --stop-after 1").ok();
    assert!(run("inspect r --json").json()["problem"].is_null());
}

#[test]
#[cfg(unix)]
fn with_instances_the_chart_is_relative_to_the_start() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    for size in 1..=12 {
        std::fs::write(folder.path().join(format!("in/{size}")), format!("1e{size}\n")).unwrap();
    }
    let program = "awk '{ print $1 * (1 + {x}) }' {instance}";
    let tune = format!(
        "tune --parameter x=0.0..1.0@0 --instances in --generations 12 --population 6 --out r -- {program}"
    );
    run_in(folder.path(), &tune, "").ok();
    let log = lines(&read(folder.path(), "r/log.jsonl"));
    let (x, gain) = (
        log[9]["weights"]["x"].as_f64().unwrap(),
        log[9]["relative_gain"]["mean"].as_f64().unwrap(),
    );
    assert!(x > 0.0 && (gain - x / (1.0 + x)).abs() < 1e-4, "{x} {gain}");
    assert!(run_in(folder.path(), "inspect r", "").ok().contains("% above the start's score"));
}

#[test]
fn the_default_is_level_with_cross_entropy_on_seven_rows() {
    let folder = with_config();
    let run = |command: &str| run_in(folder.path(), command, "").ok();
    run("tune t.toml --episodes 4000 --seed 1..6 --out s");
    let runs: String = (1..=6).map(|seed| format!(" s/model-{seed}")).collect();
    let scores = lines(&run(&format!("eval{runs} --games 600 --json")));
    let total: f64 = scores.iter().map(|task| task["score"]["mean"].as_f64().unwrap()).sum();
    assert!(total / 6.0 > 190.0, "{}", total / 6.0);
}

#[test]
fn idle_parameters_are_told_from_those_that_matter_and_the_intervals_hold_the_truth() {
    let real = |name: &str| Parameter::new(name, -5.0, 5.0);
    let choice = |name: &str| Parameter::choice(name, ["a", "b", "c"]);
    let edge = Parameter::new("edge", 0.0, 1.0);
    let space = [real("steep"), real("idle"), edge, choice("style"), choice("colour")];
    let mean = |w: &[f64]| 3.0 * w[2] - (w[0] - 2.0) * (w[0] - 2.0) + f64::from(w[3] == 1.0);
    let game = objective(Space::new(space).unwrap(), |w, seed| {
        let seed = w.iter().fold(seed, |seed, w| seed.rotate_left(9).wrapping_add(w.to_bits()));
        mean(w) + Xoshiro256PlusPlus::seed_from_u64(seed).random_range(-1.73..1.73)
    });
    let folder = tempfile::tempdir().unwrap();
    let methods = [Method::Cma, Method::Ce, Method::Ga, Method::Spsa];
    for seed in 0..80 {
        let tuner = Tuner::new().method(methods[seed % 4]).episodes(3000).seed(seed as u64);
        tuner.folder(folder.path().join(format!("r{seed}"))).run(&game).unwrap();
    }
    let (mut found, mut false_alarms, mut held) = (0, 0, 0);
    for run in lines(&run_in(folder.path(), "inspect . --json", "").ok()) {
        let names = ["steep", "idle", "edge", "style", "colour"];
        let index = |value: &Value| value.as_str().map(|word| f64::from(word.as_bytes()[0] - b'a'));
        let number = |value: &Value| value.as_f64().or(index(value)).unwrap();
        let tuned = names.map(|name| number(&run["weights"][name]));
        for effect in run["effects"].as_array().unwrap() {
            let (at, mut moved) = (names.iter().position(|n| effect["parameter"] == *n), tuned);
            moved[at.unwrap()] = number(&effect["instead"]);
            let truth = mean(&moved) - mean(&tuned);
            *if truth == 0.0 { &mut false_alarms } else { &mut found } +=
                u32::from(effect["mattered"] == true);
            let [low, high] = [0, 1].map(|end| number(&effect["change"]["ci95"][end]));
            held += u32::from((low..=high).contains(&truth));
        }
    }
    assert!(found >= 210 && false_alarms <= 8 && held >= 350, "{found} {false_alarms} {held}");
    let report = run_in(folder.path(), "inspect r0 --svg f", "").ok();
    assert!(report.contains("mattered\n") && report.contains("the games could not tell"));
    assert!(read(folder.path(), "f-effects.svg").contains("steep"));
}

#[test]
fn a_sweep_plays_each_value_on_the_same_games() {
    let folder = with_config();
    let run = |flags: &str| {
        run_in(folder.path(), &format!("eval dellacherie --config t.toml --games 40 {flags}"), "")
    };
    let scored = run("--sweep holes=-8:8:4 --json --svg f").json();
    let points = scored["sweep"]["points"].as_array().unwrap();
    assert_eq!(points.len(), 5);
    // Its own weight is −4.
    assert!(points[1]["score"] == scored["score"] && points[1]["difference"]["ci95"][1] == 0.0);
    assert!(points[4]["difference"]["ci95"][1].as_f64().unwrap() < 0.0);
    assert!(read(folder.path(), "f-sweep.svg").contains("Sweep of holes"));
    run("--sweep hoels=0:1").fails(2, "did you mean `holes`");
}

#[test]
fn a_sweep_of_a_whole_range_follows_its_scale() {
    let folder = with_config();
    let flags = "--set 'parameters.eroded_cells={ min = 0.01, max = 1e8, scale = \"log\" }'";
    let eval =
        format!("eval dellacherie --config t.toml --games 2 --sweep eroded_cells --json {flags}");
    let scored = run_in(folder.path(), &eval, "").json();
    let points = scored["sweep"]["points"].as_array().unwrap();
    assert_eq!(points.len(), 11);
    for (point, power) in points.iter().zip(-2..) {
        assert!((libm::log10(point["value"].as_f64().unwrap()) - f64::from(power)).abs() < 1e-9);
    }
}

#[test]
fn eval_says_when_its_rows_cannot_be_compared() {
    let folder = with_config();
    let run = |flags: &str| {
        run_in(folder.path(), &format!("eval tetris bcts --games 2 --cap 9 {flags}"), "")
    };
    run("").fails(0, "tetris and bcts played under different settings");
    assert!(!run("--config t.toml").err.contains("different settings"));
}

#[test]
fn a_figure_that_is_the_score_has_its_interval() {
    let folder = with_config();
    let scored =
        run_in(folder.path(), "eval dellacherie --config t.toml --games 40 --json", "").json();
    assert_eq!(scored["lines"], scored["score"]);
}

#[test]
fn a_run_with_no_weights_yet_says_how_to_get_some() {
    let folder = with_config();
    run_in(folder.path(), "tune t.toml --generations 1 --out r", "").ok();
    std::fs::remove_file(folder.path().join("r/best.json")).unwrap();
    run_in(folder.path(), "export r --as c", "")
        .fails(2, "no weights yet; go on with: weightsmith tune --resume r");
    // Built-in weights are not hidden by a folder of their name.
    std::fs::rename(folder.path().join("r"), folder.path().join("lee")).unwrap();
    run_in(folder.path(), "export lee --as c", "").ok();
}

#[test]
fn a_runs_start_is_its_own() {
    let folder = with_config();
    let run = |command: &str| run_in(folder.path(), command, "");
    run("tune t.toml --from dellacherie --generations 1 --out r").ok();
    let scores = |baseline: &str| {
        let rows = run(&format!("eval r --baseline {baseline} --games 5")).ok();
        rows.lines().nth(1).unwrap().split_whitespace().collect::<String>()
    };
    assert_eq!(scores("start"), scores("dellacherie"));
}

#[test]
fn a_study_gives_its_configs_warnings() {
    let folder = with_config();
    let flags = r#"--set 'opponent=["mirror","si2"]' --set depth=1 --set held_out=2"#;
    let tune = format!("tune connect4 --optimizer ga --generations 1 --seed 1,2 {flags}");
    run_in(folder.path(), &tune, "").fails(0, "`opponent` is champions");
}

#[test]
fn runs_of_a_game_for_two_meet_one_opponent_wherever_they_began() {
    let folder = with_config();
    let run = |command: &str| run_in(folder.path(), command, "");
    run("tune connect4 --from connect4 --set depth=2 --set held_out=2 --generations 1 --out r")
        .ok();
    std::fs::copy(folder.path().join("r/best.json"), folder.path().join("w.json")).unwrap();
    let scored = lines(&run("eval r w.json --games 20 --json").ok());
    assert_eq!(scored[0]["score"], scored[1]["score"]);
}
