//! Each weight's say in the moves: measured when a run ends, and worded for its report.

use crate::app::config::Config;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::names::excerpt;
use crate::report::Cell;
use crate::seed::{self, Purpose};
use crate::tune::{Influence, Space, Verdict};

pub(super) const INFLUENCE_HEADING: &str = "% of moves that it decides";

/// The positions to take from each task, and the most games to play for them.
const POSITIONS: usize = 400;
const MOST_GAMES: u64 = 20;

/// That of each of these `weights`, in games like those that trained them.
pub(super) fn measure(config: &Config, weights: &[f64], cancel: &Cancel) -> Result<Vec<Influence>> {
    let whole = &config.training.whole;
    let mut environments: Vec<_> = whole.tasks.iter().map(|task| &task.environment).collect();
    if environments.is_empty() {
        environments.push(&whole.environment);
    }
    let mut positions = Vec::new();
    for (task, environment) in (0..).zip(environments) {
        let wanted = positions.len() + POSITIONS;
        for game in 0..MOST_GAMES {
            let seed = seed::derive(config.settings.seed, Purpose::Influence, task, game);
            positions.extend(environment.objective.moves(
                weights,
                seed,
                wanted - positions.len(),
                cancel,
            )?);
            if positions.len() == wanted {
                break;
            }
        }
    }
    Ok(Influence::of_all(weights, &positions))
}

/// Each parameter's name and share of the moves, if that was measured.
pub(super) fn influence_cells<'a>(space: &'a Space, verdict: &Verdict) -> Vec<(&'a str, Cell)> {
    let shares =
        verdict.influences.iter().map(|influence| Cell::fixed(100.0 * influence.decides, 1));
    space.names().zip(shares).collect()
}

/// A sentence for each weight that does the work of others.
pub(super) fn stand_in_lines(space: &Space, verdict: &Verdict) -> Vec<String> {
    let names: Vec<String> = space.names().map(excerpt).collect();
    let line = |(index, name): (usize, &String)| {
        let pairs = names.iter().zip(&verdict.influences);
        let replaced = pairs.filter(|(_, influence)| influence.stand_in == Some(index));
        let replaced: Vec<&str> = replaced.map(|(name, _)| name.as_str()).collect();
        let whose = if replaced.len() == 1 { "whose weight means" } else { "whose weights mean" };
        (!replaced.is_empty()).then(|| {
            format!(
                "{name} stands in for {}, {whose} little alone: they go together from move to move.",
                replaced.join(" and ")
            )
        })
    };
    names.iter().enumerate().filter_map(line).collect()
}
