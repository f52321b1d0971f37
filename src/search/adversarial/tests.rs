//! The searches against plain recursion, on random games that are rich in transpositions.

use proptest::prelude::*;

use super::searcher::Decision;
use super::*;
use crate::search::{Budget, Stop};
use crate::seed::{self, mix};

/// Players take turns to add a token to a heap. A hash of the heaps gives the moves, the end of
/// the game and the heuristic, so each seed is another game.
#[derive(Clone, Debug, PartialEq)]
struct Heaps {
    seed: u64,
    heaps: [u8; 4],
}

const LONGEST_GAME: u32 = 9;

impl Heaps {
    fn new(seed: u64) -> Self {
        Self { seed, heaps: [0; 4] }
    }

    fn legal(&self) -> Vec<u8> {
        let mut legal = Vec::new();
        self.moves(|heap| legal.push(heap));
        legal
    }

    fn reference(&self, ply: u32, plies: u32) -> Score {
        match self.outcome() {
            Some(outcome) => Score::of(outcome, ply),
            None if plies == 0 => self.clone().evaluate(),
            None => self.reference_scores(ply, plies).iter().map(|pair| pair.1).max().unwrap(),
        }
    }

    fn reference_scores(&self, ply: u32, plies: u32) -> Vec<(u8, Score)> {
        let score = |heap| {
            let mut next = self.clone();
            next.play(heap);
            (heap, -next.reference(ply + 1, plies - 1))
        };
        self.legal().into_iter().map(score).collect()
    }
}

impl Game for Heaps {
    type Move = u8;

    fn outcome(&self) -> Option<Outcome> {
        let tokens = u32::from(self.heaps.iter().sum::<u8>());
        let has_ended = tokens == LONGEST_GAME || (tokens > 1 && self.key().is_multiple_of(7));
        has_ended.then(|| [Outcome::Win, Outcome::Draw, Outcome::Loss][self.key() as usize % 3])
    }

    fn moves(&self, offer: impl FnMut(u8)) {
        (0..4).filter(|&heap| u64::from(heap) != self.key() % 5).for_each(offer);
    }

    fn play(&mut self, heap: u8) {
        self.heaps[usize::from(heap)] += 1;
    }

    fn undo(&mut self, heap: u8) {
        self.heaps[usize::from(heap)] -= 1;
    }

    fn key(&self) -> u64 {
        mix(mix(self.seed) ^ u64::from(u32::from_le_bytes(self.heaps)))
    }

    fn evaluate(&mut self) -> Score {
        Score::estimate((self.key() >> 8) as i64 % 21 - 10)
    }
}

/// No table, one so small that entries fight for room, and a roomy one.
const TABLES: [usize; 3] = [0, 200, 1 << 16];

fn decide(game: &Heaps, table_bytes: usize, options: Options) -> Decision<u8> {
    Searcher::new(table_bytes).search(&mut game.clone(), options, &Budget::default()).unwrap()
}

fn fixed(algorithm: Algorithm, depth: u32) -> Options {
    Options { algorithm, depth: Depth::Fixed(depth), ..Options::default() }
}

