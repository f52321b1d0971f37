//! A config's `[chess]` table, with the keys of its `[objective]`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{At, Error, Result, refuse};
use crate::json::{self, Object};
use crate::limits::within;
use crate::names;
use crate::programs::launcher::{OnFailure, USUAL_TIMEOUT};
use crate::programs::settings::{resolve_folder, split_words};

/// `docs/uci.md` explains the keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChessSettings {
    pub(super) engine: Vec<String>,
    pub(super) folder: PathBuf,
    pub(super) timeout: f64,
    pub(super) on_failure: OnFailure,
    depth: Option<u32>,
    nodes: Option<u64>,
    tc: Option<Value>,
    pub(super) book: Option<String>,
    pub(super) resign_score: u32,
    pub(super) resign_moves: u32,
    pub(super) draw_score: u32,
    pub(super) draw_moves: u32,
    pub(super) draw_after: u32,
    pub(super) options: Object,
}

impl Default for ChessSettings {
    fn default() -> Self {
        Self {
            engine: Vec::new(),
            folder: ".".into(),
            timeout: USUAL_TIMEOUT,
            on_failure: OnFailure::Stop,
            depth: None,
            nodes: None,
            tc: None,
            book: None,
            resign_score: 400,
            resign_moves: 3,
            draw_score: 10,
            draw_moves: 8,
            draw_after: 40,
            options: Object::new(),
        }
    }
}

impl ChessSettings {
    /// The keys that a config has in `[objective]`.
    pub(crate) const OF_OBJECTIVE: [&str; 4] = ["engine", "folder", "timeout", "on_failure"];
    /// The keys that limit a search. A change that gives one replaces the others.
    pub(crate) const LIMITS: [&str; 3] = ["depth", "nodes", "tc"];

    /// The settings in `given`, whose paths start from `folder`.
    pub(crate) fn read(mut given: Object, folder: &Path) -> Result<Self> {
        // An engine is most often a bare path, whose spaces and backslashes must stay.
        match given.get_mut("engine") {
            Some(path) if path.as_str().is_some_and(|path| folder.join(path).is_file()) => {
                let own = json::word(path);
                let is_bare = !own.contains(std::path::is_separator);
                *path = vec![if is_bare { format!("./{own}") } else { own }].into();
            }
            _ => split_words(&mut given, "engine")?,
        }
        let settings: Self = json::typed(given.into())?;
        Ok(Self { folder: resolve_folder(folder, &settings.folder)?, ..settings })
    }

    pub(super) fn limit(&self) -> Result<Limit> {
        Limit::new(self.depth, self.nodes, self.tc.as_ref())
    }

    /// The limit of a player with its `own` settings.
    pub(super) fn limit_with(&self, own: &Object) -> Result<Limit> {
        own.keys().try_for_each(|key| names::position("setting", key, &Self::LIMITS).map(drop))?;
        if own.is_empty() { self.limit() } else { json::typed::<Self>(own.clone().into())?.limit() }
    }
}

/// What ends the search for a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limit {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) clock: Option<TimeControl>,
}

/// Seconds for some moves or for the game, and seconds added for each move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeControl {
    pub(super) moves: Option<u32>,
    pub(super) seconds: f64,
    pub(super) increment: f64,
}

impl Limit {
    fn new(depth: Option<u32>, nodes: Option<u64>, tc: Option<&Value>) -> Result<Self> {
        if depth.is_none() && nodes.is_none() && tc.is_none() {
            refuse!("give depth = 3, nodes = 10000 or tc = \"10+0.1\" to limit each move");
        }
        Ok(Self {
            depth: depth.map(|depth| within("depth", depth, 1..=250)).transpose()?,
            nodes: nodes.map(|nodes| within("nodes", nodes, 1..=1 << 50)).transpose()?,
            clock: tc.map(|text| TimeControl::parse(&json::word(text))).transpose().at("tc")?,
        })
    }

    /// `go` with the limits that are no clock.
    pub(super) fn go(&self) -> String {
        let depth = self.depth.map(|depth| format!(" depth {depth}"));
        let nodes = self.nodes.map(|nodes| format!(" nodes {nodes}"));
        format!("go{}{}", depth.unwrap_or_default(), nodes.unwrap_or_default())
    }
}

impl TimeControl {
    fn parse(text: &str) -> Result<Self> {
        let wrong =
            || Error::input("expected seconds and an increment such as \"10+0.1\", or \"40/60\"");
        let seconds = |text: &str| text.trim().trim_end_matches('s').parse().map_err(|_| wrong());
        let (moves, rest) = text.split_once('/').map_or((None, text), |(a, b)| (Some(a), b));
        let (base, increment) = rest.split_once('+').unwrap_or((rest, "0"));
        let moves = moves.map(|moves| moves.trim().parse().map_err(|_| wrong())).transpose()?;
        Ok(Self {
            moves: moves.map(|moves| within("the number of moves", moves, 1..=1000)).transpose()?,
            seconds: within("the time", seconds(base)?, 0.001..=1e6)?,
            increment: within("the increment", seconds(increment)?, 0.0..=1e6)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_as_other_chess_tools_write_them() {
        let parts =
            |text| TimeControl::parse(text).ok().map(|tc| (tc.moves, tc.seconds, tc.increment));
        assert_eq!(parts("8.0+0.08"), Some((None, 8.0, 0.08)));
        assert_eq!(parts("40 / 60"), Some((Some(40), 60.0, 0.0)));
        assert_eq!(["0/1", "nan", "1+", ""].map(parts), [None; 4]);
    }
}
