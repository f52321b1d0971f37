//! Every vector path of this machine against the plain reference.

use proptest::prelude::*;

use super::rate::Placements;
use super::*;
use crate::games::tetris::features::FEATURES;
use crate::games::tetris::reference::{Grid, Placed};
use crate::games::tetris::rules::Ruleset;
use crate::masks::indices;

fn rules() -> impl Strategy<Value = Rules> {
    let rulesets = prop::sample::select(vec![Ruleset::Course, Ruleset::Research]);
    let rows = prop::sample::select(vec![4, 6, 8, 9, 10, 16, 17, 18, 20, 32]);
    (rulesets, rows).prop_map(|(ruleset, rows)| Rules::new(ruleset, rows).unwrap())
}

/// A board that is not lost: ragged, with holes, wells and sometimes full rows.
fn boards(rules: Rules) -> impl Strategy<Value = Board> {
    let columns = prop::array::uniform10((any::<[u32; 3]>(), 0..5u32, 0..8u32));
    (0.0..1.2, columns).prop_map(move |(level, columns): (f64, _)| {
        let columns = columns.map(|([a, b, c], dip, luck)| {
            let height =
                ((level * rules.rows as f64) as u32).saturating_sub(dip + 6 * u32::from(luck == 0));
            let cells = if luck < 5 { u32::MAX } else { a | b | c };
            cells & !u32::MAX.unbounded_shl(height.min(rules.safe_rows as u32))
        });
        Board { columns }
    })
}

fn positions() -> impl Strategy<Value = (Rules, Board)> {
    rules().prop_flat_map(|rules| (Just(rules), boards(rules)))
}

/// All that is known of one lane, unless it loses.
fn outcome(ratings: &Ratings, lane: usize) -> Option<(Board, usize, [f32; 2], [bool; 2])> {
    let [is_safe, clears, is_chosen] =
        [ratings.safe, ratings.clearing, ratings.chosen].map(|mask| mask >> lane & 1 == 1);
    let sums = [ratings.sums[lane], ratings.rewards[lane]];
    is_safe.then(|| (ratings.board(lane), ratings.lines(lane), sums, [clears, is_chosen]))
}

fn pieces() -> impl Strategy<Value = Piece> {
    prop::sample::select(Piece::ALL.to_vec())
}

fn placements(rules: Rules, board: &Board, piece: Piece) -> Vec<(usize, Placed)> {
    let grid = Grid::new(board, rules);
    piece
        .actions()
        .iter()
        .enumerate()
        .filter_map(|(i, &action)| Some((i, grid.place(action)?)))
        .collect()
}

fn rated(
    path: VectorPath,
    rules: Rules,
    heuristic: &Heuristic,
    board: &Board,
    piece: Piece,
) -> Ratings {
    let mut ratings = Ratings::default();
    Kernel::on(path, rules, heuristic.clone()).rate(board, piece, None, &mut ratings);
    ratings
}

