//! Getting a plan to the end of its list, even with weights that would lose on the way.

use super::beam::{Baseline, Ranking, Target};
use super::instance::Instance;
use super::partial::PartialPlan;
use super::team::Role;
use crate::games::tetris::greedy::Greedy;
use crate::search::beam::Width;
use crate::search::{Meter, Stop};

/// How far before a dead end the first retry starts, and how far past it it goes.
const FIRST_RETREAT: usize = 32;
const FIRST_WIDTH: usize = 16;
const LAST_WIDTH: usize = 1024;

/// Completes `plan` at once and for few points, taking back its last moves if they lead nowhere.
pub(super) fn finish_greedily(
    instance: &Instance<'_>,
    mut plan: PartialPlan,
) -> Option<PartialPlan> {
    let (rater, role) = instance.team.member(Role::Fallback);
    let (mut kept, mut retreat) = (plan.moves.len(), FIRST_RETREAT);
    loop {
        let mut game = Greedy::new(rater, plan.end.board);
        for action in instance.pieces[kept..].iter().map_while(|&piece| game.play(piece)) {
            plan.push(instance, action, role);
        }
        if plan.is_complete(instance) || kept == 0 {
            return Some(plan).filter(|plan| plan.is_complete(instance));
        }
        (kept, retreat) = (kept.saturating_sub(retreat), retreat * 4);
        plan.truncate(instance, kept);
    }
}

/// Completes `plan` with a beam under this `ranking`. At a dead end it backs up, and crosses the
/// danger with a beam that only tries to live. If the budget ends, it finishes greedily.
pub(super) fn complete(
    instance: &Instance<'_>,
    ranking: Ranking,
    mut plan: PartialPlan,
    width: Width,
    meter: &mut Meter,
) -> (Option<PartialPlan>, Stop) {
    loop {
        let mut stopped =
            ranking.extend(instance, &mut plan, Target::end_of(instance), width, meter).stopped;
        if stopped == Stop::Exhausted {
            stopped = cross_dead_end(instance, &mut plan, meter);
            match stopped {
                Stop::Finished => continue,
                Stop::Exhausted => return (None, stopped),
                _ => {}
            }
        }
        return (finish_greedily(instance, plan), stopped);
    }
}

/// Takes `plan` past the dead end that it stops at, from ever further back with ever wider beams.
fn cross_dead_end(instance: &Instance<'_>, plan: &mut PartialPlan, meter: &mut Meter) -> Stop {
    let cautious = Ranking { role: Role::Fallback, baseline: Baseline::Survival, ..Ranking::TUNED };
    let dead_end = plan.moves.len();
    let length = (dead_end + FIRST_RETREAT).min(instance.pieces.len());
    let target = Target { length, ..Target::end_of(instance) };
    let (mut retreat, mut most) = (FIRST_RETREAT, FIRST_WIDTH);
    loop {
        let kept = dead_end.saturating_sub(retreat);
        plan.truncate(instance, kept);
        let width = Width { most, is_paced: false };
        let stopped = cautious.extend(instance, plan, target, width, meter).stopped;
        if stopped != Stop::Exhausted || kept == 0 && most == LAST_WIDTH {
            return stopped;
        }
        (retreat, most) = (retreat * 2, (most * 2).min(LAST_WIDTH));
    }
}
