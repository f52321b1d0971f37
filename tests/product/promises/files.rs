//! Files as each release wrote them.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::{run, run_in};

fn copy(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            fs::create_dir(&to).unwrap();
            copy(&entry.path(), &to);
        } else {
            fs::copy(entry.path(), to).unwrap();
        }
    }
}

fn released(version: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(version),
        folder.path(),
    );
    folder
}

#[cfg(unix)]
fn assert_saves_unchanged(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    weightsmith::Weights::load(path).unwrap().save(path).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

/// The run has so many `generations`, and keeps their log when it is extended to four.
#[cfg(unix)]
fn assert_extends(home: &Path, name: &str, generations: usize) {
    let run = |arguments: String| run_in(home, &arguments, "");
    let log = || run(format!("inspect {name} --json")).json()["log"].as_array().unwrap().clone();
    let before = log();
    run(format!("tune --resume {name} --generations 4")).ok();
    assert!(
        before.len() == generations && log().starts_with(&before) && log().len() == 4,
        "{name}"
    );
}

#[test]
fn weights_a_config_a_plan_and_a_match_open_whole() {
    let folder = released("format-1");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    for path in ["weights.json", "edited.json"].map(|name| folder.path().join(name)) {
        let text = fs::read_to_string(&path).unwrap();
        weightsmith::Weights::load(&path).unwrap().save(&path).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap().replace('\r', ""), text.replace('\r', ""));
    }
    run("eval edited.json --games 2").ok();
    assert_eq!(run("eval weights.json --games 2 --json").json()["rules"]["rows"], 6);

    assert!(run("tune config.toml --generations 3").ok().contains("Held-out score"));
    assert_eq!(run("tetris check plan.json").ok(), "Valid: 4 moves score 600 points.\n");
    let record: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path().join("match.json")).unwrap()).unwrap();
    assert_eq!(run("match --replay match.json --json").json(), record);
    assert!(run("match --replay match.json --game 2").ok().contains("Game 2"));
}

#[test]
fn an_unfinished_run_of_each_optimizer_resumes() {
    let folder = released("format-1");
    for name in ["ga", "cma", "ce"] {
        let run = |command: &str| run_in(folder.path(), &format!("{command} {name}"), "");
        let before = run("inspect --json").json();
        run("tune --resume").ok();
        let after = run("inspect --json").json();
        assert_eq!(
            (before["status"].as_str(), after["status"].as_str()),
            (Some("stopped"), Some("finished"))
        );
        let [before, after] = [&before, &after].map(|view| view["log"].as_array().unwrap());
        assert!(!before.is_empty() && after.starts_with(before) && after.len() == 30);
    }
}

#[test]
#[cfg(unix)]
fn runs_with_formulas_rivals_and_choices_open_whole_and_extend() {
    let folder = released("format-1");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    assert!(run("inspect study").ok().contains("means over seeds"));
    for name in ["formulas", "spsa", "study/cma-1"] {
        assert_saves_unchanged(&folder.path().join(name).join("best.json"));
        run(&format!("eval {name} --games 2")).ok();
        assert_extends(folder.path(), name, 2);
    }
    assert!(run("tune formulas.toml").ok().contains("tall_holes"));
}

#[test]
#[cfg(unix)]
fn a_stopped_run_of_the_second_release_resumes_with_its_log_whole() {
    let folder = released("checkpoint-2");
    for (name, generations) in [("risk", 60), ("spsa", 8), ("stages", 8), ("instances", 8)] {
        let run = |command: &str| run_in(folder.path(), &format!("{command} {name}"), "");
        let before = run("inspect --json").json();
        run("tune --resume").ok();
        let after = run("inspect --json").json();
        assert!(before["status"] == "stopped" && after["status"] == "finished", "{name}");
        let [before, after] = [&before, &after].map(|view| view["log"].as_array().unwrap());
        assert!(after.starts_with(before) && after.len() == generations, "{name}");
    }
    let x = run_in(folder.path(), "inspect instances --json", "").json()["weights"]["x"].take();
    assert!((x.as_f64().unwrap() - 2.0).abs() < 0.5, "{x}");
}

#[test]
#[cfg(unix)]
fn a_run_or_a_fit_of_the_third_release_opens_whole() {
    let folder = released("checkpoint-3");
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    for name in ["model", "stages", "duel", "fit"] {
        assert_saves_unchanged(&folder.path().join(name).join("best.json"));
        assert_eq!(run(&format!("inspect {name} --json")).json()["status"], "finished");
    }
    for name in ["model", "stages", "duel"] {
        assert_extends(folder.path(), name, 3);
    }
}

#[test]
fn a_seed_keeps_its_pieces() {
    let pieces = |flags: &str| {
        run(&format!("tetris generate --pieces 14 --seed 7 {flags}"), "").json()["pieces"].take()
    };
    assert_eq!([pieces(""), pieces("--randomizer bag")], ["jizszzltltjtoi", "jistolzjlsiotz"]);
}
