//! The searches that prove a short list's best plan. Both can stop, and go on later.

mod agenda;
mod frontier;
mod schedule;
mod trial;

use rayon::prelude::*;

pub(super) use self::agenda::Agenda;
use self::agenda::Unlisted;
pub(super) use self::frontier::Frontier;
use super::instance::Instance;
use super::partial::PartialPlan;
use super::score::Score;
use crate::search::{Budget, Meter, Stats, Stop};

/// Lists up to this long are worth an exact search, and up to the second are sure to yield to it.
pub(super) const PROVABLE: usize = 12;
pub(super) const SURELY_PROVABLE: usize = 6;
/// Searches that run together against one score. It does not depend on the number of threads, so
/// neither does the plan.
const BATCH: usize = 64;

/// Works through the schedules of clears if they are few enough to list, and else through the moves.
pub(super) struct Prover {
    frontier: Frontier,
    agenda: Option<Agenda>,
    /// Too many schedules beat this score.
    too_low: Option<Score>,
}

impl Prover {
    pub(super) fn new(instance: &Instance<'_>) -> Self {
        Self { frontier: Frontier::new(instance), agenda: None, too_low: None }
    }

    /// The most that any plan not yet seen could score.
    pub(super) fn bound(&self) -> Score {
        self.agenda.iter().map(Agenda::bound).fold(self.frontier.bound(), Score::min)
    }

    /// Searches a little further, and improves `best` if it can. Returns what each search spent.
    pub(super) fn advance(
        &mut self,
        instance: &Instance<'_>,
        best: &mut Option<PartialPlan>,
        budget: &Budget,
    ) -> Vec<Stats> {
        let to_beat = PartialPlan::score(best.as_ref());
        if let Some(agenda) = &mut self.agenda {
            return agenda.advance(instance, best, budget);
        }
        if instance.pieces.len() <= SURELY_PROVABLE || self.too_low == Some(to_beat) {
            return self.frontier.advance(instance, best, budget);
        }
        let mut meter = Meter::start(budget);
        match Agenda::draw_up(instance, to_beat, &mut meter) {
            Ok(agenda) => self.agenda = Some(agenda),
            Err(Unlisted::TooMany) => self.too_low = Some(to_beat),
            Err(Unlisted::Stopped(stopped)) => return vec![meter.finish(stopped)],
        }
        vec![meter.finish(Stop::Finished)]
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
        batch.par_iter_mut().with_max_len(1).map(|item| search(item, meter.clone())).unzip();
    for found in plans {
        if PartialPlan::score(found.as_ref()) > PartialPlan::score(best.as_ref()) {
            *best = found;
        }
    }
    let mut endings = spent.iter().map(|stats| stats.stopped);
    batch.retain(|_| endings.next().is_some_and(Stop::is_out_of_budget));
    spent
}
