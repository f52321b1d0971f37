//! Weighing games whose scores differ hugely in size, as a contest's instances do.

use serde::{Deserialize, Serialize};

use super::scores::scores;
use super::{Episode, paired_gain};
use crate::stats::{self, Estimate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Weighing {
    /// Every game has an equal say.
    Relative,
    /// Every point counts the same, whichever game it is in.
    Sum,
}

/// Gives each game's scores one spread about their own mean: `spread`, which is taken from these
/// games if it is not yet known. `results` has each player's episodes on the same seeds.
pub(super) fn equalise(results: &mut [Vec<Episode>], spread: &mut Option<f64>) {
    let moments = |game: usize| {
        let all =
            scores(&results.iter().map(|episodes| episodes[game].clone()).collect::<Vec<_>>());
        let differ = all.iter().any(|&score| score != all[0]);
        differ.then(|| (game, stats::mean(&all), stats::variance(&all).sqrt()))
    };
    let games: Vec<_> = (0..results[0].len())
        .filter_map(moments)
        .filter(|&(_, _, deviation)| deviation > 0.0)
        .collect();
    let usual = stats::mean(&games.iter().map(|&(_, _, deviation)| deviation).collect::<Vec<_>>());
    for (game, mean, deviation) in games {
        let factor = *spread.get_or_insert(usual) / deviation;
        for episode in results.iter_mut().map(|episodes| &mut episodes[game]) {
            episode.score = mean + (episode.score - mean) * factor;
        }
    }
}

/// The mean of `a − b` as a share of the larger of the two in size, game by game.
pub(crate) fn relative_gain(a: &[Episode], b: &[Episode]) -> Option<Estimate> {
    let shares = a.iter().zip(b).map(|(a, b)| {
        let size = a.score.abs().max(b.score.abs()).max(f64::MIN_POSITIVE);
        let share = |episode: &Episode| Episode { score: episode.score / size, ..episode.clone() };
        (share(a), share(b))
    });
    let (a, b): (Vec<_>, Vec<_>) = shares.unzip();
    paired_gain(&a, &b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_small_games_outvote_a_huge_one() {
        let mut results =
            [[1e6, 2.0, 5.0], [3e6, 1.0, 4.0]].map(|scores| scores.map(Episode::new).to_vec());
        assert!((relative_gain(&results[0], &results[1]).unwrap().mean - 0.1 / 9.0).abs() < 1e-9);
        equalise(&mut results, &mut None);
        let [a, b] = results.map(|episodes| stats::mean(&scores(&episodes)));
        assert!(a > b && (a + b - 4_000_012.0 / 3.0).abs() < 1e-6);
    }
}
