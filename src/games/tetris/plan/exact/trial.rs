//! A depth-first search for moves that keep one schedule.

use rustc_hash::FxHashSet;

use super::schedule::Schedule;
use crate::games::tetris::board::height_of;
use crate::games::tetris::plan::instance::Instance;
use crate::games::tetris::plan::partial::PartialPlan;
use crate::games::tetris::plan::team::Role;
use crate::games::tetris::{Action, Board};
use crate::search::{Meter, Stats, Stop};

/// Boards from which the schedule cannot be kept, each with the moves made. Their cells tell how
/// much of it is left.
pub(super) type Refuted = FxHashSet<(Board, u8)>;

pub(super) struct Trial<'a> {
    instance: &'a Instance<'a>,
    refuted: &'a mut Refuted,
    meter: Meter,
    path: Vec<u8>,
}

/// A position, with what all of its placements ask about it.
struct Node<'a> {
    board: &'a Board,
    schedule: &'a Schedule,
    heights: [usize; Board::COLUMNS],
    goals: u64,
    /// The cells that may still go in rows that stay.
    spare: usize,
}

impl<'a> Trial<'a> {
    pub(super) fn run(
        instance: &'a Instance<'a>,
        schedule: &Schedule,
        refuted: &'a mut Refuted,
        meter: Meter,
    ) -> (Option<PartialPlan>, Stats) {
        let mut trial = Self { instance, refuted, meter, path: Vec::new() };
        let result = trial.keeps(&instance.start.board, schedule);
        let plan = (result == Ok(true)).then(|| {
            let mut plan = PartialPlan::new(instance);
            plan.extend(instance, &trial.path, Role::Own);
            plan
        });
        (plan, trial.meter.finish(result.err().unwrap_or(Stop::Finished)))
    }

    /// Whether the path can be completed, as it then has been.
    fn keeps(&mut self, board: &Board, schedule: &Schedule) -> Result<bool, Stop> {
        let (pieces, key) =
            (&self.instance.pieces[self.path.len()..], (*board, self.path.len() as u8));
        let Some(piece) = pieces.first() else { return Ok(true) };
        if self.refuted.contains(&key) {
            return Ok(false);
        }
        self.meter.expand()?;
        self.meter.stats.generated += piece.actions().len() as u64;
        let (heights, spare) = (board.columns.map(height_of), 4 * pieces.len() - schedule.gaps());
        let node = Node { board, schedule, heights, goals: schedule.rows(), spare };
        for (index, &action) in piece.actions().iter().enumerate() {
            let Some((board, schedule)) = self.after(&node, action) else { continue };
            self.path.push(index as u8);
            if self.keeps(&board, &schedule)? {
                return Ok(true);
            }
            self.path.pop();
        }
        // The set doubles as it grows, and holds both copies for a moment.
        let bytes = 4 * self.refuted.len() * size_of_val(&key);
        if self.meter.hold(self.refuted.len(), bytes).is_ok() {
            self.refuted.insert(key);
        }
        Ok(false)
    }

    /// What a move leaves, unless it breaks the schedule.
    #[inline]
    fn after(&self, node: &Node<'_>, action: Action) -> Option<(Board, Schedule)> {
        let (shape, left) = (action.shape(), action.column());
        let under = node.heights[left..].iter().zip(&shape.columns[..shape.width]);
        let bottom = under.fold(0, |row, (height, cells)| {
            row.max(height.saturating_sub(cells.trailing_zeros() as usize))
        });
        let stays = |row: usize| usize::from(node.goals >> (bottom + row) & 1 == 0);
        let wasted: usize =
            (0..4).map(|row| stays(row) * usize::from(shape.row_lengths[row])).sum();
        if wasted > node.spare || bottom + shape.height > self.instance.rules.safe_rows {
            return None;
        }
        let mut board = *node.board;
        for (column, &cells) in board.columns[left..].iter_mut().zip(&shape.columns[..shape.width])
        {
            *column |= u32::from(cells) << bottom;
            let (filled, goals) = (u64::from(*column), node.goals);
            // Negating the gaps leaves the lowest, and sets every bit above it that was no gap.
            if filled & !goals & (goals & !filled).wrapping_neg() != 0 {
                return None;
            }
        }
        let mut schedule = *node.schedule;
        schedule.fill(action, bottom);
        if board.full_rows() != 0 {
            if u64::from(board.full_rows()) != schedule.next_clear() {
                return None;
            }
            board.clear_rows();
            schedule = schedule.rest();
        }
        schedule.earliest_end(self.instance.pieces, self.path.len() + 1, board.height())?;
        Some((board, schedule))
    }
}
