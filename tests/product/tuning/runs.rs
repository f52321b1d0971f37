//! Run folders: the main job, repeatability, and losing nothing.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{QUICK, read, result, wait_until};
use crate::common::{BINARY, run, run_in};

pub fn spawn(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.current_dir(folder).args(shlex::split(arguments).unwrap());
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn the_main_job_tunes_inspects_and_solves() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "").ok();
    let tuned = run("tune --generations 8 --set pieces=60 --set held_out=20");
    assert!(tuned.contains("Tuned minus start: +") && !tuned.contains("no gain"), "{tuned}");
    // The commands that it prints must work as printed.
    let commands: Vec<&str> =
        tuned.lines().filter_map(|line| line.strip_prefix("  weightsmith ")).collect();
    assert!(run(commands[0]).contains("Fitness by generation"));
    let (generate, file) = commands[1].split_once(" > ").unwrap();
    fs::write(folder.path().join(file), run(generate)).unwrap();
    assert!(
        run(&format!("{} --nodes 9000", commands[2]))
            .contains("with the weights runs/tetris-1/best.json")
    );

    run("tune tetris-classic --generations 2 --population 6 --set pieces=30");
    assert_eq!(
        run("inspect runs/tetris-1 runs/tetris-classic-1 --csv --html r.html").lines().count(),
        1 + 8 + 2
    );
    assert!(read(folder.path(), "r.html").contains("runs/tetris-classic-1 best"));
}

#[test]
fn every_shipped_config_tunes() {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/configs")).unwrap() {
        let name = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let short = if name.starts_with("tetris") { "--set pieces=20 --set stage=[]" } else { "" };
        let flags = "--generations 1 --population 6 --games 1 --set held_out=2";
        assert!(run(&format!("tune {name} {flags} {short}"), "").ok().contains("Held-out score"));
    }
}

#[test]
fn a_seed_gives_one_run_on_any_threads_and_any_vector_path() {
    let folder = tempfile::tempdir().unwrap();
    for optimizer in ["ga", "cma", "ce"] {
        let tune = |name: &str, flags: &str, vectors: &str| {
            let arguments = format!(
                "tune {QUICK} --optimizer {optimizer} --generations 6 --out {optimizer}{name} {flags}"
            );
            let mut command = assert_cmd::Command::new(BINARY);
            command.current_dir(&folder).env("WEIGHTSMITH_VECTORS", vectors);
            command.args(shlex::split(&arguments).unwrap()).assert().success();
            result(folder.path(), &format!("{optimizer}{name}"))
        };
        let first = tune("1", "--threads 1", "");
        assert_eq!(first, tune("2", "--threads 2", "scalar"));
        assert_eq!(first, tune("8", "--threads 8", ""));
        assert_ne!(first.1, tune("s", "--seed 2", "").1);
    }
}

#[test]
fn a_run_killed_at_random_moments_resumes_to_the_same_end() {
    let (folder, mut luck) =
        (tempfile::tempdir().unwrap(), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1));
    let folder = folder.path();
    for optimizer in ["ga", "cma", "ce"] {
        let tune = format!("tune {QUICK} --optimizer {optimizer} --generations 400");
        let began = std::time::Instant::now();
        run_in(folder, &format!("{tune} --out whole-{optimizer}"), "").ok();
        let length = began.elapsed();

        let mut tuner = spawn(folder, &format!("{tune} --out {optimizer}"));
        wait_until(|| folder.join(optimizer).join("config.toml").exists());
        for _ in 0..6 {
            std::thread::sleep(length.mul_f64(luck.random_range(0.0..0.3)));
            tuner.kill().unwrap();
            tuner.wait().unwrap();
            tuner = spawn(folder, &format!("tune --resume {optimizer}"));
        }
        assert!(tuner.wait().unwrap().success());
        assert_eq!(result(folder, optimizer), result(folder, &format!("whole-{optimizer}")));
    }
}

#[test]
fn an_extended_run_is_the_longer_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: String| run_in(folder.path(), &arguments, "");
    run(format!("tune {QUICK} --set stage=[] --generations 5 --out short")).ok();
    run(format!("tune {QUICK} --set stage=[] --generations 12 --out long")).ok();
    run("tune --resume short --generations 12".into()).ok();
    assert_eq!(result(folder.path(), "short"), result(folder.path(), "long"));
    run("tune --resume short --generations 3".into()).fails(2, "already has 12 generations");
}

#[test]
fn a_run_stopped_after_a_generation_resumes_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "").ok();
    run(&format!("tune {QUICK} --generations 9 --out whole"));
    assert_eq!(run(&format!("tune {QUICK} --generations 9 --stop-after 4 --out parts")), "");
    run("tune --resume parts --stop-after 2");
    assert_eq!(read(folder.path(), "parts/log.jsonl").lines().count(), 4);
    run("tune --resume parts");
    assert_eq!(result(folder.path(), "parts"), result(folder.path(), "whole"));
}

#[test]
fn the_command_in_an_extended_runs_file_repeats_it() {
    for first in ["", "--stop-after 4", "--set stage=[]"] {
        let folder = tempfile::tempdir().unwrap();
        let run = |arguments: &str| run_in(folder.path(), arguments, "");
        run(&format!("tune {QUICK} --generations 6 {first} --out first")).ok();
        run("tune --resume first --generations 9").ok();
        let best = run("tune --resume first --generations 12 --json").json();
        for command in best["made_by"]["command"].as_str().unwrap().split(" && ") {
            run(command.strip_prefix("weightsmith ").unwrap()).ok();
        }
        let again = fs::read_dir(folder.path().join("runs")).unwrap().next().unwrap().unwrap();
        let again = result(folder.path(), again.path().to_str().unwrap());
        assert_eq!(again, result(folder.path(), "first"), "{best}");
    }
}

