//! Weights for Tetris's features, for those of versus, and for formulas over both.

use super::features::{FEATURES, Sum, Weighting};
use crate::error::Result;
use crate::formula::{Formulas, Term};
use crate::games::meanings;
use crate::games::tetris::features::{self as tetris, HEIGHTS, Kind};
use crate::weights::Weights;

/// Tetris's features and then those of versus. The columns' heights follow them among the inputs.
pub(super) const FEATURE_COUNT: usize = tetris::FEATURES.len() + FEATURES.len();
pub(super) const INPUTS: usize = FEATURE_COUNT + HEIGHTS.len();
const _: () = assert!(INPUTS <= 128, "a `Term` has a bit for each");

/// Each feature's name and meaning.
pub(super) fn features() -> Vec<(&'static str, &'static str)> {
    [meanings(tetris::FEATURES), meanings(FEATURES)].concat()
}

pub(super) fn formula_inputs() -> Vec<&'static str> {
    features().into_iter().map(|(name, _)| name).chain(HEIGHTS).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Heuristic {
    /// It holds the formulas too.
    pub(super) shared: tetris::Heuristic,
    pub(super) versus: Weighting,
    /// A bit for each input that is a reward.
    rewards: u128,
    /// Those of all the features, as they were given.
    pub(super) weights: Vec<f64>,
}

impl Heuristic {
    pub(crate) fn of(weights: &Weights) -> Result<Self> {
        weights.check_game(super::NAME)?;
        let (weights, formulas) = Formulas::split(weights, &formula_inputs(), FEATURE_COUNT)?;
        let (shared, versus) = weights.split_at(tetris::FEATURES.len());
        for (feature, &weight) in FEATURES.iter().zip(versus) {
            tetris::Heuristic::check(feature.name, weight)?;
        }
        let is_reward = tetris::FEATURES.iter().map(|feature| feature.kind() == Kind::Move);
        let is_reward =
            is_reward.chain(FEATURES.iter().map(|feature| feature.definition == Sum::Reward));
        let inputs = formulas.inputs();
        let heuristic = Self {
            shared: tetris::Heuristic::new(shared.iter().copied().enumerate())?.with(formulas)?,
            versus: Weighting { weights: std::array::from_fn(|at| versus[at] as f32), read: 0 },
            rewards: is_reward.rev().fold(0, |bits, is_reward| bits << 1 | u128::from(is_reward)),
            weights,
        };
        Ok(heuristic.reading(inputs))
    }

    /// The same, but the kernel leaves the values of these `inputs` in their registers.
    pub(super) fn reading(self, inputs: u128) -> Self {
        let versus = Weighting { read: inputs >> tetris::FEATURES.len(), ..self.versus };
        Self { shared: self.shared.reading(inputs), versus, ..self }
    }

    /// Whether a formula is a reward, because it reads nothing else.
    #[inline(always)]
    pub(super) fn is_reward(&self, term: &Term) -> bool {
        term.inputs & !self.rewards == 0
    }
}
