//! `solve`, `eval`, `bench` and `tetris` as a user runs them.

use serde_json::json;

use crate::common::{run, run_in};

const TILL: &str = "###...####\n###...####\n###...####\n####..####\ntill";
const DOOMED: &str = "#########.\n";

fn long_list(pieces: usize) -> String {
    run(&format!("tetris generate --empty --pieces {pieces}"), "").ok()
}

#[test]
fn a_short_list_is_proved_and_its_plan_passes_the_referee() {
    let plan = run("solve --json --algorithm procura-best", TILL).json();
    assert_eq!(
        [&plan["points"], &plan["upper_bound"], &plan["optimal"]],
        [&json!(600), &json!(600), &json!(true)]
    );
    assert_eq!(run("tetris check", &plan.to_string()).ok(), "Valid: 4 moves score 600 points.\n");
    let replay = run("tetris replay", &plan.to_string()).ok();
    assert!(replay.contains("move 4 of 4") && replay.contains("600 points"), "{replay}");
}

#[test]
fn the_referee_names_what_is_wrong() {
    let plan = run("solve --json", TILL).json();
    for (pointer, value, fault) in [
        ("/points", json!(700.0), "claims 700 points, but scores 600"),
        ("/moves/1/piece", json!("o"), "move 2 plays o, but the next piece is i"),
        ("/moves/0/column", json!(9), "move 1 puts t through a wall"),
        ("/moves/0/rotation", json!(-1), "has rotation -1"),
        ("/pieces", json!("tillo"), "1 of the pieces still to place"),
    ] {
        let mut wrong = plan.clone();
        *wrong.pointer_mut(pointer).unwrap() = value;
        let ran = run("tetris check", &wrong.to_string());
        assert!(ran.status == 1 && ran.out.contains(fault), "{ran:?}");
    }
}

#[test]
fn no_solution_is_told_from_out_of_budget() {
    for algorithm in ["best", "dfs", "astar"] {
        let ran = run(&format!("solve --algorithm {algorithm}"), &(DOOMED.repeat(17) + "ts"));
        assert!(ran.status == 1 && ran.out.starts_with("No solution"), "{ran:?}");
    }
    let ran = run("solve --algorithm dfs --nodes 2", TILL);
    assert!(ran.status == 1 && ran.out.contains("out of budget"), "{ran:?}");
}

#[test]
fn a_star_completes_its_best_node_and_says_so() {
    let plan = run("solve --algorithm procura-A* --nodes 500 --json", &long_list(300)).json();
    assert_eq!((&plan["completed"], &plan["stats"]["stopped"]), (&json!(true), &json!("nodes")));
    run("tetris check", &plan.to_string()).ok();
}

#[test]
fn the_shipped_weights_score_well_on_a_long_list() {
    let problem = long_list(1000);
    let points = |flags: &str| {
        run(&format!("solve --json {flags}"), &problem).json()["points"].as_u64().unwrap()
    };
    assert!(points("--nodes 600000") >= 78_000);
    assert!(points("--algorithm astar") >= 70_000);
}

#[test]
fn a_node_budget_gives_one_plan_on_any_number_of_threads() {
    for pieces in [8, 60] {
        let problem = run(&format!("tetris generate --pieces {pieces}"), "").ok();
        let moves = |threads| {
            run(&format!("solve --json --nodes 60000 --threads {threads}"), &problem).json()["moves"].take()
        };
        assert_eq!(moves(1), moves(3));
    }
}

#[test]
fn a_search_holds_no_more_memory_than_it_may() {
    for flags in [
        "--algorithm beam --width 900000",
        "--algorithm astar --heuristic zero --cost opportunity",
        "--nodes 900000",
    ] {
        let plan = run(&format!("solve --json --memory 2 {flags}"), &long_list(40)).json();
        assert!(plan["stats"]["peak_bytes"].as_u64().unwrap() <= 2 << 20, "{flags}");
    }
}

#[test]
fn a_planner_with_no_room_to_search_stops_with_the_plan_that_it_has() {
    let plan = run("solve --json --memory 0 --nodes 100", &long_list(35)).json();
    assert_eq!(plan["stats"]["stopped"], "memory");
}

#[test]
fn explain_gives_each_features_share_and_solve_warns_of_foreign_weights() {
    let ran = run(
        "solve --algorithm greedy --weights dellacherie --explain --json",
        "###...####\n####.#####\nt",
    );
    assert!(ran.err.contains("tuned for the research rules"), "{ran:?}");
    let shares = ran.json()["explanation"][0].take();
    let eroded = shares.as_array().unwrap().iter().find(|share| share["feature"] == "eroded_cells");
    assert_eq!(
        eroded,
        Some(&json!({"feature": "eroded_cells", "value": 8.0, "weight": 1.0, "contribution": 8.0}))
    );
}

