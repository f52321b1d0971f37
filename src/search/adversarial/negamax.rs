//! The recursion below the root. Each player maximises the negative of the other's score.

use super::table::{Bound, Entry, TranspositionTable};
use super::{Algorithm, Game, MAX_PLIES, Options, Score};
use crate::search::{Meter, Stop};

/// The most nodes between two looks at the clock.
const NODES_PER_LOOK: u64 = 32;

/// The scores that still matter: above `alpha`, which the mover has in hand, and below `beta`,
/// which the opponent can hold it to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) fn full() -> Self {
        Self { alpha: -Score::INFINITY, beta: Score::INFINITY }
    }

    fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search in this window has shown by returning `score`.
    fn bound(self, score: Score) -> Bound {
        if score <= self.alpha {
            Bound::Upper
        } else if score >= self.beta {
            Bound::Lower
        } else {
            Bound::Exact
        }
    }
}

/// One search in progress.
pub(super) struct Negamax<'a, G: Game> {
    game: &'a mut G,
    table: &'a mut TranspositionTable<G::Move>,
    options: Options,
    /// The moves of every node on the path, end to end.
    moves: Vec<G::Move>,
    /// The move that was last best at each ply.
    killers: [Option<G::Move>; MAX_PLIES as usize],
    pub(super) meter: Meter,
    pub(super) table_hits: u64,
    /// Scores so far that a deeper search might change. A subtree that adds none is solved.
    pub(super) estimates: u64,
}

impl<'a, G: Game> Negamax<'a, G> {
    pub(super) fn new(
        game: &'a mut G,
        table: &'a mut TranspositionTable<G::Move>,
        options: Options,
        meter: Meter,
    ) -> Self {
        table.start_search();
        let (moves, killers) = (Vec::new(), [None; MAX_PLIES as usize]);
        let (table_hits, estimates) = (0, 0);
        Self { game, table, options, moves, killers, meter, table_hits, estimates }
    }

    /// The score of playing `chosen` at `ply`, looking `plies` ahead with that move counted.
    /// A score outside the window is only a bound.
    pub(super) fn score_move(
        &mut self,
        chosen: G::Move,
        ply: u32,
        plies: u32,
        window: Window,
    ) -> Result<Score, Stop> {
        // Left to itself, the meter would take a run of table hits to mean that all nodes are cheap.
        if self.meter.stats.expanded.is_multiple_of(NODES_PER_LOOK) {
            self.meter.look()?;
        }
        self.meter.expand()?;
        self.game.play(chosen);
        let score = self.score_position(ply + 1, plies - 1, window.for_opponent());
        self.game.undo(chosen);
        Ok(-score?)
    }

    /// Like [`Self::score_move`], for a move that is unlikely to beat the one before it. It must
    /// first do so in a shallower search, and then in a window so narrow that it is quick.
    fn score_late_move(
        &mut self,
        chosen: G::Move,
        ply: u32,
        plies: u32,
        window: Window,
    ) -> Result<Score, Stop> {
        let step = G::PLIES_PER_STEP;
        if plies > step {
            let narrow = Window { beta: window.alpha.next(), ..window };
            let fewer = plies - if plies > 4 * step { 2 * step } else { step };
            let shallow = self.score_move(chosen, ply, fewer, narrow)?;
            if shallow <= window.alpha {
                return Ok(shallow);
            } else if narrow.beta < window.beta {
                let score = self.score_move(chosen, ply, plies, narrow)?;
                if window.bound(score) != Bound::Exact {
                    return Ok(score);
                }
            }
        }
        self.score_move(chosen, ply, plies, window)
    }

    fn score_position(&mut self, ply: u32, plies: u32, window: Window) -> Result<Score, Stop> {
        if let Some(outcome) = self.game.outcome() {
            return Ok(Score::of(outcome, ply));
        } else if plies == 0 || self.game.is_settled() {
            self.estimates += u64::from(plies == 0);
            return Ok(self.game.evaluate());
        } else if !self.table.is_on() {
            return Ok(self.best_move(ply, plies, window, None)?.1);
        }

        let key = self.game.key();
        let known = self.table.get(key);
        if let Some(entry) = known {
            let score = entry.score.delayed(ply as i32);
            let stored = u32::from(entry.plies);
            // A deeper entry changes values, if for the better.
            let is_deep_enough = stored == plies || (self.options.deepens() && stored > plies);
            if is_deep_enough && [Bound::Exact, window.bound(score)].contains(&entry.bound) {
                self.table_hits += 1;
                self.estimates += u64::from(entry.is_estimate);
                return Ok(score);
            }
        }

        let estimates_before = self.estimates;
        let (best, score) = self.best_move(ply, plies, window, known.map(|entry| entry.best))?;
        self.table.put(Entry {
            key,
            score: score.delayed(-(ply as i32)),
            bound: window.bound(score),
            plies: plies as u8,
            best,
            is_estimate: self.estimates > estimates_before,
        });
        Ok(score)
    }

    fn best_move(
        &mut self,
        ply: u32,
        plies: u32,
        mut window: Window,
        remembered: Option<G::Move>,
    ) -> Result<(G::Move, Score), Stop> {
        let first = self.moves.len();
        self.game.moves(|offered| self.moves.push(offered));
        for favourite in [self.killers[ply as usize], remembered].into_iter().flatten() {
            move_to_front(&mut self.moves[first..], favourite);
        }

        let mut best = (self.moves[first], -Score::INFINITY);
        for index in first..self.moves.len() {
            let chosen = self.moves[index];
            let score = if self.options.is_selective && index > first {
                self.score_late_move(chosen, ply, plies, window)?
            } else {
                self.score_move(chosen, ply, plies, window)?
            };
            if score > best.1 {
                best = (chosen, score);
            }
            if self.options.algorithm == Algorithm::AlphaBeta && score > window.alpha {
                window.alpha = score;
                self.killers[ply as usize] = Some(chosen);
                if score >= window.beta {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }
}

/// Puts `favourite` first, if it is there, and keeps the order of the rest.
pub(super) fn move_to_front<Move: Copy + PartialEq>(moves: &mut [Move], favourite: Move) {
    if let Some(found) = moves.iter().position(|&offered| offered == favourite) {
        (0..found).rev().for_each(|index| moves.swap(index, index + 1));
    }
}
