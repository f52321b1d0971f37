//! The one-player searches against known answers and plain reference versions.

use proptest::prelude::*;

use super::*;

/// Edges as (from, to, cost). An action is an edge's index, and the last node is the goal.
#[derive(Debug)]
struct Graph {
    edges: Vec<(u8, u8, i8)>,
    goal: u8,
}

impl Problem for Graph {
    type State = u8;
    type Action = usize;
    type Key = u8;

    fn start(&self) -> u8 {
        0
    }
    fn actions(&self, &node: &u8) -> impl IntoIterator<Item = usize> {
        (0..self.edges.len()).filter(move |&edge| self.edges[edge].0 == node)
    }
    fn result(&self, _: &u8, &edge: &usize) -> u8 {
        self.edges[edge].1
    }
    fn is_goal(&self, &node: &u8) -> bool {
        node == self.goal
    }
    fn step_cost(&self, _: &u8, &edge: &usize, _: &u8) -> f64 {
        self.edges[edge].2.into()
    }
    fn key(&self, &node: &u8) -> Option<u8> {
        Some(node)
    }
}

impl Graph {
    fn cheapest_from(&self, node: u8) -> Option<f64> {
        if node == self.goal {
            return Some(0.0);
        }
        let onward = self.edges.iter().filter(|edge| edge.0 == node);
        onward.filter_map(|e| Some(f64::from(e.2) + self.cheapest_from(e.1)?)).reduce(f64::min)
    }

    /// Tree search on a plain list: the lowest `f(node, g)` first, and of those the newest.
    fn by_plain_list(&self, f: impl Fn(u8, f64) -> f64) -> Option<Vec<usize>> {
        let mut open = vec![(0, 0.0, Vec::new())];
        loop {
            let f_at = |index: usize| f(open[index].0, open[index].1);
            let best = (0..open.len()).rev().min_by(|&a, &b| f_at(a).total_cmp(&f_at(b)))?;
            let (node, g, path) = open.remove(best);
            if node == self.goal {
                return Some(path);
            }
            self.successors(&node, |edge, next, cost| {
                open.push((next, g + cost, [&path[..], &[edge]].concat()));
            });
        }
    }
}

fn graphs_without_cycles() -> impl Strategy<Value = Graph> {
    let edge = (0..9u8, 1..4u8, -3..6i8).prop_map(|(from, hop, cost)| (from, from + hop, cost));
    prop::collection::vec(edge, 0..40).prop_map(|edges| Graph { edges, goal: 9 })
}

fn actions<S, A>(outcome: Outcome<S, A>) -> Option<Vec<A>> {
    outcome.solution.map(|path| path.actions)
}

proptest! {
    #![proptest_config(crate::seed::property_tests(400))]

    #[test]
    fn the_order_is_that_of_a_plain_list(graph in graphs_without_cycles(), h: [i8; 12]) {
        let (budget, h) = (Budget::default(), |node: &u8| f64::from(h[usize::from(*node)] % 4));
        let by_f = graph.by_plain_list(|node, g| g + h(&node));
        prop_assert_eq!(actions(AStar::new(&graph, h).run(&budget)), by_f);
        let then_by_h = graph.by_plain_list(|node, g| g + h(&node) * (1.0 + 1.0 / 64.0));
        prop_assert_eq!(actions(AStar::new(&graph, h).ties_to_lower_h(true).run(&budget)), then_by_h);
        for drop in [false, true] {
            let found = DepthFirst::new(&graph).drop_duplicates(drop).run(&budget);
            prop_assert_eq!(actions(found), graph.by_plain_list(|_, _| 0.0));
        }
    }

    #[test]
    fn a_bound_finds_the_cheapest_and_no_claim_is_false(
        graph in graphs_without_cycles(),
        slack: [u8; 12],
        admissible: bool,
        drop: bool,
    ) {
        let (budget, cheapest) = (Budget::default(), graph.cheapest_from(0));
        let h = |&node: &u8| match f64::from(slack[usize::from(node)] % 8) {
            _ if node == graph.goal => 0.0,
            slack if admissible => graph.cheapest_from(node).unwrap_or(0.0) - slack,
            slack => slack,
        };
        let astar = || AStar::new(&graph, h).admissible(admissible).drop_duplicates(drop);
        let ida = IdaStar::new(&graph, h).admissible(admissible).drop_duplicates(drop);
        for (outcome, is_complete, must_prove) in [
            (astar().run(&budget), true, admissible),
            (ida.run(&budget), true, admissible),
            (DepthFirst::new(&graph).drop_duplicates(drop).run(&budget), true, false),
            (astar().expansions_per_depth(1).run(&budget), false, false),
        ] {
            let cost = outcome.solution.map(|path| path.cost);
            prop_assert!(!outcome.optimal || cost == cheapest);
            prop_assert!(!outcome.unsolvable || cheapest.is_none());
            prop_assert!(cheapest.is_none() || outcome.lower_bound <= cheapest);
            prop_assert!(!is_complete || outcome.unsolvable == cost.is_none());
            prop_assert!(!must_prove || outcome.optimal == cost.is_some());
        }
    }
}

/// A problem from its start, its moves and its goal. An action is a move's name.
struct Rules<State, Moves>(State, Moves, State);

