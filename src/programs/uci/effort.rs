//! What an engine says of its search, and whether that keeps to its limit.

use super::settings::Limit;

/// The centipawns that stand for a forced mate.
const MATE: i32 = 100_000;
/// An engine is judged by its first searches, and most of them must stop short for a warning.
const JUDGED_SEARCHES: u32 = 8;
const SHORT_SEARCHES: u32 = 6;

/// The latest that the `info` lines of one search have told.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Effort {
    /// In centipawns, for the side that moves.
    pub(super) score: Option<i32>,
    pub(super) depth: Option<u64>,
    pub(super) nodes: Option<u64>,
}

impl Effort {
    /// Takes in one `line`. UCI has a reader pass over the words that it does not know.
    pub(super) fn update(&mut self, line: &str) {
        let mut words =
            line.split_ascii_whitespace().take_while(|&word| word != "pv" && word != "string");
        let (mut score, mut is_best_line) = (self.score, true);
        while let Some(key) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i64>().ok());
            let count = |number: i64| u64::try_from(number).ok();
            match key {
                "cp" => score = number().map(|cp| cp.clamp(-MATE as i64, MATE.into()) as i32),
                "mate" => score = number().map(|moves| if moves > 0 { MATE } else { -MATE }),
                "multipv" => is_best_line = number() <= Some(1),
                "depth" => self.depth = number().and_then(count),
                "nodes" => self.nodes = number().and_then(count),
                _ => {}
            }
        }
        if is_best_line {
            self.score = score;
        }
    }

    /// What to say of a search that is far past its limit. Engines look at theirs only now and then.
    pub(super) fn overrun(&self, limit: &Limit) -> Option<String> {
        let (depth, nodes) = (self.depth.unwrap_or(0), self.nodes?);
        if let Some(most) = limit.nodes.filter(|&most| nodes > 2 * most + 100_000) {
            return Some(format!(
                "ignores `go nodes`: it searched {nodes} where {most} were allowed; use `depth` or `tc`"
            ));
        }
        let most = limit.depth.filter(|&most| depth > u64::from(most) + 5 && nodes > 100_000)?;
        Some(format!(
            "ignores `go depth`: it reached {depth} where {most} was allowed; use `nodes` or `tc`"
        ))
    }

    /// What to say of a search that stopped far short of every limit. Many engines count only
    /// their last whole iteration, so a third of the nodes is no such search.
    fn shortfall(&self, limit: &Limit) -> Option<String> {
        let is_deep_enough = |most: u32| self.depth.is_none_or(|depth| 2 * depth > most.into());
        if limit.depth.is_some_and(is_deep_enough) {
            return None;
        }
        let Some(most) = limit.nodes else {
            let (depth, most) = (self.depth?, limit.depth?);
            return Some(format!(
                "seems to ignore `go depth`: it stopped at {depth} where {most} was allowed; use `nodes` or `tc`"
            ));
        };
        let nodes = self.nodes.filter(|&nodes| nodes < most / 4)?;
        Some(format!(
            "seems to ignore `go nodes`: it stopped at {nodes} where {most} were allowed; use `depth` or `tc`"
        ))
    }
}

/// One engine's count of the searches that stopped short.
#[derive(Default)]
pub(super) struct Shortfalls {
    searches: u32,
    short: u32,
}

impl Shortfalls {
    /// Counts a search, and says what is wrong once enough have stopped short.
    pub(super) fn observe(&mut self, effort: &Effort, limit: &Limit) -> Option<String> {
        // The time or a forced mate may end any search early.
        let is_mate = effort.score.is_some_and(|score| score.abs() == MATE);
        if self.searches == JUDGED_SEARCHES || limit.is_timed() || is_mate {
            return None;
        }
        self.searches += 1;
        let shortfall = effort.shortfall(limit)?;
        self.short += 1;
        (self.short == SHORT_SEARCHES).then_some(shortfall)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_is_the_best_lines_and_the_counts_are_the_latest() {
        let mut effort = Effort::default();
        effort.update("info depth 3 multipv 1 score cp 20 nodes 50 pv e2e4");
        effort.update("info depth 3 score cp -90 multipv 2 nodes 70 pv a2a4");
        effort.update("info string nodes 9");
        assert_eq!(effort, Effort { score: Some(20), depth: Some(3), nodes: Some(70) });
    }
}
