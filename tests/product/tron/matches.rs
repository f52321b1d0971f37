//! Tron in `match` and `tune`.

use serde_json::Value;

use crate::common::{BINARY, run, run_in, shared};

fn score(record: &Value) -> f64 {
    record["score"]["mean"].as_f64().unwrap()
}

#[test]
fn the_tuned_weights_beat_the_others() {
    for other in ["course@nodes=300", "zero@nodes=300", "random"] {
        let record =
            run(&format!("match tron tron@nodes=300 {other} --games 20 --json"), "").json();
        assert!(score(&record) >= 0.8, "{other}: {}", record["score"]);
    }
}

#[test]
fn our_bot_as_an_outside_program_plays_the_maps_of_a_folder_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let maps = ["4 2\n1  2\n    \n", "5 3\n1    \n  #  \n    2\n"];
    for (name, text) in [("a.txt", maps[0]), ("b.TXT", maps[1]), ("notes.md", "not a map")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let bot = format!("{} tron bot --nodes 200", shlex::try_quote(BINARY).unwrap());
    let bot = shlex::try_quote(&bot).unwrap();
    let command = format!("match tron {bot} random --set maps=. --set timeout=60 --games 4 --json");
    let record = run_in(folder.path(), &command, "").json();
    let games = record["records"].as_array().unwrap();
    let openings: Vec<_> = games.iter().map(|game| game["opening"].as_str().unwrap()).collect();
    assert_eq!(openings, [maps[0], maps[0], maps[1], maps[1]]);
    assert_eq!(record["forfeits"], serde_json::json!([0, 0]));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    run("match tron tron course --set maps=.", "").fails(2, "the folder has no maps");
    run("match tron tron course --set min_side=3", "").fails(2, "min_side is 3");
    run("match tron tron course@opening=9", "").fails(2, "both players share the maps");
}

#[test]
#[ignore = "needs the reference data"]
fn the_tuned_weights_beat_course_on_the_contest_maps() {
    let command = "match tron tron course --set maps=. --set nodes=2000 --games 46 --json";
    let record = run_in(&shared("tron/maps"), command, "").json();
    assert!(score(&record) >= 0.9, "{}", record["score"]);
}

#[test]
fn tuning_gives_the_same_weights_on_any_thread_count() {
    let tuned = |threads: u32| {
        let folder = tempfile::tempdir().unwrap();
        let small = "--generations 2 --population 4 --games 2 --set held_out=4 --set tron.nodes=50";
        run_in(folder.path(), &format!("tune tron {small} --threads {threads} --out run"), "").ok();
        weightsmith::Weights::load(folder.path().join("run/best.json")).unwrap()
    };
    let (one, three) = (tuned(1), tuned(3));
    assert!(one.iter().eq(three.iter()) && one.get("ahead") > 0.0);
}
