//! Bounds and proofs against exhaustive search.

use proptest::prelude::*;

use super::*;
use crate::games::tetris::State;

/// The best score of all, if there is a solution.
fn exhaustive(state: &State) -> Option<u64> {
    let children = state.actions().iter().filter_map(|&action| exhaustive(&state.result(action)));
    children.max().or(state.is_solution().then(|| state.points()))
}

/// Boards on which a few pieces matter: nearly full rows with shared wells and stray holes, some
/// full, and some up against the top.
fn boards() -> impl Strategy<Value = Board> {
    let row = (0..4usize, 0..24usize, 0..30usize);
    let rows =
        prop_oneof![prop::collection::vec(row.clone(), 0..7), prop::collection::vec(row, 14..18)];
    (rows, 0..9usize).prop_map(|(rows, well)| {
        let cells = |&(width, a, b): &(usize, usize, usize)| {
            std::array::from_fn(|column| {
                !(well..well + width).contains(&column) && column != a && column != b
            })
        };
        Board::from_rows(&rows.iter().map(cells).collect::<Vec<_>>())
    })
}

fn lists(lengths: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Piece>> {
    prop::collection::vec(prop::sample::select(Piece::ALL.to_vec()), lengths)
}

fn kernel() -> Kernel {
    Kernel::new(Rules::COURSE, shipped::DEFAULT.clone()).unwrap()
}

/// Replays a plan under the course's own types.
fn replayed(start: &State, plan: &Plan) -> Option<u64> {
    let moves = plan.moves.as_ref()?;
    let end = moves.iter().fold(start.clone(), |state, action| {
        assert!(state.actions().contains(action));
        state.result(*action)
    });
    assert!(end.is_solution() && end.points() == plan.points);
    Some(plan.points)
}

proptest! {
    #![proptest_config(crate::seed::property_tests(250))]

    #[test]
    fn no_search_gives_a_false_bound_or_a_false_proof(board in boards(), pieces in lists(0..5), nodes in 0..300u64) {
        let (start, kernel) = (State::new(board, &pieces), kernel());
        let truth = exhaustive(&start);
        let best = procura_best(&board, &pieces, &Budget::default());
        prop_assert_eq!((replayed(&start, &best), best.upper_bound), (truth, truth));
        prop_assert_eq!(best.optimal, truth.is_some());

        let a_star = |heuristic, cost| Method { algorithm: Algorithm::AStar, heuristic, cost, ..Method::default() };
        let mut methods = vec![a_star(Estimator::Zero, Cost::Opportunity), a_star(Estimator::Zero, Cost::Quality)];
        methods.extend([Cost::Quality, Cost::Opportunity].map(|cost| a_star(Estimator::Bound, cost)));
        let all = <Algorithm as clap::ValueEnum>::value_variants().iter();
        methods.extend(all.map(|&algorithm| Method { algorithm, ..Method::default() }));
        for method in methods {
            let plan = method.solve(&kernel, &board, &pieces, &Budget::default().nodes(nodes)).unwrap();
            let points = replayed(&start, &plan);
            prop_assert!(plan.upper_bound >= truth && plan.stats.expanded <= nodes, "{method:?}: {plan:?}");
            prop_assert!(!plan.optimal || points == truth, "{method:?}: {plan:?}");
        }
    }

    #[test]
    fn the_exact_search_finds_the_optimum_unaided(board in boards(), pieces in lists(1..5)) {
        let kernel = kernel();
        let task = Task::new(&kernel, board, &pieces);
        let (mut frontier, mut best) = (exact::Frontier::new(&task), None);
        while frontier.bound() > best.as_ref().map(Line::points) {
            frontier.advance(&task, &mut best, &Budget::default());
        }
        prop_assert_eq!(best.map(|line| u64::from(line.points())), exhaustive(&State::new(board, &pieces)));
    }

    #[test]
    fn bounds_hold_all_along_a_good_long_line(board in boards(), pieces in lists(5..40)) {
        let kernel = kernel();
        let task = Task::new(&kernel, board, &pieces);
        let beam = Method { algorithm: Algorithm::Beam, width: Some(30), ..Method::default() };
        let (mut line, _) = beam.play(&task, &Budget::default());
        let points = line.is_complete(&task).then(|| line.points());
        for depth in (0..line.moves.len()).rev() {
            line.truncate(&task, depth);
            prop_assert!(task.bound(depth, &line.end) >= points);
        }
    }
}

#[test]
fn weights_that_would_lose_are_rescued() {
    let pieces: Vec<Piece> =
        crate::games::tetris::sequence::Sequence::new(Default::default(), 1).take(3000).collect();
    let reckless = Kernel::new(Rules::COURSE, Heuristic::ZERO).unwrap();
    for algorithm in [Algorithm::Beam, Algorithm::AStar, Algorithm::Best] {
        let method = Method { algorithm, width: Some(2), ..Method::default() };
        let plan = method
            .solve(&reckless, &Board::new(), &pieces, &Budget::default().nodes(50_000))
            .unwrap();
        assert!(replayed(&State::new(Board::new(), &pieces), &plan).is_some(), "{algorithm:?}");
    }
}
