//! The root of the search: choosing a move, at one depth or at each in turn.

use serde::{Deserialize, Serialize};

use super::negamax::{Negamax, Window, move_to_front};
use super::table::TranspositionTable;
use super::{Game, Score};
use crate::search::{Budget, Meter, Stop};

/// The furthest that any search looks.
pub(crate) const MAX_PLIES: u32 = 254;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Algorithm {
    Minimax,
    #[default]
    #[serde(alias = "alpha-beta", alias = "alpha_beta")]
    AlphaBeta,
}

/// How far to look, in steps of [`Game::PLIES_PER_STEP`]. At least one step is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// One pass. Its move and score are the same with any algorithm and whatever the table holds.
    Fixed(u32),
    /// Iterative deepening, until this depth, the end of the budget or a certain result.
    UpTo(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) depth: Depth,
    /// Whether to find the exact score of every move, which takes longer than finding the best.
    pub(crate) scores_every_move: bool,
    /// Whether to look less far after unpromising moves. That gets deeper on a budget, and any
    /// win or loss that it finds is certain, but its other scores are no longer minimax's.
    pub(crate) is_selective: bool,
}

impl Options {
    pub(super) fn deepens(self) -> bool {
        matches!(self.depth, Depth::UpTo(_))
    }
}

impl Default for Options {
    fn default() -> Self {
        let (algorithm, depth) = (Algorithm::AlphaBeta, Depth::UpTo(MAX_PLIES));
        Self { algorithm, depth, scores_every_move: false, is_selective: false }
    }
}

/// The move that a search chose, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Decision<Move> {
    pub(crate) best: Move,
    /// The heuristic's value of the position itself, if the budget allowed no more.
    pub(crate) score: Score,
    /// If asked for, each move's score in the last whole pass, in the game's order.
    pub(crate) scores: Vec<(Move, Score)>,
    pub(crate) effort: Effort,
}

/// What a search spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Effort {
    /// Positions visited below the root. A budget's nodes count these.
    pub(crate) nodes: u64,
    /// Positions that the table answered.
    pub(crate) table_hits: u64,
    /// The depth of the last whole pass.
    pub(crate) depth: u32,
    pub(crate) seconds: f64,
    pub(crate) stopped: Stop,
}

/// Chooses moves. Its table lasts from one search to the next, so it must serve one heuristic.
#[derive(Clone, Debug)]
pub(crate) struct Searcher<Move> {
    table: TranspositionTable<Move>,
}

impl<Move: Copy + Default + PartialEq> Searcher<Move> {
    /// A searcher whose table takes at most `table_bytes`. With 0 it has none.
    pub(crate) fn new(table_bytes: usize) -> Self {
        Self { table: TranspositionTable::new(table_bytes) }
    }

    /// Empties the table.
    pub(crate) fn forget(&mut self) {
        self.table.clear();
    }

    /// Chooses a move, however small the budget, unless the game is over. It leaves `game` as it
    /// was.
    pub(crate) fn search<G: Game<Move = Move>>(
        &mut self,
        game: &mut G,
        options: Options,
        budget: &Budget,
    ) -> Option<Decision<Move>> {
        if game.outcome().is_some() {
            return None;
        }
        let meter = Meter::start(budget);
        let mut offered = Vec::new();
        game.moves(|chosen| offered.push(chosen));
        let mut decision = Decision {
            best: offered[0],
            score: game.evaluate(),
            scores: Vec::new(),
            effort: Effort::default(),
        };

        let (Depth::Fixed(last) | Depth::UpTo(last)) = options.depth;
        let last = last.clamp(1, MAX_PLIES / G::PLIES_PER_STEP);
        let mut negamax = Negamax::new(game, &mut self.table, options, meter);
        let mut order = offered.clone();
        let first = if options.deepens() { 1 } else { last };
        for depth in first..=last {
            let (plies, estimates_before) = (depth * G::PLIES_PER_STEP, negamax.estimates);
            move_to_front(&mut order, decision.best);
            if let Err(stop) = decision.improve(&mut negamax, &order, plies, options) {
                decision.effort.stopped = stop;
                break;
            }
            decision.effort.depth = depth;
            if negamax.estimates == estimates_before || decision.ends_within(plies) {
                break;
            }
        }

        decision.scores.sort_by_key(|(scored, _)| offered.iter().position(|each| each == scored));
        decision.effort.nodes = negamax.meter.stats.expanded;
        decision.effort.table_hits = negamax.table_hits;
        decision.effort.seconds = negamax.meter.elapsed().as_secs_f64();
        Some(decision)
    }
}

impl<Move: Copy> Decision<Move> {
    /// Makes one pass. `order` starts with the best move so far, so a pass that is cut short
    /// changes the choice only for a move that has beaten it at the new depth.
    fn improve<G: Game<Move = Move>>(
        &mut self,
        negamax: &mut Negamax<'_, G>,
        order: &[Move],
        plies: u32,
        options: Options,
    ) -> Result<(), Stop> {
        let narrows = options.algorithm == Algorithm::AlphaBeta && !options.scores_every_move;
        let mut window = Window::full();
        let mut scores = Vec::new();
        for (index, &chosen) in order.iter().enumerate() {
            let score = negamax.score_move(chosen, 0, plies, window)?;
            if index == 0 || score > self.score {
                (self.best, self.score) = (chosen, score);
            }
            if narrows {
                window.alpha = self.score;
            } else if options.scores_every_move {
                scores.push((chosen, score));
            }
        }
        self.scores = scores;
        Ok(())
    }

    /// Whether every score is a win or loss so near that no deeper pass could find a nearer one.
    fn ends_within(&self, plies: u32) -> bool {
        let is_near = |score: Score| score.plies_to_end().is_some_and(|left| left <= plies);
        is_near(self.score) && self.scores.iter().all(|&(_, score)| is_near(score))
    }
}
