//! A config's `[chess]` table, with the keys of its `[objective]`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::time_control::TimeControl;
use crate::error::{At, Result, refuse};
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
    movetime: Option<u64>,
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
            movetime: None,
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
    /// The keys that limit a search. A change that gives one replaces the others.
    pub(crate) const LIMITS: [&str; 4] = ["depth", "nodes", "movetime", "tc"];

    /// The settings in `given`, whose paths start from `folder`.
    pub(crate) fn read(mut given: Object, folder: &Path) -> Result<Self> {
        // An engine is most often a bare path, whose spaces and backslashes must stay.
        match given.get_mut("engine") {
            Some(path) if path.as_str().is_some_and(|path| folder.join(path).is_file()) => {
                let written = json::word(path);
                let is_bare = !written.contains(std::path::is_separator);
                *path = vec![if is_bare { format!("./{written}") } else { written }].into();
            }
            _ => split_words(&mut given, "engine")?,
        }
        let settings: Self = json::typed(given.into())?;
        Ok(Self { folder: resolve_folder(folder, &settings.folder)?, ..settings })
    }

    pub(super) fn limit(&self) -> Result<Limit> {
        let Self { depth, nodes, movetime, tc, .. } = self;
        if depth.is_none() && nodes.is_none() && movetime.is_none() && tc.is_none() {
            refuse!(
                "give depth = 3, nodes = 10000, movetime = 100 or tc = \"10+0.1\" to limit each move"
            );
        }
        if movetime.is_some() && tc.is_some() {
            refuse!("give either `movetime` or `tc`, not both");
        }
        let clock = tc.as_ref().map(|text| TimeControl::parse(&json::word(text)));
        Ok(Limit {
            depth: depth.map(|depth| within("depth", depth, 1..=250)).transpose()?,
            nodes: nodes.map(|nodes| within("nodes", nodes, 1..=1 << 50)).transpose()?,
            movetime: movetime.map(|time| within("movetime", time, 1..=1 << 30)).transpose()?,
            clock: clock.transpose().at("tc")?,
        })
    }

    /// The limit of a player with these `changes` to the settings.
    pub(super) fn limit_with(&self, changes: &Object) -> Result<Limit> {
        for key in changes.keys() {
            names::position("setting", key, &Self::LIMITS)?;
        }
        if changes.is_empty() {
            self.limit()
        } else {
            json::typed::<Self>(changes.clone().into())?.limit()
        }
    }
}

/// What ends the search for a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limit {
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// In milliseconds.
    pub(super) movetime: Option<u64>,
    pub(super) clock: Option<TimeControl>,
}

impl Limit {
    pub(super) const ONE_PLY: Self =
        Self { depth: Some(1), nodes: None, movetime: None, clock: None };

    /// Whether a wider search costs a player anything.
    pub(super) fn charges_for_search(&self) -> bool {
        self.nodes.is_some() || self.is_timed()
    }

    /// Whether the games depend on the machine's speed.
    pub(super) fn is_timed(&self) -> bool {
        self.clock.is_some() || self.movetime.is_some()
    }

    /// `go` with the limits that are no clock.
    pub(super) fn go(&self) -> String {
        let limits = [
            ("depth", self.depth.map(u64::from)),
            ("nodes", self.nodes),
            ("movetime", self.movetime),
        ];
        let given =
            limits.into_iter().filter_map(|(name, most)| Some(format!(" {name} {}", most?)));
        format!("go{}", given.collect::<String>())
    }
}
