//! `fit.json`: what a fit was given and what it found, beside its weights.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Request;
use crate::error::Result;
use crate::files;
use crate::fit::{Fitted, HeldOut, Loss, Rows, Scale, Term};
use crate::json::{self, Object};
use crate::weights::Weights;

/// The cells in a row of each table's picture, where the config gave that.
pub(super) type TableColumns = BTreeMap<String, usize>;

/// The plain weights whose start and rows are kept, for the report's list.
pub(super) const MOST_LISTED: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    format: u64,
    pub(super) command: String,
    pub(super) loss: Loss,
    pub(super) rows: usize,
    pub(super) groups: usize,
    pub(super) features: usize,
    pub(super) seconds: f64,
    pub(super) passes: usize,
    pub(super) converged: bool,
    pub(super) pull: f64,
    pub(super) pull_was_given: bool,
    pub(super) scale: Scale,
    pub(super) held_out: Option<HeldOut>,
    /// Whether the start's sums are higher where the labels are lower.
    pub(super) start_is_reversed: bool,
    /// The free weights whose features are in no row.
    pub(super) unseen: Vec<String>,
    pub(super) at_bounds: Vec<String>,
    pub(super) collinear: Vec<Vec<String>>,
    pub(super) listed: Vec<Listed>,
    pub(super) columns: TableColumns,
    pub(super) check: Check,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Listed {
    pub(super) name: String,
    pub(super) start: f64,
    pub(super) rows: u64,
}

/// How games can show whether the weights are stronger.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Check {
    /// The folder has a config, of a game for two or for one.
    Match,
    Eval,
    /// It has none, and the fit started from the weights of this name, if any.
    NeedsConfig(Option<String>),
}

impl Record {
    pub(super) fn new(
        request: &Request,
        rows: &Rows,
        terms: &[Term],
        fitted: Fitted,
        time: Duration,
    ) -> Self {
        let name = |at: usize| rows.names[at].clone();
        let free = || (0..terms.len()).filter(|&at| terms[at].min < terms[at].max);
        let is_at_bound = |&at: &usize| {
            fitted.counts[at] > 0 && [terms[at].min, terms[at].max].contains(&fitted.weights[at])
        };
        let plain =
            (0..terms.len()).filter(|&at| crate::weights::table_name(&rows.names[at]).is_none());
        let listed =
            |at: usize| Listed { name: name(at), start: terms[at].start, rows: fitted.counts[at] };
        Self {
            format: files::FORMAT,
            command: request.made_by.clone(),
            loss: request.loss,
            rows: rows.count(),
            groups: rows.groups,
            features: terms.len(),
            seconds: time.as_secs_f64(),
            passes: fitted.passes,
            converged: fitted.has_converged,
            pull: fitted.pull,
            pull_was_given: request.pull.is_some(),
            scale: fitted.scale,
            start_is_reversed: fitted.is_start_reversed,
            unseen: free().filter(|&at| fitted.counts[at] == 0).map(name).collect(),
            at_bounds: free().filter(is_at_bound).map(name).collect(),
            collinear: fitted
                .collinear
                .iter()
                .map(|set| set.iter().copied().map(name).collect())
                .collect(),
            listed: plain.take(MOST_LISTED).map(listed).collect(),
            columns: request.table_columns(),
            check: match &request.start.config {
                Some(config) if config.objective().has_opponent() => Check::Match,
                Some(_) => Check::Eval,
                None => Check::NeedsConfig(request.start.from.clone()),
            },
            held_out: fitted.held_out,
        }
    }
}

/// A fit as a reader sees it.
pub(crate) struct FitView {
    /// The folder's path, as it was given.
    pub(super) name: String,
    pub(super) record: Record,
    pub(super) best: Weights,
}

impl FitView {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (record, best) = super::load(path)?;
        Ok(Self { name: path.display().to_string(), record, best })
    }

    /// For the page's list, which is polled, and whose readers expect the keys of any run.
    #[cfg(feature = "web")]
    pub(crate) fn listing(&self) -> Object {
        json::object(json!({
            "run": self.name,
            "status": "finished",
            "generations": 0,
            "episodes": 0,
            "seconds": self.record.seconds,
            "problem": null,
            "config": {"game": self.best.game(), "optimizer": "fit"},
            "fit": {"loss": self.record.loss, "rows": self.record.rows},
        }))
    }

    /// For scripts.
    pub(crate) fn summary(&self) -> Object {
        json::object(json!({
            "run": self.name,
            "status": "finished",
            "seconds": self.record.seconds,
            "weights": self.best.to_table(),
            "verdict": self.verdict_lines(),
            "fit": self.record,
        }))
    }
}