impl<State, Moves> Problem for Rules<State, Moves>
where
    State: Copy + Eq + std::hash::Hash,
    Moves: Fn(State) -> Vec<(&'static str, State)>,
{
    type State = State;
    type Action = &'static str;
    type Key = State;

    fn start(&self) -> State {
        self.0
    }
    fn actions(&self, &state: &State) -> impl IntoIterator<Item = &'static str> {
        self.1(state).into_iter().map(|(name, _)| name)
    }
    fn result(&self, &state: &State, action: &&str) -> State {
        self.1(state).into_iter().find(|(name, _)| name == action).unwrap().1
    }
    fn is_goal(&self, &state: &State) -> bool {
        state == self.2
    }
    fn key(&self, &state: &State) -> Option<State> {
        Some(state)
    }
}

fn grid((x, y): (i32, i32)) -> Vec<(&'static str, (i32, i32))> {
    vec![("up", (x, y + 1)), ("down", (x, y - 1)), ("left", (x - 1, y)), ("right", (x + 1, y))]
}

fn every_search<P: Problem>(
    problem: &P,
    h: impl Fn(&P::State) -> f64,
    drop: bool,
    budget: &Budget,
) -> [Outcome<P::State, P::Action>; 3] {
    [
        DepthFirst::new(problem).drop_duplicates(drop).run(budget),
        AStar::new(problem, &h).drop_duplicates(drop).run(budget),
        IdaStar::new(problem, &h).drop_duplicates(drop).run(budget),
    ]
}

#[test]
fn depth_first_search_tries_the_last_action_first() {
    let halves = |n| if n <= 15 { vec![("left", 2 * n), ("right", 2 * n + 1)] } else { vec![] };
    let found = DepthFirst::new(&Rules(1, halves, 13)).run(&Budget::default());
    assert_eq!(actions(found).unwrap(), ["right", "left", "right"]);
}

#[test]
fn astar_takes_the_newest_of_equal_nodes() {
    let manhattan = |&(x, y): &(i32, i32)| f64::from((x - 2).abs() + (y - 3).abs());
    let found = AStar::new(&Rules((0, 0), grid, (2, 3)), manhattan).run(&Budget::default());
    assert!(!found.optimal, "a guide proves nothing");
    assert_eq!(actions(found).unwrap(), ["right", "right", "up", "up", "up"]);
}

#[test]
fn a_path_of_100_000_steps_takes_linear_work() {
    let line = Rules(0, |n| vec![("on", n + 1)], 100_000);
    for outcome in every_search(&line, |&n| f64::from(100_000 - n), true, &Budget::default()) {
        assert_eq!(outcome.stats.expanded, 100_000);
        assert_eq!(actions(outcome).unwrap().len(), 100_000);
    }
}

#[test]
fn a_cycle_is_unsolvable_only_once_duplicates_are_dropped() {
    let (ring, budget) = (Rules(0, |n| vec![("on", (n + 1) % 5)], 7), Budget::default().nodes(999));
    for (drop, stop) in [(true, Stop::Exhausted), (false, Stop::Nodes)] {
        for outcome in every_search(&ring, |_| 0.0, drop, &budget) {
            assert_eq!((outcome.stats.stopped, outcome.unsolvable), (stop, drop));
        }
    }
}

#[test]
fn memory_is_counted_before_it_is_taken() {
    let (plane, budget) = (Rules((0, 0), grid, (0, i32::MIN)), Budget::default().megabytes(1));
    for outcome in every_search(&plane, |&(x, _)| -f64::from(x), true, &budget) {
        assert_eq!(outcome.stats.stopped, Stop::Memory);
        assert!((1 << 18..=1 << 20).contains(&outcome.stats.peak_bytes));
    }
}

#[test]
fn astar_out_of_budget_offers_its_deepest_node() {
    let (plane, to_go) = (Rules((0, 0), grid, (0, 99)), |&(_, y): &(i32, i32)| f64::from(99 - y));
    let outcome = AStar::new(&plane, to_go).admissible(true).run(&Budget::default().nodes(3));
    let partial = outcome.partial.unwrap();
    assert_eq!((partial.actions, partial.end), (vec!["up"; 3], (0, 3)));
    assert_eq!((outcome.lower_bound, outcome.lists), (Some(99.0), Lists { open: 10, closed: 3 }));
}

#[test]
fn an_observer_can_rebuild_the_tree_and_sees_the_limit_per_depth() {
    #[derive(Default)]
    struct Watcher {
        depths: Vec<usize>,
        expanded_at: [u64; 9],
    }
    impl<S, A> Observer<S, A> for Watcher {
        fn generated(&mut self, node: Node<'_, S, A>) {
            assert_eq!(node.id as usize, self.depths.len());
            self.depths.push(node.parent.map_or(0, |parent| self.depths[parent as usize] + 1));
        }
        fn expanded(&mut self, node: Node<'_, S, A>, _: Lists) {
            self.expanded_at[self.depths[node.id as usize]] += 1;
        }
    }
    let (plane, mut watcher) = (Rules((0, 0), grid, (4, 0)), Watcher::default());
    let search = AStar::new(&plane, |_| 0.0).admissible(true).expansions_per_depth(5);
    let outcome = search.run_observed(&Budget::default().nodes(16), &mut watcher);
    assert_eq!(watcher.expanded_at[..4], [1, 4, 5, 5]);
    assert!(!outcome.optimal && outcome.lower_bound.is_none());
}