#[test]
fn a_failed_save_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: String| run_in(folder.path(), &arguments, "");
    run(format!("tune {QUICK} --set stage=[] --generations 9 --out whole")).ok();
    run(format!("tune {QUICK} --set stage=[] --generations 3 --out cut")).ok();
    // As on a full disk, the log grows and then the next file cannot be written.
    let best = folder.path().join("cut/best.json");
    fs::remove_file(&best).and_then(|()| fs::create_dir(&best)).unwrap();
    run("tune --resume cut --generations 9".into()).fails(3, "cannot write");
    fs::remove_dir(&best).unwrap();
    run("tune --resume cut".into()).ok();
    assert_eq!(result(folder.path(), "cut"), result(folder.path(), "whole"));
}

#[test]
#[cfg(unix)]
fn a_running_run_can_be_inspected_and_interrupted_but_not_shared() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let mut tuner =
        spawn(folder.path(), &format!("tune {QUICK} --generations 9999999 --threads 1 --out r"));
    wait_until(|| folder.path().join("r/checkpoint.json").exists());
    let (seen, second) = (run("inspect r --json"), run("tune --resume r"));
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&tuner),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!(tuner.wait().unwrap().code(), Some(130));
    assert_eq!(seen.json()["status"], "running");
    second.fails(2, "another tuner");
    assert_eq!(run("inspect r --json").json()["status"], "stopped");
}

#[test]
fn a_run_is_never_overwritten_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments, "");
    let tune = format!("tune {QUICK} --generations 2 --out r");
    run(&tune).ok();
    let before = result(folder.path(), "r");
    run(&format!("{tune} --seed 2")).fails(2, "already holds a run");
    assert_eq!(result(folder.path(), "r"), before);

    let checkpoint = read(folder.path(), "r/checkpoint.json");
    for (from, to, words) in [
        ("\"leader\":[", "\"leader\":[0.5,", "damaged"),
        ("\"format\":1", "\"format\":2", "update weightsmith"),
    ] {
        fs::write(folder.path().join("r/checkpoint.json"), checkpoint.replace(from, to)).unwrap();
        run("tune --resume r").fails(2, words);
    }
}

#[test]
fn budgets_are_kept_and_a_checkpoint_does_not_grow() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |name: &str, budget: &str| {
        run_in(folder.path(), &format!("tune {QUICK} --optimizer ga --out {name} {budget}"), "")
            .ok();
        (result(folder.path(), name), read(folder.path(), &format!("{name}/checkpoint.json")).len())
    };
    let (((best, log), small), (_, large)) =
        (tune("a", "--episodes 1000"), tune("b", "--episodes 10000"));
    assert!((950..=1000).contains(&best["made_by"]["episodes"].as_u64().unwrap()), "{best}");
    let stages = log
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["stage"].as_u64().unwrap());
    assert!(stages.clone().is_sorted() && stages.max() == Some(3));
    assert!(large < 2 * small);
    assert_eq!(tune("c", "--time 0.2").0.0["made_by"]["finished"], true);
}

#[test]
fn a_cap_that_hides_the_differences_is_named() {
    let tuned =
        run("tune tetris-10x20 --from dt20 --generations 2 --set pieces=50 --set stage=[]", "")
            .ok();
    assert!(
        tuned.contains("A cap on game length ended 32 of the 32 games")
            && tuned.contains("could not tell"),
        "{tuned}"
    );
}

#[test]
fn an_edit_that_would_change_the_scores_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| run_in(folder.path(), command, "");
    run("tune tetris-classic --generations 1 --set pieces=20 --set held_out=2 --out r").ok();
    let config = read(folder.path(), "r/config.toml");
    let edit = |old: &str, new: &str| {
        assert!(config.contains(old), "{config}");
        std::fs::write(folder.path().join("r/config.toml"), config.replace(old, new)).unwrap();
        run("tune --resume r")
    };
    edit("rows = 18", "rows = 10").fails(2, "`tetris.rows` has been edited");
    edit("mutation = 0.1", "mutation = 0.5").fails(2, "`mutation` has been edited");
    edit("[tetris]", "[[stage]]\nrows = 8\n[tetris]").fails(2, "`stage` has been edited");
    edit("generations = 1\n", "generations = 2\n").ok();
    assert_eq!(read(folder.path(), "r/log.jsonl").lines().count(), 2);
}

#[test]
fn a_time_budget_cuts_a_long_generation_short() {
    let folder = tempfile::tempdir().unwrap();
    let tune = "tune puzzle --games 100000 --time 0.001 --set cap=200 --json";
    let episodes = run_in(folder.path(), tune, "").json()["made_by"]["episodes"].take();
    assert!(episodes.as_u64().unwrap() < 100_000, "{episodes}");
}

#[test]
fn the_command_follows_an_edited_budget_and_forgets_one_that_played_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (home, run) = (folder.path(), |command: &str| run_in(folder.path(), command, ""));
    let command = |ran: crate::common::Ran| ran.json()["made_by"]["command"].take();
    run("tune puzzle --generations 2 --population 4 --games 1 --set held_out=2 --out r").ok();
    let edited = read(home, "r/config.toml").replace("generations = 2", "generations = 3");
    std::fs::write(home.join("r/config.toml"), edited).unwrap();
    let line = command(run("tune --resume r --json"));
    assert!(line.as_str().unwrap().contains("--generations 3"), "{line}");

    run("tune --resume r --episodes 9000 --stop-after 1").ok();
    let line = command(run("tune --resume r --generations 4 --json"));
    assert!(!line.as_str().unwrap().contains("9000"), "{line}");
}
