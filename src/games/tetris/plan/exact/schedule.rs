//! Which rows are to clear, and in what order: a plan's score without its moves.
//!
//! Once that is fixed, few moves are left. A block above a gap that must be filled first is fatal,
//! and so is one cell too many in a row that stays.

use crate::games::tetris::{Action, Board, Piece};
use crate::masks::indices;

const FULL_ROW: u16 = (1 << Board::COLUMNS) - 1;

/// The bits set in a row, or one bit beyond it. The baseline x86-64 cannot count them itself.
static ONES: [u8; 2 << Board::COLUMNS] = {
    let (mut ones, mut bits) = ([0; _], 0);
    while bits < ones.len() {
        ones[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    ones
};

fn ones(bits: u16) -> usize {
    ONES[usize::from(bits) % ONES.len()].into()
}

/// The empty cells of a row, with a bit for each column.
pub(super) fn gaps_in(board: &Board, row: usize) -> u16 {
    (0..Board::COLUMNS).map(|column| u16::from(!board.is_filled(row, column)) << column).sum()
}

/// A row that is to clear.
#[derive(Clone, Copy, Default)]
struct Goal {
    row: u8,
    /// The number of clears before its own.
    turn: u8,
    gaps: u16,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Schedule {
    /// Highest row first.
    goals: [Goal; Self::MOST_ROWS],
    count: u8,
    turns: u8,
    /// For each clear, a bit for each move whose piece could make it.
    movers: [u32; Self::MOST_ROWS],
}

impl Schedule {
    const MOST_ROWS: usize = 12;

    fn goals(&self) -> &[Goal] {
        &self.goals[..self.count.into()]
    }

    /// A bit for each row that is to clear.
    pub(super) fn rows(&self) -> u64 {
        self.goals().iter().map(|goal| 1 << goal.row).sum()
    }

    pub(super) fn next_clear(&self) -> u64 {
        self.goals().iter().map(|goal| u64::from(goal.turn == 0) << goal.row).sum()
    }

    /// The cells that those rows lack.
    pub(super) fn gaps(&self) -> usize {
        self.goals().iter().map(|goal| ones(goal.gaps)).sum()
    }

    /// The same with a last clear of `rows`, by one of the `movers`, if it has room for them.
    pub(super) fn then(mut self, rows: u64, gaps: &[u16], movers: u32) -> Option<Self> {
        for row in indices(rows) {
            *self.goals.get_mut(usize::from(self.count))? =
                Goal { row: row as u8, turn: self.turns, gaps: gaps[row] };
            self.count += 1;
        }
        self.goals[..self.count.into()].sort_unstable_by_key(|goal| std::cmp::Reverse(goal.row));
        self.movers[usize::from(self.turns)] = movers;
        self.turns += 1;
        Some(self)
    }

    /// Fills the gaps that a piece covers when it rests on the row `bottom`.
    pub(super) fn fill(&mut self, action: Action, bottom: usize) {
        for goal in &mut self.goals[..self.count.into()] {
            let cells = action.shape().rows.get(usize::from(goal.row).wrapping_sub(bottom));
            goal.gaps &= !(u16::from(*cells.unwrap_or(&0)) << action.column());
        }
    }

    /// The schedule after its next clear.
    pub(super) fn rest(&self) -> Self {
        let (mut rest, cleared) =
            (Self { count: 0, turns: self.turns - 1, ..*self }, self.next_clear());
        rest.movers.rotate_left(1);
        for &Goal { row, turn, gaps } in self.goals().iter().filter(|goal| goal.turn > 0) {
            let below = (cleared & ((1 << row) - 1)).count_ones() as u8;
            rest.goals[usize::from(rest.count)] = Goal { row: row - below, turn: turn - 1, gaps };
            rest.count += 1;
        }
        rest
    }

    /// The fewest moves in all that could keep it, when `moves` have been made and the stack is
    /// `height` rows high. Rows that stay are taken to cover no gap.
    pub(super) fn earliest_end(
        &self,
        pieces: &[Piece],
        moves: usize,
        height: usize,
    ) -> Option<usize> {
        let turns = usize::from(self.turns);
        // By the turn before which they must be made: the moves so far, and then each clear's.
        let mut earliest = [moves; Self::MOST_ROWS + 1];
        for from in 0..turns {
            // The gaps that open only with the clear before `from`, or at first all of them.
            let (mut cells, mut cover) =
                ([0; Self::MOST_ROWS], if from == 0 { FULL_ROW } else { 0 });
            let (start, mut blocks) = (earliest[from], 0);
            for goal in self.goals() {
                let (turn, late) = (usize::from(goal.turn), goal.gaps & cover);
                if turn == from && goal.gaps & blocks != 0 {
                    return None;
                }
                if turn >= from {
                    cells[turn] += ones(late);
                    earliest[turn + 1] =
                        earliest[turn + 1].max(row_end(goal.gaps, late, pieces, start)?);
                    blocks |= !goal.gaps;
                }
                if turn + 1 >= from {
                    cover |= !goal.gaps;
                }
            }
            let mut needed = 0;
            for turn in from..turns {
                needed += cells[turn];
                let support = if from == 0 && turn + 1 == turns { self.support(height) } else { 0 };
                earliest[turn + 1] = earliest[turn + 1].max(start + (needed + support).div_ceil(4));
            }
            let soonest = earliest[from + 1].max(start + 1) - 1;
            let wait = std::num::NonZero::new(self.movers[from].unbounded_shr(soonest as u32))?
                .trailing_zeros();
            earliest[from + 1] = soonest + wait as usize + 1;
        }
        Some(earliest[turns])
    }

    /// Each empty row that stays below a goal needs a cell to hold that goal up.
    fn support(&self, height: usize) -> usize {
        let above = self.goals().iter().filter(|goal| usize::from(goal.row) >= height).count();
        (usize::from(self.goals[0].row) + 1).saturating_sub(height + above)
    }
}

/// The moves in all once the `wanted` ones of a row's `gaps` are filled, by pieces from `start` on.
fn row_end(gaps: u16, wanted: u16, pieces: &[Piece], start: usize) -> Option<usize> {
    // A piece reaches one run of gaps in a row. The sum carries out of each run that is wanted.
    let runs = ones((gaps + wanted) & !gaps);
    let (mut cells, mut end) = (ones(wanted), start);
    while cells > 0 {
        cells = cells.saturating_sub(pieces.get(end)?.longest_row());
        end += 1;
    }
    Some(end.max(start + runs))
}
