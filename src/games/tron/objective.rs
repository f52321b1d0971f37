//! Self-play, as the tuner sees it.

use super::maps::Starts;
use super::player::Reason;
use super::position::{outcome_of, points};
use super::settings::Settings;
use super::{Choice, Heuristic, Player, Position};
use crate::error::{Error, Result};
use crate::json::Table;
use crate::search::Budget;
use crate::search::adversarial::Outcome;
use crate::tune::{Episode, Job, Objective, Space};

struct SelfPlay {
    space: Space,
    settings: Settings,
    starts: Starts,
}

pub(super) fn objective(settings: &Table, space: Space) -> Result<Box<dyn Objective>> {
    Heuristic::new(&space.named(&space.start_values()))?;
    let settings = Settings::read(settings)?;
    Ok(Box::new(SelfPlay { space, starts: Starts::new(&settings)?, settings }))
}

impl Objective for SelfPlay {
    fn space(&self) -> &Space {
        &self.space
    }

    fn play(&self, job: &Job<'_>) -> Result<Vec<Episode>> {
        let opponent = job.opponent.ok_or_else(|| Error::input("tron needs an opponent"))?;
        let budget = self.settings.budget().cancel(job.cancel.clone());
        let player = |weights| -> Result<Player> {
            let heuristic = Heuristic::new(&self.space.named(weights))?;
            Ok(Player::new(heuristic, self.settings.style()?, &budget))
        };
        let (own, other) = (player(job.weights)?, player(opponent)?);
        job.each_seed(|seed| {
            let (start, mut turns) = (self.starts.at_random(seed), 0);
            let first = play_out(start.clone(), [own.clone(), other.clone()], &budget, &mut turns)?;
            let second = play_out(start, [other.clone(), own.clone()], &budget, &mut turns)?;
            Ok(Episode::of_both_seats(points(first), 1.0 - points(second)).work(turns))
        })
    }

    fn has_opponent(&self) -> bool {
        true
    }

    fn ignores_scale(&self) -> bool {
        true
    }
}

fn play_out(
    mut position: Position,
    mut players: [Player; 2],
    budget: &Budget,
    turns: &mut u64,
) -> Result<Outcome> {
    loop {
        let choices = [0, 1].map(|seat| players[seat].choose(&position, seat, budget));
        budget.cancel.check()?;
        *turns += 1;
        let by_fills = judge_fills(&choices);
        if let Some(outcome) = position.play(choices.map(|choice| choice.direction)).or(by_fills) {
            return Ok(outcome);
        }
    }
}

/// The weights play no part once both players are filling, so the longer path wins there and then.
fn judge_fills(choices: &[Choice; 2]) -> Option<Outcome> {
    match (&choices[0].reason, &choices[1].reason) {
        (Reason::Fill { steps: first }, Reason::Fill { steps: second }) => {
            outcome_of([first > second, second > first])
        }
        _ => None,
    }
}
