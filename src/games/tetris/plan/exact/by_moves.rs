//! Branch and bound over moves, which suits any board but only a few pieces.

use super::{BATCH, search_each};
use crate::games::tetris::plan::instance::{Instance, Position};
use crate::games::tetris::plan::partial::PartialPlan;
use crate::games::tetris::plan::score::Score;
use crate::games::tetris::plan::team::Role;
use crate::games::tetris::rater::{Rater, Ratings};
use crate::masks::indices;
use crate::search::{Budget, Meter, Stats, Stop};

/// The moves that set the subtrees apart.
const SPLIT_DEPTH: usize = 2;

/// The subtrees that may still hold a better plan. Searching can stop and go on later.
pub(in super::super) struct MoveSearch {
    /// Each with its bound.
    subtrees: Vec<(PartialPlan, Score)>,
    rater: Box<dyn Rater>,
}

impl MoveSearch {
    pub(in super::super) fn new(instance: &Instance<'_>) -> Self {
        let (rater, mut ratings) = (instance.team.own.indifferent(), Ratings::default());
        let mut plans = vec![PartialPlan::new(instance)];
        for &piece in instance.pieces.iter().take(SPLIT_DEPTH) {
            for plan in std::mem::take(&mut plans) {
                rater.rate(&plan.end.board, piece, None, &mut ratings);
                plans.extend(indices(ratings.safe).map(|index| {
                    let mut longer = plan.clone();
                    longer.push(instance, piece.actions()[index], Role::Own);
                    longer
                }));
            }
        }
        let bounded = |plan: PartialPlan| {
            let bound = instance.bound(plan.moves.len(), &plan.end);
            (bound > Score::NoPlan).then_some((plan, bound))
        };
        let mut subtrees: Vec<_> = plans.into_iter().filter_map(bounded).collect();
        // The most promising go first: they hold the better plans, and they hold up the bound.
        subtrees.sort_by_key(|&(_, bound)| std::cmp::Reverse(bound));
        Self { subtrees, rater }
    }

    /// The most that any plan not yet seen could score.
    pub(in super::super) fn bound(&self) -> Score {
        self.subtrees.first().map_or(Score::NoPlan, |&(_, bound)| bound)
    }

    /// Searches the next few subtrees, and improves `best` if they allow. Returns what each spent.
    pub(in super::super) fn advance(
        &mut self,
        instance: &Instance<'_>,
        best: &mut Option<PartialPlan>,
        budget: &Budget,
    ) -> Vec<Stats> {
        let to_beat = PartialPlan::score(best.as_ref());
        self.subtrees.retain(|&(_, bound)| bound > to_beat);
        let mut batch: Vec<_> = self.subtrees.drain(..self.subtrees.len().min(BATCH)).collect();
        let rater = &*self.rater;
        let spent = search_each(&mut batch, best, budget, |(plan, _), meter| {
            Descent { instance, rater, meter, to_beat, path: Vec::new(), found: None }.run(plan)
        });
        self.subtrees.splice(..0, batch);
        spent
    }
}

/// A depth-first search of one subtree.
struct Descent<'a> {
    instance: &'a Instance<'a>,
    rater: &'a dyn Rater,
    meter: Meter,
    to_beat: Score,
    path: Vec<u8>,
    found: Option<Vec<u8>>,
}

impl Descent<'_> {
    fn run(mut self, plan: &PartialPlan) -> (Option<PartialPlan>, Stats) {
        let mut ratings = vec![Ratings::default(); self.instance.pieces.len() - plan.moves.len()];
        let stopped = self.descend(&plan.end, &mut ratings).err().unwrap_or(Stop::Finished);
        let found = self.found.map(|path| {
            let mut plan = plan.clone();
            plan.extend(self.instance, &path, Role::Own);
            plan
        });
        (found, self.meter.finish(stopped))
    }

    /// There is one of `ratings` for each piece left.
    fn descend(&mut self, position: &Position, ratings: &mut [Ratings]) -> Result<(), Stop> {
        let depth = self.instance.pieces.len() - ratings.len();
        let Some((rated, deeper)) = ratings.split_first_mut() else {
            if Score::Points(position.points) > self.to_beat {
                (self.to_beat, self.found) =
                    (Score::Points(position.points), Some(self.path.clone()));
            }
            return Ok(());
        };
        self.meter.expand()?;
        let piece = self.instance.pieces[depth];
        self.meter.stats.generated += piece.actions().len() as u64;
        self.rater.rate(&position.board, piece, Some(f32::INFINITY), rated);
        let quiet_might_beat = self.instance.ceiling_after(depth, position, 0) > self.to_beat;
        for index in indices(if quiet_might_beat { rated.safe } else { rated.clearing }) {
            let child = position.rated(rated, index);
            // With one piece left, trying it is quicker than bounding it.
            let is_worth_it = match deeper.len() {
                0 | 1 => self.instance.ceiling(depth + 1, &child) > self.to_beat,
                _ => self.instance.might_beat(depth + 1, &child, self.to_beat),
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
