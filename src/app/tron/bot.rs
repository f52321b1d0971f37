//! A player with a limit on each move.

use std::time::{Duration, Instant};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::games::tron::{Choice, Heuristic, Position, SearchOptions, TronPlayer};
use crate::search::Budget;
use crate::weights::Weights;

#[derive(Clone, Copy, Debug)]
pub(crate) struct BotOptions {
    pub(crate) style: SearchOptions,
    /// The time by which each move is made.
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
}

pub(crate) struct Bot {
    player: TronPlayer,
    budget: Budget,
}

impl Bot {
    pub(crate) fn new(weights: &Weights, options: BotOptions, cancel: Cancel) -> Result<Self> {
        let time = options.time.map(thinking_time);
        let budget = Budget { time, nodes: options.nodes, cancel, ..Budget::default() };
        Ok(Self {
            player: TronPlayer::new(Heuristic::new(weights)?, options.style, &budget),
            budget,
        })
    }

    /// A move for people to watch. Unless the budget is time, it scores every move and depends on
    /// the position alone, so a game goes on the same from any turn, on the page or in a terminal.
    pub(crate) fn show(&mut self, position: &Position, seat: usize) -> Choice {
        match self.budget.time {
            Some(_) => self.choose(position, seat, Instant::now()),
            None => self.player.clone().scoring_every_move().choose(position, seat, &self.budget),
        }
    }

    /// A move for `seat`, within the time counted from when it was `asked`.
    pub(crate) fn choose(&mut self, position: &Position, seat: usize, asked: Instant) -> Choice {
        let time = self.budget.time.map(|time| time.saturating_sub(asked.elapsed()));
        self.player.choose(position, seat, &Budget { time, ..self.budget.clone() })
    }
}

/// Keeps a tenth back. A busy machine can stall a process for two ticks of 4 ms, so it keeps at
/// least 10 ms, unless that is most of the time.
fn thinking_time(limit: Duration) -> Duration {
    let margin = (limit / 10).clamp(Duration::from_millis(10), Duration::from_millis(200));
    limit - margin.min(limit / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_of_any_time_is_kept_back() {
        let thinking = [0, 8, 40, 1000, 5000].map(|ms| thinking_time(Duration::from_millis(ms)));
        assert_eq!(thinking, [0, 4, 30, 900, 4800].map(Duration::from_millis));
    }
}
