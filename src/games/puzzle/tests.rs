//! The solvers and heuristics against a plain breadth-first search.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;

use super::features::Estimator;
use super::notation::GoalLayout;
use super::*;
use crate::search::{Budget, Meter, Stop};

fn pair(text: &str) -> Pair {
    notation::pairs(text, &GoalLayout::BlankLast, None, &mut Default::default()).unwrap().remove(0)
}

fn estimator(mix: &str, pair: &Pair) -> Estimator {
    Estimator::new(&Mix::parse(mix).unwrap(), pair, &mut Meter::start(&Budget::default())).unwrap()
}

/// Every pair with this goal that has a solution, and its length, shortest first.
fn breadth_first(goal: &str) -> Vec<(Pair, usize)> {
    let goal = pair(goal).start;
    let mut lengths = HashMap::from([(goal.tiles.clone(), 0)]);
    let (mut queue, mut found) = (VecDeque::from([goal.clone()]), Vec::new());
    while let Some(start) = queue.pop_front() {
        let length = lengths[&start.tiles];
        for (way, _) in goal.shape.exits(start.cell_of(0)) {
            let mut next = start.clone();
            next.slide(way);
            lengths.entry(next.tiles.clone()).or_insert_with(|| {
                queue.push_back(next);
                length + 1
            });
        }
        found.push((Pair { start, goal: goal.clone() }, length));
    }
    found
}

/// The length of an answer, once its moves are seen to reach the goal.
#[track_caller]
fn checked_length(pair: &Pair, answer: &Answer) -> usize {
    let moves = answer.moves.as_ref().expect("a solution");
    assert_eq!(pair.start.along(moves).last(), Some(&pair.goal), "{pair}");
    moves.len()
}

#[track_caller]
fn assert_optimal(pair: &Pair, answer: &Answer, length: usize) {
    assert_eq!((checked_length(pair, answer), answer.optimal), (length, true), "{pair}");
}

#[test]
fn every_8_puzzle_is_solved_optimally() {
    let all = breadth_first("123456780");
    assert_eq!(all.len(), 181_440);
    for (pair, length) in all {
        assert_optimal(&pair, &best(&pair, &Budget::default(), Resources::default()), length);
    }
}

#[test]
fn other_goals_and_shapes_agree_with_breadth_first_search() {
    let budget = Budget::default();
    for goal in ["123/804/765", "501/832/764", "12/03", "301/452", "14/20/53", "7123/4056"] {
        let all = breadth_first(goal);
        let admissible = FEATURES.iter().filter(|feature| feature.name != "inversions");
        let bounds: Vec<_> = admissible.map(|feature| estimator(feature.name, &all[0].0)).collect();
        for (pair, length) in all.iter().step_by(all.len() / 2000 + 1) {
            assert_eq!(pair.obstacle(), None);
            assert!(bounds.iter().all(|h| h.estimate(&pair.homes()) <= *length as f64), "{pair}");
            assert_optimal(pair, &best(pair, &budget, Resources::default()), *length);
        }
        for (pair, length) in all.iter().step_by(all.len() / 5) {
            for (mix, method, drop_duplicates) in [
                ("manhattan=0.5,misplaced=0.5", SearchKind::AStar, true),
                ("patterns", SearchKind::AStar, false),
                ("euclidean", SearchKind::Ida, true),
                ("linear_conflict", SearchKind::Ida, false),
            ] {
                let solver = Solver::new(Mix::parse(mix).unwrap());
                let answer = Solver { method, drop_duplicates, ..solver }.solve(pair, &budget);
                assert_optimal(pair, &answer, *length);
            }
        }
    }
}

#[test]
fn the_exact_solver_agrees_with_generic_ida_on_larger_boards() {
    for size in ["4x4", "3x5", "2x7"] {
        let dealer = Dealer::new(size.parse().ok(), "random", Some(36)).unwrap();
        for pair in (0..4).map(|seed| dealer.deal(seed)) {
            let plain = Solver::new(Mix::LINEAR_CONFLICT);
            let plain = Solver { method: SearchKind::Ida, drop_duplicates: false, ..plain };
            let length = checked_length(&pair, &plain.solve(&pair, &Budget::default()));
            assert_optimal(&pair, &best(&pair, &Budget::default(), Resources::default()), length);
        }
    }
}

