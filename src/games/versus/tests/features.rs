use std::collections::BTreeMap;

use super::super::features::{FEATURES, Sum};
use super::*;
use crate::games::tetris::{Piece, features as tetris};
use crate::games::versus::attack::Streak;
use crate::games::versus::kernel::{Kernel, Parent};
use crate::vectors::VectorPath;

/// A different weight for every feature, and two formulas.
fn everything() -> Heuristic {
    let names = super::super::heuristic::features().into_iter().map(|(name, _)| name);
    let names = names.chain(["spike", "lean"]);
    let weights: Value = (1..).zip(names).map(|(at, name)| (name, f64::from(at).sqrt())).collect();
    let formulas = json!({"spike": "attack * lines", "lean": "h0 - h9 + combo * holes"});
    heuristic(json!({"format": 1, "weights": weights, "formulas": formulas}))
}

fn is_reward(name: &str) -> bool {
    let shared = tetris::FEATURES.iter().filter(|feature| feature.kind() == tetris::Kind::Move);
    let added = FEATURES.iter().filter(|feature| feature.definition == Sum::Reward);
    let names = shared.map(|feature| feature.name).chain(added.map(|feature| feature.name));
    names.chain(["spike"]).any(|reward| reward == name)
}

fn values(position: &Position, word: &str) -> BTreeMap<String, f32> {
    let mut searcher = Searcher::new(everything(), &settings(json!({})));
    let parts = searcher.explain(position, placement(word));
    assert!(!parts.is_empty(), "{word} is not legal");
    parts.into_iter().map(|(name, value, _)| (name, value)).collect()
}

#[track_caller]
fn assert_values(position: &Position, word: &str, expected: Value) {
    let values = values(position, word);
    for (name, expected) in expected.as_object().unwrap() {
        assert_eq!(f64::from(values[name]), expected.as_f64().unwrap(), "{name}");
    }
}

#[test]
fn a_spin_earns_its_attack_and_pays_its_frames() {
    let mut slot = position(board("####....../###...####/####.#####"), "tiszo");
    slot.streak = Streak { combo: 2, back_to_back: true };
    let expected = json!({
        "attack": 6, "attack_squared": 36, "frames": 40 + 41, "lines": 2, "spin_doubles": 1,
        "doubles": 0, "minis": 0, "wasted_t": 0, "combo_steps": 2, "combo": 3, "back_to_back": 1,
        "holds_i": 1, "holds_t": 0, "perfect_clears": 0, "spike": 12, "lean": 1, "centre_height": 1,
    });
    assert_values(&slot, "Ts4,1f", expected);
    assert_values(
        &slot,
        "Tn8,2",
        json!({"wasted_t": 1, "attack": 0, "combo": 0, "back_to_back": 1}),
    );
}

#[test]
fn a_perfect_clear_takes_one_frame() {
    let expected =
        json!({"perfect_clears": 1, "attack": 10, "frames": 1, "singles": 1, "wasted_i": 1});
    assert_values(&position(board("###....###"), "io"), "In4,0", expected);
}

#[test]
fn a_ready_slot_is_taken_out_before_the_board_is_judged() {
    let notch = board("###...####/####.#####");
    let expected = json!({
        "slots": 1, "slot_rows": 2, "slot_gaps": 4, "ready_doubles": 1, "slot_wait": 2, "holes": 0,
        "column_heights": 4, "centre_height": 3,
    });
    assert_values(&position(notch, "ioszt"), "In1,2", expected);
    assert_values(&position(notch, "itszo"), "In1,2", json!({"ready_doubles": 1, "slot_wait": 0}));
    assert_values(&position(notch, "ioszt"), "In7,2", json!({"notches": 1, "slots": 0}));

    let unfinished = json!({"slots": 1, "slot_rows": 1, "slot_gaps": 5, "ready_doubles": 0, "holes": 1, "overhangs": 1});
    assert_values(&position(board("###...###./####.#####"), "io"), "In1,2", unfinished);
}

#[test]
fn every_ready_slot_can_be_spun_into() {
    let tall = "........##/.........#/########.#/#######..#/########.#";
    let mirrored: String =
        tall.chars().rev().collect::<String>().rsplit('/').collect::<Vec<_>>().join("/");
    for (rows, aside, spin) in [(tall, "On0,3", "Tw8,1f"), (&mirrored, "On8,3", "Te1,1f")] {
        let position = position(board(rows), "ot");
        let expected =
            json!({"tall_slots": 1, "tall_slot_rows": 3, "ready_triples": 1, "holes": 1});
        assert_values(&position, aside, expected);
        assert_values(&position, spin, json!({"spin_triples": 1, "attack": 6}));
    }
}

#[test]
fn wells_lids_and_danger_are_counted() {
    let well = board(&["########.#"; 5].join("/"));
    let expected = json!({
        "well_rows": 4, "spare_well_rows": 1, "ready_tetris": 1, "well_at_1": 1, "well_at_0": 0,
        "bumpiness": 12, "rim_bumps": 2, "rim_squares": 4, "holds_snake": 1,
    });
    assert_values(&position(well, "os"), "On0,5", expected);

    let cheese = board(
        &[["#.########"; 3], ["#####.####"; 3], ["########.#"; 3], [".#########"; 3]]
            .concat()
            .join("/"),
    );
    let expected = json!({
        "first_lids": 5, "second_lids": 6, "third_lids": 9, "high_lids": 30, "overhangs": 0,
        "centre_height": 14, "centre_over_6": 8, "centre_over_10": 4, "centre_over_14": 0,
        "top_over_10": 4, "exposure": 0,
    });
    assert_values(&position(cheese, "os"), "On4,12", expected);
}

#[test]
fn every_vector_path_gives_the_same_sums_and_explains_them() {
    let attack = settings(json!({})).rules().attack;
    let kernel = |path| Kernel::new(path, everything(), attack.clone());
    let mut kernels: Vec<Kernel> = VectorPath::available().into_iter().map(kernel).collect();
    for seed in 0..150 {
        let (board, streak) =
            (random_board(seed), Streak { combo: 1, back_to_back: seed % 2 == 0 });
        let (piece, spare) = (Piece::ALL[seed as usize % 7], Some(Piece::T));
        let parent = Parent { board: &board, streak, piece, spare, wait_for_t: 3 };
        for kernel in &mut kernels {
            assert_eq!(kernel.rate(&parent, f32::NEG_INFINITY), kernel.rated.len());
        }
        assert!(kernels.iter().all(|kernel| kernel.rated == kernels[0].rated), "{seed}");

        // Each lane is rated as it would be alone, but for the estimate of its path.
        let last = kernels[0].rated.last().copied();
        let Some(rated) = last.filter(|rated| rated.placement.spin == Spin::None) else { continue };
        let parts = kernels[0].explain(&parent, rated.placement, 0);
        let shares = parts.iter().filter(|(name, ..)| !is_reward(name));
        let value: f64 = shares.map(|(_, value, weight)| f64::from(*value) * weight).sum();
        assert!((value - f64::from(rated.value)).abs() < 1e-4 * value.abs(), "{seed}");
    }
}
