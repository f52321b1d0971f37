//! `puzzle solve` and `puzzle generate`.

use serde_json::{Value, json};

use crate::common::{run, run_in, shared};

fn solve(arguments: &str) -> Value {
    run(&format!("puzzle solve {arguments} --json"), "").json()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Plays the reported moves on the start, and asserts that they reach the goal.
#[track_caller]
fn assert_reaches_goal(solution: &Value) {
    let tiles = |key: &str| solution[key].as_str().unwrap().split([' ', '/']).collect::<Vec<_>>();
    let mut board = tiles("start");
    let width = board.len() / solution["start"].as_str().unwrap().split('/').count();
    for letter in solution["moves"].as_str().unwrap().chars() {
        let blank = board.iter().position(|&tile| tile == "0").unwrap();
        let next = match letter {
            'U' => blank - width,
            'D' => blank + width,
            'L' if blank % width > 0 => blank - 1,
            'R' if (blank + 1) % width > 0 => blank + 1,
            _ => panic!("illegal move in {solution}"),
        };
        board.swap(blank, next);
    }
    assert_eq!(board, tiles("goal"));
}

#[test]
fn the_textbook_board_is_solved_in_five_moves() {
    let solution = solve("283164705 --goal '1 2 3/8 _ 4/7 6 5'");
    let fixed = ["solvable", "length", "optimal", "moves"].map(|key| solution[key].clone());
    assert_eq!(fixed, [json!(true), json!(5), json!(true), json!("UULDR")]);
    assert_eq!(solution["boards"][1], "2 8 3/1 0 4/7 6 5");
    let text = run("puzzle solve 2 8 3 1 6 4 7 x 5 --goal 123804765", "").ok();
    assert!(text.starts_with("start   1 U") && text.contains("5 moves, optimal: UULDR"), "{text}");
}

#[test]
fn only_an_admissible_heuristic_claims_the_optimum() {
    for (flags, optimal) in [
        ("--heuristic inversions", false),
        ("--heuristic manhattan=2", false),
        ("--algorithm dfs", false),
        ("--heuristic linear-conflict --algorithm 'IDA*'", true),
        ("--heuristic euclidean --duplicates keep", true),
        ("--heuristic manhattan=0", true),
    ] {
        let solution = solve(&format!("123450786 {flags}"));
        assert_eq!((&solution["moves"], &solution["optimal"]), (&json!("D"), &json!(optimal)));
    }
}

#[test]
fn an_unsolvable_pair_is_told_from_a_spent_budget() {
    let lloyd = run("puzzle solve 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0", "");
    assert!(lloyd.status == 1 && lloyd.out.contains("even width"), "{lloyd:?}");
    let spent = run("puzzle solve 867254301 --algorithm bfs --nodes 50 --json", "");
    let solution = &json_lines(&spent.out)[0];
    assert_eq!((spent.status, &solution["solvable"]), (1, &json!(true)));
    assert_eq!(solution["stats"]["stopped"], "nodes");
}

#[test]
fn bad_input_is_named() {
    for (arguments, words) in [
        ("123456770", "tile 7 is repeated, and tile 8 is missing"),
        ("123456780 --goal 1230", "sizes differ"),
        ("123456780 --heuristic manhatan", "did you mean `manhattan`"),
        ("123456780 --weights dt10", "these weights are for `tetris`"),
        ("--trace 123456780", "put the board before --trace"),
        ("boards.txt", "boards.txt"),
    ] {
        run(&format!("puzzle solve {arguments}"), "").fails(2, words);
    }
}

#[test]
fn a_trace_has_each_step_with_its_costs_and_a_file_gives_the_weights() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("w.json"), r#"{"weights": {"manhattan": 1.5}}"#).unwrap();
    run_in(folder.path(), "puzzle solve 123456078 --weights w.json --trace steps.csv", "").ok();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("steps.csv")).unwrap(),
        "step,node,parent,move,f,g,h,open,closed,board\n\
         1,0,,,3,0,3,0,1,1 2 3/4 5 6/0 7 8\n\
         2,2,0,R,2.5,1,1.5,1,2,1 2 3/4 5 6/7 0 8\n\
         3,4,2,R,2,2,0,2,2,1 2 3/4 5 6/7 8 0\n"
    );
}

#[test]
fn generated_pairs_repeat_and_are_solved_alike_on_any_thread_count() {
    for size in ["2x5", "7x9"] {
        let generate = format!("puzzle generate --size {size} --goal random --count 3 --seed 9");
        let pairs = run(&generate, "").ok();
        assert_eq!(pairs, run(&generate, "").ok());
        let [one, two] = [1, 2].map(|threads| {
            let solve =
                format!("puzzle solve --nodes 20000 --memory 30 --json --threads {threads}");
            let solutions = json_lines(&run(&solve, &pairs).ok());
            solutions.iter().for_each(assert_reaches_goal);
            solutions.iter().map(|solution| solution["moves"].clone()).collect::<Vec<_>>()
        });
        assert_eq!((one.len(), &one), (3, &two));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn korfs_hundred_are_solved_optimally() {
    let file = shared("puzzle/korf100.txt");
    let text = std::fs::read_to_string(file).unwrap();
    let solutions = json_lines(&run("puzzle solve --goal blank-first --json", &text).ok());
    assert_eq!(solutions.len(), 100);
    for (solution, line) in solutions.iter().zip(text.lines()) {
        assert_reaches_goal(solution);
        assert_eq!(Some(&*solution["length"].to_string()), line.split_whitespace().last());
        assert_eq!(solution["optimal"], true);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn korf_and_felners_two_easiest_24_puzzles_are_proved() {
    let text = std::fs::read_to_string(shared("puzzle/korf_felner5.txt")).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).take(2).collect();
    let ran = run("puzzle solve --goal blank-first --time 600 --json", &lines.join("\n"));
    let solutions = json_lines(&ran.ok());
    assert_eq!(solutions.len(), 2);
    for (solution, line) in solutions.iter().zip(lines) {
        assert_reaches_goal(solution);
        assert_eq!(Some(&*solution["length"].to_string()), line.split_whitespace().last());
        assert_eq!(solution["optimal"], true);
    }
}

#[test]
fn a_first_line_gives_the_size_of_a_board_or_a_list() {
    let sizes = |input: &str| -> Vec<String> {
        let solved = crate::common::run("puzzle solve --json", input).out;
        let size =
            |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["size"].to_string();
        solved.lines().map(size).collect()
    };
    assert_eq!(sizes("2x8\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n"), [r#""2x8""#]);
    assert_eq!(sizes("2x3\n1 2 3 4 0 5\n1 2 3 0 4 5\n"), [r#""2x3""#; 2]);
}
