//! The course's cases, the feature samples and the planner's cases.

use serde_json::{Value, json};
use weightsmith::search::{AStar, Budget, DepthFirst};
use weightsmith::tetris::{Action, Board, Cost, Course, Piece, State, procura_best};

use crate::common::{run, shared};

fn cases(file: &str) -> Vec<Value> {
    serde_json::from_str(&std::fs::read_to_string(shared(file)).unwrap()).unwrap()
}

fn pieces(letters: &Value) -> Vec<Piece> {
    letters.as_str().unwrap_or("").chars().map(|c| Piece::from_letter(c).unwrap()).collect()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn action(entry: &Value) -> Action {
    Action::new(pieces(&entry["piece"])[0], number(&entry["rotation"]), number(&entry["column"]))
        .unwrap()
}

fn start(case: &Value) -> State {
    let mut board = *State::parse(&case.to_string()).unwrap().board();
    list(&case["fill"]).iter().for_each(|cell| board.fill(number(&cell[0]), number(&cell[1])));
    case.get("remove_row").inspect(|row| board.remove_row(number(row)));
    let points = case["points"].as_u64().unwrap_or(0);
    State::new(board, &pieces(&case["pieces"])).with_history(points, &pieces(&case["placed"]))
}

/// All that a case may ask of a state.
fn facts(state: &State) -> Value {
    let board = state.board();
    json!({
        "board": board.to_string().lines().collect::<Vec<_>>(),
        "heights": (0..Board::COLUMNS).map(|c| board.column_height(c)).collect::<Vec<_>>(),
        "top_filled": board.is_top_filled(),
        "lost": board.is_top_filled(),
        "final": state.is_final(),
        "solution": state.is_solution(),
        "points": state.points(),
        "remaining": state.remaining().iter().map(|piece| piece.letter()).collect::<String>(),
        "placed": state.placed().map(Piece::letter).collect::<String>(),
        "moves": state.actions(),
        "value": state.opportunity_cost(),
    })
}

fn outcome(case: &Value) -> Value {
    let (start, budget) = (start(case), Budget::default());
    let cost = if case["cost"] == "opportunity" { Cost::Opportunity } else { Cost::Quality };
    let problem = Course::new(start.clone(), cost);
    let found = match case["kind"].as_str().unwrap() {
        "dfs" => DepthFirst::new(&problem).run(&budget).solution,
        "astar" => AStar::new(&problem, |_| 0.0).run(&budget).solution,
        "best" => {
            let plan = procura_best(start.board(), start.remaining(), &budget);
            assert!(plan.optimal && plan.points == case["optimum_points"], "{case}");
            let least =
                case["expected"]["min_points"].as_u64().filter(|&least| plan.points >= least);
            return json!({"moves": plan.moves, "points": plan.points, "min_points": least});
        }
        _ => {
            return facts(
                &list(&case["moves"])
                    .iter()
                    .fold(start, |state, entry| state.result(action(entry))),
            );
        }
    };
    json!({"moves": found.as_ref().map(|path| &path.actions), "points": found.as_ref().map(|path| path.end.points())})
}

#[test]
#[ignore = "needs the reference data"]
fn the_courses_cases_and_the_rule_pitfalls_pass() {
    let all = [cases("tetris/course_cases.json"), cases("tetris/rule_pitfalls.json")].concat();
    assert_eq!(all.len(), 49 + 6);
    for case in all {
        let outcome = outcome(&case);
        for (key, expected) in case["expected"].as_object().unwrap() {
            assert_eq!(outcome.get(key), Some(expected), "{key} of {}", case["name"]);
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn solve_gives_the_courses_exact_plans() {
    let searches = cases("tetris/course_cases.json").into_iter();
    for case in searches.filter(|case| case["kind"] == "dfs" || case["kind"] == "astar") {
        let (algorithm, cost) = (&case["kind"], case["cost"].as_str().unwrap_or("quality"));
        let ran = run(
            &format!("solve --json --algorithm {algorithm} --heuristic zero --cost {cost}"),
            &case.to_string(),
        );
        let plan: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(plan["moves"], case["expected"]["moves"], "{}", case["name"]);
        assert_eq!(ran.status, i32::from(plan["moves"].is_null()));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_planner_proves_the_short_cases_and_beats_the_best_known_total() {
    let (mut lead, mut behind) = (0, Vec::new());
    for case in cases("tetris/planner_cases.json") {
        // About a second's worth. Nodes, unlike time, give the same plans on every machine.
        let (start, budget) = (start(&case), Budget::default().nodes(4_000_000));
        let plan = procura_best(start.board(), start.remaining(), &budget);
        let end = plan.moves.iter().flatten().fold(start, |state, &action| state.result(action));
        assert!(end.is_solution() && end.points() == plan.points, "{}", case["name"]);
        if let Some(known) = case["best_known"].as_i64() {
            assert!(plan.upper_bound.unwrap() as i64 >= known, "{}", case["name"]);
            lead += plan.points as i64 - known;
            behind.extend(((plan.points as i64) < known).then(|| case["name"].clone()));
        } else {
            assert!(plan.optimal && plan.points == case["optimum"], "{}", case["name"]);
        }
    }
    assert!(lead > 0 && behind.len() <= 2, "ahead by {lead}, behind on {behind:?}");
}
