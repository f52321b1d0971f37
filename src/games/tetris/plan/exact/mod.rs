//! The searches that prove a short list's best plan. Both can stop, and go on later.

mod by_moves;
mod by_schedules;
mod clears;
mod schedule;
mod trial;

pub(super) use self::by_moves::MoveSearch;
pub(super) use self::by_schedules::ScheduleSearch;
use super::instance::Instance;
use super::partial::PartialPlan;
use super::rows::HORIZON;
use super::score::Score;
use crate::parallel;
use crate::search::{Budget, Meter, Stats, Stop};

/// Lists up to this long are sure to yield to an exact search.
pub(super) const SURELY_PROVABLE: usize = 6;
/// Up to this long they usually do, and beyond it a search of the moves is hopeless.
pub(super) const USUALLY_PROVABLE: usize = 12;
/// Longer lists than this are seldom proved, but the search still lowers their bound.
pub(super) const OFTEN_PROVABLE: usize = 16;
/// Searches that run together against one score. It does not depend on the number of threads, so
/// neither does the plan.
const BATCH: usize = 64;

/// Works through the schedules of clears if they are few enough to list, and else through the moves.
pub(super) struct Prover {
    by_schedules: Option<ScheduleSearch>,
    by_moves: Option<MoveSearch>,
}

impl Prover {
    /// It has no search for a list of more pieces than the `longest`.
    pub(super) fn new(instance: &Instance<'_>, longest: usize) -> Self {
        let length = instance.pieces.len();
        Self {
            by_schedules: (SURELY_PROVABLE + 1..=longest.min(HORIZON))
                .contains(&length)
                .then(|| ScheduleSearch::new(instance)),
            by_moves: (length <= USUALLY_PROVABLE).then(|| MoveSearch::new(instance)),
        }
    }

    /// Whether it has any search that can go on.
    pub(super) fn has_hope(&self) -> bool {
        self.by_moves.is_some()
            || self.by_schedules.as_ref().is_some_and(|by_schedules| !by_schedules.is_stuck)
    }

    /// The most that any plan not yet seen could score, if it knows.
    pub(super) fn bound(&self) -> Option<Score> {
        self.by_schedules
            .iter()
            .map(ScheduleSearch::bound)
            .chain(self.by_moves.iter().map(MoveSearch::bound))
            .min()
    }

    /// Searches a little further, and improves `best` if it can. Returns what each search spent.
    pub(super) fn advance(
        &mut self,
        instance: &Instance<'_>,
        best: &mut Option<PartialPlan>,
        budget: &Budget,
    ) -> Vec<Stats> {
        match (&mut self.by_schedules, &mut self.by_moves) {
            (Some(by_schedules), _) if !by_schedules.is_stuck => {
                by_schedules.advance(instance, best, budget)
            }
            (_, Some(by_moves)) => by_moves.advance(instance, best, budget),
            _ => Vec::new(),
        }
    }
}

/// Searches each of `batch` with an equal share of `budget`, and improves `best` if one can. Only
/// those that ran out of budget stay in `batch`. Returns what each spent.
fn search_each<Item: Send>(
    batch: &mut Vec<Item>,
    best: &mut Option<PartialPlan>,
    budget: &Budget,
    search: impl Fn(&mut Item, Meter) -> (Option<PartialPlan>, Stats) + Sync,
) -> Vec<Stats> {
    let meter = Meter::start(&budget.clone().split(batch.len().max(1)));
    let (plans, spent): (Vec<_>, Vec<Stats>) =
        parallel::map(batch.iter_mut(), |item| search(item, meter.clone())).into_iter().unzip();
    for found in plans {
        if PartialPlan::score(found.as_ref()) > PartialPlan::score(best.as_ref()) {
            *best = found;
        }
    }
    let mut endings = spent.iter().map(|stats| stats.stopped);
    batch.retain(|_| endings.next().is_some_and(Stop::is_out_of_budget));
    spent
}
