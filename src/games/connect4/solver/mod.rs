//! The exact solver.
//!
//! It asks only whether a position reaches some target score, and closes in on the true one.
//! Moves that lose at once are never tried, forced ones are followed with no look at a table, and
//! every child is tested for a double threat and for zugzwang before any is searched.

mod kernel;
mod node;
mod order;
mod table;

use node::Node;
use order::{History, Order, each_bit};
use table::{Key, Known, SMALL_BYTES, TranspositionTable};

use super::bits::{self, Cells};
use super::board::{Board, Column, WIDTH};
use crate::search::adversarial::Outcome;
use crate::search::{Meter, Stop};

/// A score below any that a position has.
pub(super) const WORST_SCORE: i32 = -22;
/// Searches with a nearer horizon than this are cheaper to repeat than to fetch from main memory.
const FAR: i32 = 16;

/// Finds scores, in Pascal Pons's scoring: 0 for a draw, and for a win by the player to move 22
/// minus the discs that they have played by then. A loss is the negative of the winner's score.
///
/// What it proves about one position, it keeps for the next.
pub(crate) struct Solver {
    /// For near and for [`FAR`] horizons.
    tables: [TranspositionTable; 2],
    /// For each seat.
    history: [History; 2],
}

impl Solver {
    /// A solver that holds at most `bytes`, or half a megabyte if that is more.
    pub(crate) fn new(bytes: usize) -> Self {
        let tables = [SMALL_BYTES, bytes.saturating_sub(SMALL_BYTES)].map(TranspositionTable::new);
        Self { tables, history: [History::EMPTY; 2] }
    }

    /// Makes what was learnt so far give way to the next position's.
    pub(crate) fn move_on(&mut self) {
        self.tables.iter_mut().for_each(TranspositionTable::age);
        self.history = [History::EMPTY; 2];
    }

    /// The score of `board`.
    pub(crate) fn solve(&mut self, board: Board, meter: &mut Meter) -> Result<i32, Stop> {
        let left = Node::new(board).cells_left();
        let (mut floor, mut ceiling) = (-(left + 2) / 2, (left + 1) / 2);
        while floor < ceiling {
            let target = next_target(floor, ceiling, left);
            match self.test_board(board, target, meter)? {
                score if score >= target => floor = score,
                score => ceiling = score,
            }
        }
        Ok(floor)
    }

    /// How `board` ends for its mover, which is quicker to find than by how much.
    pub(super) fn outcome(&mut self, board: Board, meter: &mut Meter) -> Result<Outcome, Stop> {
        Ok(match self.test_board(board, 1, meter)? {
            1.. => Outcome::Win,
            0 if self.test_board(board, 0, meter)? >= 0 => Outcome::Draw,
            _ => Outcome::Loss,
        })
    }

    /// Whether playing in `column` reaches `target`: see [`Self::test`].
    pub(super) fn test_move(
        &mut self,
        board: Board,
        column: Column,
        target: i32,
        meter: &mut Meter,
    ) -> Result<i32, Stop> {
        Ok(-self.test_board(board.after(column), 1 - target, meter)?)
    }

    fn test_board(&mut self, board: Board, target: i32, meter: &mut Meter) -> Result<i32, Stop> {
        let node = Node::new(board);
        if bits::has_four(board.waiting) {
            Ok(-(node.cells_left() + 2) / 2)
        } else if node.can_win_now() {
            Ok((node.cells_left() + 1) / 2)
        } else {
            self.test(node, target, meter)
        }
    }

    /// Whether a mover who cannot win at once reaches `target`. A result of `target` or more is
    /// a floor under the score, and a lower one is a ceiling over it.
    fn test(&mut self, node: Node, target: i32, meter: &mut Meter) -> Result<i32, Stop> {
        meter.expand()?;
        let (left, safe) = (node.cells_left(), node.safe_moves());
        let (quickest_loss, quickest_win) = (-(left - 2) / 2, (left - 1) / 2);
        if safe == 0 {
            Ok(-left / 2)
        } else if left <= 2 {
            Ok(0)
        } else if quickest_loss >= target {
            Ok(quickest_loss)
        } else if quickest_win < target {
            Ok(quickest_win)
        } else if bits::has_several(safe) {
            self.test_choices(node, safe, target, meter)
        } else {
            let child = node.after(safe);
            let floor = -child.ceiling() as i32;
            Ok(if floor >= target { floor } else { -self.test(child, 1 - target, meter)? })
        }
    }

    #[inline(always)]
    fn test_choices(
        &mut self,
        node: Node,
        safe: Cells,
        target: i32,
        meter: &mut Meter,
    ) -> Result<i32, Stop> {
        // A game that lasts longer than this many moves settles the question.
        let horizon = node.cells_left() - 2 * (target - 1).max(-target);
        let [tier, child_tier] = [horizon, horizon - 1].map(|moves| usize::from(moves >= FAR));

        // The entries travel from memory while the children are worked out.
        let (key, mut child_keys) = (Key::of(&node.board), [Key::default(); WIDTH]);
        self.tables[tier].prefetch(key);
        let mut count = 0;
        for bit in each_bit(safe) {
            child_keys[count] = Key::of(&node.board.with(1 << bit));
            self.tables[child_tier].prefetch(child_keys[count]);
            count += 1;
        }
        let children = kernel::vectorised(
            #[inline(always)]
            || node.children(safe),
        );

        let floor = children.floors.into_iter().fold(i64::MIN, i64::max) as i32;
        // Only a double threat wins with the next move but one, and the floor would show it.
        let ceiling = (node.cells_left() - 3) / 2;
        if floor >= target {
            return Ok(floor);
        } else if ceiling < target {
            return Ok(ceiling);
        }
        let known = self.tables[tier].get(key);
        if known.floor >= target {
            return Ok(known.floor);
        } else if known.ceiling < target {
            return Ok(known.ceiling);
        }
        let floors =
            child_keys[..count].iter().map(|&key| -self.tables[child_tier].get(key).ceiling);
        let floor = floors.fold(WORST_SCORE, i32::max);
        if floor >= target {
            return Ok(floor);
        }

        let (seat, nodes_before) = (node.board.seat(), meter.stats.expanded);
        let (mut best, mut failed) = (WORST_SCORE, 0);
        let mut proved = None;
        for (column, cell) in Order::new(safe, &children, &self.history[seat], known.best) {
            best = best.max(-self.test(node.child(&children, column, cell), 1 - target, meter)?);
            if best >= target {
                self.history[seat].learn(cell, failed, horizon);
                proved = Some(Known { floor: best, best: Some(column), ..known });
                break;
            }
            failed |= cell;
        }
        let proved = proved.unwrap_or(Known { ceiling: best, ..known });
        self.tables[tier].put(key, proved, meter.stats.expanded - nodes_before);
        Ok(best)
    }
}

/// The question to ask next about a score from `floor` to `ceiling`, with `left` cells free.
fn next_target(floor: i32, ceiling: i32, left: i32) -> i32 {
    let middle = floor + (ceiling - floor) / 2;
    let below = match left {
        // Late in the game zugzwang settles the sign quickly, and its bounds lead on from there.
        ..=26 => 0,
        // Earlier, asking about a quick end costs little and may spare the deep search.
        _ if middle <= 0 => middle.min(floor / 2),
        _ => middle.max(ceiling / 2),
    };
    below.clamp(floor, ceiling - 1) + 1
}
