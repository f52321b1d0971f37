//! A run's weights for a reader: a row for each parameter, and one picture for each table.

use std::collections::HashMap;

use serde::Serialize;

use super::influence::{INFLUENCE_HEADING, influence_cells};
use super::{Group, RunView};
use crate::names;
use crate::report::{Cell, Grid, Part, Report, Table};
use crate::stats;
use crate::tune::{Space, Variable, Verdict};

/// The cells in a row of a table that has no `columns`, and is no square.
const USUAL_COLUMNS: usize = 10;

/// A table's values, in rows.
#[derive(Serialize)]
pub(crate) struct Picture {
    title: String,
    rows: Vec<Vec<f64>>,
}

impl Picture {
    pub(crate) fn new(title: String, cells: &[f64], columns: Option<usize>) -> Self {
        let (count, side) = (cells.len(), cells.len().isqrt());
        let usual =
            if side * side == count && count > USUAL_COLUMNS { side } else { USUAL_COLUMNS };
        Self { title, rows: cells.chunks(columns.unwrap_or(usual).max(1)).map(Vec::from).collect() }
    }

    /// That of `table`, from the `values` of the whole space.
    fn of(table: Variable<'_>, values: &[f64], title: String) -> Self {
        Self::new(title, &values[table.range()], table.columns())
    }

    /// Its first row is at the top, as in a program's source.
    fn figure(&self) -> Grid {
        let columns: Vec<f64> = (0..self.rows[0].len()).map(|column| column as f64).collect();
        let numbers: Vec<f64> = (0..self.rows.len()).rev().map(|row| row as f64).collect();
        let rows = self.rows.iter().rev().cloned().collect();
        Grid::new(&self.title, ("column", &columns), ("row", &numbers), rows)
    }
}

/// Each table that counts under these `values`. Its title ends with `whose` they are.
fn pictures_of(space: &Space, values: &[f64], whose: &str) -> Vec<Picture> {
    let unused = space.unused(values);
    let tables = space.variables().filter(|table| table.is_table() && !unused[table.first]);
    tables.map(|table| Picture::of(table, values, format!("{}{whose}", table.name))).collect()
}

/// Those of each run's answer, or of its estimate so far.
pub(super) fn pictures(runs: &[RunView]) -> Vec<Picture> {
    let of_run = |run: &RunView| {
        let whose = if runs.len() == 1 { String::new() } else { format!(" in {}", run.name) };
        Some(pictures_of(run.config.space(), &run.values()?, &whose))
    };
    runs.iter().filter_map(of_run).flatten().collect()
}

/// Those of each group, as the mean of its runs.
pub(super) fn mean_pictures(groups: &[Group<'_>]) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for group in groups {
        let answers: Vec<Vec<f64>> = group.runs.iter().filter_map(|run| run.values()).collect();
        let mean =
            |index: usize| stats::mean(&answers.iter().map(|all| all[index]).collect::<Vec<_>>());
        let means: Vec<f64> = (0..answers.first().map_or(0, Vec::len)).map(mean).collect();
        let variables = group.runs[0].config.space().variables();
        for table in variables.filter(|table| table.is_table() && !means.is_empty()) {
            let title = format!("{} in {}, mean of the seeds", table.name, group.name);
            pictures.push(Picture::of(table, &means, title));
        }
    }
    pictures
}

/// What stands for each variable in a list of weights, after its name. A table that counts has a
/// picture instead.
pub(super) fn cells<'a>(space: &'a Space, values: &[f64]) -> Vec<(&'a str, Cell)> {
    let unused = space.unused(values);
    let cell = |variable: Variable<'a>| {
        if unused[variable.first] {
            Some((variable.name, "unused".into()))
        } else if variable.is_table() {
            None
        } else {
            Some((variable.name, Cell::from(&variable.written(values))))
        }
    };
    space.variables().filter_map(cell).collect()
}

/// A run's answer as the terminal shows it.
pub(crate) fn answer_text(space: &Space, verdict: &Verdict, colour: bool) -> String {
    let (values, influence) = (&verdict.weights, influence_cells(space, verdict));
    let header =
        ["weight", "value"].into_iter().chain((!influence.is_empty()).then_some(INFLUENCE_HEADING));
    let (mut table, mut influence) = (Table::new(header), HashMap::<_, _>::from_iter(influence));
    for (name, cell) in cells(space, values) {
        table.push([name.into(), cell, influence.remove(name).into()]);
    }
    let mut report = Report::default();
    report.add(Part::Table(table));
    add_pictures(&mut report, pictures_of(space, values, ""));
    report.terminal(colour)
}

pub(crate) fn add_pictures(report: &mut Report, pictures: Vec<Picture>) {
    for (number, picture) in (1..).zip(pictures) {
        let name = format!("table-{number}-{}", names::for_file(&picture.title));
        report.add(Part::figure(name, picture.figure()));
    }
}
