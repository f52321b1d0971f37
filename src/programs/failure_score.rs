//! Scores that stand for a failure, as the 0 that a contest's tester prints for a wrong answer.

use std::sync::{Mutex, PoisonError};

use crate::tune::{Episode, Goal};
use crate::warnings;

/// What testers usually print for a failure.
const USUAL: [f64; 2] = [0.0, -1.0];
/// One of those is suspect once it has come this often, beside this many other scores, and is
/// better than all of them by this much.
const SUSPECT_GAMES: usize = 2;
const OTHER_GAMES: usize = 5;
const LEAD: f64 = 5.0;

pub(super) struct FailureScore {
    /// The config's `failure_score`.
    named: Option<f64>,
    goal: Goal,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    usual: [usize; USUAL.len()],
    others: usize,
    /// The best of the other scores. Higher is better.
    best_other: Option<f64>,
}

impl FailureScore {
    pub(super) fn new(named: Option<f64>, goal: Goal) -> Self {
        Self { named, goal, seen: Mutex::default() }
    }

    pub(super) fn is_named(&self, score: f64) -> bool {
        self.named == Some(score)
    }

    /// `episode`, or a failure if its score is the one that was named.
    pub(super) fn judge(&self, episode: Episode) -> Episode {
        if self.named.is_none()
            && !episode.failed
            && let Some(score) = self.suspect(episode.score)
        {
            warn(score);
        }
        if self.is_named(episode.score) { Episode::failure() } else { episode }
    }

    /// Notes a `score`, and gives one that now looks too good to be a real one.
    fn suspect(&self, score: f64) -> Option<f64> {
        let (mut seen, sign) =
            (self.seen.lock().unwrap_or_else(PoisonError::into_inner), self.goal.sign());
        match USUAL.iter().position(|&usual| usual == score) {
            Some(index) => seen.usual[index] += 1,
            None => {
                seen.others += 1;
                seen.best_other = Some(seen.best_other.unwrap_or(f64::MIN).max(sign * score));
            }
        }
        let best_other = seen.best_other.filter(|_| seen.others >= OTHER_GAMES)?;
        let mut frequent =
            USUAL.into_iter().zip(seen.usual).filter(|&(_, count)| count >= SUSPECT_GAMES);
        frequent.find_map(|(usual, _)| (sign * usual >= best_other + LEAD).then_some(usual))
    }
}

fn warn(score: f64) {
    warnings::warn(&format!(
        "some games score exactly {score}, which is far better than any other. If that stands for a \
         wrong answer, tuning is seeking failures: set failure_score = {score} in [objective]"
    ));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspect(goal: Goal, scores: [f64; 7]) -> Option<f64> {
        let watch = FailureScore::new(None, goal);
        scores.map(|score| watch.suspect(score))[6]
    }

    #[test]
    fn a_zero_is_suspect_only_if_it_is_far_better_than_the_rest() {
        let costs = [120.0, 0.0, 90.0, 3000.0, 0.0, 85.0, 70.0];
        assert_eq!(suspect(Goal::Minimize, costs), Some(0.0));
        assert_eq!(suspect(Goal::Maximize, costs), None);
        assert_eq!(suspect(Goal::Minimize, [12.0, 0.0, 9.0, 3.0, 0.0, 8.0, 1.0]), None);
    }
}
