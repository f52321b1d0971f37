//! Getting a line to the end of its list, even with weights that would lose on the way.

use super::beam::{Goal, Outlook, Style};
use super::shipped;
use super::task::{Line, Task};
use crate::games::tetris::greedy::Greedy;
use crate::games::tetris::kernel::Kernel;
use crate::search::beam::Width;
use crate::search::{Meter, Stop};

/// How far before a dead end the first retry starts, and how far past it it goes.
const FIRST_RETREAT: usize = 32;
const FIRST_WIDTH: usize = 16;
const LAST_WIDTH: usize = 1024;

/// Plays on greedily with `kernel` until the list ends or the game is lost.
fn play_greedily(task: &Task<'_>, kernel: &Kernel, line: &mut Line) {
    let mut game = Greedy::new(kernel, line.end.board);
    for action in task.pieces[line.moves.len()..].iter().map_while(|&piece| game.play(piece)) {
        line.push(task, action);
    }
}

/// Completes `line` at once and for few points, taking back its last moves if they lead nowhere.
pub(super) fn hurry(task: &Task<'_>, mut line: Line) -> Option<Line> {
    let (kernel, mut retreat) = (shipped::survivor(task.kernel), FIRST_RETREAT);
    let mut kept = line.moves.len();
    loop {
        play_greedily(task, &kernel, &mut line);
        if line.is_complete(task) || kept == 0 {
            return Some(line).filter(|line| line.is_complete(task));
        }
        (kept, retreat) = (kept.saturating_sub(retreat), retreat * 4);
        line.truncate(task, kept);
    }
}

/// Completes `line` with a beam in this `style`. At a dead end it backs up and crosses the danger
/// with weights that only try to live. If the budget ends it hurries.
pub(super) fn complete(
    task: &Task<'_>,
    style: Style<'_>,
    mut line: Line,
    width: Width,
    meter: &mut Meter,
) -> (Option<Line>, Stop) {
    let kernel = shipped::survivor(task.kernel);
    let cautious = Style { outlook: Outlook::Survival, ..Style::tuned(&kernel) };
    let mut stopped = style.extend(task, &mut line, Goal::end_of(task), width, meter).stopped;
    while stopped == Stop::Exhausted {
        let dead_end = line.moves.len();
        let goal =
            Goal { length: (dead_end + FIRST_RETREAT).min(task.pieces.len()), to_beat: None };
        let (mut retreat, mut most) = (FIRST_RETREAT, FIRST_WIDTH);
        while stopped == Stop::Exhausted {
            let kept = dead_end.saturating_sub(retreat);
            line.truncate(task, kept);
            stopped = cautious
                .extend(task, &mut line, goal, Width { most, is_paced: false }, meter)
                .stopped;
            if stopped == Stop::Exhausted && kept == 0 && most == LAST_WIDTH {
                return (None, stopped);
            }
            (retreat, most) = (retreat * 2, (most * 2).min(LAST_WIDTH));
        }
        if stopped == Stop::Finished {
            stopped = style.extend(task, &mut line, Goal::end_of(task), width, meter).stopped;
        }
    }
    (hurry(task, line), stopped)
}
