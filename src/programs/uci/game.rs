//! One game between two engines: their clocks, and adjudication.

use std::time::Duration;

use cozy_chess::Color;

use super::ChessSettings;
use super::engine::Engine;
use super::position::{Ending, Position, win_for};
use super::settings::Limit;
use crate::arena::{Fault, Forfeit, Played};
use crate::error::Result;
use crate::names::excerpt;
use crate::process::Stopwatch;

/// Seconds by which a clock may be overstepped, since a busy machine delays any reply.
const CLOCK_MARGIN: f64 = 0.1;

/// With this many nodes or on a clock, a first iteration that does not end is a rare position, and
/// no wrong limit.
const AMPLE_NODES: u64 = 1000;
/// What engines answer when they have no move.
const NO_MOVE: [&str; 5] = ["(none)", "0000", "a1a1", "NULL", ""];

/// Plays from `position`. White's engine and limit come first.
pub(super) fn play(
    mut position: Position,
    engines: [&mut Engine<'_>; 2],
    limits: [Limit; 2],
    settings: &ChessSettings,
) -> Result<Played> {
    let mut played = Played { opening: position.text.clone(), ..Played::default() };
    let (mut clocks, mut judge) = (limits.map(Clock::new), Judge::default());
    let (result, ending) = loop {
        if let Some(ending) = position.ending().or_else(|| judge.ruling(settings)) {
            break ending;
        }
        let (mover, started) = (position.board.side_to_move(), Stopwatch::start());
        let (side, limit) = (mover as usize, &limits[mover as usize]);
        let request =
            format!("position {}\n{}{}\n", position.text, limit.go(), times(&clocks, side));
        let left = Duration::from_secs_f64(clocks[side].seconds.max(0.0));
        let mut thought = engines[side].think(&request, limit, left)?;
        let is_ample = limit.nodes.map_or(limit.depth.is_none(), |nodes| nodes >= AMPLE_NODES);
        if NO_MOVE.contains(&&*thought.best_move) && is_ample {
            let request = format!("position {}\n{}\n", position.text, Limit::ONE_PLY.go());
            thought = engines[side].think(&request, &Limit::ONE_PLY, left)?;
        }
        let Ok(legal) = position.read_move(&thought.best_move) else {
            return Err(engines[side].fault(&no_move(&thought.best_move, limit), &request));
        };
        if !clocks[side].spend(started.elapsed().as_secs_f64()) {
            played.forfeits[side] = Some(Forfeit::new(Fault::Late, "ran out of time"));
            break (win_for(!mover), "time forfeit");
        }
        let for_white =
            thought.effort.score.map(|score| if mover == Color::White { score } else { -score });
        judge.observe(for_white, position.board.fullmove_number().into(), settings);
        position.play(legal);
    };
    let moves = position.text[played.opening.len()..].trim_start_matches(" moves").trim().into();
    Ok(Played { moves, result, ending: ending.into(), ..played })
}

fn no_move(word: &str, limit: &Limit) -> String {
    let answer = format!("answered `bestmove {}`", excerpt(word));
    match (NO_MOVE.contains(&word), limit.nodes) {
        (true, Some(nodes)) => format!(
            "{answer} though it has legal moves: the node limit of {nodes} ended its first \
             iteration; raise `nodes`, or use `depth`"
        ),
        (true, None) => format!("{answer} though it has legal moves; give it more depth or time"),
        (false, _) => format!("{answer}, which is not a legal move"),
    }
}

struct Clock {
    limit: Limit,
    seconds: f64,
    moves: u32,
}

impl Clock {
    fn new(limit: Limit) -> Self {
        let for_a_move = limit.movetime.map_or(0.0, |milliseconds| milliseconds as f64 / 1e3);
        Self { limit, seconds: limit.clock.map_or(for_a_move, |control| control.seconds), moves: 0 }
    }

    /// Charges a move, and says whether it was in time.
    fn spend(&mut self, seconds: f64) -> bool {
        let left = self.seconds - seconds;
        self.moves += 1;
        if let Some(control) = self.limit.clock {
            let is_renewed = control.moves.is_some_and(|moves| self.moves.is_multiple_of(moves));
            self.seconds =
                left.max(0.0) + control.increment + f64::from(is_renewed) * control.seconds;
        }
        !self.limit.is_timed() || left > -CLOCK_MARGIN
    }
}

/// The clocks as `go` takes them, if the `side` to move has one.
fn times(clocks: &[Clock; 2], side: usize) -> String {
    let Some(control) = clocks[side].limit.clock else { return String::new() };
    let milliseconds = |seconds: f64| (seconds * 1e3) as u64;
    let [white, black] = [("w", &clocks[0]), ("b", &clocks[1])].map(|(colour, clock)| {
        let increment = milliseconds(clock.limit.clock.map_or(0.0, |control| control.increment));
        format!(" {colour}time {} {colour}inc {increment}", milliseconds(clock.seconds).max(1))
    });
    let to_go =
        control.moves.map(|moves| format!(" movestogo {}", moves - clocks[side].moves % moves));
    format!("{white}{black}{}", to_go.unwrap_or_default())
}

/// Ends games that both engines agree on. One side's word would favour weights that misjudge.
#[derive(Default)]
struct Judge {
    /// The plies in a row that have seen White winning, Black winning, and a draw.
    streaks: [u32; 3],
}

impl Judge {
    fn observe(&mut self, score: Option<i32>, move_number: u32, settings: &ChessSettings) {
        let is_decided = score.is_some_and(|score| score.unsigned_abs() >= settings.resign_score);
        let is_level = score.is_some_and(|score| score.unsigned_abs() <= settings.draw_score);
        let holds = [
            is_decided && score > Some(0),
            is_decided && score < Some(0),
            is_level && move_number > settings.draw_after,
        ];
        for (streak, holds) in self.streaks.iter_mut().zip(holds) {
            *streak = if holds { *streak + 1 } else { 0 };
        }
    }

    fn ruling(&self, settings: &ChessSettings) -> Option<Ending> {
        let needed = [settings.resign_moves, settings.resign_moves, settings.draw_moves];
        let ruled = (0..3).find(|&at| needed[at] > 0 && self.streaks[at] / 2 >= needed[at])?;
        Some(([1.0, 0.0, 0.5][ruled], "adjudication"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruling(scores: &[i32], move_number: u32) -> Option<f64> {
        let (mut judge, settings) = (Judge::default(), ChessSettings::default());
        scores.iter().for_each(|&score| judge.observe(Some(score), move_number, &settings));
        judge.ruling(&settings).map(|(result, _)| result)
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!([ruling(&[-400; 6], 9), ruling(&[400; 5], 9)], [Some(0.0), None]);
        assert_eq!(ruling(&[900, 300].repeat(9), 9), None);
        assert_eq!([ruling(&[10; 16], 41), ruling(&[10; 16], 40)], [Some(0.5), None]);
    }
}
