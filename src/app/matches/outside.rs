//! Matches at a user's own game, which its program plays from both sides.

use crate::app::config::Environment;
use crate::arena::{Contest, Entrant, Mover, Pairing, Played};
use crate::error::{At, Error, Result, refuse};
use crate::tune::{Episode, Goal, Job};
use crate::warnings::warn;

struct Outside {
    environment: Environment,
    /// Each entrant's value for each parameter.
    values: [Vec<f64>; 2],
}

pub(super) fn contest(
    environment: &Environment,
    entrants: &[Entrant; 2],
) -> Result<Box<dyn Contest>> {
    let space = environment.objective.space();
    if !environment.objective.has_opponent() {
        refuse!(
            "a match needs a game for two; in [objective], set players = 2, or give a referee's \
             `player`. In a game for one, use `weightsmith eval RUN --baseline start`"
        );
    }
    let values = |entrant: &Entrant| match &entrant.mover {
        Mover::Weights(weights) if entrant.settings.is_empty() => {
            space.values_of(weights).at(&entrant.name)
        }
        _ => refuse!("{}: at your own game a player is weights alone, or `start`", entrant.name),
    };
    Ok(Box::new(Outside {
        environment: environment.clone(),
        values: [values(&entrants[0])?, values(&entrants[1])?],
    }))
}

impl Contest for Outside {
    fn play(&self, Pairing { seed, cancel, .. }: Pairing<'_>) -> Result<[Played; 2]> {
        let [weights, opponent] = &self.values;
        let job = Job { weights, opponent: Some(opponent), seeds: &[seed], cancel };
        let episodes = self.environment.objective.play(&job)?;
        // One program plays both sides, so its failure is neither player's forfeit.
        let [Some(first), Some(second)] = Episode::SEATS.map(|seat| episodes[0].metric_named(seat))
        else {
            return Err(Error::failure(format_args!(
                "the program failed on seed {seed}; to see why, add --set on_failure=stop"
            )));
        };
        if [first, second].iter().any(|score| ![0.0, 0.5, 1.0].contains(score)) {
            warn("a match counts any score above 0.5 as a whole win; `eval` keeps the fractions");
        }
        let result_of = |score: f64| match self.environment.objective.goal() {
            Goal::Maximize => score,
            Goal::Minimize => 1.0 - score,
        };
        let results = [result_of(first), 1.0 - result_of(second)];
        Ok(results.map(|result| Played { result, ..Played::default() }))
    }
}
