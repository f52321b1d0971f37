//! Branch and bound: the search that proves a short list's best plan.

use rayon::prelude::*;

use super::task::{Line, Position, Task};
use crate::games::tetris::features::Heuristic;
use crate::games::tetris::kernel::{Kernel, Ratings, indices};
use crate::search::{Budget, Meter, Stats, Stop};

/// The moves that set the subtrees apart.
const SPLIT_DEPTH: usize = 2;
/// Subtrees that are searched together against one score. It does not depend on the number of
/// threads, so neither does the plan.
const BATCH: usize = 64;

/// The subtrees that may still hold a better plan. Searching can stop and go on later.
pub(super) struct Frontier {
    /// Each with its bound.
    subtrees: Vec<(Line, u32)>,
    kernel: Kernel,
}

impl Frontier {
    pub(super) fn new(task: &Task<'_>) -> Self {
        let (kernel, mut ratings) = (task.kernel.with(Heuristic::ZERO), Ratings::default());
        let mut lines = vec![Line::new(task)];
        for &piece in task.pieces.iter().take(SPLIT_DEPTH) {
            for line in std::mem::take(&mut lines) {
                kernel.rate(&line.end.board, piece, None, &mut ratings);
                lines.extend(indices(ratings.safe).map(|index| {
                    let mut longer = line.clone();
                    longer.push(task, piece.actions()[index]);
                    longer
                }));
            }
        }
        let bounded =
            |line: Line| task.bound(line.moves.len(), &line.end).map(|bound| (line, bound));
        let mut subtrees: Vec<_> = lines.into_iter().filter_map(bounded).collect();
        // The most promising go first: they hold the better plans, and they hold up the bound.
        subtrees.sort_by_key(|&(_, bound)| std::cmp::Reverse(bound));
        Self { subtrees, kernel }
    }

    /// The most that any plan not yet seen could score.
    pub(super) fn bound(&self) -> Option<u32> {
        self.subtrees.first().map(|&(_, bound)| bound)
    }

    /// Searches the next few subtrees, and improves `best` if they allow. Returns what each spent.
    pub(super) fn advance(
        &mut self,
        task: &Task<'_>,
        best: &mut Option<Line>,
        budget: &Budget,
    ) -> Vec<Stats> {
        let to_beat = best.as_ref().map(Line::points);
        self.subtrees.retain(|&(_, bound)| Some(bound) > to_beat);
        let batch: Vec<_> = self.subtrees.drain(..self.subtrees.len().min(BATCH)).collect();
        let nodes = budget.nodes.map(|nodes| nodes / batch.len().max(1) as u64);
        let meter = Meter::start(&Budget { nodes, ..budget.clone() });
        let search = |(line, _): &(Line, u32)| {
            let (kernel, meter) = (&self.kernel, meter.clone());
            Descent { task, kernel, meter, to_beat, path: Vec::new(), found: None }.run(line)
        };
        let results: Vec<_> = batch.par_iter().with_max_len(1).map(search).collect();

        let (mut spent, mut unfinished) = (Vec::new(), Vec::new());
        for (subtree, (found, stats)) in batch.into_iter().zip(results) {
            if found.as_ref().map(Line::points) > best.as_ref().map(Line::points) {
                *best = found;
            }
            if stats.stopped.is_out_of_budget() {
                unfinished.push(subtree);
            }
            spent.push(stats);
        }
        self.subtrees.splice(..0, unfinished);
        spent
    }
}

/// A depth-first search of one subtree.
struct Descent<'a> {
    task: &'a Task<'a>,
    kernel: &'a Kernel,
    meter: Meter,
    to_beat: Option<u32>,
    path: Vec<u8>,
    found: Option<Vec<u8>>,
}

impl Descent<'_> {
    fn run(mut self, line: &Line) -> (Option<Line>, Stats) {
        let mut ratings = vec![Ratings::default(); self.task.pieces.len() - line.moves.len()];
        let stopped = self.descend(&line.end, &mut ratings).err().unwrap_or(Stop::Finished);
        let found = self.found.map(|path| {
            let mut line = line.clone();
            line.extend(self.task, &path);
            line
        });
        (found, self.meter.finish(stopped))
    }

    /// There is one of `ratings` for each piece left.
    fn descend(&mut self, position: &Position, ratings: &mut [Ratings]) -> Result<(), Stop> {
        let depth = self.task.pieces.len() - ratings.len();
        let Some((own, deeper)) = ratings.split_first_mut() else {
            if Some(position.points) > self.to_beat {
                (self.to_beat, self.found) = (Some(position.points), Some(self.path.clone()));
            }
            return Ok(());
        };
        self.meter.expand()?;
        let piece = self.task.pieces[depth];
        self.meter.stats.generated += piece.actions().len() as u64;
        self.kernel.rate(&position.board, piece, Some(f32::INFINITY), own);
        let quiet_might_beat = self.task.ceiling_after(depth, position, 0) > self.to_beat;
        for index in indices(if quiet_might_beat { own.safe } else { own.clearing }) {
            let child = position.rated(own, index);
            // With one piece left, trying it is quicker than bounding it.
            let is_worth_it = match deeper.len() {
                0 | 1 => self.task.ceiling(depth + 1, &child) > self.to_beat,
                _ => self.task.might_beat(depth + 1, &child, self.to_beat),
            };
            if is_worth_it {
                self.path.push(index as u8);
                self.descend(&child, deeper)?;
                self.path.pop();
            }
        }
        Ok(())
    }
}
