//! What a fit found, in the words that every front end shows.

use std::path::Path;

use super::FitView;
use super::record::{Check, Record};
use crate::fit::{Basis, HeldOut, Loss, MOST_SETS, TOLERANCE};
use crate::names::{counted, excerpt, path_word, quoted};
use crate::report::short;

/// The names that one sentence spells out.
const MOST_NAMED: usize = 8;
/// The sets of collinear features that get a sentence each.
const MOST_SETS_SHOWN: usize = 5;
const GAMES: usize = 1000;

impl FitView {
    pub(crate) fn verdict_lines(&self) -> Vec<String> {
        let record = &self.record;
        let mut lines = vec![record.effort()];
        match &record.held_out {
            Some(held_out) => lines.extend(record.figures(held_out)),
            None => lines.push(
                "There are too few groups to hold any out, so nothing checks this fit.".into(),
            ),
        }
        lines.extend([record.pull_line()].into_iter().chain(record.scale_line()));
        lines.extend(record.doubts());
        lines.push(record.check.advice(&path_word(Path::new(&self.name))));
        lines
    }
}

fn listed(names: &[String]) -> String {
    let shown: Vec<String> = names.iter().take(MOST_NAMED).map(|name| excerpt(name)).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

impl Record {
    fn effort(&self) -> String {
        let groups = match self.groups {
            0 => String::new(),
            groups => format!(" in {}", counted(groups, "group")),
        };
        let ending = if self.converged { "It converged" } else { "It did NOT converge" };
        format!(
            "Fitted {} to {}{groups}, in {:.1} s. {ending} to {TOLERANCE:e} of its loss.",
            counted(self.features, "weight"),
            counted(self.rows, "row"),
            self.seconds,
        )
    }

    fn figures(&self, held_out: &HeldOut) -> Vec<String> {
        let HeldOut { rows, fitted, start, change } = held_out;
        let mut lines = vec![
            format!(
                "Held-out {}: {}, beside {} for the start ({})",
                self.loss.measure(),
                short(fitted.loss),
                short(start.loss),
                counted(rows, "row")
            ),
            format!("Fitted minus start: {} (95% interval)", change.signed()),
        ];
        if let Some((fitted, start)) = fitted.agreement.zip(start.agreement) {
            let [fitted, start] = [fitted, start].map(|share| 100.0 * share);
            lines.push(format!(
                "It picks a best move in {fitted:.1}% of them, and the start in {start:.1}%."
            ));
        }
        if !change.is_clearly(-1.0) {
            lines
                .push("These rows do not show that the fit predicts better than the start.".into());
        }
        lines
    }

    fn pull_line(&self) -> String {
        let how = match (self.pull_was_given, &self.held_out) {
            (true, _) => "as given",
            (false, Some(_)) => "chosen on the held-out rows",
            (false, None) => "the default",
        };
        format!("Pull towards the start: {}, {how}", short(self.pull))
    }

    fn scale_line(&self) -> Option<String> {
        let why = match self.scale.set_by {
            Basis::Labels => return None,
            Basis::User => "as given",
            Basis::Start => "so that sums are as large as the start's",
            Basis::Frozen => "by what the frozen weights are worth",
            Basis::Bounds => "so that whole numbers have room within their bounds",
        };
        let unit = if self.loss == Loss::Value { "the label" } else { "log odds" };
        Some(format!("Scale: {} points for one unit of {unit}, {why}", short(self.scale.points)))
    }

    fn doubts(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if self.start_is_reversed {
            lines.push(
                "The start's sums are higher where the labels are lower. Check that labels and \
                 features are from the same player's side."
                    .into(),
            );
        }
        if !self.unseen.is_empty() {
            let what = match self.loss {
                Loss::Choice => "Never different between moves",
                Loss::Result | Loss::Value => "Never seen",
            };
            lines.push(format!("{what}, and left at the start: {}", listed(&self.unseen)));
        }
        for set in self.collinear.iter().take(MOST_SETS_SHOWN) {
            lines.push(format!(
                "Cannot be told apart, so the pull shares them out: {}",
                listed(set)
            ));
        }
        if let Some(more @ 1..) = self.collinear.len().checked_sub(MOST_SETS_SHOWN) {
            let least = if self.collinear.len() == MOST_SETS { "at least " } else { "" };
            lines.push(format!("There are {least}{more} more such sets, which fit.json lists."));
        }
        if !self.at_bounds.is_empty() {
            lines.push(format!("Stopped by a bound: {}", listed(&self.at_bounds)));
        }
        lines
    }
}

impl Check {
    fn advice(&self, run: &str) -> String {
        let command = match self {
            Self::Match => format!("weightsmith match {run} {run} start --games {GAMES}"),
            Self::Eval => format!("weightsmith eval {run} --baseline start --games {GAMES}"),
            Self::NeedsConfig(from) => {
                let start = from.as_deref().map_or("start".into(), quoted);
                format!("weightsmith match CONFIG {run} {start} --games {GAMES}")
            }
        };
        format!("A lower loss is no proof of strength. To test it: {command}")
    }
}