proptest! {
    #![proptest_config(crate::seed::property_tests(300))]

    #[test]
    fn boards_lines_and_losses_match((rules, board) in positions(), piece in pieces()) {
        let expected = placements(rules, &board, piece);
        for path in VectorPath::available() {
            let ratings = rated(path, rules, &Heuristic::ZERO, &board, piece);
            prop_assert!(indices(ratings.safe).eq(expected.iter().map(|(i, _)| *i)), "{}", path.name);
            for (index, placed) in &expected {
                prop_assert_eq!(&Grid::new(&ratings.board(*index), rules), &placed.after);
                prop_assert_eq!(ratings.lines(*index), placed.cleared.len());
                prop_assert_eq!(ratings.clearing >> index & 1 == 1, !placed.cleared.is_empty());
            }
        }
        for (index, &action) in piece.actions().iter().enumerate() {
            let mut after = board;
            let is_safe = !after.place(action, rules).is_loss;
            let plain = expected.iter().find(|(i, _)| *i == index).map(|(_, placed)| placed.after.clone());
            prop_assert_eq!(is_safe.then(|| Grid::new(&after, rules)), plain);
        }
    }

    #[test]
    fn each_feature_alone_matches((rules, board) in positions(), piece in pieces()) {
        let expected = placements(rules, &board, piece);
        for (which, feature) in FEATURES.iter().enumerate() {
            let heuristic = Heuristic::new([(which, 1.0)]).unwrap();
            let plain: Vec<f32> = expected.iter().map(|(_, placed)| feature.of(placed)).collect();
            for path in VectorPath::available() {
                let sums = rated(path, rules, &heuristic, &board, piece).sums;
                let vector: Vec<f32> = expected.iter().map(|(index, _)| sums[*index]).collect();
                prop_assert_eq!(&vector, &plain, "{} on {}", feature.name, path.name);
            }
        }
    }

    #[test]
    fn the_greedy_move_matches(
        (rules, board) in positions(),
        piece in pieces(),
        weights in prop::collection::vec((0..FEATURES.len(), -9.0..9.0f64), 0..12),
    ) {
        let heuristic = Heuristic::new(weights.into_iter().map(|(i, w)| (i, libm::sinh(w)))).unwrap();
        let sum = |placed: &Placed| -> f32 {
            let of_kind = |kind| heuristic.terms().filter(move |(feature, _)| feature.kind() == kind);
            let terms = [Kind::Move, Kind::Board, Kind::Surface].into_iter().flat_map(of_kind);
            terms.map(|(feature, weight)| weight * feature.of(placed)).sum()
        };
        let sums = placements(rules, &board, piece).into_iter().map(|(i, placed)| (i, sum(&placed)));
        let first_best = sums.reduce(|best, next| if next.1 > best.1 { next } else { best });
        for path in VectorPath::available() {
            let ratings = rated(path, rules, &heuristic, &board, piece);
            let chosen = indices(ratings.chosen).next().map(|index| (index, ratings.sums[index]));
            prop_assert_eq!(chosen, first_best, "{}", path.name);
        }
    }

    #[test]
    fn formulas_match_and_only_those_of_the_move_are_rewards((rules, board) in positions(), piece in pieces()) {
        let text = r#"{"weights": {"a": 0.3, "b": -1.7, "c": 2, "d": 1, "e": 0.7}, "formulas": {
            "a": "holes * max_height / (h3 - 2)", "b": "min(max(h8 - h9, 0), 4) + wells^2",
            "c": "(lines > 0) - landing_height", "d": "h0", "e": "(wells - 3.3) * (holes + 0.1)"}}"#;
        let heuristic = Heuristic::of(&crate::Weights::parse(text).unwrap()).unwrap();
        for path in VectorPath::available() {
            let (ratings, mut best) = (rated(path, rules, &heuristic, &board, piece), None);
            for (index, placed) in placements(rules, &board, piece) {
                let shares: Vec<f32> = heuristic.parts(&placed).iter().map(|(_, value, weight)| value * weight).collect();
                let sum: f32 = shares.iter().sum();
                prop_assert_eq!((ratings.sums[index], ratings.rewards[index]), (sum, shares[2]), "{}", path.name);
                best = best.filter(|&(_, highest)| highest >= sum).or(Some((index, sum)));
            }
            prop_assert_eq!(indices(ratings.chosen).next(), best.map(|(index, _)| index));
        }
    }

    #[test]
    fn a_batch_rates_each_board_as_it_would_be_alone(
        (rules, boards) in rules().prop_flat_map(|rules| (Just(rules), prop::collection::vec(boards(rules), 1..=Batch::MOST))),
        piece in pieces(),
        salt in any::<u64>(),
    ) {
        let formulas = r#"{"weights": {"a": 1, "b": 1}, "formulas": {"a": "holes * h3", "b": "lines > 0"}}"#;
        let formulas = Heuristic::of(&crate::Weights::parse(formulas).unwrap()).unwrap().formulas;
        let heuristic = |weight: &dyn Fn(usize) -> f64| {
            let plain = Heuristic::new((0..FEATURES.len()).map(|index| (index, weight(index))));
            plain.unwrap().with(formulas.weighted(&[weight(100), weight(101)])).unwrap()
        };
        // One weight in seven is 0.
        let of_lane = |lane: usize| heuristic(&|index| (crate::seed::mix(salt ^ (128 * lane + index) as u64) % 7) as f64 * 0.3 - 0.6);
        for path in VectorPath::available() {
            let mut batch = Batch::new(Kernel::on(path, rules, heuristic(&|_| 1.0)));
            batch.boards[..boards.len()].copy_from_slice(&boards);
            (0..boards.len()).for_each(|lane| batch.set_weights(lane, &of_lane(lane)));
            let together = batch.rate(piece, boards.len());
            for (lane, board) in boards.iter().enumerate() {
                let alone = rated(path, rules, &of_lane(lane), board, piece);
                for (index, ratings) in together.iter().enumerate() {
                    prop_assert_eq!(outcome(ratings, lane), outcome(&alone, index), "{}", path.name);
                }
            }
        }
    }

    #[test]
    fn a_pack_rates_each_board_as_it_would_be_alone(
        (rules, turns) in rules().prop_flat_map(|rules| (Just(rules), prop::collection::vec((boards(rules), pieces()), 1..=Pack::MOST))),
        salt in any::<u64>(),
    ) {
        let formulas = r#"{"weights": {"a": 1, "b": -2}, "formulas": {"a": "holes * h3", "b": "lines > 0"}}"#;
        let formulas = Heuristic::of(&crate::Weights::parse(formulas).unwrap()).unwrap().formulas;
        let weight = |index: usize| (index, (crate::seed::mix(salt ^ index as u64) % 7) as f64 * 0.3 - 0.9);
        let heuristic = Heuristic::new((0..FEATURES.len()).map(weight)).unwrap().with(formulas).unwrap();
        for path in VectorPath::available() {
            let mut pack = Kernel::on(path, rules, heuristic.clone()).pack();
            // What an earlier use leaves behind must not show.
            pack.rate(turns.iter().rev().map(|&(board, _)| (board, Piece::T)));
            pack.rate(turns.iter().copied());
            let mut chosen = [0; Pack::MOST];
            pack.choose_all(&mut chosen);
            for (place, (board, piece)) in turns.iter().enumerate() {
                let alone = rated(path, rules, &heuristic, board, *piece);
                let masks = [pack.chosen(place, Some(f32::MIN)), pack.clearing(place), chosen[place]];
                prop_assert_eq!(masks, [alone.safe, alone.clearing, alone.chosen], "{}", path.name);
                for index in indices(alone.safe) {
                    let (ratings, lane) = pack.lane(place, index);
                    let known = |ratings: &Ratings, lane| outcome(ratings, lane).map(|(board, lines, sums, _)| (board, lines, sums));
                    prop_assert_eq!(known(ratings, lane), known(&alone, index), "{}", path.name);
                }
            }
        }
    }

    #[test]
    fn a_feature_with_no_vector_form_is_counted_plainly((rules, board) in positions(), piece in pieces()) {
        let kernel = Kernel::new(rules, Heuristic::ZERO);
        let query = Query { kernel: &kernel, board: &board, piece, floor: None };
        let lowest_row = |placed: &Placed| -placed.piece[0].0;
        for (index, placed) in placements(rules, &board, piece) {
            let view = query.landed::<std::num::Wrapping<i32>>(index);
            prop_assert_eq!(view.lane_by_lane(lowest_row), lowest_row(&placed) as f32);
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_reference_and_every_path_give_the_sampled_features() {
    let folder = std::env::var("WEIGHTSMITH_SHARED").expect("set WEIGHTSMITH_SHARED");
    let samples = std::fs::read_to_string(format!("{folder}/tetris/features.jsonl")).unwrap();
    assert_eq!(samples.lines().count(), 600);
    for sample in samples.lines().map(|line| crate::json::parse(line).unwrap()) {
        let number = |key: &str| sample[key].as_u64().unwrap() as usize;
        let board = |key: &str| {
            let rows = sample[key]
                .as_array()
                .unwrap()
                .iter()
                .rev()
                .map(|row| row.as_str().unwrap().as_bytes());
            Board::from_rows(
                &rows.map(|row| std::array::from_fn(|c| row[c] == b'#')).collect::<Vec<_>>(),
            )
        };
        let rules = Rules::new(Ruleset::Research, number("rows")).unwrap();
        let piece: Piece = crate::json::typed(sample["piece"].clone()).unwrap();
        let place = (number("rotation"), number("column"));
        let index =
            piece.actions().iter().position(|a| (a.rotation(), a.column()) == place).unwrap();
        let placed = Grid::new(&board("board"), rules).place(piece.actions()[index]).unwrap();
        assert_eq!(placed.after, Grid::new(&board("after"), rules));
        for (name, expected) in sample["features"].as_object().unwrap() {
            let which = FEATURES.iter().position(|feature| feature.name == name).unwrap();
            let expected = expected.as_f64().unwrap() as f32;
            assert_eq!(FEATURES[which].of(&placed), expected, "{name} in {sample}");
            for path in VectorPath::available() {
                let ratings = rated(
                    path,
                    rules,
                    &Heuristic::new([(which, 1.0)]).unwrap(),
                    &board("board"),
                    piece,
                );
                assert_eq!((ratings.sums[index], ratings.board(index)), (expected, board("after")));
            }
        }
    }
}
