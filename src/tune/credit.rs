//! Sharing out a score among the parameters, where they have conditions.
//!
//! Several blocks and choices are then tried at once, and each would take the others' doings for
//! luck. The run's regression says what each gene added, so each is judged without the rest, as in
//! backfitting (Hastie and Tibshirani, 1990).

use super::Space;
use super::feedback::Feedback;
use super::sensitivity::Prediction;
use crate::matrix::dot;
use crate::stats;

/// A generation's scores, taken apart.
pub(super) struct Credit {
    prediction: Prediction,
    /// How far it is trusted, from 0 to 1.
    weight: f64,
    /// For each candidate, what each gene is thought to have added.
    shares: Vec<Vec<f64>>,
}

impl Credit {
    /// There is none if the `prediction`, which has not seen these `genomes`, explains nothing.
    pub(super) fn new(
        prediction: Prediction,
        genomes: &[Vec<f64>],
        feedback: &Feedback,
    ) -> Option<Self> {
        let played = feedback.played();
        let predicted: Vec<f64> =
            played.iter().map(|played| prediction.of(&played.genome)).collect();
        let mean = stats::mean(&predicted);
        let offsets: Vec<f64> = predicted.iter().map(|score| score - mean).collect();
        let scores: Vec<f64> = played.iter().map(|played| played.score).collect();
        // The slope of the scores on their predictions.
        let slope = dot(&offsets, &scores) / dot(&offsets, &offsets);
        let shares = genomes.iter().map(|genome| prediction.shares(genome).collect()).collect();
        (slope > 0.0).then(|| Self { prediction, weight: slope.min(1.0), shares })
    }

    /// What all genes but these added to the score of a `candidate`.
    pub(super) fn of_others(&self, candidate: usize, genes: &[usize]) -> f64 {
        let shares = &self.shares[candidate];
        let theirs: f64 = genes.iter().map(|&gene| shares[gene]).sum();
        self.weight * (shares.iter().sum::<f64>() - theirs)
    }

    /// What a `candidate` scored above the `centre`, had that been given its `value` of one choice.
    pub(super) fn beyond_choice(
        &self,
        candidate: usize,
        space: &Space,
        centre: &[f64],
        choice: usize,
        value: f64,
    ) -> f64 {
        let mut genome = centre.to_vec();
        genome[choice] = value;
        let at_centre = self.prediction.of(&space.encode(&space.decode(&genome)));
        self.of_others(candidate, &[]) - self.weight * at_centre
    }
}
