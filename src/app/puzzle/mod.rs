//! Solving, making and studying sliding puzzles.

mod figures;
mod solve;
mod study;

use std::path::Path;

pub(crate) use solve::{Algorithm, Options, Solution, solve, trace_table};
pub(crate) use study::{Findings, Study};

use crate::error::{At, Result};
use crate::games::puzzle::notation::MOST_BOARDS;
use crate::games::puzzle::{Dealer, Mix, Pair};
use crate::limits;
use crate::seed::{self, Purpose};
use crate::shipped;

/// A mix that is typed out, or else is in a weights file, a run folder or the built-in weights.
pub(crate) fn heuristic(text: &str) -> Result<Mix> {
    let names_weights = || {
        let is_path = (text.contains(['/', '\\']) && !text.contains('('))
            || text.ends_with(".json")
            || Path::new(text).exists();
        is_path || shipped::WEIGHTS.names().iter().any(|name| name == text)
    };
    match Mix::parse(text) {
        Err(_) if names_weights() => Mix::from_weights(&shipped::weights(text)?).at(text),
        typed => typed,
    }
}

/// `count` random solvable pairs. Their seeds are none that tuning uses.
pub(crate) fn generate(dealer: &Dealer, count: usize, seed: u64) -> Result<Vec<Pair>> {
    let indices = 0..limits::within("the count", count, 1..=MOST_BOARDS)? as u64;
    Ok(indices.map(|index| dealer.deal(seed::derive(seed, Purpose::Generate, 0, index))).collect())
}
