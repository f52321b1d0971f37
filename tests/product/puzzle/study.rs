//! `puzzle compare`, and tuning a mix.

use crate::common::{run, run_in};

#[test]
fn stronger_heuristics_and_dropped_duplicates_expand_fewer_nodes() {
    let command = "puzzle compare manhattan patterns --duplicates drop,keep --count 20 --json";
    let rows = run(command, "").json()["rows"].as_array().unwrap().clone();
    let nodes = |row: usize| rows[row]["expanded"]["mean"].as_f64().unwrap();
    assert!(nodes(2) < nodes(0) && nodes(0) < nodes(1));
    assert!(rows.iter().all(|row| row["excess"]["mean"] == 0.0 && row["solved"] == 20));
}

#[test]
fn two_sweeps_give_a_row_for_each_point_and_a_page_with_a_heat_map() {
    let folder = tempfile::tempdir().unwrap();
    let sweeps = "--sweep manhattan=1:3:1 --sweep inversions=0,2";
    let command = format!("puzzle compare {sweeps} --count 5 --csv --html study.html --svg s");
    let csv = run_in(folder.path(), &command, "").ok();
    let points: Vec<&str> = csv.lines().skip(1).map(|line| &line[..3]).collect();
    assert_eq!(points, ["1,0", "2,0", "3,0", "1,2", "2,2", "3,2"]);
    for file in ["study.html", "s-nodes.svg"] {
        let text = std::fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains("<title>manhattan 3, inversions 2: "), "{file}");
    }
}

#[test]
fn a_study_that_cannot_be_run_says_why() {
    run("puzzle compare --file -", "123456780\n123456870\n").fails(2, "board 2 has no solution");
    run("puzzle compare --sweep manhattan --sweep manhattan", "").fails(2, "two different");
    run("puzzle compare --count 0", "").fails(2, "the count is 0");
}

#[test]
fn tuning_finds_a_mix_that_costs_less_than_its_start_on_fresh_boards() {
    let folder = tempfile::tempdir().unwrap();
    let config = "game = 'puzzle'\ngenerations = 8\npopulation = 8\ngames = 10\n[parameters]\n\
                  manhattan = { min = 1, max = 4, start = 1 }\ninversions = { min = 0, max = 2, start = 0 }";
    std::fs::write(folder.path().join("mix.toml"), config).unwrap();
    run_in(folder.path(), "tune mix.toml --out run", "").ok();
    let findings = run_in(folder.path(), "puzzle compare run manhattan --json", "").json();
    let cost = |row: usize| findings["rows"][row]["cost"]["mean"].as_f64().unwrap();
    assert!(cost(0) < 0.9 * cost(1), "{findings}");
}

#[test]
fn algorithms_side_by_side_differ_as_the_textbook_says() {
    let command =
        "puzzle compare --algorithm bfs,iddfs,greedy,astar,ida --scramble 16 -n 20 --json";
    let rows = run(command, "").json()["rows"].take();
    let figure = |row: usize, at: &str| rows[row].pointer(at).unwrap().as_f64().unwrap();
    let [bfs, iddfs, _, astar, _] = [0, 1, 2, 3, 4].map(|row| figure(row, "/branching"));
    assert!(1.0 < astar && astar < bfs && bfs < iddfs && iddfs < 3.0, "{rows}");
    let is_optimal = [0, 1, 2, 3, 4].map(|row| figure(row, "/excess/mean") == 0.0);
    assert_eq!(is_optimal, [true, true, false, true, true]);
}
