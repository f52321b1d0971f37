//! The schedules of each score, tried from the highest score down.

use std::cmp::Reverse;

use super::clears::{ClearGame, STEP};
use super::schedule::Schedule;
use super::trial::{Refuted, Trial};
use super::{BATCH, search_each};
use crate::games::tetris::plan::instance::Instance;
use crate::games::tetris::plan::partial::PartialPlan;
use crate::games::tetris::plan::score::Score;
use crate::search::{Budget, Meter, Stats, Stop};

/// The most schedules of one score that are listed. A deep well gives millions.
const MOST_SCHEDULES: usize = 200_000;

struct Item {
    schedule: Schedule,
    /// What a trial that ran out of budget had found.
    refuted: Refuted,
}

pub(in super::super) struct ScheduleSearch {
    game: ClearGame,
    /// No schedule of a higher score can be kept.
    bound: Score,
    /// Those of that score that are still to be tried, with the likeliest last. None are listed yet
    /// if it is empty.
    items: Vec<Item>,
    /// Whether they were too many or too long to list.
    pub(in super::super) is_stuck: bool,
}

impl ScheduleSearch {
    pub(in super::super) fn new(instance: &Instance<'_>) -> Self {
        Self {
            game: ClearGame::new(instance),
            bound: instance.bound(0, &instance.start),
            items: Vec::new(),
            is_stuck: instance.start.board.full_rows() != 0,
        }
    }

    pub(in super::super) fn bound(&self) -> Score {
        self.bound
    }

    /// Lists the next score's schedules or tries a few, and improves `best` if one can be kept.
    pub(in super::super) fn advance(
        &mut self,
        instance: &Instance<'_>,
        best: &mut Option<PartialPlan>,
        budget: &Budget,
    ) -> Vec<Stats> {
        let Score::Points(points) = self.bound else { return Vec::new() };
        let spent = if self.items.is_empty() {
            let stats = self.list(instance, points, budget);
            if stats.stopped.is_out_of_budget() {
                return vec![stats];
            }
            vec![stats]
        } else {
            let mut batch = self.items.split_off(self.items.len().saturating_sub(BATCH));
            let spent = search_each(&mut batch, best, budget, |item, meter| {
                Trial::run(instance, &item.schedule, &mut item.refuted, meter)
            });
            self.items.append(&mut batch);
            spent
        };
        if self.items.is_empty() {
            self.bound = points.checked_sub(STEP).map_or(Score::NoPlan, Score::Points);
        }
        spent
    }

    fn list(&mut self, instance: &Instance<'_>, points: u32, budget: &Budget) -> Stats {
        let (game, meter) = (&mut self.game, Meter::start(budget));
        let mut lister = Lister { instance, game, meter, schedules: Vec::new() };
        let stopped = lister.extend(&Schedule::default(), points, 0).err().unwrap_or_default();
        self.is_stuck = stopped == Stop::Memory;
        if stopped == Stop::Finished {
            // Low rows are the likeliest to clear.
            lister.schedules.sort_by_key(|schedule| Reverse(schedule.rows()));
            let item = |&schedule| Item { schedule, refuted: Refuted::default() };
            self.items = lister.schedules.iter().map(item).collect();
        }
        lister.meter.finish(stopped)
    }
}

struct Lister<'a> {
    instance: &'a Instance<'a>,
    game: &'a mut ClearGame,
    meter: Meter,
    schedules: Vec<Schedule>,
}

impl Lister<'_> {
    /// Lists those that begin with a `schedule` of at least `moves` moves, and score just `points` more.
    fn extend(&mut self, schedule: &Schedule, points: u32, moves: usize) -> Result<(), Stop> {
        let (instance, gone) = (self.instance, schedule.rows());
        if !self.game.can_score(instance, (gone, moves), points, &mut self.meter)? {
            return Ok(());
        }
        self.meter.expand()?;
        if points == 0 {
            let count = self.schedules.len();
            self.schedules.push(*schedule);
            return match count {
                MOST_SCHEDULES => Err(Stop::Memory),
                _ => self.meter.hold(count, 3 * count * size_of::<Item>()),
            };
        }
        for clear in self.game.clears(instance, gone, moves) {
            let Some(rest) = points.checked_sub(clear.points) else { continue };
            let next = (gone | clear.rows, clear.moves);
            if !self.game.can_score(instance, next, rest, &mut self.meter)? {
                continue;
            }
            let longer =
                schedule.then(clear.rows, &self.game.gaps, clear.movers).ok_or(Stop::Memory)?;
            if let Some(end) =
                longer.earliest_end(instance.pieces, 0, instance.start.board.height())
            {
                self.extend(&longer, rest, end.max(clear.moves))?;
            }
        }
        Ok(())
    }
}
