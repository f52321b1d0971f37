use std::time::Duration;

use super::*;
use crate::cancel::Cancel;
use crate::search::Budget;

#[test]
fn the_search_builds_a_slot_that_only_a_later_piece_can_use() {
    let mut searcher = Searcher::new(heuristic(json!({"attack": 1})), &settings(json!({})));
    let position = position(board("###...####/####.#####"), "oit");
    let mut after = position.clone();
    after.play(searcher.choose(&position, &Budget::default().nodes(200)).unwrap());
    assert!(after.placements().contains(&placement("Ts4,1f")));
}

#[test]
fn any_budget_and_any_queue_give_a_legal_move_within_the_nodes() {
    let mut searcher = tuned();
    for seed in 0..60 {
        let pieces =
            &"tszoilj".repeat(5)[seed as usize % 7..][..[1, 2, 3, 6, 25][seed as usize % 5]];
        let position = position(random_board(seed), pieces);
        for nodes in [1, 2, 50, 1500] {
            let mut thoughts = Vec::new();
            let budget = Budget::default().nodes(nodes);
            searcher.think(&position, &budget, |best, spent| thoughts.push((best, spent.expanded)));
            assert_eq!(thoughts.len(), usize::from(!position.is_blocked()));
            for (best, expanded) in thoughts {
                assert!(position.frames_to(best).is_some());
                assert!(expanded <= nodes.max(10), "{expanded} of {nodes}");
                assert_eq!(searcher.choose(&position, &budget), Ok(best));
            }
        }
    }
}

#[test]
fn a_search_with_no_time_still_answers() {
    let (position, cancel) = (position(Board::default(), "tszoil"), Cancel::new());
    cancel.cancel();
    for budget in [Budget::default().time(Duration::ZERO), Budget::default().cancel(cancel)] {
        let mut answers = 0;
        tuned().think(&position, &budget, |_, _| answers += 1);
        assert_eq!(answers, 1);
    }
}
