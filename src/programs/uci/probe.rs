//! What `init` asks of an engine.

use std::time::Duration;

use super::engine::Engine;
use super::options::EngineOption;
use super::settings::Limit;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::programs::launcher::Launcher;

/// The seconds that an engine has to start, and to search.
const PATIENCE: f64 = 10.0;
const SEARCH_PATIENCE: f64 = 2.0;
/// Two positions that no book has.
const POSITIONS: [&str; 2] = ["a2a3 h7h6 h2h3 a7a6", "h2h4 b8a6 a2a4 g8h6 h1h3 e7e5"];

fn launcher(timeout: f64) -> Result<Launcher> {
    Launcher::new(&std::path::absolute(".").map_err(Error::input)?, timeout, Default::default())
}

/// The options of the engine that `command` starts from the current folder.
pub(crate) fn options_of(command: &[String]) -> Result<Vec<EngineOption>> {
    Ok(Engine::new(command, None, &launcher(PATIENCE)?, &Cancel::new())?.process.options.clone())
}

/// Whether that engine stops near a limit of this many `nodes`.
pub(crate) fn obeys_nodes(command: &[String], nodes: u64) -> bool {
    let search = || -> Result<bool> {
        let (patient, hasty, cancel) =
            (launcher(PATIENCE)?, launcher(SEARCH_PATIENCE)?, Cancel::new());
        let mut engine = Engine::new(command, None, &patient, &cancel)?;
        let safe = engine.process.options.iter().filter_map(|option| {
            Some((option.name.clone(), option.spell(&option.safe_value()?).ok()?))
        });
        engine.begin_game(safe.collect())?;
        let mut engine = Engine::new(command, Some(engine.process), &hasty, &cancel)?;
        let limit = Limit { depth: None, nodes: Some(nodes), ..Limit::ONE_PLY };
        for moves in POSITIONS {
            let request = format!("position startpos moves {moves}\n{}\n", limit.go());
            let searched = engine.think(&request, &limit, Duration::ZERO)?.effort.nodes;
            // Many count only whole iterations, or finish the last.
            if !searched.is_some_and(|searched| (nodes / 4..=4 * nodes).contains(&searched)) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    search().unwrap_or(false)
}