#[test]
fn published_weights_clear_their_published_lines() {
    for (name, games, published) in [("lee", 2000, 115.0), ("dellacherie", 200, 2273.0)] {
        let result =
            run(&format!("eval {name} --config tetris-10x10 --games {games} --json"), "").json();
        let mean = result["lines"]["mean"].as_f64().unwrap();
        assert!((mean / published - 1.0).abs() < 0.2 && result["capped"] == 0, "{result}");
    }
}

#[test]
fn eval_pairs_ablates_caps_and_lists_games() {
    let flags = "--set rows=6 --games 200";
    let result = run(&format!("eval dt10 {flags} --baseline lee --ablate --json"), "").json();
    assert!(result["difference"]["ci95"][0].as_f64().unwrap() > 0.0);
    assert!(result["worth"]["rows_with_holes"]["ci95"][0].as_f64().unwrap() > 0.0);
    assert_eq!(
        run(&format!("eval dt10 --baseline lee {flags} --csv"), "").ok().lines().count(),
        1 + 400
    );
    let capped = run("eval dt20 --cap 100 --games 5 --json", "").json();
    assert_eq!((&capped["capped"], &capped["pieces"]), (&json!(5), &json!(500)));
}

#[test]
fn every_vector_path_plays_the_known_moves() {
    // A change here means that seeds or moves changed, and with them every published figure.
    assert!(run("bench", "").ok().ends_with("signature: f9271b5704f8f8cc\n"));
}

#[test]
fn a_study_keeps_runs_that_hit_the_budget() {
    let (folder, set) =
        (tempfile::tempdir().unwrap(), run("tetris generate --count 2 --pieces 4", "").ok());
    let flags = "--algorithms dfs,astar,best --heuristics zero --costs opportunity --nodes 3 --csv --html s.html --svg s";
    let csv = run_in(folder.path(), &format!("tetris compare {flags}"), &set).ok();
    assert_eq!(
        csv.lines().filter(|row| row.contains(",dfs,") && row.ends_with(",nodes")).count(),
        2
    );
    assert_eq!(csv.lines().count(), 1 + 2 * 3);
    assert!(std::fs::read_to_string(folder.path().join("s-points.svg")).unwrap().contains("dfs"));
    assert!(std::fs::read_to_string(folder.path().join("s.html")).unwrap().contains("<svg"));
}

#[test]
fn watch_plays_the_rules_that_weights_were_tuned_for() {
    let shown = run("tetris watch dt10 --pieces 3", "").ok();
    assert_eq!(shown.lines().filter(|line| line.starts_with('|')).count(), 3 * 10);
}

#[test]
fn bad_weights_name_the_file_and_the_cure() {
    let folder = tempfile::tempdir().unwrap();
    for (text, words) in [
        (r#"{"weights": {"hoels": 1}}"#, "w.json: unknown feature `hoels`; did you mean `holes`?"),
        (r#"{"weights": {"holes": Infinity}}"#, "`holes` must be a finite number"),
        (r#"{"weights": {"holes": 1e200}}"#, "within ±1e15"),
        (r#"{"weights": {"holes": "#, "cut off"),
        (r#"{"game": "tron", "weights": {}}"#, "are for `tron`"),
    ] {
        std::fs::write(folder.path().join("w.json"), text).unwrap();
        run_in(folder.path(), "solve --weights w.json", TILL).fails(2, words);
    }
    run("solve --weights dt01", TILL).fails(2, "did you mean `dt10`?");
    run("solve missing.json", "").fails(2, "missing.json");
}

#[test]
fn a_comment_does_not_change_the_notation() {
    for comment in ["// see {x}", "# my board {1}"] {
        let solved = run("solve --json", &format!("{comment}\n###...####\ntill\n")).json();
        assert_eq!(solved["moves"].as_array().unwrap().len(), 4);
    }
    let set = run("tetris generate --count 2 --pieces 2", "").ok();
    let compared = run("tetris compare --algorithms greedy", &format!("// a set\n{set}")).ok();
    assert!(compared.contains("2 problems"), "{compared}");
}

#[test]
fn a_search_names_the_flags_that_it_ignores_and_the_weights_that_it_used() {
    let problem = run("tetris generate --pieces 30 --seed 3", "").ok();
    let solve = |flags: &str| run(&format!("solve --nodes 500 --json {flags}"), &problem);
    for flag in ["--width 5", "--duplicates drop", "--cost opportunity"] {
        solve(flag).fails(0, "does not steer this search");
    }
    let blind = solve("--algorithm astar --heuristic zero --cost opportunity --weights dt20");
    assert!(!blind.err.contains("does not steer"));
    assert_eq!(blind.json()["weights"], "dt20");
    run("tetris compare --algorithms greedy --heuristics zero", &problem).fails(0, "only A* reads");
}
