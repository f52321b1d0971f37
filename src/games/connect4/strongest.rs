//! The strongest player: the exact solver as far as the budget reaches, and the heuristic beyond.

use std::cmp::Reverse;
use std::time::Duration;

use super::board::{Board, Column};
use super::heuristic::Heuristic;
use super::player::Choice;
use super::solver::{self, Book, Solver};
use crate::search::adversarial::{Effort, Options, Outcome, Searcher};
use crate::search::{Budget, Meter, Stop};

/// The time for a move when the settings give no budget. Finding its result may then take longer.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(super) struct Strongest {
    searcher: Searcher<Column>,
    solver: Solver,
}

/// The best move so far, and the score that it is proved to reach.
struct Lead {
    column: Column,
    score: Option<i32>,
}

impl Strongest {
    pub(super) fn new(table_bytes: usize) -> Self {
        let solver = Solver::new(4 * table_bytes).with_book(Book::shipped());
        Self { searcher: Searcher::new(table_bytes), solver }
    }

    /// Chooses a move in a game that is not over.
    pub(super) fn choose(&mut self, board: Board, heuristic: &Heuristic, limit: Budget) -> Choice {
        let time = limit.time.or(limit.nodes.is_none().then_some(DEFAULT_TIME));
        let mut meter = Meter::start(&limit);
        let budget = Budget { time, ..limit };
        self.solver.move_on();

        // A win that was proved last move is in the table, and must not be lost for lack of time.
        let mut lead = Lead { column: Column::default(), score: None };
        let mut order: Vec<Column> = board.open_columns().collect();
        for &column in &order {
            let mut glance = Meter::start(&Budget::default().nodes(200));
            if let Ok(score @ 1..) = self.solver.test_move(board, column, 1, &mut glance)
                && Some(score) > lead.score
            {
                lead = Lead { column, score: Some(score) };
            }
        }

        let mut effort = Effort::default();
        if lead.score.is_none() && !self.solver.knows_moves(board) {
            let part = budget.clone().share(if board.discs < 8 { 0.5 } else { 1.0 / 16.0 });
            let options = Options { scores_every_move: true, ..Options::default() };
            let decision = self.searcher.search(&mut heuristic.judging(board), options, &part);
            let mut decision = decision.expect("the game is not over");
            decision
                .scores
                .sort_by_key(|&(column, score)| (column != decision.best, Reverse(score)));
            if !decision.scores.is_empty() {
                order = decision.scores.iter().map(|&(column, _)| column).collect();
            }
            (lead.column, effort) = (decision.best, decision.effort);
            meter.stats.expanded = effort.nodes;
        }

        let settled = self.settle(board, &order, &mut lead, &mut meter);
        meter.limit_to(budget);
        let improved =
            settled.and_then(|()| self.improve(board, &order, (&mut lead, i32::MAX), &mut meter));
        let stopped = improved.err().unwrap_or_default();
        let foreseen = match lead.score {
            Some(1..) => Some(Outcome::Win),
            Some(0) if settled.is_ok() => Some(Outcome::Draw),
            Some(..0) => Some(Outcome::Loss),
            _ => None,
        };
        let (nodes, seconds) = (meter.stats.expanded, meter.elapsed().as_secs_f64());
        let effort = Effort { nodes, seconds, stopped, ..effort };
        Choice { column: lead.column, foresees: foreseen, effort }
    }

    /// Finds a move with the best result. Whenever the budget ends, `lead` is the move to play.
    fn settle(
        &mut self,
        board: Board,
        order: &[Column],
        lead: &mut Lead,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if lead.score.is_none() {
            // Until a move is proved to hold the draw, the favourite is the first not proved to lose.
            for &column in order {
                lead.column = column;
                if let score @ 0.. = self.solver.test_move(board, column, 0, meter)? {
                    lead.score = Some(score);
                    break;
                }
            }
        }
        if lead.score.is_none() {
            *lead = Lead { column: order[0], score: Some(solver::WORST_SCORE) };
        }
        if lead.score == Some(0) {
            self.improve(board, order, (lead, 1), meter)?;
        }
        Ok(())
    }

    /// Proves ever quicker wins, or slower losses, until the `lead` has a score that is `enough`.
    fn improve(
        &mut self,
        board: Board,
        order: &[Column],
        (lead, enough): (&mut Lead, i32),
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for &column in order {
            while let Some(target) = lead.score.map(|score| score + 1)
                && target <= enough
                && let score = self.solver.test_move(board, column, target, meter)?
                && score >= target
            {
                *lead = Lead { column, score: Some(score) };
            }
        }
        Ok(())
    }
}
