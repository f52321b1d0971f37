//! Optimal solutions on boards of up to 25 cells, by IDA* on pattern tables.

mod search;

use std::sync::atomic::{AtomicUsize, Ordering};

use self::search::Search;
use super::patterns::{MOST_MASKED_CELLS, Patterns};
use super::threads::on_threads;
use super::{Answer, Move, Pair, Shape};
use crate::search::{Meter, Stop};

pub(super) const MOST_CELLS: usize = MOST_MASKED_CELLS;
/// Once a search has expanded this many nodes, its passes are cut into branches for the threads.
const LONG_SEARCH: u64 = 100_000;
/// There are enough branches that the largest is a small part of the pass, but none is so long that
/// it could hold the solution of a long search.
const BRANCHES: usize = 5000;
const LONGEST_BRANCH: usize = 16;

/// A board some moves from the start.
#[derive(Clone)]
struct Branch {
    moves: Vec<Move>,
    /// For each cell, the home of its tile.
    homes: Vec<u8>,
    blank: usize,
    came_from: usize,
}

/// Solves a solvable `pair`, which is known to need at least `lower_bound` moves. Out of budget, the
/// answer has only a lower bound. It is the same solution on any number of `threads`.
pub(super) fn solve(
    pair: &Pair,
    patterns: &Patterns,
    lower_bound: usize,
    threads: usize,
    mut meter: Meter,
) -> Answer {
    let (exits, blank) = (pair.shape().exit_table(), pair.start.cell_of(0));
    let start = Branch { moves: Vec::new(), homes: pair.homes(), blank, came_from: blank };
    let share = meter.left().split(threads);
    let new_search = |_| Search::new(patterns, &exits, Meter::start(&share));
    let mut searches: Vec<Search<'_>> = (0..threads).map(new_search).collect();

    // Each move changes each view's sum by one, so f keeps its parity.
    let estimate = patterns.estimate(&start.homes) as usize;
    let mut threshold = estimate + lower_bound.saturating_sub(estimate).next_multiple_of(2);
    let mut branches = vec![start];
    let found = loop {
        let is_long = lower_bound > estimate || searches[0].stats().expanded >= LONG_SEARCH;
        if threads > 1 && is_long && threshold > LONGEST_BRANCH {
            branches = branched(branches, pair.shape());
        }
        match pass(&mut searches[..threads.min(branches.len())], &branches, threshold) {
            Ok(Some(moves)) => break Ok(moves),
            Ok(None) => threshold += 2,
            Err(stop) => break Err(stop),
        }
    };
    meter.charge(&searches.iter().map(Search::stats).collect::<Vec<_>>());
    meter.stats.peak_bytes += patterns.bytes() as u64;
    let stats = meter.finish(found.as_ref().err().copied().unwrap_or_default());
    Answer {
        optimal: found.is_ok(),
        moves: found.ok(),
        lower_bound: threshold,
        closed: searches.iter().map(Search::boards_held).sum(),
        ..Answer::unsolved(stats)
    }
}

/// Lengthens the `branches` until there are enough. They stay in depth-first order.
fn branched(mut branches: Vec<Branch>, shape: Shape) -> Vec<Branch> {
    while branches.len() < BRANCHES && branches[0].moves.len() < LONGEST_BRANCH {
        let mut longer = Vec::new();
        for branch in &branches {
            for (way, cell) in shape.exits(branch.blank).filter(|exit| exit.1 != branch.came_from) {
                let mut next = Branch { blank: cell, came_from: branch.blank, ..branch.clone() };
                next.moves.push(way);
                next.homes.swap(cell, branch.blank);
                longer.push(next);
            }
        }
        branches = longer;
    }
    branches
}

/// The solution within `threshold` moves in the first branch that has one.
fn pass(
    searches: &mut [Search<'_>],
    branches: &[Branch],
    threshold: usize,
) -> Result<Option<Vec<Move>>, Stop> {
    let next = AtomicUsize::new(0);
    let ends = on_threads(searches, |search| -> Result<_, Stop> {
        search.fit_table();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(branch) = branches.get(index) else { return Ok(None) };
            if let Some(moves) = search.solve(branch, threshold)? {
                next.store(branches.len(), Ordering::Relaxed);
                return Ok(Some((index, moves)));
            }
        }
    });
    let first = ends.iter().flatten().flatten().min_by_key(|(index, _)| index);
    match (first, ends.iter().find_map(|end| end.as_ref().err())) {
        (None, Some(&stop)) => Err(stop),
        _ => Ok(first.map(|(_, moves)| moves.clone())),
    }
}
