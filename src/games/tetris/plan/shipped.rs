//! The shipped weights that the planner itself leans on.

use std::sync::LazyLock;

use crate::games::tetris::features::Heuristic;
use crate::games::tetris::kernel::Kernel;
use crate::weights::Weights;

macro_rules! shipped {
    ($name:literal) => {
        LazyLock::new(|| {
            let weights =
                Weights::parse(include_str!(concat!("../../../../weights/", $name, ".json")));
            weights.and_then(|weights| Heuristic::of(&weights)).expect("shipped weights load")
        })
    };
}

pub(super) static DEFAULT: LazyLock<Heuristic> = shipped!("tetris");
static RUBBLE: LazyLock<Heuristic> = shipped!("tetris-rubble");
static DT20: LazyLock<Heuristic> = shipped!("dt20");

/// Weights for short lists and filled boards, to run beside the default ones. A user's own weights
/// get none, so that their score is theirs.
pub(super) fn second_opinion(kernel: &Kernel) -> Option<Kernel> {
    (kernel.heuristic == *DEFAULT).then(|| kernel.with(RUBBLE.clone()))
}

/// Published weights that last for millions of lines.
pub(super) fn survivor(kernel: &Kernel) -> Kernel {
    kernel.with(DT20.clone())
}
