//! A line of `log.jsonl`.

use serde::{Deserialize, Serialize};

use crate::json::{self, is_zero};
use crate::stats::Estimate;

/// What happened in one generation. It holds no time, so that equal runs have equal logs.
///
/// `ByName` holds a number for each parameter: a list in the run loop, and a table in the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record<ByName = Vec<f64>> {
    /// From 1.
    pub(crate) generation: u64,
    /// The score of the first in rank. Luck flatters it.
    pub(crate) best: f64,
    /// The mean of the candidates' scores.
    pub(crate) mean: f64,
    /// Episodes so far, held-out ones too.
    pub(crate) episodes: u64,
    /// Work so far on ranking, in the game's own unit.
    pub(crate) work: u64,
    /// From 1.
    pub(crate) stage: usize,
    /// The share of this generation's episodes that a cap cut short.
    pub(crate) capped: f64,
    /// This generation's episodes that broke.
    pub(crate) failed: u64,
    /// This generation's games that a player lost on time or by another forfeit.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) forfeited: u64,
    /// What the run goes by from here on, in a generation where that changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) regime: Option<Regime>,
    /// The estimate's score on games that rank nothing, in the generations that measure it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) held_out: Option<Estimate>,
    /// The estimate's Elo against the start, in self-play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) elo: Option<f64>,
    /// Its score on each of the config's tasks, in the generations that measure it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tasks: Vec<Estimate>,
    /// With instances, its score minus the start's, as a share of each instance's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) relative_gain: Option<Estimate>,
    /// The estimate.
    pub(crate) weights: ByName,
    /// How far candidates typically fall from the centre.
    pub(crate) spread: ByName,
}

/// A way of learning from the scores, which a run has turned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Regime {
    /// Rare outcomes have made ranks mislead, so it follows the mean.
    FollowsMean,
    /// They have stopped, so it follows ranks again.
    FollowsRanks,
    /// It had taken the games to have no luck, and a replay has shown some.
    AllowsForLuck,
}

impl Regime {
    /// What a chart calls it.
    pub(crate) fn label(self) -> String {
        json::word(&json::value(self)).replace('_', " ")
    }

    /// What happened, and why.
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::FollowsMean => {
                "rare outcomes made ranks mislead, so the search widened and followed the mean"
            }
            Self::AllowsForLuck => {
                "a replay on another seed scored differently, so the search began to allow for luck"
            }
            Self::FollowsRanks => {
                "the rare outcomes had stopped, so the search followed ranks again"
            }
        }
    }
}

impl<ByName> Record<ByName> {
    pub(crate) fn map<Other>(
        self,
        of_weights: impl FnOnce(ByName) -> Other,
        of_spread: impl FnOnce(ByName) -> Other,
    ) -> Record<Other> {
        let Self { generation, best, mean, episodes, work, stage, capped, failed, .. } = self;
        let Self {
            forfeited, regime, held_out, elo, tasks, relative_gain, weights, spread, ..
        } = self;
        let (weights, spread) = (of_weights(weights), of_spread(spread));
        Record {
            generation,
            best,
            mean,
            episodes,
            work,
            stage,
            capped,
            failed,
            forfeited,
            regime,
            held_out,
            elo,
            tasks,
            relative_gain,
            weights,
            spread,
        }
    }
}
