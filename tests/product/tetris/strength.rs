//! Tuning earns its keep, and a plan says whose it is.

use std::path::Path;

use serde_json::json;

use crate::common::{run, run_in};

const GUESS: &str = r#"{"weights": {"holes": -1000, "bumpiness": -10}}"#;

/// Asserts that `weights` beat the guess and `dt20`, on long lists and under A* on rubble.
fn assert_ahead(folder: &Path, weights: &str, games: usize) {
    std::fs::write(folder.join("guess.json"), GUESS).unwrap();
    let short = "--set player=astar --set width=32 --set pieces=20 --set rubble=12 --games 400";
    for rival in ["guess.json", "dt20"] {
        for flags in [&format!("--games {games}"), short] {
            let command =
                format!("eval {weights} --baseline {rival} --config tetris --json {flags}");
            let lead = run_in(folder, &command, "").json()["difference"].take();
            assert!(lead["ci95"][0].as_f64().unwrap() > 0.0, "{command}: {lead}");
        }
    }
}

#[test]
fn the_shipped_weights_beat_a_guess_and_the_published_ones() {
    assert_ahead(tempfile::tempdir().unwrap().path(), "tetris", 300);
}

#[test]
fn the_players_with_previews_go_for_four_rows_at_once() {
    for (weights, games, least) in [("tetris-nes", 100, 40_000.0), ("tetris-modern", 6, 76_000.0)] {
        let scored = run(&format!("eval {weights} --games {games} --json"), "").json();
        assert!(scored["score"]["ci95"][0].as_f64().unwrap() > least, "{scored}");
    }
}

#[test]
fn the_record_weights_outlast_the_published_ones_on_a_low_board() {
    for (weights, published) in [("tetris-10x10", "dt10"), ("tetris-10x20", "dt20")] {
        let command =
            format!("eval {weights} --baseline {published} --set rows=8 --games 200 --json");
        let lead = run(&command, "").json()["difference"].take();
        assert!(lead["ci95"][0].as_f64().unwrap() > 0.0, "{weights}: {lead}");
    }
}

#[test]
fn most_boards_of_ten_pieces_are_proved_within_a_million_nodes() {
    let problems = run("tetris generate --pieces 10 --count 10 --seed 3", "").ok();
    let is_proved =
        |problem: &&str| run("solve --nodes 1000000 --json", problem).json()["optimal"] == true;
    assert!(problems.lines().filter(is_proved).count() >= 8);
}

#[test]
fn a_short_fresh_run_beats_those_too_and_every_search_takes_it() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "tune --generations 60 --out run", "").ok();
    assert_ahead(folder.path(), "run", 300);
    let problem = run("tetris generate", "").ok();
    for algorithm in ["astar", "beam", "best"] {
        let command = format!("solve --weights run --algorithm {algorithm} --nodes 20000 --json");
        let ran = run_in(folder.path(), &command, &problem);
        assert_eq!(ran.err, "");
        assert!(ran.json()["fallback"].is_null());
    }
}

#[test]
fn a_plan_credits_its_helpers_and_says_when_it_was_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.json"), r#"{"weights":{"holes":1000,"height":10}}"#)
        .unwrap();
    let problem = run("tetris generate --empty --pieces 200", "").ok();
    let solve = |flags: &str| run_in(folder.path(), &format!("solve {flags}"), &problem);

    let credit = json!({"weights": "dt20", "moves": 200});
    assert_eq!(solve("--nodes 0 --json").json()["fallback"], credit);
    let text = solve("--weights bad.json --nodes 50000 --fallback lee").ok();
    assert!(text.contains("The fallback lee made"), "{text}");
    assert_eq!(solve("--weights bad.json --nodes 50000 --fallback none").status, 1);
    let plan = solve("--weights bad.json --nodes 50000 --second-opinion tetris --json").json();
    assert_eq!(plan["second_opinion"], json!({"weights": "tetris", "moves": 200}));
    let text = solve("--algorithm beam --width 10000000 --memory 5").ok();
    assert!(text.contains("limit on memory, so it was cut short"), "{text}");
}

#[test]
fn nothing_depends_on_whether_the_weights_are_the_shipped_ones() {
    let folder = tempfile::tempdir().unwrap();
    let shipped =
        weightsmith::Weights::parse(include_str!("../../../weights/tetris.json")).unwrap();
    // A weight too small to change any sum.
    let twin: weightsmith::Weights = shipped.iter().chain([("parity", 1e-30)]).collect();
    twin.save(folder.path().join("twin.json")).unwrap();
    let problem = run("tetris generate --pieces 40", "").ok();
    let moves = |weights: &str| {
        let command = format!("solve --nodes 30000 --json --weights {weights}");
        run_in(folder.path(), &command, &problem).json()["moves"].take()
    };
    assert_eq!(moves("tetris"), moves("twin.json"));
}
