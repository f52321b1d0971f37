//! Choosing a move: by adversarial search while the players can meet, and by filling after.

use serde::Serialize;

use super::duel::Duel;
use super::field::{Field, with_field};
use super::kernel::Layout;
use super::{Direction, Heuristic, Position, fill};
use crate::error::Result;
use crate::limits::within;
use crate::search::adversarial::{Algorithm, Depth, Effort, MAX_PLIES, Options, Score, Searcher};
use crate::search::{Budget, Meter, Stop};

const UNLIMITED_FILL_NODES: u64 = 5000;

/// How a player searches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchOptions {
    pub(crate) search: Options,
    pub(crate) has_table: bool,
    /// Whether to look for the longest path once the players are apart.
    pub(crate) fills: bool,
}

impl SearchOptions {
    /// Iterative deepening: in full to at most `depth` turns, or else selective.
    pub(crate) fn new(
        algorithm: Algorithm,
        depth: Option<u32>,
        has_table: bool,
        fills: bool,
    ) -> Result<Self> {
        let (deepest, is_selective) =
            (MAX_PLIES / 2, depth.is_none() && algorithm == Algorithm::AlphaBeta);
        let depth = Depth::UpTo(within("depth", depth.unwrap_or(deepest), 1..=deepest)?);
        Ok(Self {
            search: Options { algorithm, depth, is_selective, ..Options::default() },
            has_table,
            fills,
        })
    }
}

/// A move, and how it was found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Choice {
    pub(crate) direction: Direction,
    #[serde(flatten)]
    pub(crate) reason: Reason,
    pub(crate) effort: Effort,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub(crate) enum Reason {
    /// There was nothing to choose between.
    Force,
    Search {
        score: Score,
        scores: Vec<(Direction, Score)>,
    },
    /// The first step of the longest path found. If the search finished, none is longer.
    Fill {
        steps: usize,
    },
}

impl std::fmt::Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Effort { nodes, depth, seconds, stopped, .. } = self.effort;
        write!(f, "{}: ", self.direction)?;
        match self.reason {
            Reason::Force => return write!(f, "no choice"),
            Reason::Search { score, .. } => write!(f, "{score} at depth {depth}")?,
            Reason::Fill { steps } if stopped == Stop::Finished => write!(f, "fills {steps}")?,
            Reason::Fill { steps } => write!(f, "fills {steps} or more")?,
        }
        write!(f, ", {nodes} nodes, {seconds:.3} s")
    }
}

/// One side's search, with what it remembers from turn to turn.
#[derive(Clone, Debug)]
pub(crate) struct TronPlayer {
    heuristic: Heuristic,
    style: SearchOptions,
    searcher: Searcher<Direction>,
    /// The rest of the longest path found so far.
    plan: Vec<Direction>,
}

impl TronPlayer {
    /// A player whose table suits moves with a budget like `typical`.
    pub(crate) fn new(heuristic: Heuristic, style: SearchOptions, typical: &Budget) -> Self {
        // A table larger than a move can fill only takes longer to clear, and misses the cache.
        let by_time = typical.time.map(|time| time.as_micros().saturating_mul(32));
        let by_nodes = typical.nodes.map(|nodes| u128::from(nodes) * 16);
        let bytes = by_time.into_iter().chain(by_nodes).fold(16 << 20, u128::min) as usize;
        let searcher = Searcher::new(if style.has_table { bytes.min(typical.bytes) } else { 0 });
        Self { heuristic, style, searcher, plan: Vec::new() }
    }

    pub(crate) fn scoring_every_move(mut self) -> Self {
        self.style.search.scores_every_move = true;
        self
    }

    /// Chooses a move for `seat`, even if the budget is nothing or every move loses.
    pub(crate) fn choose(&mut self, position: &Position, seat: usize, budget: &Budget) -> Choice {
        let open: Vec<Direction> = position.open_moves(seat).collect();
        let direction = open.first().copied().unwrap_or_default();
        let forced = Choice { direction, reason: Reason::Force, effort: Effort::default() };
        let found = with_field!(position, seat, |field| self.think(field, open.len(), budget));
        found.unwrap_or(forced)
    }

    fn think<L: Layout>(
        &mut self,
        field: Field<L>,
        moves: usize,
        budget: &Budget,
    ) -> Option<Choice> {
        if self.style.fills && field.is_apart() {
            return self.fill(field, budget);
        } else if moves < 2 && !self.style.search.scores_every_move {
            return None;
        }
        let mut duel = Duel::new(field, &mut self.heuristic);
        let found = self.searcher.search(&mut duel, self.style.search, budget)?;
        let reason = Reason::Search { score: found.score, scores: found.scores };
        Some(Choice { direction: found.best, reason, effort: found.effort })
    }

    fn fill<L: Layout>(&mut self, field: Field<L>, budget: &Budget) -> Option<Choice> {
        // A search that only a depth limits ends, but proving a path the longest might never.
        let nodes = budget.nodes.or(budget.time.is_none().then_some(UNLIMITED_FILL_NODES));
        let mut meter = Meter::start(&Budget { nodes, ..budget.clone() });
        let stopped = fill::lengthen(field, &mut self.plan, &mut meter).err().unwrap_or_default();
        let (nodes, seconds) = (meter.stats.expanded, meter.elapsed().as_secs_f64());
        let effort = Effort { nodes, seconds, stopped, ..Effort::default() };
        let reason = Reason::Fill { steps: self.plan.len() };
        (!self.plan.is_empty()).then(|| Choice { direction: self.plan.remove(0), reason, effort })
    }
}
