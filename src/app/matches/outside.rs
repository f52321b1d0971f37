//! Matches at a user's own game, which its program plays from both sides.

use crate::app::config::{Playable, Subject};
use crate::arena::{Contest, Entrant, Pairing, Played, Player};
use crate::error::{At, Error, Result, refuse};
use crate::tune::{Episode, Job, Space};

struct Outside {
    playable: Playable,
    /// Each entrant's value for each parameter.
    values: [Vec<f64>; 2],
}

pub(super) fn contest(
    subject: &Subject,
    space: &Space,
    entrants: &[Entrant; 2],
) -> Result<Box<dyn Contest>> {
    let playable = subject.playable(space, None)?;
    if !playable.objective().has_opponent() {
        refuse!("a match needs a game for two; in [objective], set players = 2");
    }
    let values = |entrant: &Entrant| match &entrant.player {
        Player::Weights(weights) if entrant.settings.is_empty() => {
            space.values_of(weights).at(&entrant.name)
        }
        _ => refuse!("{}: at your own game a player is weights alone, or `start`", entrant.name),
    };
    Ok(Box::new(Outside { playable, values: [values(&entrants[0])?, values(&entrants[1])?] }))
}

impl Contest for Outside {
    fn play(&self, Pairing { seed, cancel, .. }: Pairing<'_>) -> Result<[Played; 2]> {
        let [weights, opponent] = &self.values;
        let job = Job { weights, opponent: Some(opponent), seeds: &[seed], cancel };
        let episodes = self.playable.objective().play(&job)?;
        // One program plays both sides, so its failure is neither player's forfeit.
        let [Some(first), Some(second)] = Episode::SEATS.map(|seat| episodes[0].metric_named(seat))
        else {
            return Err(Error::failure(format_args!(
                "the program failed on seed {seed}; to see why, add --set on_failure=stop"
            )));
        };
        Ok([first, 1.0 - second].map(|result| Played { result, ..Played::default() }))
    }
}
