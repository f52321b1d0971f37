//! Which finalist becomes the answer.

use super::scores::{clearly_fails_more, count_failed, with_failures_charged};
use super::{Episode, Goal, paired_gain};

/// What a challenger must show to take the holder's place.
#[derive(Clone, Copy, Default)]
pub(super) struct Bar {
    pub(super) goal: Goal,
    /// The gain that an outcome too rare for these games could undo.
    pub(super) unseen: f64,
    /// Whether failures are known to depend on the weights, so that a single one is evidence.
    pub(super) failures_decide: bool,
    /// Whether the games have shown no luck, so that one of them is enough.
    pub(super) is_exact: bool,
}

impl Bar {
    /// The index of the winner among finalists who played the same seeds. The first rests on the
    /// whole run, so each keeps its place unless a later one clearly beats it.
    pub(super) fn winner(self, results: &[Vec<Episode>]) -> usize {
        (1..results.len()).fold(0, |holder, challenger| {
            if self.is_met(&results[challenger], &results[holder]) { challenger } else { holder }
        })
    }

    /// Failures come first, since no score makes up for a game that does not end.
    pub(super) fn is_met(self, challenger: &[Episode], holder: &[Episode]) -> bool {
        let fails_more = |a: &[Episode], b: &[Episode]| {
            if self.failures_decide {
                count_failed(a) > count_failed(b)
            } else {
                clearly_fails_more(a, b)
            }
        };
        let [charged, holder_charged] = with_failures_charged([challenger, holder], self.goal);
        let gain = paired_gain(&charged, &holder_charged);
        let gain = gain.map(|gain| if self.is_exact { gain.without_luck() } else { gain });
        let scores_more = gain.is_some_and(|gain| gain.exceeds(self.goal.sign(), self.unseen));
        fails_more(holder, challenger) || (scores_more && !fails_more(challenger, holder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tune::scores::episodes_of;

    const FAILED: f64 = f64::NAN;

    fn winner(bar: Bar, finalists: &[&[f64]]) -> usize {
        bar.winner(&finalists.iter().map(|scores| episodes_of(scores)).collect::<Vec<_>>())
    }

    #[test]
    fn the_estimate_gives_way_only_to_a_clear_gain() {
        let (estimate, lucky, better) = ([1.0, 5.0, 3.0], [9.0, 4.0, 2.0], [2.0, 6.1, 3.9]);
        assert_eq!(winner(Bar::default(), &[&estimate, &lucky]), 0);
        assert_eq!(winner(Bar::default(), &[&estimate, &lucky, &better]), 2);
        assert_eq!(
            winner(Bar { goal: Goal::Minimize, ..Bar::default() }, &[&better, &estimate]),
            1
        );
        assert_eq!(winner(Bar { unseen: 2.0, ..Bar::default() }, &[&estimate, &better]), 0);
    }

    #[test]
    fn failures_outweigh_any_score_once_they_are_no_accident() {
        let (once, sound) = ([9.0, 9.0, 9.0, 9.0, FAILED], [1.0; 5]);
        assert_eq!(winner(Bar::default(), &[&once, &sound]), 0);
        assert_eq!(winner(Bar { failures_decide: true, ..Bar::default() }, &[&once, &sound]), 1);
        let often = [9.0, FAILED, FAILED, FAILED, FAILED];
        assert_eq!(winner(Bar::default(), &[&often, &sound]), 1);
        assert_eq!(winner(Bar::default(), &[&sound, &often]), 0);
    }
}
