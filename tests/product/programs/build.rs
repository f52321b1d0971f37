//! Programs whose parameters are fixed when they are built.

use std::collections::HashSet;

use super::Project;
use crate::common::{BINARY, run_in};

/// Writes a script that prints its constant, plus its argument if it has one.
const COMPILER: &str = r#"echo "$1" >> built; echo "$2" >> binaries
    [ "$1" = 13 ] && { echo "solver.c:7: error: unlucky"; exit 1; }
    sleep "${SLOW:-0}"; printf '#!/bin/sh\necho $((%s + ${1:-0}))\n' "$1" > "$2"; chmod +x "$2""#;

fn project(run_keys: &str, objective_keys: &str) -> Project {
    let config = format!(
        "{run_keys}\n[objective]\nbuild = 'sh cc.sh {{x}} {{binary}}'\n{objective_keys}\n\
         [parameters]\nx = {{ min = 20, max = 60, integer = true }}"
    );
    Project::with(&[("c.toml", &config), ("cc.sh", COMPILER)])
}

fn assert_nothing_is_left(project: &Project) {
    let is_left = |path: &str| std::path::Path::new(path).parent().unwrap().exists();
    assert!(!project.read("binaries").lines().any(is_left));
}

#[test]
fn each_distinct_candidate_is_built_once_and_nothing_is_left() {
    let project = project("episodes = 300", "run = '{binary} {bonus}'");
    project.write("c.toml", &(project.read("c.toml") + "\nbonus = { choices = [0, 5] }"));
    let best = project.run("tune c.toml --out r --json").json();
    assert_eq!(best["held_out"]["mean"], 65.0, "{best}");
    let built = project.read("built");
    assert_eq!(built.lines().count(), built.lines().collect::<HashSet<_>>().len());
    assert_eq!(project.run("eval r --games 3 --json").json()["score"]["mean"], 65.0);
    project.run("tune --resume r --episodes 400").ok();
    assert_nothing_is_left(&project);
}

#[test]
fn a_slow_build_gets_more_games_and_its_command_repeats_the_run() {
    let keys = "run = ['sh', '-c', '{binary} $(({seed} % 3))']\nenv = { SLOW = 0.3 }";
    let project = project("episodes = 240", keys);
    project.write("c.toml", &project.read("c.toml").replace("max = 60", "max = 22"));
    let ran = project.run("tune c.toml --out r --json");
    assert!(ran.err.contains("each candidate plays 4 games"), "{ran:?}");
    assert_eq!(ran.json()["made_by"]["command"], "weightsmith tune c.toml --games 4");
    project.run("tune c.toml --games 4 --out again").ok();
    assert_eq!(project.read("r/log.jsonl"), project.read("again/log.jsonl"));
}

#[test]
fn a_failed_build_shows_its_last_lines_or_ranks_last() {
    let project = project("episodes = 100", "run = '{binary}'\ngoal = 'minimize'");
    let tune = "tune c.toml --set parameters.x.min=13 --set parameters.x.max=16";
    let ran = project.run(tune);
    ran.fails(3, "the build ended with exit status: 1");
    ran.fails(3, "error: unlucky");
    assert_eq!(
        project.run(&format!("{tune} --set on_failure=worst --json")).json()["weights"]["x"],
        14
    );
    assert_nothing_is_left(&project);

    project
        .run("tune c.toml --set 'build=true {x} {binary}'")
        .fails(3, "wrote nothing to {binary}");
    assert!(!project.path("runs/c-3").exists(), "a start that cannot be built makes no run");
    project.run("tune c.toml --set run=./solver").fails(2, "`run` or `player` must use that");
}

#[test]
fn an_interrupted_build_leaves_nothing_either() {
    let project = project("", "run = '{binary}'\nenv = { SLOW = 600 }");
    let mut tuner = std::process::Command::new(BINARY);
    tuner
        .args(["tune", "c.toml"])
        .current_dir(project.path(""))
        .stderr(std::process::Stdio::null());
    let mut tuner = tuner.spawn().unwrap();
    crate::tuning::wait_until(|| {
        project.path("binaries").metadata().is_ok_and(|file| file.len() > 0)
    });
    project.shell(&format!("kill -INT {}", tuner.id()));
    assert_eq!(tuner.wait().unwrap().code(), Some(130));
    assert_nothing_is_left(&project);
}

#[test]
fn a_referees_player_is_built_from_a_template() {
    let config = "episodes = 120\ngames = 1\n[objective]\nrun = ['sh', '-c', '{player1}; {player2}']\n\
                  template = 'x.in'\nbuild = ['sh', '-c', 'sh cc.sh $(cat {file}) {binary}']\n\
                  player = '{binary}'\n[parameters]\nx = { min = 20, max = 40, integer = true }";
    let project = Project::with(&[("c.toml", config), ("cc.sh", COMPILER), ("x.in", "{x}")]);
    project.run("tune c.toml --out r").ok();
    assert!(project.read("built").lines().count() <= 21);
    assert_eq!(project.run("match c.toml r start --games 6 --json").json()["wins"], 6);
    assert_nothing_is_left(&project);
}

#[test]
fn without_a_build_a_parameter_may_be_called_binary() {
    let tune = "tune --parameter binary=1..3 --episodes 40 --json -- echo {binary}";
    assert_eq!(Project::with(&[]).run(tune).json()["weights"]["binary"], 3);
}

#[test]
#[ignore = "needs a C compiler"]
fn the_manuals_solver_is_tuned_as_it_is() {
    let config = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/annealing/solver.toml");
    let tune = format!("tune '{config}' --episodes 400 --set held_out=20 --json");
    let best = run_in(tempfile::tempdir().unwrap().path(), &tune, "").json();
    assert!(best["gain"]["ci95"][1].as_f64().unwrap() < 0.0, "{best}");
}