proptest! {
    #![proptest_config(seed::property_tests(200))]

    #[test]
    fn all_searches_agree_on_values(seed: u64, plies in 1..8_u32, scores_every_move: bool) {
        let game = Heaps::new(seed);
        let (score, scores) = (game.reference(0, plies), game.reference_scores(0, plies));
        for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta] {
            for depth in [Depth::Fixed(plies), Depth::UpTo(plies)] {
                let options = Options { algorithm, depth, scores_every_move, is_selective: false };
                for table in TABLES {
                    let found = decide(&game, table, options);
                    prop_assert_eq!(found.score, score);
                    prop_assert!(scores.contains(&(found.best, score)));
                    prop_assert_eq!(&found.scores[..], if scores_every_move { &scores[..] } else { &[] });
                }
            }
        }
    }

    #[test]
    fn a_kept_table_changes_nothing_at_a_fixed_depth(
        seed: u64,
        depths in prop::collection::vec(1..7_u32, 1..30),
    ) {
        let (mut game, mut searcher) = (Heaps::new(seed), Searcher::new(1 << 16));
        for depth in depths {
            let options = fixed(Algorithm::AlphaBeta, depth);
            let Some(kept) = searcher.search(&mut game, options, &Budget::default()) else {
                game = Heaps::new(seed);
                continue;
            };
            let plain = decide(&game, 0, fixed(Algorithm::Minimax, depth));
            prop_assert_eq!((kept.best, kept.score), (plain.best, plain.score));
            game.play(kept.best);
        }
    }

    #[test]
    fn deepening_with_a_kept_table_wins_quickest_and_loses_slowest(seed: u64) {
        let (mut game, mut searcher) = (Heaps::new(seed), Searcher::new(1 << 16));
        while let Some(found) = searcher.search(&mut game, Options::default(), &Budget::default()) {
            prop_assert_eq!(found.score, game.reference(0, LONGEST_GAME));
            prop_assert!(found.effort.depth <= LONGEST_GAME);
            game.play(found.best);
        }
    }

    #[test]
    fn a_selective_search_claims_only_true_results(seed: u64, plies in 1..20_u32) {
        let game = Heaps::new(seed);
        let options = Options { depth: Depth::UpTo(plies), is_selective: true, ..Options::default() };
        let (found, truth) = (decide(&game, 1 << 16, options), game.reference(0, LONGEST_GAME));
        if found.score.plies_to_end().is_some() || plies > 2 * LONGEST_GAME {
            prop_assert_eq!(found.score.cmp(&Score::DRAW), truth.cmp(&Score::DRAW));
        }
    }

    #[test]
    fn any_budget_gives_a_legal_move_and_leaves_the_game_alone(seed: u64, nodes in 0..60_u64) {
        let (mut game, budget) = (Heaps::new(seed), Budget::default().nodes(nodes));
        let found = Searcher::new(1 << 12).search(&mut game, Options::default(), &budget).unwrap();
        prop_assert_eq!(&game, &Heaps::new(seed));
        prop_assert!(game.legal().contains(&found.best) && found.effort.nodes <= nodes);
        prop_assert!(found.effort.stopped == Stop::Finished || found.effort.nodes == nodes);
    }
}

#[test]
fn pruning_and_the_table_each_save_nodes() {
    let nodes = |algorithm, table| -> u64 {
        let effort = |seed| decide(&Heaps::new(seed), table, fixed(algorithm, 7)).effort;
        (0..20).map(|seed| effort(seed).nodes).sum()
    };
    assert!(nodes(Algorithm::AlphaBeta, 0) * 3 < nodes(Algorithm::Minimax, 0));
    assert!(nodes(Algorithm::AlphaBeta, 1 << 16) * 3 < nodes(Algorithm::AlphaBeta, 0) * 2);
}

#[test]
fn a_kept_table_answers_the_same_search_until_it_is_emptied() {
    let search = |searcher: &mut Searcher<u8>| {
        let options = fixed(Algorithm::AlphaBeta, 6);
        searcher.search(&mut Heaps::new(1), options, &Budget::default()).unwrap().effort
    };
    let mut searcher = Searcher::new(1 << 16);
    let (first, again) = (search(&mut searcher), search(&mut searcher));
    assert!(again.nodes <= 4 && again.table_hits == again.nodes);
    searcher.forget();
    assert_eq!(search(&mut searcher).nodes, first.nodes);
}

#[test]
fn scores_rank_wins_by_speed_and_above_any_estimate() {
    let (win, loss) = (|n| Score::of(Outcome::Win, n), |n| Score::of(Outcome::Loss, n));
    let (lowest, highest) = (Score::estimate(i64::MIN), Score::estimate(i64::MAX));
    assert!([loss(2), loss(9), lowest, Score::DRAW, highest, win(9), win(2)].is_sorted());
    let json = serde_json::to_string(&[win(3), loss(4), Score::estimate(-7)]).unwrap();
    assert_eq!(json, r#"[{"win_in":3},{"loss_in":4},{"estimate":-7}]"#);
}
