//! Players that a referee may never get to play. Such a one merely loses, with no other sign.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::names::excerpt;
use crate::warnings;

/// The games after which a score that has never changed is worth a warning.
const ENOUGH_GAMES: usize = 10;

/// For each player, its one failing score and its games so far. None once it has had another.
#[derive(Default)]
pub(super) struct FailingPlayers(Mutex<BTreeMap<String, Option<(f64, usize)>>>);

impl FailingPlayers {
    /// Referees give a failed player a negative score, or a loss with nothing.
    pub(super) fn observe(&self, player: &str, score: f64, has_lost: bool) {
        let is_failing = score == -1.0 || (score <= 0.0 && has_lost);
        let mut players = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let streak = players.entry(player.into()).or_insert(Some((score, 0)));
        *streak = streak
            .filter(|&(first, _)| is_failing && first == score)
            .map(|(_, games)| (score, games + 1));
        if let Some((score, ENOUGH_GAMES)) = *streak {
            warn(player, score, ENOUGH_GAMES);
        }
    }
}

/// A short match ends before it has enough games.
impl Drop for FailingPlayers {
    fn drop(&mut self) {
        for (player, streak) in self.0.get_mut().unwrap_or_else(PoisonError::into_inner) {
            if let Some((score @ ..0.0, games @ 2..ENOUGH_GAMES)) = *streak {
                warn(player, score, games);
            }
        }
    }
}

fn warn(player: &str, score: f64, games: usize) {
    warnings::warn(&format!(
        "`{}` scored {score} in each of its first {games} games, which many referees give to a \
         player that failed. Check that it starts: a referee may split its line at every space, \
         even in quotes",
        excerpt(player)
    ));
}
