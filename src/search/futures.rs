//! A beam search for the first move of a game in which only the next few steps are known.
//!
//! One beam goes as far as is known. Its best lines then go on through several imagined futures, and
//! the first move that does best on average is chosen.

use super::beam::{Beam, Layers};
use super::{Budget, Meter, Stats, Stop};

/// Layers that go on past their [`length`](Layers::length), into a future that they imagine.
pub(crate) trait Futures: Layers {
    type Move: Copy + PartialEq;

    /// Imagines what follows the known steps. The same number gives the same future.
    fn imagine(&mut self, future: usize);

    /// The move that began a node's line, unless the node is the start.
    fn first_move(node: &Self::Node) -> Option<Self::Move>;

    /// That of the offer from which it was made.
    fn merit(node: &Self::Node) -> f32;
}

/// The most steps that a future has.
pub(crate) const LONGEST_FUTURE: usize = 8;

/// How a search shares out its nodes.
#[derive(Clone, Copy, Debug)]
struct Shares {
    /// Of every layer.
    width: usize,
    futures: usize,
    future_steps: usize,
}

impl Shares {
    /// Width alone soon stops paying, so more nodes also buy more futures and longer ones. Both rules
    /// are fitted, on versus at 200 and 2,000 nodes, where any near them does as well.
    fn of(nodes: u64, known_steps: usize) -> Self {
        let steps = nodes.ilog2() as usize + 1;
        let future_steps = steps.saturating_sub(known_steps).min(LONGEST_FUTURE);
        let futures = if future_steps > 0 { nodes.isqrt() as usize / 11 } else { 0 };
        let layers = known_steps - 1 + futures * future_steps;
        Self { width: ((nodes as usize - 1) / layers.max(1)).max(1), futures, future_steps }
    }
}

/// The nodes of the first pass under a budget that has no count of them, the growth from one pass to
/// the next, and the most that any pass has.
const FIRST_PASS: u64 = 75;
const GROWTH: u64 = 3;
pub(crate) const MOST_NODES: u64 = 2_000_000;

/// Gives `report` the answer of each pass. A budget of nodes takes one pass. Under any other they
/// grow until it ends, and the first, which takes microseconds, is always finished.
pub(crate) fn search<F: Futures>(
    game: &mut F,
    start: F::Node,
    meter: &mut Meter,
    mut report: impl FnMut(F::Move, Stats),
) {
    let budget = meter.budget().clone();
    let mut nodes = budget.nodes.unwrap_or(FIRST_PASS).clamp(1, MOST_NODES);
    meter.limit_to(match budget.nodes {
        Some(_) => Budget::default().cancel(budget.cancel.clone()),
        None => Budget::default(),
    });
    while let Ok(Some(found)) = pass(game, start, Shares::of(nodes, game.length()), meter) {
        report(found, meter.finish(Stop::Finished));
        nodes *= GROWTH;
        if budget.nodes.is_some() || nodes > MOST_NODES {
            return;
        }
        meter.limit_to(budget.clone());
    }
}

fn pass<F: Futures>(
    game: &mut F,
    start: F::Node,
    shares: Shares,
    meter: &mut Meter,
) -> Result<Option<F::Move>, Stop> {
    let (mut beam, known) = (Beam::<F>::new(vec![start]), game.length());
    for depth in 0..known {
        let is_last = depth + 1 == known && shares.futures == 0;
        let room = if is_last { 1 } else { shares.width };
        if !survives(beam.step(game, depth, room, meter))? {
            return Ok(F::first_move(&beam.layer[0]));
        }
    }
    // In the order of their best lines, which settles a tie.
    let mut moves: Vec<F::Move> = Vec::new();
    for first in beam.layer.iter().filter_map(F::first_move) {
        if !moves.contains(&first) {
            moves.push(first);
        }
    }
    if moves.len() < 2 {
        return Ok(moves.first().copied());
    }

    let mut totals = vec![0.0; moves.len()];
    for future in 0..shares.futures {
        game.imagine(future);
        let mut imagined = Beam::<F>::new(beam.layer.clone());
        for depth in known..known + shares.future_steps {
            if !survives(imagined.step(game, depth, shares.width, meter))? {
                break;
            }
        }
        // A move with no line left is taken to be as good as the last line that was kept.
        let last = &imagined.layer[imagined.layer.len() - 1];
        for (first, total) in moves.iter().zip(&mut totals) {
            let best = imagined.layer.iter().find(|node| F::first_move(node) == Some(*first));
            *total += F::merit(best.unwrap_or(last)) - F::merit(&imagined.layer[0]);
        }
    }
    let highest = totals.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    Ok(totals.iter().position(|&total| total == highest).map(|index| moves[index]))
}

/// Whether any line outlived a step.
fn survives(step: Result<(), Stop>) -> Result<bool, Stop> {
    match step {
        Ok(()) => Ok(true),
        Err(Stop::Exhausted) => Ok(false),
        Err(stop) => Err(stop),
    }
}
