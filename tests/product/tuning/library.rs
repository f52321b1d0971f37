//! The library drives the same run as the command line.

use weightsmith::{
    Cancel, ErrorKind, Method, Objective, Parameter, Space, StopReason, Tuned, Tuner, Weights,
    objective,
};

use crate::common::run_in;

fn score(w: &[f64], seed: u64) -> f64 {
    (seed % 7) as f64 * w[1] / 100.0 - (w[0] - 3.0).abs() - w[1].abs()
}

fn hill() -> impl Objective {
    objective(Space::new(["x", "y"].map(|name| Parameter::new(name, -5.0, 5.0))).unwrap(), score)
}

fn values(tuned: Tuned) -> Vec<f64> {
    tuned.weights.iter().map(|(_, value)| value).collect()
}

#[test]
fn a_config_gives_the_command_lines_weights() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "tune --generations 2 --mutation 0.5 --set held_out=2 --out run", "")
        .ok();
    let tuner = Tuner::new().generations(2).mutation(0.5).set("held_out", 2);
    let tuned = tuner.run_config("tetris").unwrap();
    assert_eq!(
        tuned.weights.get("holes"),
        Weights::load(folder.path().join("run/best.json")).unwrap().get("holes")
    );
    assert_eq!(tuned.stopped, StopReason::Generations);
}

#[test]
fn asking_and_telling_is_the_same_run() {
    let tuner = Tuner::new().method(Method::Ga).elites(3).episodes(2000);
    let mut run = tuner.ask_tell(hill().space()).unwrap();
    assert!(run.tell(&[1.0]).is_err());
    while let Some(trials) = run.ask() {
        assert!(run.tell(&[]).is_err() && run.ask().as_ref() == Some(&trials));
        run.tell(&trials.iter().map(|it| score(&it.weights, it.seed)).collect::<Vec<_>>()).unwrap();
    }
    let told = run.finish().unwrap();
    assert_eq!(told.stopped, StopReason::Episodes);
    assert_eq!(values(told), values(tuner.run(&hill()).unwrap()));
    let abandoned = tuner.ask_tell(hill().space()).unwrap().finish();
    assert_eq!(abandoned.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn a_run_in_a_folder_stops_resumes_and_can_be_inspected() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
    let (path, tuner) = (folder.path().join("run"), Tuner::new().generations(20));
    let stopped =
        tuner.clone().folder(&path).cancel(cancel.clone()).run_observed(&hill(), |progress| {
            if progress.spent >= 0.5 {
                cancel.cancel();
            }
        });
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(run_in(folder.path(), "inspect run --json", "").json()["generations"], 10);
    run_in(folder.path(), "tune --resume run", "").fails(2, "Tuner::resume");
    assert!(tuner.clone().folder(&path).run(&hill()).is_err());

    let other = objective(Space::new([Parameter::new("x", 0.0, 1.0)]).unwrap(), score);
    let config = || std::fs::read_to_string(path.join("config.toml")).unwrap();
    let before = config();
    assert!(Tuner::new().generations(77).resume(&path).run(&other).is_err());
    assert_eq!(config(), before);
    let resumed = Tuner::new().resume(&path).run(&hill()).unwrap();
    assert_eq!(values(resumed), values(tuner.run(&hill()).unwrap()));
}
