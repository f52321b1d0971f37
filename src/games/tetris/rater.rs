//! What players and planners ask of a heuristic.

pub(crate) use super::kernel::{Batch, Pack, Ratings};
use super::{Board, Piece, Rules};

/// Rates placements under some rules. The searches know no feature and no weight.
pub(crate) trait Rater: Sync {
    fn rules(&self) -> Rules;

    /// Rates each placement of `piece` on a board that is not lost, and chooses those whose sum
    /// reaches `floor`. Without a floor it chooses those with the highest sum.
    fn rate(&self, board: &Board, piece: Piece, floor: Option<f32>, ratings: &mut Ratings);

    /// A way to rate many boards at once, with the same results.
    fn batch(&self) -> Batch;

    /// Likewise for a few boards.
    fn pack(&self) -> Pack;

    /// About how far a sum changes when every feature changes by 1.
    fn scale(&self) -> f64;

    /// An evaluator that rates every placement 0, and so only finds where pieces land.
    fn indifferent(&self) -> Box<dyn Rater>;
}
