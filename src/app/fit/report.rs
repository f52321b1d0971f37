//! A fit as a report, as CSV and as data for the page.

use std::collections::HashMap;

use serde_json::Value;

use super::FitView;
use super::record::{Listed, MOST_LISTED};
use crate::app::runs::{Picture, add_pictures};
use crate::fit::{Loss, Showing};
use crate::json;
use crate::names::counted;
use crate::report::{Cell, Chart, Part, Report, Series, Table};

/// The tables that get a picture, and the most cells in one.
const MOST_PICTURES: usize = 24;
const MOST_CELLS: usize = 1024;

impl FitView {
    /// The plain weights, each beside its start.
    fn weights(&self) -> Table {
        let known: HashMap<&str, &Listed> =
            self.record.listed.iter().map(|listed| (listed.name.as_str(), listed)).collect();
        let mut table = Table::new(["weight", "fitted", "start", "rows"]);
        for (name, value) in json::object(self.best.to_table()) {
            if let Some(listed) = known.get(name.as_str()) {
                let start = Some(listed.start).filter(|_| value.is_number());
                table.push([name.into(), Cell::from(&value), start.into(), listed.rows.into()]);
            }
        }
        table
    }

    /// Those of its tables that can be shown.
    fn tables(&self) -> Vec<(String, Vec<f64>)> {
        let cells = |(name, value): (String, Value)| {
            let cells = value.as_array().filter(|cells| cells.len() <= MOST_CELLS)?;
            Some((name, cells.iter().filter_map(Value::as_f64).collect()))
        };
        json::object(self.best.to_table())
            .into_iter()
            .filter_map(cells)
            .take(MOST_PICTURES)
            .collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        let picture = |(name, cells): (String, Vec<f64>)| {
            Picture::new(name.clone(), &cells, self.record.columns.get(&name).copied())
        };
        self.tables().into_iter().map(picture).collect()
    }

    /// A sentence on the weights that are too many to show.
    fn left_out(&self) -> Option<String> {
        let pictured: usize = self.tables().iter().map(|(_, cells)| cells.len()).sum();
        let shown = pictured + self.record.listed.len().min(MOST_LISTED);
        let more = self.best.iter().count().checked_sub(shown).filter(|&more| more > 0)?;
        Some(format!("best.json has {} besides these.", counted(more, "weight")))
    }

    /// What the axes of the calibration plot show.
    fn calibration_axes(&self) -> [&'static str; 2] {
        match self.record.loss {
            Loss::Result => ["predicted result", "mean result"],
            Loss::Value => ["predicted value", "mean label"],
            Loss::Choice => ["predicted chance of being best", "share that were best"],
        }
    }

    /// Its lines, by name. The start has none if it predicts the same for every row.
    fn calibration_lines(&self) -> Vec<(&'static str, Vec<[f64; 2]>)> {
        let Some(held_out) = &self.record.held_out else { return Vec::new() };
        let line = |name, showing: &Showing| (name, showing.calibration.clone());
        let mut lines = vec![line("fitted", &held_out.fitted)];
        lines.extend(Some(line("start", &held_out.start)).filter(|(_, points)| points.len() > 1));
        let ideal = held_out.fitted.calibration.iter().map(|&[predicted, _]| [predicted; 2]);
        lines.push(("ideal", ideal.collect()));
        lines
    }

    fn calibration(&self) -> Option<Chart> {
        self.record.held_out.as_ref()?;
        let [x, y] = self.calibration_axes();
        let mut chart = Chart::new("Calibration on held-out rows", x, y);
        for (name, points) in self.calibration_lines() {
            chart = chart.with(Series::line(name, points.into_iter().map(Into::into)));
        }
        Some(chart)
    }

    pub(crate) fn report(&self) -> Report {
        let mut report = Report::default();
        report.add(Part::heading(format!("The fit in {}", self.name)));
        report.add_verdict(Part::Sentences(self.verdict_lines()));
        report.add(Part::Table(self.weights()));
        add_pictures(&mut report, self.pictures());
        if let Some(sentence) = self.left_out() {
            report.add(Part::sentence(sentence));
        }
        if let Some(chart) = self.calibration() {
            report.add(Part::figure("calibration", chart));
        }
        report.add_detail(Part::Command(self.record.command.clone()));
        report
    }

    /// A row for each weight of each of `fits`.
    pub(crate) fn csv(fits: &[Self]) -> String {
        let mut table = Table::new(["run", "weight", "value"]);
        for fit in fits {
            for (name, value) in fit.best.to_flat_table() {
                table.push([fit.name.as_str().into(), name.into(), Cell::from(&value)]);
            }
        }
        table.csv()
    }

    /// The report, as data for the web page.
    #[cfg(feature = "web")]
    pub(crate) fn account(&self) -> Value {
        let lines = self.calibration_lines().into_iter();
        let lines: Value = lines
            .map(|(name, points)| serde_json::json!({"name": name, "points": points}))
            .collect();
        serde_json::json!({
            "command": self.record.command,
            "file": std::path::Path::new(&self.name).join(crate::app::runs::folder::BEST).to_string_lossy(),
            "verdict": self.verdict_lines(),
            "weights": self.weights(),
            "tables": self.pictures(),
            "left_out": self.left_out(),
            "calibration": {"axes": self.calibration_axes(), "lines": lines},
        })
    }
}
