//! Bounds and proofs against exhaustive search.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::games::tetris::features::Heuristic;
use crate::games::tetris::generate::Rubble;
use crate::games::tetris::kernel::Kernel;
use crate::games::tetris::sequence::Sequence;
use crate::games::tetris::{Board, Cost, Piece, Rules, State};
use crate::search::{Budget, Meter};
use crate::{Weights, shipped};

/// The best score of all, if there is a solution. Each board is searched once at each depth.
fn exhaustive(start: &State) -> Option<u64> {
    let mut layer = vec![start.clone()];
    for _ in 1..start.remaining().len() {
        let mut best: HashMap<Board, State> = HashMap::new();
        for child in layer.iter().flat_map(|state| state.actions().iter().map(|&a| state.result(a)))
        {
            if best.get(child.board()).is_none_or(|known| known.points() < child.points()) {
                best.insert(*child.board(), child);
            }
        }
        layer = best.into_values().collect();
    }
    let ends = layer.iter().flat_map(|state| state.actions().iter().map(|&a| state.result(a)));
    ends.chain([start.clone()]).filter(State::is_solution).map(|end| end.points()).max()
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

fn kernel_of(weights: &Weights) -> Kernel {
    Kernel::new(Rules::COURSE, Heuristic::of(weights).unwrap())
}

fn kernel() -> Kernel {
    kernel_of(&shipped::built_in_weights("tetris").unwrap())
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

/// The optimum by the schedules alone, unless that takes over these `nodes`.
fn by_schedules(instance: &Instance<'_>, nodes: u64) -> Option<Score> {
    let (mut search, mut best) = (exact::ScheduleSearch::new(instance), None);
    let mut meter = Meter::start(&Budget::default().nodes(nodes));
    while search.bound() > PartialPlan::score(best.as_ref()) {
        let spent =
            (!search.is_stuck).then(|| search.advance(instance, &mut best, &meter.left()))?;
        meter.charge(&spent);
        if spent.iter().all(|stats| stats.stopped.is_out_of_budget()) {
            return None;
        }
    }
    Some(PartialPlan::score(best.as_ref()))
}

/// The optimum by branch and bound over the moves, which shares no pruning with the schedules but
/// the bound by rows.
fn by_moves(instance: &Instance<'_>) -> Score {
    let (mut search, mut best) = (exact::MoveSearch::new(instance), None);
    while search.bound() > PartialPlan::score(best.as_ref()) {
        search.advance(instance, &mut best, &Budget::default());
    }
    PartialPlan::score(best.as_ref())
}

fn rubble_problem(seed: u64, pieces: usize) -> (Board, Vec<Piece>) {
    let board = Rubble::up_to(14, &mut crate::seed::stream(seed));
    (board, Sequence::new(Default::default(), seed).take(pieces).collect())
}

#[test]
fn schedules_agree_with_moves_on_seven_and_eight_pieces() {
    let kernel = kernel();
    for seed in 0..16 {
        let (board, pieces) = rubble_problem(seed, 7 + usize::from(seed % 4 == 0));
        let instance = Instance::new(Team::alone(&kernel), board, &pieces);
        assert_eq!(by_schedules(&instance, u64::MAX), Some(by_moves(&instance)), "{seed}");
    }
}

/// No other search can prove lists this long. But a schedule that was wrongly ruled out would show
/// as a bound under a real plan, and a wide beam nearly always finds the best one.
#[test]
fn schedules_never_rule_out_a_wide_beams_plan() {
    let (kernel, mut met) = (kernel(), 0);
    let beam = Solver { algorithm: Algorithm::Beam, width: Some(4000), ..Solver::default() };
    for seed in 0..48 {
        let (board, pieces) = rubble_problem(seed, 9 + seed as usize % 12);
        let instance = Instance::new(Team::alone(&kernel), board, &pieces);
        let found = Score::Points(beam.play(&instance, &Budget::default()).0.points());
        let (mut search, mut best) = (exact::ScheduleSearch::new(&instance), None);
        let mut meter = Meter::start(&Budget::default().nodes(150_000));
        while search.bound() >= found && best.is_none() && !search.is_stuck {
            let spent = search.advance(&instance, &mut best, &meter.left());
            meter.charge(&spent);
            if spent.iter().all(|stats| stats.stopped.is_out_of_budget()) {
                break;
            }
        }
        assert!(search.bound().max(PartialPlan::score(best.as_ref())) >= found, "{seed}");
        met += usize::from(PartialPlan::score(best.as_ref()) == found);
    }
    assert!(met >= 10, "only {met} searches came down to the beam's score");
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

        let a_star = |heuristic, cost| Solver { algorithm: Algorithm::AStar, heuristic, cost, ..Solver::default() };
        let mut solvers = vec![a_star(Estimator::Zero, Cost::Opportunity), a_star(Estimator::Zero, Cost::Quality)];
        solvers.extend([Cost::Quality, Cost::Opportunity].map(|cost| a_star(Estimator::Bound, cost)));
        let all = [Algorithm::Best, Algorithm::AStar, Algorithm::Beam, Algorithm::Dfs, Algorithm::Greedy];
        solvers.extend(all.map(|algorithm| Solver { algorithm, ..Solver::default() }));
        for solver in solvers {
            let plan = solver.solve(Team::alone(&kernel), &board, &pieces, &Budget::default().nodes(nodes)).unwrap();
            let points = replayed(&start, &plan);
            prop_assert!(plan.upper_bound >= truth && plan.stats.expanded <= nodes, "{solver:?}: {plan:?}");
            prop_assert!(!plan.optimal || points == truth, "{solver:?}: {plan:?}");
        }
    }

    #[test]
    fn the_exact_search_finds_the_optimum_unaided(board in boards(), pieces in lists(1..5)) {
        let kernel = kernel();
        let instance = Instance::new(Team::alone(&kernel), board, &pieces);
        prop_assert_eq!(by_moves(&instance).points().map(u64::from), exhaustive(&State::new(board, &pieces)));
    }

    #[test]
    fn schedules_give_the_optimum_that_moves_do(
        board in prop_oneof![boards(), any::<u64>().prop_map(|seed| Rubble::up_to(16, &mut crate::seed::stream(seed)))],
        pieces in lists(1..7),
    ) {
        let kernel = kernel();
        let instance = Instance::new(Team::alone(&kernel), board, &pieces);
        let by_schedules = by_schedules(&instance, 30_000);
        prop_assume!(by_schedules.is_some());
        let by_moves = procura_best(&board, &pieces, &Budget::default()).upper_bound;
        prop_assert_eq!(by_schedules.unwrap().points().map(u64::from), by_moves);
    }

    #[test]
    fn bounds_hold_all_along_a_good_long_line(board in boards(), pieces in lists(5..40)) {
        let kernel = kernel();
        let instance = Instance::new(Team::alone(&kernel), board, &pieces);
        let beam = Solver { algorithm: Algorithm::Beam, width: Some(30), ..Solver::default() };
        let (mut plan, _) = beam.play(&instance, &Budget::default());
        let points = PartialPlan::score(plan.is_complete(&instance).then_some(&plan));
        for depth in (0..plan.moves.len()).rev() {
            plan.truncate(&instance, depth);
            prop_assert!(instance.bound(depth, &plan.end) >= points);
        }
    }
}

proptest! {
    #![proptest_config(crate::seed::property_tests(24))]

    #[test]
    fn proofs_of_five_pieces_agree_with_exhaustive_search(board in boards(), pieces in lists(5..6)) {
        let start = State::new(board, &pieces);
        let (truth, best) = (exhaustive(&start), procura_best(&board, &pieces, &Budget::default()));
        prop_assert_eq!((replayed(&start, &best), best.upper_bound), (truth, truth));
    }
}

#[test]
fn a_star_that_empties_its_open_list_proves_nothing_by_weights() {
    // The O has one safe place, so nothing is left in OPEN when the goal is taken.
    let rows = "..########\n".repeat(2) + &"#########.\n".repeat(15);
    let (start, kernel) = (State::parse(&(rows + "o")).unwrap(), kernel());
    let instance = Instance::new(Team::alone(&kernel), *start.board(), start.remaining());
    let solver = Solver { algorithm: Algorithm::AStar, ..Solver::default() };
    let found = astar::search(&instance, &solver, &Budget::default());
    assert!(found.solution.is_some() && found.lists.open == 0 && !found.optimal);
}

#[test]
fn a_fallback_saves_weights_that_would_lose_and_is_credited() {
    let pieces: Vec<Piece> = Sequence::new(Default::default(), 1).take(3000).collect();
    let reckless = kernel_of(&Weights::from_iter([("holes", 1000.0), ("height", 10.0)]));
    let rater = &kernel_of(&shipped::built_in_weights(USUAL_FALLBACK).unwrap());
    let helped = Team { fallback: Some(Helper { name: "safe", rater }), ..Team::alone(&reckless) };
    for algorithm in [Algorithm::Beam, Algorithm::AStar, Algorithm::Best] {
        let solver = Solver { algorithm, width: Some(2), ..Solver::default() };
        let solve =
            |team| solver.solve(team, &Board::new(), &pieces, &Budget::default().nodes(50_000));
        let plan = solve(helped).unwrap();
        assert!(replayed(&State::new(Board::new(), &pieces), &plan).is_some(), "{algorithm:?}");
        assert!(plan.fallback.is_some_and(|help| help.weights == "safe" && help.moves > 2000));
        assert_eq!(solve(Team::alone(&reckless)).unwrap().moves, None, "{algorithm:?}");
    }
}
