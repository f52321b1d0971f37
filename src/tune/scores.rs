//! Episodes summed up: their mean, and their gain over others on the same seeds.

use std::collections::BTreeMap;

use super::{Episode, Goal};
use crate::stats::{self, Estimate};

/// How far below the worst score a failure is put, as a share of it, so that it loses even a tie.
const BELOW_WORST: f64 = 1e-9;

/// The scores of the episodes that did not fail.
pub(super) fn scores(episodes: &[Episode]) -> Vec<f64> {
    sound(episodes).map(|episode| episode.score).collect()
}

fn sound(episodes: &[Episode]) -> impl Iterator<Item = &Episode> {
    episodes.iter().filter(|episode| !episode.failed)
}

pub(crate) fn count_failed(episodes: &[Episode]) -> usize {
    episodes.len() - sound(episodes).count()
}

/// The mean score, unless every episode failed.
pub(crate) fn mean_score(episodes: &[Episode]) -> Option<Estimate> {
    Estimate::of_games(&score_samples(episodes))
}

/// For each task that was played beside these `episodes`, its own.
pub(super) fn by_task(episodes: &[Episode]) -> Vec<Vec<Episode>> {
    let of_task = |task: usize| {
        let score = |episode: &Episode| episode.tasks.get(task).copied().flatten();
        episodes
            .iter()
            .map(|episode| score(episode).map_or_else(Episode::failure, Episode::new))
            .collect()
    };
    (0..episodes.first().map_or(0, |first| first.tasks.len())).map(of_task).collect()
}

/// Like [`mean_score`], for results between a loss and a win.
pub(super) fn mean_result(episodes: &[Episode]) -> Option<Estimate> {
    let samples = Some(score_samples(episodes)).filter(|samples| !samples.is_empty())?;
    Some(Estimate::of_results(samples.into_iter().map(|result| (result, 1.0))))
}

/// The mean of `a − b` over the seeds on which neither failed.
pub(crate) fn paired_gain(a: &[Episode], b: &[Episode]) -> Option<Estimate> {
    let sound = a.iter().zip(b).filter(|(a, b)| !a.failed && !b.failed);
    Estimate::of_games(&samples(sound.map(|(a, b)| (a.instance, a.score - b.score))))
}

/// Two players' episodes on the same seeds, where a game that only one of them failed scores as
/// badly as any game did. One that both failed says nothing of either, and stays a failure.
pub(crate) fn with_failures_charged(players: [&[Episode]; 2], goal: Goal) -> [Vec<Episode>; 2] {
    let merits = players.into_iter().flat_map(sound).map(|episode| goal.sign() * episode.score);
    let worst = merits.reduce(f64::min).unwrap_or(0.0);
    let score = goal.sign() * (worst - BELOW_WORST * worst.abs().max(1.0));
    let charged = |(episode, other): (&Episode, &Episode)| {
        if episode.failed && !other.failed {
            Episode { instance: other.instance, ..Episode::new(score) }
        } else {
            episode.clone()
        }
    };
    [0, 1].map(|side| players[side].iter().zip(players[1 - side]).map(charged).collect())
}

/// Whether `a` fails more of the same seeds than `b` does, by two standard errors.
pub(super) fn clearly_fails_more(a: &[Episode], b: &[Episode]) -> bool {
    let disputed = a.iter().zip(b).filter(|(a, b)| a.failed != b.failed).count();
    let excess = count_failed(a).saturating_sub(count_failed(b));
    excess > 0 && excess * excess >= 4 * disputed
}

/// One score for each game that did not fail, or for each instance that was played again.
pub(super) fn score_samples(episodes: &[Episode]) -> Vec<f64> {
    samples(sound(episodes).map(|episode| (episode.instance, episode.score)))
}

/// The values of `games`, with the repeats of each instance as one.
fn samples(games: impl Iterator<Item = (Option<u32>, f64)>) -> Vec<f64> {
    let (mut samples, mut repeats) = (Vec::new(), BTreeMap::<u32, Vec<f64>>::new());
    for (instance, value) in games {
        instance.map_or(&mut samples, |index| repeats.entry(index).or_default()).push(value);
    }
    match repeats.len() {
        // One instance can only speak for itself.
        1 => samples.extend(repeats.into_values().flatten()),
        _ => samples.extend(repeats.values().map(|values| stats::mean(values))),
    }
    samples
}

/// Episodes with these scores, where NaN is a failure.
#[cfg(test)]
pub(super) fn episodes_of(scores: &[f64]) -> Vec<Episode> {
    let episode =
        |&score: &f64| if score.is_nan() { Episode::failure() } else { Episode::new(score) };
    scores.iter().map(episode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAILED: f64 = f64::NAN;

    #[test]
    fn a_failure_scores_the_worst_unless_both_failed() {
        let (a, b) = (episodes_of(&[9.0, FAILED, FAILED]), episodes_of(&[5.0, 7.0, FAILED]));
        let [charged, other] = with_failures_charged([&a, &b], Goal::Maximize);
        assert!((paired_gain(&charged, &other).unwrap().mean - 1.0).abs() < 1e-6);
        assert_eq!((count_failed(&charged), other), (1, b.clone()));
        let [charged, _] = with_failures_charged([&a, &b], Goal::Minimize);
        assert!(charged[1].score > 9.0);
    }

    #[test]
    fn replays_of_an_instance_are_one_sample() {
        let game =
            |game: u32| Episode { instance: Some(game % 2), ..Episode::new(f64::from(game % 2)) };
        assert_eq!(score_samples(&(0..40).map(game).collect::<Vec<_>>()), [0.0, 1.0]);
    }
}
