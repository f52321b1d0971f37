//! The rules, the adversarial search and the longest fill.

use proptest::prelude::*;

use super::{drawn, longest_path, scattered};
use crate::games::tron::Direction::{self, Down, Left, Right, Up};
use crate::games::tron::field::with_field;
use crate::games::tron::player::Reason;
use crate::games::tron::{
    Heuristic, MAX_SIDE, Position, SearchOptions, TronPlayer, fill, generate,
};
use crate::search::adversarial::{Algorithm, Outcome, Score};
use crate::search::{Budget, Meter};
use crate::seed;
use crate::weights::Weights;

fn heuristic() -> Heuristic {
    let weights =
        [("distance", 1.0), ("territory", 2.0), ("rushed_edges", 3.0), ("reachable", 9.0)];
    Heuristic::new(&Weights::from_iter(weights)).unwrap()
}

/// The most that the first seat can count on, by playing every pair of moves on the plain grid.
fn maximin(position: &Position, ply: u32, turns: u32) -> Score {
    let open = [0, 1].map(|seat| position.open_moves(seat).collect::<Vec<_>>());
    let after = |turn: [Direction; 2]| {
        let mut next = position.clone();
        next.play(turn).map_or_else(|| maximin(&next, ply + 2, turns - 1), |_| Score::DRAW)
    };
    let worst =
        |&first: &Direction| open[1].iter().map(|&other| after([first, other])).min().unwrap();
    match open.each_ref().map(Vec::is_empty) {
        [true, true] => Score::DRAW,
        [true, false] => Score::of(Outcome::Loss, ply),
        [false, true] => Score::of(Outcome::Win, ply),
        _ if turns == 0 => with_field!(position, 0, |field| heuristic().score(&field)),
        _ => open[0].iter().map(worst).max().unwrap(),
    }
}

proptest! {
    #![proptest_config(seed::property_tests(200))]

    #[test]
    fn all_searches_agree_on_values(seed: u64, side in 3..8_usize, turns in 1..5_u32) {
        let position = scattered(seed, side, side);
        prop_assume!(position.open_moves(0).count() > 1 && position.open_moves(1).count() > 0);
        let (expected, budget) = (maximin(&position, 0, turns), Budget::default());
        for (algorithm, has_table) in
            [(Algorithm::Minimax, false), (Algorithm::AlphaBeta, false), (Algorithm::AlphaBeta, true)]
        {
            let style = SearchOptions::new(algorithm, Some(turns), has_table, false).unwrap();
            let mut player = TronPlayer::new(heuristic(), style, &Budget::default().nodes(1000));
            let reason = player.choose(&position, 0, &budget).reason;
            prop_assert_eq!(reason, Reason::Search { score: expected, scores: Vec::new() });
        }
    }

    #[test]
    fn the_fill_finds_the_longest_path_from_any_old_plan(
        seed: u64,
        width in 2..7_usize,
        mut plan in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..9),
    ) {
        let (position, mut meter) = (scattered(seed, width, 5), Meter::start(&Budget::default()));
        with_field!(&position, 0, |field| fill::lengthen(field, &mut plan, &mut meter)).unwrap();
        prop_assert_eq!(plan.len(), longest_path(&position));
    }

    #[test]
    fn a_player_takes_an_open_move_on_any_budget(seed: u64, nodes in 0..40_u64) {
        let (mut position, budget) = (scattered(seed, 9, 9), Budget::default().nodes(nodes));
        let style = SearchOptions::new(Algorithm::AlphaBeta, None, true, true).unwrap();
        let mut players = [(); 2].map(|()| TronPlayer::new(heuristic(), style, &budget));
        loop {
            let turn = [0, 1].map(|seat| players[seat].choose(&position, seat, &budget).direction);
            for (seat, chosen) in turn.iter().enumerate() {
                let open: Vec<Direction> = position.open_moves(seat).collect();
                prop_assert!(open.is_empty() || open.contains(chosen));
            }
            if position.play(turn).is_some() {
                break;
            }
        }
    }
}

#[test]
fn crashes_end_the_game_as_the_rules_say() {
    for (rows, turn, outcome) in [
        (&["1..2"][..], [Right, Left], None),
        (&["1.2"], [Right, Left], Some(Outcome::Draw)),
        (&["12"], [Right, Left], Some(Outcome::Draw)),
        (&["12."], [Right, Right], Some(Outcome::Loss)),
        (&["1.#2"], [Right, Left], Some(Outcome::Win)),
        (&["1.2"], [Up, Left], Some(Outcome::Loss)),
        (&["1.2", "..."], [Down, Right], Some(Outcome::Win)),
    ] {
        assert_eq!(drawn(rows).play(turn), outcome, "{rows:?}");
    }
}

#[test]
fn the_largest_map_is_searched() {
    let (position, budget) = (generate(1, MAX_SIDE..=MAX_SIDE), Budget::default().nodes(500));
    let style = SearchOptions::new(Algorithm::AlphaBeta, None, true, true).unwrap();
    assert!(
        TronPlayer::new(heuristic(), style, &budget).choose(&position, 1, &budget).effort.depth > 1
    );
}
