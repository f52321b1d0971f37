//! Runs' logs as CSV.

use serde_json::Value;

use super::RunView;
use super::groups::varied_keys;
use super::summary::names_of;
use crate::json::Object;
use crate::report::{Cell, Table};
use crate::tune::Record;
use crate::weights;

const FIXED_COLUMNS: [&str; 9] =
    ["run", "generation", "best", "mean", "episodes", "work", "stage", "held_out", "elo"];

/// A row for each generation of each run.
pub(crate) fn csv(runs: &[RunView]) -> String {
    let (names, varied) = (names_of(runs, |_| true), varied_keys(runs));
    let mut header = Vec::from(FIXED_COLUMNS.map(String::from));
    header.extend(names.iter().map(|name| format!("weight_{name}")));
    header.extend(["optimizer", "seed"].map(String::from));
    for (key, _) in &varied {
        // A key such as `episodes` is also a figure of the log.
        let is_taken = FIXED_COLUMNS.contains(&key.as_str());
        header.push(if is_taken { format!("config.{key}") } else { key.clone() });
    }

    let mut table = Table::new(header);
    for (index, run) in runs.iter().enumerate() {
        let settings = &run.config.settings;
        let mut of_run: Vec<Cell> =
            vec![settings.method.to_string().into(), settings.seed.to_string().into()];
        of_run.extend(varied.iter().map(|(_, values)| Cell::from(&values[index])));
        for record in &run.log {
            let mut row = vec![run.name.as_str().into()];
            row.extend(figures(record, &names));
            row.extend_from_slice(&of_run);
            table.push(row);
        }
    }
    table.csv()
}

/// One generation's figures, and then its value for each of the parameters with these `names`.
fn figures(record: &Record<Object>, names: &[&str]) -> Vec<Cell> {
    let Record { generation, best, mean, episodes, work, stage, .. } = *record;
    let counted = [generation as f64, best, mean, episodes as f64, work as f64, stage as f64];
    let mut cells = Vec::from(counted.map(Cell::from));
    for measured in [record.held_out.map(|score| score.mean), record.elo] {
        cells.push(measured.map_or("".into(), Cell::from));
    }
    for name in names {
        cells.push(weights::cell_or_value(&record.weights, name).unwrap_or(&Value::Null).into());
    }
    cells
}
