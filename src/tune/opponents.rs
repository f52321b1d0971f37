//! Whom candidates play in a two-player game.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Opponents {
    /// The current estimate and earlier ones, so that old strategies stay beaten.
    #[default]
    Champions,
    /// The starting weights.
    Start,
    /// The centre of the current population.
    Mean,
    /// These weights.
    Listed(Vec<Vec<f64>>),
    /// Its own mirror image about the centre, which only SPSA proposes. Some pairs also play any rivals.
    Mirror { rivals: Vec<Vec<f64>> },
}

/// Estimates from evenly spaced earlier generations, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Champions {
    kept: Vec<Vec<f64>>,
    /// One is kept every 2 to this power of generations.
    doublings: u32,
}

impl Champions {
    const MOST: usize = 8;

    pub(super) fn offer(&mut self, generation: u64, weights: &[f64]) {
        if !generation.is_multiple_of(1 << self.doublings) {
            return;
        }
        self.kept.push(weights.to_vec());
        if self.kept.len() == Self::MOST {
            self.kept = self.kept.drain(..).skip(1).step_by(2).collect();
            self.doublings += 1;
        }
    }
}

impl Opponents {
    pub(crate) const MIRROR: Self = Self::Mirror { rivals: Vec::new() };

    /// Whom candidates and finalists meet. Their games take them in turn.
    pub(super) fn line_up(
        &self,
        start: Vec<f64>,
        centre: Vec<f64>,
        champions: &Champions,
    ) -> Vec<Vec<f64>> {
        match self {
            Self::Start | Self::Mirror { .. } => vec![start],
            Self::Mean => vec![centre],
            Self::Listed(listed) => listed.clone(),
            Self::Champions => {
                let earlier = champions.kept.iter().rev().take(3).cloned();
                std::iter::once(centre).chain(earlier).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn champions_stay_few_and_evenly_spaced() {
        let mut champions = Champions::default();
        (1..=100).for_each(|generation| champions.offer(generation, &[generation as f64]));
        assert_eq!(champions.kept.concat(), [16.0, 32.0, 48.0, 64.0, 80.0, 96.0]);
    }
}