#[test]
fn threads_find_the_very_solution_that_one_does() {
    let dealer = Dealer::new("4x4".parse().ok(), "random", None).unwrap();
    let mut longest_search = 0;
    for pair in (0..30).map(|seed| dealer.deal(seed)) {
        let [alone, together] = [1, 3].map(|threads| {
            best(&pair, &Budget::default(), Resources { threads, ..Resources::default() })
        });
        assert_optimal(&pair, &together, checked_length(&pair, &alone));
        assert_eq!(alone.moves, together.moves);
        longest_search = longest_search.max(alone.stats.expanded);
    }
    assert!(longest_search > 300_000, "no search was long enough to be shared");
}

#[test]
fn heuristics_have_their_textbook_values() {
    let values = |text| {
        let pair = pair(text);
        FEATURES.map(|feature| estimator(feature.name, &pair).estimate(&pair.homes()) as f32)
    };
    assert_eq!(values("1 2 3 4 5 0 7 8 6"), [1.0, 1.0, 1.0, 2.0, 1.0, 1.0]);
    assert_eq!(values("283164705 -> 123804765")[..3], [4.0, 5.0, 3.0 + 2f32.sqrt()]);
    // Three tiles in reverse make three conflicts, but only two of them must step aside.
    assert_eq!(values("321 456 870")[3..5], [4.0, 12.0]);
}

#[test]
fn only_a_mean_of_admissible_heuristics_is_admissible() {
    let is_admissible = |mix| Mix::parse(mix).unwrap().is_admissible();
    assert!(
        ["zero", "0.3*manhattan + 0.7*patterns", "manhattan,inversions=-1"].map(is_admissible)
            == [true; 3]
    );
    assert!(
        ["inversions=0.1", "manhattan,misplaced", "patterns=2,manhattan=-1"].map(is_admissible)
            == [false; 3]
    );
}

#[test]
fn a_large_board_gets_shorter_solutions_from_a_larger_budget() {
    let pair = Dealer::new("3x6".parse().ok(), "random", None).unwrap().deal(1);
    let [none, rough, better] =
        [5, 4000, 100_000].map(|n| best(&pair, &Budget::default().nodes(n), Resources::default()));
    assert_eq!((none.moves, none.stats.stopped), (None, Stop::Nodes));
    assert!(checked_length(&pair, &better) < checked_length(&pair, &rough));
    assert!(!rough.optimal && better.stats.expanded <= 100_000);
}

proptest! {
    #![proptest_config(crate::seed::property_tests(64))]

    #[test]
    fn any_solvable_pair_is_solved_by_rows_and_a_swap_makes_it_unsolvable(
        rows in 2..9usize,
        columns in 2..9usize,
        seed: u64,
    ) {
        let mut pair = Dealer::new(Shape::new(rows, columns).ok(), "random", None)?.deal(seed);
        let moves = by_rows::solve(&pair, &mut Meter::start(&Budget::default())).ok();
        checked_length(&pair, &Answer { moves, ..Answer::default() });
        let (one, two) = (pair.start.cell_of(1), pair.start.cell_of(2));
        pair.start.tiles.swap(one, two);
        prop_assert!(pair.obstacle().is_some());
    }

    #[test]
    fn inversions_match_a_double_loop(values in prop::collection::vec(0..50usize, 0..60)) {
        let after = |at: usize| values[at..].iter().filter(|&&later| later < values[at]).count();
        let plain: usize = (0..values.len()).map(after).sum();
        prop_assert_eq!(inversions::count(values.iter().copied(), &mut [0; 50]), plain);
    }

    #[test]
    fn any_text_is_a_mix_or_an_error(text in r"(manhattan|zero|[=*+,:]|-?[0-9.e]{1,4}|nan|\PC){0,6}") {
        prop_assert!(Mix::parse(&text).is_err() || Mix::parse(&text)?.to_string().is_ascii());
    }
}
